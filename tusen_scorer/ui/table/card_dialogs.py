"""The dialogs in which cards are picked: the recount, and the talon."""

from collections.abc import Awaitable, Callable

import flet as ft

from tusen_scorer.pad import keys
from tusen_scorer.scoring.cards import OTHER_CARD, PACK, RANK_POINTS, SUITS, TALON_CARDS, card, card_points
from tusen_scorer.text.terms import card_sign, rank_name, suit_name
from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.shell.session import Dialog, Session
from tusen_scorer.ui.widgets.buttons import button, choice, choices, tappable
from tusen_scorer.ui.widgets.dialogs import dialog
from tusen_scorer.ui.widgets.frame import warning
from tusen_scorer.ui.widgets.text import muted, suit_color

from .drawing import DrawingContext, stacked

_WIDEST = 486
Press = Callable[[keys.Edit], object]
Answered = Callable[[tuple[str, ...]], Awaitable[None]]


class RecountDialog:
    """Each card is in at most one pile: tapping it for another pile moves it there."""

    def __init__(
        self, ui: Session, drawing: DrawingContext, playing: list[int], first: int, press: Press
    ) -> None:
        self._ui, self._drawing, self._playing, self._press = ui, drawing, playing, press
        self._side = first
        self._piles: dict[str, int] = {}

    def __call__(self) -> ft.Control:
        ui, t, counts = self._ui, self._ui.t, self._counts()
        left = [name for name in PACK if name not in self._piles]
        owners = {name: self._drawing.sides[side] for name, side in self._piles.items()}
        mine = {name for name, side in self._piles.items() if side == self._side}
        rest = t.plural(
            "{n} card is in no pile, worth {points}.",
            "{n} cards are in no pile, worth {points}.",
            len(left),
            points=card_points(left),
        )
        body = [
            muted(t("Choose a pile, and tap its cards.")),
            ft.Row([self._pile(side, counts.get(side, 0)) for side in self._playing], spacing=4),
            _grid(ui, self._drawing, mine, owners, self._toggle),
            muted(rest),
            button(t("Send to the pad"), ui.on(self._send) if counts else None),
        ]
        return dialog(ui, t("Recount"), body, 8)

    def _counts(self) -> dict[int, int]:
        sides = [side for side in self._playing if side in self._piles.values()]
        return {
            side: card_points(name for name, pile in self._piles.items() if pile == side) for side in sides
        }

    def _pile(self, side: int, points: int) -> ft.Control:
        drawing, chosen = self._drawing, side == self._side
        ink, space = theme.ON_GREEN if chosen else theme.INK, _width(self._ui) / len(self._playing) - 28
        name = drawing.line("✓ " * chosen + drawing.short_sides(13, space)[side], 13, ink, theme.MEDIUM)
        return tappable(
            stacked([name, drawing.line(str(points), 22, ink, theme.BOLD)]),
            drawing.t("Pile: {name} {points}", name=drawing.sides[side], points=points),
            self._ui.on(setattr, self, "_side", side),
            chosen,
            expand=True,
            height=54,
            bgcolor=theme.GREEN if chosen else theme.PANEL,
        )

    def _toggle(self, tapped: str) -> None:
        if self._piles.pop(tapped, None) != self._side:
            self._piles[tapped] = self._side

    def _send(self) -> None:
        self._press(keys.Points(self._counts()))
        self._ui.close()


def talon_dialog(ui: Session, drawing: DrawingContext, talon: tuple[str, ...], answered: Answered) -> Dialog:
    """Asks for as much of the talon as the rules score. `answered` gets its cards, and closes the dialog."""
    if drawing.table.scores_talon_cards:
        return TalonDialog(ui, drawing, talon, answered)
    return TalonScoresDialog(ui, drawing, talon, answered)


class TalonDialog:
    """Asks for all three cards, and closes by itself at the third."""

    def __init__(
        self, ui: Session, drawing: DrawingContext, talon: tuple[str, ...], answered: Answered
    ) -> None:
        self._ui, self._drawing, self._answered = ui, drawing, answered
        self._cards = [name for name in talon if name != OTHER_CARD]

    def __call__(self) -> ft.Control:
        ui, t = self._ui, self._ui.t
        body = [
            muted(t("Tap the talon's three cards. The dealer scores from them.")),
            _grid(ui, self._drawing, set(self._cards), {}, self._toggle),
            button(t("Leave the talon out"), ui.on(self._answered, ()), "outlined"),
        ]
        return dialog(ui, t("Talon"), body, 8)

    async def _toggle(self, tapped: str) -> None:
        if tapped in self._cards:
            self._cards.remove(tapped)
            return
        self._cards = [*self._cards, tapped] if len(self._cards) < TALON_CARDS else [tapped]
        if len(self._cards) == TALON_CARDS:
            await self._answered(tuple(self._cards))


