"""Setting up a game: players, seats, the first dealer and the rules."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import flet as ft

from tusen_scorer.app.games import last_table_of, same_table, start_game, summaries
from tusen_scorer.app.lineup import Lineup
from tusen_scorer.app.settings import settings, usual_rules
from tusen_scorer.scoring.checks import check_start
from tusen_scorer.scoring.modes import FEWEST_SEATS, MOST_SEATS, Mode
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.scoring.rules import Rules
from tusen_scorer.scoring.table import Start
from tusen_scorer.stats.summary import Summary
from tusen_scorer.text.house_rules import rules_name
from tusen_scorer.text.refusals import cause_text
from tusen_scorer.text.terms import mode_name
from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.shell.screen import Screen
from tusen_scorer.ui.shell.session import Session
from tusen_scorer.ui.table.side_cards import figures_card
from tusen_scorer.ui.widgets.buttons import button, menu_row
from tusen_scorer.ui.widgets.dialogs import dialog
from tusen_scorer.ui.widgets.frame import frame, row_list, warning
from tusen_scorer.ui.widgets.text import muted

from .lineup import (
    OnChange,
    PlayerPicker,
    dealer_question,
    mode_question,
    seat_rows,
    seated_names,
    sections,
    start_footer,
    totals_line,
)
from .rules_picker import RulesPickerScreen


class PaperStartScreen(Screen):
    """A card for each side, with the figures that the rules use. `done` gets the lineup after each change."""

    def __init__(self, ui: Session, lineup: Lineup, done: Callable[[Lineup], None]) -> None:
        super().__init__(ui)
        self._lineup, self._done = lineup, done

    def view(self) -> ft.Control:
        ui, t, lineup = self.ui, self.t, self._lineup
        body: list[ft.Control] = [muted(t("Tap a figure to copy it from the paper."))]
        if lineup.rules.golden_round:
            words = t(
                "The next deals will count as the golden round. If it is over, turn that house rule off."
            )
            body.append(warning(words))
        body += [
            figures_card(ui, side, lineup.table(), lineup.start_of(name), partial(self._save, name))
            for name, side in lineup.sides.items()
        ]
        return frame(ui, t("Standing on paper"), body, footer=button(t("Done"), ui.on(ui.back)))

    def _save(self, name: str, start: Start) -> None:
        check_start(self._lineup.table(), start)
        self._lineup = self._lineup.bringing(name, **start._asdict())
        self._done(self._lineup)


class SeatingScreen(Screen):
    """What New game keeps a tap away: the order of the seats, the first dealer, and totals from paper.

    `lineup` gives the lineup as it is now, and `change` gets it after each tap.
    """

    def __init__(self, ui: Session, lineup: Callable[[], Lineup], change: OnChange) -> None:
        super().__init__(ui)
        self._lineup, self._change = lineup, change

    def view(self) -> ft.Control:
        ui, t, lineup = self.ui, self.t, self._lineup()
        seats, dealer = seat_rows(ui, lineup, self._change), dealer_question(ui, lineup, self._change)
        body = sections(seats, dealer, self._paper(lineup))
        return frame(ui, t("Seats and dealer"), body, footer=button(t("Done"), ui.on(ui.back)))

    def _paper(self, lineup: Lineup) -> list[ft.Control]:
        ui, t = self.ui, self.t
        if len(lineup.names) < FEWEST_SEATS:
            return []
        edit = ui.on(ui.push, PaperStartScreen(ui, lineup, self._change))
        if not lineup.has_start:
            return [button(t("Join a game begun on paper"), edit, "plain", ft.Icons.EDIT_NOTE)]
        return [
            menu_row(ft.Icons.EDIT_NOTE, t("Standing on paper"), edit, totals_line(ui, lineup), theme.GREEN),
            button(t("Start from 0 instead"), ui.on(self._change, replace(lineup, starts={})), "plain"),
        ]


class NewGameScreen(Screen):
    """The names, one line for the rules, and Start.

    The rules and the way of playing follow these players' last game together, until they are chosen here.
    """

    def __init__(self, ui: Session) -> None:
        super().__init__(ui)
        self._usual_rules = usual_rules(ui.access, ui.t.language)
        self._lineup = Lineup(self._usual_rules)
        self._rules_chosen = False
        self._players = PlayerPicker(ui, lambda name: self._change(self._lineup.seated(name)))

    def load(self) -> None:
        self._players.load()
        games, stored = summaries(self.ui.access), settings(self.ui.access)
        # The newest game may have come from another table.
        self._last = next(
            (game for game in games if game.id == stored.current_game), games[0] if games else None
        )
        self._saved = stored.saved_rules

    def view(self) -> ft.Control:
        ui, t, lineup = self.ui, self.t, self._lineup
        seats = seated_names(ui, lineup, self._change)
        # What seats a player lies above the seats, and so stays in place as they fill. A full table needs
        # none of it, and the question of how four play takes its place, in view.
        if len(lineup.names) == MOST_SEATS:
            body = sections(mode_question(ui, lineup, self._change), seats, self._further())
        else:
            field = self._players.field.view(autofocus=not self._players.known and not lineup.names)
            chips = self._players.chips(lineup.names, lambda name: self._change(self._lineup.without(name)))
            body = [field, *sections(chips, seats, self._further())]
        name = rules_name(t, lineup.rules, lineup.mode, self._saved)
        footer = start_footer(ui, name, ui.on(self._pick_rules), ui.on(self._start))
        return frame(ui, t("New game"), body, footer=footer)

    def _further(self) -> list[ft.Control]:
        """Under the seats: help with filling them, and once there are enough, the way to all the rest."""
        ui, t, lineup = self.ui, self.t, self._lineup
        if len(lineup.names) < FEWEST_SEATS:
            hint = muted(t("Add two to four players, in the order they sit."), 15)
            if lineup.names or self._players.field.typed.strip():
                return [hint]
            several = button(t("Several tables"), ui.on(ui.go, "/tables"), "plain", ft.Icons.GROUPS)
            if not self._last:
                return [hint, several]
            again, who = ui.on(self._seat_again, self._last), ", ".join(self._last.names)
            same = menu_row(ft.Icons.HISTORY, t("Same players as last time"), again, who)
            return [row_list([same]), hint, several]
        seating = ui.on(ui.push, SeatingScreen(ui, lambda: self._lineup, self._change))
        paper = totals_line(ui, lineup) if lineup.has_start else t("Or go on from a paper sheet")
        rows = [menu_row(ft.Icons.SWAP_VERT, t("Seats and dealer"), seating, paper)]
        if len(lineup.names) == FEWEST_SEATS:
            ways = ui.on(ui.open, self._games_for_two)
            rows.insert(
                0, menu_row(ft.Icons.STYLE_OUTLINED, t("Game for two"), ways, mode_name(t, lineup.mode))
            )
        return [row_list(rows)]

    def _games_for_two(self) -> ft.Control:
        ui, (_, *question) = self.ui, mode_question(self.ui, self._lineup, self._change)
        return dialog(ui, ui.t("Game for two"), [*question, button(ui.t("Done"), ui.on(ui.close))])

    def _change(self, lineup: Lineup) -> None:
        is_new_group = set(lineup.names) != set(self._lineup.names)
        self._lineup = self._as_last_time(lineup) if is_new_group else lineup

    def _as_last_time(self, lineup: Lineup) -> Lineup:
        last = last_table_of(self.ui.access, lineup.names)
        if last:
            lineup = replace(lineup, wished_mode=last.mode)
        if self._rules_chosen:
            return lineup
        return replace(lineup, rules=last.rules if last else self._usual_rules)

    def _seat_again(self, last: Summary) -> None:
        """In the order that they sat at the end."""
        game = self.ui.access.game(last.id)
        self._change(replace(self._lineup, names=same_table(game).names))
        self._lineup = replace(self._lineup, wished_mode=Mode(last.mode))

    def _pick_rules(self) -> None:
        def picked(rules: Rules) -> None:
            self._lineup, self._rules_chosen = replace(self._lineup, rules=rules), True

        self.ui.push(RulesPickerScreen(self.ui, self._lineup.rules, self._lineup.mode, picked))

    async def _start(self) -> None:
        shown = self._lineup
        self._players.field.hand_over()
        lineup = self._lineup
        # A name that was still in the field can raise a question, or bring other rules. Show that first.
        if len(shown.names) < len(lineup.names) == MOST_SEATS or lineup.rules != shown.rules:
            self.ui.tell(self.t("Check how you play and the rules, then start the game."))
            return
        table = lineup.table()
        for side, start in zip(lineup.sides.values(), table.start, strict=True):
            try:
                check_start(table, start)
            except Refusal as refusal:
                self.ui.tell(f"{side}: {cause_text(self.t, refusal)}", trouble=True)
                return
        game = await start_game(self.ui.access, lineup.names, table)
        self.ui.dismiss()
        self.ui.play(game.id)
