"""Explaining the numbers: one row step by step, where a total came from, and what each side needs next."""

import flet as ft

from tusen_scorer.app import corrections
from tusen_scorer.game.change import Act
from tusen_scorer.game.game import Game
from tusen_scorer.scoring.entries import Deal, Played, Reseating, Totals, as_dealt
from tusen_scorer.scoring.origins import Origin, Source, origins_of
from tusen_scorer.scoring.reasons import SETBACKS
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.text.changes import logged_changes
from tusen_scorer.text.entries import entry_headline, entry_particulars, row_title
from tusen_scorer.text.names import isolated_names
from tusen_scorer.text.needs import source_name
from tusen_scorer.text.numbers import plain, signed
from tusen_scorer.text.reasons import Step, flag_text, steps_of
from tusen_scorer.text.terms import Topic, topic_title
from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.shell.session import Handler, Session
from tusen_scorer.ui.table.drawing import Colors, drawing_context, stacked
from tusen_scorer.ui.table.side_cards import needs_card
from tusen_scorer.ui.widgets.buttons import at_least_target, button, icon_button, menu_row, tappable
from tusen_scorer.ui.widgets.dialogs import TextDialog, dialog
from tusen_scorer.ui.widgets.frame import card, column, content_width, empty_state, frame, spread, warning
from tusen_scorer.ui.widgets.text import heading, labelled, muted, text

from .change_cards import change_card, deal_links
from .confirm import ConfirmScreen
from .correction import CorrectionScreen
from .explaining import ExplainingScreen
from .last_word import PaperScreen, TotalsScreen