class TalonScoresDialog:
    """Asks only for the talon's aces and marriage, where its other cards score nothing."""

    def __init__(
        self, ui: Session, drawing: DrawingContext, talon: tuple[str, ...], answered: Answered
    ) -> None:
        self._ui, self._answered = ui, answered
        scored = drawing.table.rules.sitter
        self._aces = [(card("A", suit),) for suit in SUITS if "aces" in scored]
        self._marriages = [(card("K", suit), card("Q", suit)) for suit in SUITS if "marriage" in scored]
        self._chosen: list[tuple[str, ...]] = [
            cards for cards in self._aces + self._marriages if set(cards) <= set(talon)
        ]
        self._trouble = ""

    def __call__(self) -> ft.Control:
        ui, t = self._ui, self._ui.t

        def chip(cards: tuple[str, ...]) -> ft.Control:
            label = ", ".join(
                [*(rank_name(t, PACK[name][0]) for name in cards), suit_name(t, PACK[cards[0]][1])]
            )
            caption = " ".join(card_sign(t, name) for name in cards)
            return choice(caption, cards in self._chosen, ui.on(self._toggle, cards), label)

        body = [
            muted(t("What did the talon hold? The dealer scores from it.")),
            *(choices(list(map(chip, group))) for group in (self._aces, self._marriages) if group),
            *([warning(self._trouble)] if self._trouble else []),
            button(t("Done") if self._chosen else t("None of these"), ui.on(self._done)),
        ]
        return dialog(ui, t("Talon"), body, 8)

    async def on_keyboard(self, event: ft.KeyboardEvent) -> None:
        """A adds an ace, a suit's letter its marriage, and Enter is Done."""
        ui, name = self._ui, event.key.removeprefix("Numpad ")
        if not ui.focus.takes(event.key):
            return
        free = (ace for ace in self._aces if ace not in self._chosen)
        cards = {"A": next(free, None), **{pair[0][-1]: pair for pair in self._marriages}}.get(name)
        if name == "Enter":
            await ui.on(self._done)()
        elif cards:
            await ui.run(self._toggle, cards)
        else:
            await ui.run(setattr, self, "_trouble", ui.t("That key does nothing in this step."))

    def _toggle(self, cards: tuple[str, ...]) -> None:
        chosen = [other for other in self._chosen if other != cards] + [cards] * (cards not in self._chosen)
        fits = sum(map(len, chosen)) <= TALON_CARDS
        self._chosen = chosen if fits else self._chosen
        self._trouble = "" if fits else self._ui.t("The talon has only three cards.")

    async def _done(self) -> None:
        cards = [name for chosen in self._chosen for name in chosen]
        await self._answered((*cards, *[OTHER_CARD] * (TALON_CARDS - len(cards))) if cards else ())


def _width(ui: Session) -> float:
    return min(ui.viewport.width - 34, _WIDEST)


def _grid(
    ui: Session,
    drawing: DrawingContext,
    chosen: set[str],
    owners: dict[str, str],
    tapped: Callable[[str], object],
) -> ft.Control:
    space = _width(ui) / len(RANK_POINTS) - 8
    short = dict(zip(drawing.sides, drawing.short_sides(10, space), strict=True))

    def face(rank: str, suit: str) -> ft.Control:
        name = card(rank, suit)
        mine, owner = name in chosen, owners.get(name)
        elsewhere = owner is not None and not mine
        sign = card_sign(ui.t, name)
        lines = [drawing.line(sign, 18, theme.MUTED if elsewhere else suit_color(suit), theme.BOLD, space)]
        if mine or owner:
            lines.append(
                drawing.line(short[owner] if owner and elsewhere else "✓", 10, theme.INK, theme.MEDIUM)
            )
        return tappable(
            stacked(lines),
            ", ".join(filter(None, [rank_name(ui.t, rank), suit_name(ui.t, suit), owner])),
            ui.on(tapped, name),
            mine,
            expand=True,
            height=52,
            bgcolor=theme.PREVIEW if mine else theme.PANEL if elsewhere else theme.KEY,
            border=ft.Border.all(2, theme.INK) if mine else ft.Border.all(1, theme.OUTLINE),
            border_radius=8,
        )

    rows: list[ft.Control] = [ft.Row([face(rank, suit) for rank in RANK_POINTS], spacing=3) for suit in SUITS]
    return ft.Column(rows, spacing=4)
