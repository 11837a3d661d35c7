"""A game being set up: who sits where, who deals first, and what they bring from paper."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import count

from tusen_scorer.game.players import Names
from tusen_scorer.game.typed_text import clean_names, name_key
from tusen_scorer.scoring.modes import FEWEST_SEATS, MOST_SEATS, Mode, modes_for
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.scoring.rules import OPTIONS, Rules
from tusen_scorer.scoring.table import Standing, Start, Table

from .access import ArchiveAccess


@dataclass(frozen=True, slots=True)
class Lineup:
    """The players of a game that has not begun, clockwise, with its rules.

    The first dealer and the starts are kept by name, so they follow a player who changes seats.
    """

    rules: Rules
    names: tuple[str, ...] = ()
    dealer: str = ""
    """Who deals first. If it names nobody at the table, the first seat deals."""
    wished_mode: Mode = Mode.THREE
    starts: Mapping[str, Start] = field(default_factory=dict)

    @property
    def mode(self) -> Mode:
        """The wished mode if this many can play it, or else their usual one."""
        modes = modes_for(len(self.names)) or [self.wished_mode]
        return self.wished_mode if self.wished_mode in modes else modes[0]

    @property
    def first_dealer(self) -> int:
        return self.names.index(self.dealer) if self.dealer in self.names else 0

    @property
    def sides(self) -> dict[str, str]:
        """For each side, its first player's name and the side's own: "Anna & Cia" in pairs."""
        return dict(zip(self.names, Names(self.names, self.mode).sides, strict=False))

    @property
    def has_start(self) -> bool:
        """Whether any side brings a total or a tally from paper."""
        return any(any(self.start_of(name)) for name in self.sides)

    def seated(self, name: str) -> Lineup:
        names = clean_names([*self.names, name])
        if len(names) > MOST_SEATS:
            raise _wrong_count(names)
        return replace(self, names=names)

    def without(self, name: str) -> Lineup:
        return replace(self, names=tuple(other for other in self.names if other != name))

    def moved_up(self, name: str) -> Lineup:
        """The lineup with this player one seat earlier. The first player stays first."""
        others = self.without(name).names
        seat = max(0, self.names.index(name) - 1)
        return replace(self, names=(*others[:seat], name, *others[seat:]))

    def bringing(self, name: str, **figures: int) -> Lineup:
        """The lineup with some fields of `Start` set for this player, and in pairs for the partner too."""
        start = self._brought(name)._replace(**figures)
        return replace(self, starts={**self.starts, **dict.fromkeys(self.side_of(name), start)})

    def figures_of(self, name: str) -> dict[str, int]:
        """The fields of the player's `Start` that these rules use. Tries count only on the barrel."""
        table, start = Table(self.mode, self.rules), self._brought(name)
        used = [key for key in used_figures(table) if key != "tries" or table.is_barrel(start.total)]
        return {key: getattr(start, key) for key in used}

    def start_of(self, name: str) -> Start:
        return Start(**self.figures_of(name))

    def table(self) -> Table:
        """The table to start the game with. Refused while there are too few players."""
        if len(self.names) < FEWEST_SEATS:
            raise _wrong_count(self.names)
        return Table(self.mode, self.rules, self.first_dealer, tuple(map(self.start_of, self.sides)))

    def side_of(self, name: str) -> tuple[str, ...]:
        """Everyone who shares this player's total: the player, and in pairs the partner."""
        if self.mode is not Mode.PAIRS or name not in self.names:
            return (name,)
        return self.names[self.mode.side_of(self.names.index(name)) :: self.mode.sides]

    def _brought(self, name: str) -> Start:
        """Partners who bring different figures play on from those with the higher total."""
        starts = [self.starts[player] for player in self.side_of(name) if player in self.starts]
        return max(starts, default=Start())


def roster_places(access: ArchiveAccess, names: Sequence[str]) -> list[int]:
    """Where each of these players stands in the roster. New names get the places after the last."""
    known = {name_key(player.name): place for place, player in enumerate(access.archive.roster.players())}
    new = count(len(known))
    return [known[key] if (key := name_key(name)) in known else next(new) for name in names]


def used_figures(table: Table) -> list[str]:
    """The fields of a `Start` that can affect a game at this table."""
    rules, mode = table.rules, table.mode
    counts_write_offs = rules.write_off_fine or rules.write_off_pay == "bomb" or rules.write_off_limit > 0
    used = {
        "total": True,
        "tries": table.endgame == "barrel",
        "zeros": rules.zeros != "off",
        "write_offs": OPTIONS["write_off_fine"].applies(rules, mode) and counts_write_offs,
        "falls": OPTIONS["third_fall_resets"].applies(rules, mode) and rules.third_fall_resets,
    }
    return [key for key in Start._fields if used[key]]


def start_from(standing: Standing) -> Start:
    """A side's present total and tallies, as the start of another game."""
    return Start(*(getattr(standing, key) for key in Start._fields))


def _wrong_count(names: tuple[str, ...]) -> Refusal:
    return Refusal("player_count", low=FEWEST_SEATS, high=MOST_SEATS, count=len(names))