class ExplanationScreen(ExplainingScreen):
    """One row, step by step, with the buttons that correct it."""

    def __init__(self, ui: Session, game_id: str, entry_id: str, unstored: Game | None = None) -> None:
        super().__init__(ui, game_id, unstored)
        self._entry_id = entry_id

    def load(self) -> None:
        game = self.read_game()
        if (index := game.index_of(self._entry_id)) is None:
            raise Refusal("entry_gone")
        self._game, self._index, self._row = game, index, game.replay().rows[index]
        self._names, self._colors = isolated_names(game), Colors.of(self.ui, game)

    def view(self) -> ft.Control:
        ui, t, row = self.ui, self.t, self._row
        body = [
            self._what_happened(),
            *(warning(flag_text(t, flag, self._names)) for flag in row.flags),
            *map(self._side, self._sides()),
            *self._without_steps(),
            *self._history(),
        ]
        steps = [
            icon_button(icon, label, self._step(by), theme.ON_FELT)
            for icon, label, by in (
                (ft.Icons.KEYBOARD_ARROW_UP, t("The deal before"), -1),
                (ft.Icons.KEYBOARD_ARROW_DOWN, t("The deal after"), 1),
            )
        ]
        footer = self._keys() if self.may_correct else None
        return frame(ui, row_title(t, row.entry, row.number), body, steps, footer)

    def _keys(self) -> ft.Control:
        ui, t = self.ui, self.t
        if isinstance(self._row.entry, Reseating):
            first = button(t("Remove"), ui.on(self._remove), "danger", expand=True)
        else:
            first = button(t("Correct"), ui.on(self._correct), icon=ft.Icons.EDIT_OUTLINED, expand=True)
        more = button(t("More"), ui.on(ui.open, self._more), "outlined", expand=True)
        return column([*self._number_keys(), ft.Row([first, more], spacing=8)], 6)

    def _number_keys(self) -> list[ft.Control]:
        """A key for each number that the table gave, which opens the correction on that number."""
        ui, entry = self.ui, self._row.entry
        if not isinstance(entry, Played):
            return []
        numbers = entry.points if isinstance(entry, Deal) else entry.scores
        drawing = drawing_context(ui, self._game, content_width(ui), self._colors)
        given = [side for side in drawing.columns if numbers[side] is not None]
        space = drawing.width / len(given) - 16

        def key(side: int) -> ft.Control:
            name = drawing.line(
                drawing.short_sides(11, space)[side], 13, drawing.colors.on_paper[side], theme.MEDIUM, space
            )
            return tappable(
                stacked([name, drawing.line(f"{numbers[side]} ✎", 18, font=theme.BOLD, within=space)]),
                f"{self.t('Correct')}: {drawing.sides[side]} {numbers[side]}",
                ui.on(self._open_pad, self._index, False, side),
                expand=True,
                height=theme.TARGET,
                bgcolor=theme.KEY,
                border=ft.Border.all(1, theme.OUTLINE),
            )

        return [ft.Row(list(map(key, given)), spacing=6)]

    def _sides(self) -> list[int]:
        """The sides that have steps. One that was fined or fell comes first, as the table is asking why."""
        row = self._row
        sides = [side for side in self._game.table.sides if row.reasons[side]]
        return sorted(sides, key=lambda side: row.reason(side, *SETBACKS) is None)

    def _what_happened(self) -> ft.Control:
        t, names, entry = self.t, self._names, self._row.entry
        parts = entry_particulars(t, entry, names)
        if entry.dealer is None and not isinstance(entry, Totals):
            parts.append(t("{name} deals", name=names[self._row.dealer]))
        lines = [" · ".join(parts), entry.time and t.date_and_time(entry.time)]
        return column([heading(entry_headline(t, entry, names), 20), *map(muted, filter(None, lines))], 2)

    def _side(self, side: int) -> ft.Control:
        t, row, name = self.t, self._row, self._names.sides[side]
        old, new = plain(row.before.totals[side]), plain(row.after.totals[side])
        top = spread(
            text(name, 17, self._colors.on_paper[side], theme.BOLD),
            text(f"{old} → {new}", 20, font=theme.BOLD),
        )
        lines = [labelled(top, t("{name}: from {old} to {new}", name=name, old=old, new=new), header=True)]
        for step in steps_of(t, self._game.table, row, side):
            lines.append(self._step_of_total(step))
            if step.deals:
                links = deal_links(self.ui, step.deals, self._open_deal, self._game.entries)
                lines.append(ft.Container(links, padding=ft.Padding.only(bottom=4)))
        return card(lines, 2)

    def _without_steps(self) -> list[ft.Control]:
        """New seats have no steps to show, and so say what they do."""
        if not isinstance(self._row.entry, Reseating):
            return []
        words = self.t("From here the deal goes round in this order. No total changes.")
        return [card([self._step_of_total(Step(words, 0, Topic.SEATS), ruled=False)])]

    def _step_of_total(self, step: Step, ruled: bool = True) -> ft.Control:
        t, points = self.t, signed(step.points) if step.points else ""
        rule = topic_title(t, step.topic)
        words = column(
            [text(step.text, 15), text(f"{rule} →", 12, theme.GREEN, theme.MEDIUM)], 1, expand=True
        )
        color = theme.GREEN if step.points > 0 else theme.RED
        return tappable(
            at_least_target(words, text(points, 17, color, theme.BOLD, margin=ft.Margin.only(left=10))),
            " ".join(filter(None, [step.text, points, t("Rule: {title}", title=rule)])),
            self.ui.on(self.open_rule, step.topic),
            padding=ft.Padding.symmetric(vertical=6),
            border=ft.Border(top=ft.BorderSide(1, theme.LINE)) if ruled else None,
            border_radius=0,
        )

    def _history(self) -> list[ft.Control]:
        t, game = self.t, self._game
        own = [
            change for change in logged_changes(game) if change.entry and change.entry.id == self._entry_id
        ]
        if own and own[0].act is Act.ADD and not own[0].reason:
            del own[0]
        title = t("Changes to this deal") if as_dealt(self._row.entry) else t("Changes to this row")
        return [heading(title), *(change_card(t, game, change) for change in reversed(own))] if own else []

    def _more(self) -> ft.Control:
        ui, t, index, row = self.ui, self.t, self._index, self._row
        before, after = ft.Icons.VERTICAL_ALIGN_TOP, ft.Icons.VERTICAL_ALIGN_BOTTOM
        remove = t("Remove this deal") if as_dealt(row.entry) else t("Remove this row")
        rows = [
            menu_row(ft.Icons.NOTES, t("Note"), ui.on(self._ask_note)),
            menu_row(before, t("Insert a deal before this"), ui.on(self._open_pad, index, True)),
            menu_row(after, t("Insert a deal after this"), ui.on(self._open_pad, index + 1, True)),
            menu_row(ft.Icons.EDIT_NOTE, t("Set the totals after this"), ui.on(self._insert_totals)),
            menu_row(ft.Icons.DELETE_OUTLINE, remove, ui.on(self._remove), color=theme.RED),
        ]
        return dialog(ui, row_title(t, row.entry, row.number), rows, 0)

    def _step(self, by: int) -> Handler | None:
        index = self._index + by
        return (
            self.ui.on(self._show, self._game.entries[index].id)
            if 0 <= index < len(self._game.entries)
            else None
        )

    def _show(self, entry_id: str) -> None:
        self._entry_id = entry_id
        self.load()

    def _open_deal(self, number: int) -> None:
        entry_id = self._game.entries[number - 1].id
        self.ui.push(ExplanationScreen(self.ui, self.game_id, entry_id, self.unstored))

    def _correct(self) -> None:
        if isinstance(self._row.entry, Totals):
            self.ui.push(TotalsScreen(self.ui, self.game_id, self._index))
        else:
            self._open_pad(self._index, False)

    def _insert_totals(self) -> None:
        self.ui.push(TotalsScreen(self.ui, self.game_id, self._index + 1, inserts=True))

    def _open_pad(self, index: int, inserts: bool, side: int | None = None) -> None:
        self.ui.push(CorrectionScreen(self.ui, self._game, index, inserts, side))

    def _remove(self) -> None:
        self.ui.push(ConfirmScreen(self.ui, self._game, corrections.removing(self._game, self._index)))

    def _ask_note(self) -> None:
        async def save(note: str) -> None:
            await corrections.confirm(
                self.ui.access, self._game, corrections.noting(self._game, self._index, note)
            )

        self.ui.open(TextDialog(self.ui, self.t("Note"), self._row.entry.note, save, lines=4))


