"""The table's last word: setting totals, ending the game, and correcting the starting totals."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import flet as ft

from tusen_scorer.app import corrections
from tusen_scorer.app.corrections import counted_figures, figures_after, with_figures
from tusen_scorer.app.lineup import start_from
from tusen_scorer.game.change import Change, Starts
from tusen_scorer.game.game import Game
from tusen_scorer.scoring.entries import Totals
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.scoring.table import Start
from tusen_scorer.text.changes import logged_changes
from tusen_scorer.text.entries import winners_text
from tusen_scorer.text.names import isolated_names
from tusen_scorer.ui.shell.routes import game_route
from tusen_scorer.ui.shell.screen import Screen
from tusen_scorer.ui.shell.session import Session
from tusen_scorer.ui.table.side_cards import figures_card
from tusen_scorer.ui.widgets.buttons import button, choice, choices
from tusen_scorer.ui.widgets.frame import card, frame, warning
from tusen_scorer.ui.widgets.text import heading, muted

from .change_cards import change_card, totals_beside
from .confirm import ConfirmScreen
from .explaining import ExplainingScreen


class TotalsScreen(Screen):
    """Types a row of totals: the game's next row, the one at `index`, or with `inserts` a new one there."""

    def __init__(self, ui: Session, game_id: str, index: int | None = None, inserts: bool = False) -> None:
        super().__init__(ui)
        self.parent = game_route(game_id)
        self._index, self._inserts = index, inserts
        game = self._game = _own_game(ui, game_id)
        old = None if index is None or inserts else game.entries[index]
        self._row = old if isinstance(old, Totals) else Totals(totals=(None,) * game.table.mode.sides)

    def load(self) -> None:
        game = self.ui.access.game(self._game.id)
        replay = game.replay()
        if self._index is not None:
            corrections.check_standing(self._game, game, self._index)
        elif replay.position.winners:
            raise Refusal("game_over")
        self._game, self._only_totals = game, bool(replay.position.winners) and not replay.deals
        self._position = replay.position_before(len(game.entries) if self._index is None else self._index)

    def view(self) -> ft.Control:
        ui, t, table = self.ui, self.t, self._game.table
        body: list[ft.Control] = [
            muted(t("Tap a figure to change it. What the table sets stands as written."))
        ]
        for side, name in enumerate(self._game.names.sides):
            figures = figures_after(table, self._position, self._row, side)
            were = start_from(self._position.standings[side])
            save = partial(self._set, side)
            body.append(figures_card(ui, name, table, figures, save, were=were, keys=self._figures(side)))
            over_barrel = (
                table.endgame == "barrel" and table.rules.threshold < figures.total < table.rules.target
            )
            if over_barrel and not self._is_result:
                words = t(
                    "A total over {threshold} can be brought down to the barrel by the next deal.",
                    threshold=table.rules.threshold,
                )
                body.append(warning(words))
        if self._row.final:
            body.append(self._winner_choices())
        return frame(ui, t("Set the totals"), body, footer=_check_button(ui, self._check))

    @property
    def _is_result(self) -> bool:
        """Whether no deal follows from the row: it ends the game, or the game is known only by its totals."""
        return self._row.final or (self._index is not None and self._only_totals)

    def _figures(self, side: int) -> list[str]:
        """The figures to show. A result has no tallies, unless its row gives some."""
        given, counted = self._row.totals[side], counted_figures(self._game.table)
        if not self._is_result:
            return counted
        return [key for key in counted if key == "total" or getattr(given, key, None) is not None]

    def _winner_choices(self) -> ft.Control:
        ui, t = self.ui, self.t
        offered = [(None, t("The highest total")), *enumerate(self._game.names.sides)]
        chips = [
            choice(words, side == self._row.winner, ui.on(self._name_winner, side)) for side, words in offered
        ]
        return card([heading(t("The game ends here. Who wins?"), 16), choices(chips)])

    def _set(self, side: int, figures: Start) -> None:
        self._row = with_figures(self._game.table, self._position, self._row, side, figures)

    def _name_winner(self, side: int | None) -> None:
        self._row = replace(self._row, winner=side)

    def _check(self) -> None:
        game, row, index = self._game, self._row, self._index
        empty = not (row.final or any(row.totals))
        if index is None:
            change = None if empty else corrections.appending(game, row)
        elif self._inserts:
            change = None if empty else corrections.inserting(game, index, row)
        else:
            change = corrections.removing(game, index) if empty else corrections.changing(game, index, row)
        _propose(self.ui, game, change)


