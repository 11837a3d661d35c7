"""A game being set up: who sits where, who deals first, and what they bring from paper."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from tusen_scorer.records.words import clean_names
from tusen_scorer.scoring.modes import FEWEST_SEATS, MOST_SEATS, Mode, modes_for
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.scoring.rules import OPTIONS, Rules
from tusen_scorer.scoring.table import Start, Table


@dataclass(frozen=True, slots=True)
class Lineup:
    """The first deal and the starts go by name, so they follow a player who changes seats."""

    rules: Rules
    names: tuple[str, ...] = ()
    dealer: str = ""
    """The first seat deals while this is nobody at the table."""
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

    def seated(self, name: str) -> Lineup:
        names = clean_names([*self.names, name])
        if len(names) > MOST_SEATS:
            raise _wrong_count(names)
        return replace(self, names=names)

    def without(self, name: str) -> Lineup:
        return replace(self, names=tuple(each for each in self.names if each != name))

    def moved_up(self, name: str) -> Lineup:
        """The player one seat earlier, if there is one."""
        others = self.without(name).names
        seat = max(0, self.names.index(name) - 1)
        return replace(self, names=(*others[:seat], name, *others[seat:]))

    def bringing(self, name: str, **figures: int) -> Lineup:
        start = self.starts.get(name, Start())._replace(**figures)
        return replace(self, starts={**self.starts, name: start})

    def figures_of(self, name: str) -> dict[str, int]:
        """The fields of the player's `Start` that these rules use."""
        rules, mode, start = self.rules, self.mode, self.starts.get(name, Start())
        used = {
            "total": True,
            "tries": Table(mode, rules).endgame == "barrel" and start.total == rules.threshold,
            "zeros": rules.zeros != "off",
            "write_offs": OPTIONS["write_off_fine"].applies(rules, mode)
            and (rules.write_off_fine or rules.write_off_pay == "bomb"),
            "falls": OPTIONS["third_fall_resets"].applies(rules, mode) and rules.third_fall_resets,
        }
        return {key: figure for key, figure in start._asdict().items() if used[key]}

    def start_of(self, name: str) -> Start:
        return Start(**self.figures_of(name))

    def table(self) -> Table:
        """Refused while there are too few players."""
        if len(self.names) < FEWEST_SEATS:
            raise _wrong_count(self.names)
        return Table(self.mode, self.rules, self.first_dealer, tuple(map(self.start_of, self.names)))


def _wrong_count(names: tuple[str, ...]) -> Refusal:
    return Refusal("player_count", low=FEWEST_SEATS, high=MOST_SEATS, count=len(names))