class StandingScreen(ExplainingScreen):
    """What one side needs, what its total is made of, and what the others need."""

    def __init__(self, ui: Session, game_id: str, side: int, unstored: Game | None = None) -> None:
        super().__init__(ui, game_id, unstored)
        self._side = side
        self._unfolded = {Source.FINES, Source.FALLS, Source.DUMP_TRUCK}

    def load(self) -> None:
        game = self._game = self.read_game()
        replay = game.replay()
        self._position, self._origins = replay.position, origins_of(replay, self._side)

    def view(self) -> ft.Control:
        t, total = self.t, plain(self._position.totals[self._side])
        name = self._game.names.sides[self._side]
        rows = [part for origin in self._origins for part in self._origin(origin)]
        sum_line = ft.Row([text(t("Total"), font=theme.BOLD, expand=True), text(total, 20, font=theme.BOLD)])
        body = [
            needs_card(t, name, self._game.table, self._position, self._side),
            heading(t("Where the total came from")),
            card([*rows, ft.Divider(height=12), labelled(sum_line, f"{t('Total')}: {total}")], 0)
            if rows
            else empty_state(t("Nothing is scored yet.")),
        ]
        if not self._position.winners:
            others = [
                (side, other) for side, other in enumerate(self._game.names.sides) if side != self._side
            ]
            body.append(heading(t("What the others need")))
            body += [needs_card(t, other, self._game.table, self._position, side) for side, other in others]
        return frame(self.ui, name, body)

    def _origin(self, origin: Origin) -> list[ft.Control]:
        ui, game = self.ui, self._game
        name, points = source_name(self.t, origin.source, game.table.endgame), signed(origin.points)
        where = self._where(origin)
        words = column([text(name), *([muted(f"{where} ▾", 13)] if where else [])], 0, expand=True)
        figure = text(points, 17, theme.GREEN if origin.points > 0 else theme.RED, theme.BOLD)
        if origin.source is Source.START:
            tapped = ui.on(self._open_paper)
        else:
            tapped = ui.on(self._unfolded.symmetric_difference_update, [origin.source])
        row = tappable(
            at_least_target(words, figure),
            f"{name}: {points} {where}".strip(),
            tapped,
            padding=ft.Padding.symmetric(vertical=6),
            border_radius=0,
        )
        if origin.source not in self._unfolded:
            return [row]
        return [row, deal_links(ui, origin.deals, self._open_deal, game.entries)]

    def _where(self, origin: Origin) -> str:
        t, count = self.t, len(origin.deals)
        if all(as_dealt(self._game.entries[number - 1]) for number in origin.deals):
            return t.plural("in {n} deal", "in {n} deals", count) if count else ""
        return t.plural("in {n} row", "in {n} rows", count)

    def _open_deal(self, number: int) -> None:
        entry_id = self._game.entries[number - 1].id
        self.ui.push(ExplanationScreen(self.ui, self.game_id, entry_id, self.unstored))

    def _open_paper(self) -> None:
        self.ui.push(PaperScreen(self.ui, self.game_id, self.unstored))