class EndGameScreen(ConfirmScreen):
    """Ends a running game now, with the highest total winning. The screen is its own preview."""

    def __init__(self, ui: Session, game_id: str) -> None:
        game = _own_game(ui, game_id)
        super().__init__(ui, game, corrections.ending(game))
        self.parent = game_route(game_id)

    def load(self) -> None:
        self._game = self.ui.access.game(self._game.id)
        if not self._game.replay().is_scored:
            raise Refusal("nobody_leads")
        self._change = corrections.ending(self._game)
        super().load()

    def view(self) -> ft.Control:
        ui, t, names = self.ui, self.t, isolated_names(self._game)
        before, after = self._comparison.before.position, self._comparison.after.position
        body = [
            heading(winners_text(t, names, after.winners), 20),
            totals_beside(ui, names, (t("Before"), t("After")), before, after),
            muted(t("The highest total wins, and the game counts as finished. Undo takes it up again.")),
        ]
        return self.asking(t("End the game now"), body, t("End the game"))


class PaperScreen(ExplainingScreen):
    """The totals that came from paper or from an earlier game. A scorer can correct them."""

    def __init__(self, ui: Session, game_id: str, unstored: Game | None = None) -> None:
        super().__init__(ui, game_id, unstored)
        self._typed: dict[int, Start] = {}

    def load(self) -> None:
        game = self._game = self.read_game()
        self._stored = game.table.start or (Start(),) * game.table.mode.sides

    def view(self) -> ft.Control:
        ui, t, game = self.ui, self.t, self._game
        words = t("The sheet starts from these figures, and every row builds on them.")
        body: list[ft.Control] = [
            muted(f"{words} {t('Tap a figure to correct it.')}" if self.may_correct else words)
        ]
        for side, (name, stored) in enumerate(zip(game.names.sides, self._stored, strict=True)):
            save = partial(self._set, side) if self.may_correct else None
            figures, keys = self._typed.get(side, stored), counted_figures(game.table)
            body.append(figures_card(ui, name, game.table, figures, save, keys=keys, were=stored))
        changes = [change for change in logged_changes(game) if isinstance(change.after, Starts)]
        if changes:
            body += [
                heading(t("Changes to this row")),
                *(change_card(t, game, change) for change in reversed(changes)),
            ]
        footer = _check_button(ui, self._check) if self.may_correct else None
        return frame(ui, t("Starting totals"), body, footer=footer)

    def _set(self, side: int, figures: Start) -> None:
        corrections.preview(self._game, self._change(self._typed | {side: figures}))
        self._typed[side] = figures

    def _change(self, typed: dict[int, Start]) -> Change:
        return corrections.starting(
            self._game, [typed.get(side, old) for side, old in enumerate(self._stored)]
        )

    def _check(self) -> None:
        _propose(self.ui, self._game, self._change(self._typed))


def _own_game(ui: Session, game_id: str) -> Game:
    """The game, for a screen that only changes it. A watcher is refused."""
    if not ui.may_write:
        raise Refusal("watching_only")
    return ui.access.game(game_id)


def _check_button(ui: Session, check: Callable[[], None]) -> ft.Control:
    return button(ui.t.within("a key that shows what a correction would do", "Check"), ui.on(check))


def _propose(ui: Session, game: Game, change: Change | None) -> None:
    if change is None or change.before == change.after:
        ui.tell(ui.t("Nothing is changed yet. Tap what was wrong."))
    else:
        ui.push(ConfirmScreen(ui, game, change))
