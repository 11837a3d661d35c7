"""The players and saved rules that an import brings, matched with those in the archive."""

from collections.abc import Iterable, Mapping
from itertools import count

from tusen_scorer.records.player import Player
from tusen_scorer.records.stamps import new_id
from tusen_scorer.records.words import LONGEST_NAME, name_key
from tusen_scorer.scoring.rules import Rules


class NewPlayers:
    """A player is known by a backup's id, which outlasts a renaming, and otherwise by name."""

    def __init__(self, roster: Mapping[str, Player]) -> None:
        self._by_id = dict(roster)
        self._by_name = {name_key(player.name): player for player in roster.values()}
        self.added: list[Player] = []

    def seated(self, players: Iterable[Player]) -> tuple[Player, ...]:
        """The archive's players for one game. Two who were merged here, yet share it, go by their names."""
        players = tuple(players)
        known = [self._by_id.get(each.id) or self._by_name.get(name_key(each.name)) for each in players]
        if len(set(filter(None, known))) < sum(map(bool, known)):
            known = [None] * len(players)
        return tuple(found or self._named(player) for found, player in zip(known, players, strict=True))

    def _named(self, player: Player) -> Player:
        if (key := name_key(player.name)) not in self._by_name:
            new = player if player.id and player.id not in self._by_id else Player(new_id(), player.name)
            self._by_name[key] = self._by_id[new.id] = new
            self.added.append(new)
        return self._by_name[key]


class NewRules:
    """Other rules under a name that is taken are kept beside it, as "Cabin (2)"."""

    def __init__(self, saved: Mapping[str, Rules]) -> None:
        self._by_name = {name_key(name): rules for name, rules in saved.items()}
        self.added: dict[str, Rules] = {}

    def offer(self, name: str, rules: Rules) -> None:
        for number in count(1):
            mark = f" ({number})" if number > 1 else ""
            free = name[: LONGEST_NAME - len(mark)] + mark
            if name_key(free) not in self._by_name:
                self._by_name[name_key(free)] = self.added[free] = rules
            if self._by_name[name_key(free)] == rules:
                return
