"""What the game screen says besides its rows: banners, hints, and what another scorer has done."""

import asyncio

import flet as ft

from tusen_scorer.game.game import Game
from tusen_scorer.pad.keyboard import keyboard_help
from tusen_scorer.pad.pad import Pad
from tusen_scorer.scoring.entries import Entry
from tusen_scorer.scoring.replay import Replay
from tusen_scorer.scoring.table import Position
from tusen_scorer.text.entries import entry_text
from tusen_scorer.text.reasons import Lesson, lesson_in
from tusen_scorer.text.translator import Translator
from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.shell.background import in_background
from tusen_scorer.ui.shell.session import Handler, Session
from tusen_scorer.ui.table.drawing import DrawingContext
from tusen_scorer.ui.table.moments import Moment, lesson_card, moment_banner, moments_in
from tusen_scorer.ui.table.side_cards import needs_card
from tusen_scorer.ui.widgets.buttons import button, tappable
from tusen_scorer.ui.widgets.dialogs import dialog
from tusen_scorer.ui.widgets.frame import card, column
from tusen_scorer.ui.widgets.memo import memoised
from tusen_scorer.ui.widgets.text import BARREL, heading, muted, text

_MOMENT_SECONDS = 6
_FEW_ROWS = 3
_SIGNS = {"barrel": BARREL, "zero": "Ø", "write_off": "⚑"}


_LEAST_HEIGHT = 700
_DESK_WIDTH = 900


class News:
    """A banner fades by itself. A lesson waits for it, and then stays until a tap or the next deal."""

    def __init__(self, ui: Session) -> None:
        self._ui = ui
        self.moments: list[Moment] = []
        self._lesson: Lesson | None = None

    def follow(self, game: Game, earlier: Replay, replay: Replay) -> None:
        """Take note that the sheet has gone from `earlier` to `replay`."""
        rows, ui = replay.rows, self._ui
        if len(rows) == len(earlier.rows):
            return
        self.moments, self._lesson = [], None
        if rows and rows[:-1] == earlier.rows and not replay.position.winners:
            learnt = ui.device.preferences.lessons.split()
            self._lesson = lesson_in(ui.t, game.table, game.names, rows[-1], learnt)
            self.moments = moments_in(rows[-1])
            if self._lesson:
                lessons = " ".join([*learnt, self._lesson.topic])
                in_background(ui.device.prefer, ui.device.preferences._replace(lessons=lessons))
            if self.moments:
                asyncio.get_running_loop().call_later(_MOMENT_SECONDS, self._fade, self.moments)

    def give_way(self, to_preview: bool) -> None:
        """A key ends a banner. A lesson may be read until the next deal's preview needs its place."""
        self.moments = []
        self._lesson = None if to_preview else self._lesson

    def view(self, drawing: DrawingContext, rows: int) -> ft.Control | None:
        lesson = self._lesson
        if self.moments and not (lesson and lesson.topic == "barrel" and len(self.moments) == 1):
            return moment_banner(drawing, self.moments)
        if lesson:
            dismiss = self._ui.on(self.give_way, True)
            return lesson_card(drawing, _SIGNS[lesson.topic], lesson.text, dismiss, low=rows <= _FEW_ROWS)
        return None

    def _fade(self, moments: list[Moment]) -> None:
        if self.moments is moments:
            self.moments = []
            self._ui.redraw_if_open()


def conflict_dialog(
    ui: Session, game: Game, meanwhile: bool, discard: Handler, save: Handler, undone: Entry | None = None
) -> ft.Control:
    """`meanwhile` says that the sheet changed after the entry was begun, and `undone` what left it."""
    t = ui.t
    body: list[ft.Control] = []
    if meanwhile:
        body.append(text(t("The sheet was changed on another screen while you entered this deal.")))
    if undone:
        body += [
            _entry_card(ui, game, t("This entry was undone there:"), undone),
            button(t("Save mine as deal {number}", number=len(game.entries) + 1), save),
            button(t("Discard mine"), discard, "outlined"),
        ]
        return dialog(ui, t("A deal was undone"), body)
    body += [
        *_last_entry(ui, game),
        button(t("It is the same deal: discard mine"), discard),
        button(t("It is another deal: save it too"), save, "outlined"),
    ]
    return dialog(ui, t("Is this deal already saved?"), body)


