"""Pictures for the group chat: a table of standings, and the cards that tell a season.

They are drawn on the felt, and are the same at any text size of the device.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import flet as ft

from tusen_scorer.stats.standings import Placing, RankBy
from tusen_scorer.text.statistics import placing_text, rank_figure, rank_name
from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.shell.session import Session
from tusen_scorer.ui.widgets.frame import column
from tusen_scorer.ui.widgets.sharing import picture_dialog
from tusen_scorer.ui.widgets.text import fitting, labelled, player_dot, text, width_of

_PADDING, _INSET, _GAP = 10, 8, 8
_CAPTION, _FIGURE, _LEAST_NAME = 12, 17, 11
_MOST_LINES = 40
_CARD_INSET = 30


class StoryCard(NamedTuple):
    """One picture of a season: an icon, what it is about, one large figure or name, and some lines."""

    icon: ft.IconData
    caption: str
    figure: str
    lines: Sequence[str]


def share_picture(ui: Session, title: str, about: str, draw: Callable[[float], ft.Control]) -> None:
    """Show a picture with the ways to send it. Its file is named after the letters and digits of `about`."""
    words = "".join(sign if sign.isalnum() else " " for sign in about[:60].lower()).split()
    ui.open(lambda: picture_dialog(ui, title, "-".join(["tusen", *words]) + ".png", draw))


def standings_picture(
    ui: Session, title: str, subtitle: str, placings: Sequence[Placing], by: RankBy, width: float
) -> ft.Control:
    """The standings under the archive's name. The figure that they are ranked by comes first."""
    t, unit, right = ui.t, 1 / ui.viewport.text_scale, ft.TextAlign.RIGHT
    everyone = [placing for placing in placings if placing.career.finished]
    shown, second = everyone[:_MOST_LINES], {RankBy.WINS: RankBy.POINTS, RankBy.POINTS: RankBy.WINS}.get(by)
    captions = rank_name(t, by).replace(" ", "\n", 1), rank_name(t, second) if second else t("Games")
    figures = [
        (rank_figure(t, by, career), rank_figure(t, second, career) if second else str(career.finished))
        for _, career in shown
    ]
    widths = [
        max(
            *(width_of(line) * _CAPTION for line in caption.split("\n")),
            *(width_of(v) * _FIGURE for v in values),
        )
        for caption, *values in zip(captions, *figures, strict=True)
    ]
    place_width = len(str(len(shown))) * 0.6 * _FIGURE
    space = width - 2 * (_PADDING + _INSET) - 4 * _GAP - place_width - sum(widths) - 10
    words = [word for placing in shown for word in placing.player.name.replace("-", "- ").split()]
    name_size = max(min(fitting(word, _FIGURE, space) for word in words), _LEAST_NAME)

    def cells(values: Sequence[str], size: float, ink: ft.ColorValue) -> list[ft.Control]:
        return [
            text(value, size * unit, ink, font, width=own, text_align=right)
            for value, own, font in zip(values, widths, (theme.BOLD, theme.REGULAR), strict=True)
        ]

    def line(placing: Placing, values: tuple[str, str]) -> ft.Control:
        leads = placing.place == 1
        ink = theme.ON_BRASS if leads else theme.ON_FELT if placing.place else theme.MUTED_ON_FELT
        parts = [
            text(
                str(placing.place or "–"),
                _FIGURE * unit,
                ink,
                width=place_width,
                text_align=right,
                no_wrap=True,
            ),
            ft.Icon(ft.Icons.STAR, ink, 10) if leads else player_dot(ui.colors([placing.player], True)[0]),
            text(placing.player.name, name_size * unit, ink, theme.MEDIUM, expand=True),
            *cells(values, _FIGURE, ink),
        ]
        return ft.Container(
            labelled(ft.Row(parts, spacing=_GAP), placing_text(t, placing)),
            bgcolor=theme.BRASS if leads else None,
            border_radius=10,
            padding=ft.Padding.symmetric(horizontal=_INSET, vertical=7 if len(shown) < 13 else 2),
        )

    head = ft.Row(
        cells(captions, _CAPTION, theme.MUTED_ON_FELT),
        spacing=_GAP,
        alignment=ft.MainAxisAlignment.END,
        vertical_alignment=ft.CrossAxisAlignment.END,
    )
    lines = [
        *_archive_name(ui),
        _centred(ui, title, 24, theme.BRASS, theme.BOLD),
        _centred(ui, subtitle, 14, theme.MUTED_ON_FELT),
        ft.Container(ft.Semantics(content=head, exclude_semantics=True), padding=ft.Padding(0, 6, _INSET, 0)),
        *map(line, shown, figures),
    ]
    if more := len(everyone) - len(shown):
        lines.append(_centred(ui, f"+{more}", 14, theme.MUTED_ON_FELT))
    padding = ft.Padding.symmetric(horizontal=_PADDING, vertical=14)
    return ft.Container(column(lines, 2), padding=padding, bgcolor=theme.FELT, border_radius=16)


def story_picture(ui: Session, title: str, card: StoryCard, width: float) -> ft.Control:
    """A card with a brass edge and suits in two corners, as a playing card has."""
    unit, space = 1 / ui.viewport.text_scale, width - 2 * _CARD_INSET
    size = max(
        min(fitting(word, 72 if len(card.figure) < 8 else 40, space) for word in card.figure.split()), 16
    )
    medal = ft.Container(
        ft.Icon(card.icon, theme.ON_BRASS, 36),
        width=64,
        height=64,
        border_radius=32,
        bgcolor=theme.BRASS,
        alignment=ft.Alignment.CENTER,
        margin=ft.Margin.only(top=14, bottom=10),
    )
    first, *rest = card.lines
    lines = [
        *_archive_name(ui),
        _centred(ui, title, 14, theme.MUTED_ON_FELT),
        ft.Row([medal], alignment=ft.MainAxisAlignment.CENTER),
        _centred(ui, card.caption, 18, theme.ON_FELT, theme.MEDIUM),
        _centred(ui, card.figure, size, theme.BRASS, theme.BOLD),
        _centred(ui, first, 20, theme.ON_FELT, theme.MEDIUM),
        *(_centred(ui, words, 15, theme.MUTED_ON_FELT) for words in rest),
    ]
    face = [
        text("♥", 20 * unit, theme.BRASS),
        ft.Container(column(lines, 3), padding=ft.Padding.symmetric(horizontal=8)),
        text("♠", 20 * unit, theme.BRASS, text_align=ft.TextAlign.RIGHT),
    ]
    edge = ft.Border.all(1.5, theme.BRASS)
    framed = ft.Container(column(face, 0), padding=ft.Padding(10, 6, 10, 6), border=edge, border_radius=12)
    return ft.Container(framed, padding=10, bgcolor=theme.FELT, border_radius=16)


def _archive_name(ui: Session) -> list[ft.Control]:
    name = ui.access.archive.name
    return [_centred(ui, name, 16, theme.ON_FELT, theme.MEDIUM)] if name else []


def _centred(
    ui: Session, words: str, size: float, ink: ft.ColorValue, font: str = theme.REGULAR
) -> ft.Control:
    return text(words, size / ui.viewport.text_scale, ink, font, text_align=ft.TextAlign.CENTER)
