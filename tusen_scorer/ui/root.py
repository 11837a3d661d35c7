"""The one component that draws a session: its screen, and any dialog over that."""

import flet as ft

from tusen_scorer.ui.widgets.buttons import button
from tusen_scorer.ui.widgets.memo import memoised

from .shell import theme
from .shell.focus import KeyFocus
from .shell.screen import Screen
from .shell.session import Session
from .widgets.frame import column, empty_state, frame
from .widgets.notice import notice_bar

_PANEL_WIDTH = 520
_PROBE_SIZE = 100


class TroubleScreen(Screen):
    """Says why there is nothing to show: the list of games cannot be read, or a watched game is gone."""

    def __init__(self, ui: Session, error: Exception) -> None:
        super().__init__(ui)
        self._text = ui.error_text(error)

    def view(self) -> ft.Control:
        again = button(self.t("Try again"), self.ui.on(self.ui.go, self.ui.home))
        return frame(self.ui, "Tusen", [empty_state(self._text, again)], back=False)


@ft.component
def Root(ui: Session, changes: ft.Observable) -> ft.Control:
    """Draw the session, again whenever `changes` notifies.

    An exception here would stop the page for good, so it is shown as a `TroubleScreen`.
    """
    try:
        layers = _layers(ui)
    except Exception as error:
        layers = [TroubleScreen(ui, error).view()]
    return ft.Stack(layers, expand=True, fit=ft.StackFit.EXPAND)


def _layers(ui: Session) -> list[ft.Control]:
    covered = ui.dialog is not None
    shown = TroubleScreen(ui, trouble) if (trouble := ui.navigator.trouble) else ui.screen
    view = shown.view()
    if not shown.draws_notice:
        view = column([ft.Container(view, expand=True), notice_bar(ui, ui.screen_notice)], 0, tight=False)
    screen = ft.Semantics(
        content=view, exclude_semantics=covered, disabled=covered, key=f"screen-{id(ui.screen)}"
    )
    layers = [_text_scale_probe(ui), _focus_rest(ui.focus), screen]
    if ui.dialog:
        content = ui.dialog()
        layer = ft.Container(content) if isinstance(content, ft.DialogControl) else _panel(ui, content)
        layer.key = f"dialog-{hash(ui.dialog)}"
        layers.append(layer)
    if ui.taps.shield:
        layers.append(_shield(ui))
    return layers


def _text_scale_probe(ui: Session) -> ft.Control:
    """An unseen line of text, whose height gives the device's text size. Flet does not report that.

    Its first measure also tells that the page has been drawn.
    """

    def measured(event: ft.LayoutSizeChangeEvent[ft.LayoutControl]) -> None:
        ui.address.page_drawn()
        if (scale := round(event.height / _PROBE_SIZE, 2)) and scale != ui.viewport.text_scale:
            ui.viewport = ui.viewport._replace(text_scale=scale)
            ui.redraw()

    line = ft.Text(" ", size=_PROBE_SIZE, style=ft.TextStyle(height=1), on_size_change=measured)
    return ft.Container(ft.Semantics(content=line, exclude_semantics=True), left=0, top=0, key="probe")


@memoised
def _focus_rest(focus: KeyFocus) -> ft.Control:
    focus.rest = ft.KeyboardListener(ft.Container(width=0, height=0), include_semantics=False)
    return ft.Container(focus.rest, left=0, top=0)


def _panel(ui: Session, content: ft.Control) -> ft.Control:
    """A dialog's panel: at the bottom on a phone, and in the middle of a wide window.

    `ft.BottomSheet` was measured to be worse. The browser keeps it open by itself, so after a lost
    connection it stayed over the pad and its Close did nothing. It also hid any notice.
    """
    centred = ui.viewport.width > _PANEL_WIDTH
    panel = ft.Container(
        ft.SafeArea(content, avoid_intrusions_top=False),
        width=_PANEL_WIDTH,
        bgcolor=theme.PAPER,
        border=ft.Border.all(1, theme.LINE),
        border_radius=20 if centred else ft.BorderRadius.vertical(top=20),
    )
    # A scrolling column fills the page, so it takes the taps beside the panel, and the panel keeps its own.
    kept = ft.GestureDetector(panel, on_tap=lambda: None, exclude_from_semantics=True)
    scroller = ft.Column(
        [
            ft.Container(
                kept, padding=ft.Padding.only(top=0 if ui.notice else 56, bottom=56 if centred else 0)
            )
        ],
        scroll=ft.ScrollMode.AUTO,
        expand=True,
        alignment=ft.MainAxisAlignment.CENTER if centred else ft.MainAxisAlignment.END,
        horizontal_alignment=ft.CrossAxisAlignment.CENTER,
    )
    notice = ft.SafeArea(notice_bar(ui, ui.notice), avoid_intrusions_bottom=False)
    scrim = ft.Container(
        column([notice, scroller], 0, tight=False), bgcolor=ft.Colors.with_opacity(0.5, "#000000")
    )
    return ft.GestureDetector(scrim, on_tap=ui.on(ui.close), exclude_from_semantics=True)


def _shield(ui: Session) -> ft.Control:
    """An unseen layer that swallows the second half of a double tap. Scrolling and screen readers pass."""
    return ft.GestureDetector(on_tap=ui.redraw, exclude_from_semantics=True, key="shield")
