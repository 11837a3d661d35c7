"""The ranks and the marriages, drawn as cards with what they are worth."""

from collections.abc import Mapping

import flet as ft

from tusen_scorer.scoring.cards import ACES, MARRIAGE_POINTS, RANK_POINTS, SUITS
from tusen_scorer.text.terms import rank_letter, rank_name, suit_name, suit_sign
from tusen_scorer.text.translator import Translator
from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.widgets.text import labelled, suit_color, text


def rank_values(t: Translator) -> ft.Control:
    return _spread(
        [
            _worth([_face(t, rank, "hearts")], rank_name(t, rank), points)
            for rank, points in RANK_POINTS.items()
        ]
    )


def marriage_values(
    t: Translator, with_aces: bool, points: Mapping[str, int] = MARRIAGE_POINTS
) -> ft.Control:
    """Each marriage with its worth. `points` is a game's `Rules.marriage_values`."""
    hands = {suit: [_face(t, rank, suit) for rank in "KQ"] for suit in points if suit != ACES}
    if with_aces:
        hands[ACES] = [_face(t, "A", suit) for suit in SUITS]
    return _spread([_worth(faces, suit_name(t, suit), points[suit]) for suit, faces in hands.items()])


def _face(t: Translator, rank: str, suit: str) -> ft.Control:
    color = suit_color(suit)
    corner = [text(rank_letter(t, rank), 15, color, theme.BOLD), text(suit_sign(t, suit), 15, color)]
    return ft.Container(
        _centred([ft.Container(width=22), *corner]),
        padding=ft.Padding.symmetric(horizontal=2, vertical=3),
        bgcolor=theme.KEY,
        border=ft.Border.all(1, theme.OUTLINE),
        border_radius=5,
    )


def _worth(faces: list[ft.Control], name: str, points: int) -> ft.Control:
    figure = text(str(points), 18, font=theme.BOLD)
    return labelled(_centred([ft.Row(faces, spacing=1, tight=True), figure], 4), f"{name}: {points}")


def _centred(controls: list[ft.Control], spacing: float = 0) -> ft.Control:
    return ft.Column(controls, spacing=spacing, tight=True, horizontal_alignment=ft.CrossAxisAlignment.CENTER)


def _spread(controls: list[ft.Control]) -> ft.Control:
    return ft.Row(controls, wrap=True, spacing=8, run_spacing=10, alignment=ft.MainAxisAlignment.SPACE_AROUND)