def won_elsewhere_dialog(ui: Session, game: Game) -> ft.Control:
    """It covers the result's buttons, which have just come where this scorer was about to tap."""
    t = ui.t
    told = text(t("The game ended on another screen while you entered this deal. Yours is not saved."))
    return dialog(
        ui, t("Game over"), [told, *_last_entry(ui, game), button(t("Show the result"), ui.on(ui.close))]
    )


def _last_entry(ui: Session, game: Game) -> list[ft.Control]:
    title = ui.t("The last entry is now deal {number}:", number=len(game.entries))
    return [_entry_card(ui, game, title, entry) for entry in game.entries[-1:]]


def _entry_card(ui: Session, game: Game, title: str, entry: Entry) -> ft.Control:
    return card([muted(title), text(entry_text(ui.t, entry, game.names))], 2)


def empty_sheet(
    ui: Session, drawing: DrawingContext, pad: Pad | None, rules_name: str, open_rules: Handler
) -> ft.Control:
    """A hint for the step that the `pad` is in, and the name of the rules, which leads to them."""
    t, centre = drawing.t, ft.TextAlign.CENTER
    hint = (
        _hint(t, pad)
        if pad
        else ""
        if ui.may_write
        else t("The first deal will show here as soon as it is saved.")
    )
    label = t("Rules: {preset}", preset=rules_name)
    caption = drawing.words(f"{label} →", 15, theme.GREEN, theme.MEDIUM, text_align=centre)
    rules = tappable(caption, label, open_rules, height=theme.TARGET, alignment=ft.Alignment.CENTER)
    parts = [drawing.words(hint, 15, theme.MUTED, text_align=centre), rules] if hint else [rules]
    padded = ft.Container(column(parts, 0), padding=ft.Padding(20, 12, 20, 0))
    return column([padded], tight=False, scroll=ft.ScrollMode.AUTO)


def other_version_band(drawing: DrawingContext, compare: Handler) -> ft.Control:
    label = drawing.t("This game has another version. Compare them")
    caption = drawing.line(f"⚠ {label} →", 14, theme.INK, theme.MEDIUM, drawing.width - 16)
    centre = ft.Alignment.CENTER
    return tappable(
        caption, label, compare, height=36, alignment=centre, bgcolor=theme.PREVIEW, border_radius=0
    )


def _hint(t: Translator, pad: Pad) -> str:
    draft = pad.draft
    if draft.kind != "deal":
        return ""
    if draft.bidding:
        return t("Deal the cards and bid. Then tap who plays, and the bid.")
    if draft.said and draft.cursor is None:
        return t("Tap Made or Failed. That saves the deal.")
    if draft.said:
        return t("Play the deal. Then tap each score as it is said, with the marriages in.")
    if draft.player is None:
        return t("Play the deal. Then type one player's card points.")
    return t("Tap the suit of each marriage, and type the defenders' card points.")


def side_panel(ui: Session, drawing: DrawingContext, replay: Replay, pad: Pad) -> ft.Control | None:
    """The race once it is won. Until then the keys on a computer, and what each player needs on a tablet."""
    if ui.viewport.height < _LEAST_HEIGHT:
        return None
    if replay.position.winners:
        return _race(drawing, replay)
    handheld = ui.page.platform is not None and ui.page.platform.is_mobile()
    if ui.viewport.width >= _DESK_WIDTH and not handheld:
        return _keys(ui.t("Keyboard"), keyboard_help(ui.t, pad))
    return _needs(drawing, replay.position)


@memoised
def _race(drawing: DrawingContext, replay: Replay) -> ft.Control:
    from tusen_scorer.ui.screens.common.race_chart import race_chart

    return card([race_chart(drawing.t, replay, drawing.names, 280, drawing.text_scale)])


@memoised
def _keys(title: str, lines: list[tuple[str, str]]) -> ft.Control:
    rows = [
        ft.Row([text(keys, 14, font=theme.MEDIUM, expand=1), muted(words, expand=3)]) for keys, words in lines
    ]
    return column([heading(title, 16), *rows], 6)


@memoised
def _needs(drawing: DrawingContext, position: Position) -> ft.Control:
    return column(
        [
            needs_card(drawing.t, drawing.sides[side], drawing.table, position, side)
            for side in drawing.columns
        ]
    )
