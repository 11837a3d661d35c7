"""Who is who in an archive, as it follows from the facts about players' names, merges and spellings."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from copy import copy
from itertools import count

from tusen_scorer.scoring.refusal import Refusal

from .facts import Fact
from .players import Player
from .typed_text import LONGEST_NAME, clean_name, name_key


class People:
    """The players that a set of facts gives. It is the same on every device that has those facts.

    Merges apply from the earliest on, and one that would close a circle is passed over. Two players with
    one name are one player, unless one of them is kept apart: that one is then shown as "Anna (2)".
    """

    def __init__(self, names: Mapping[str, Fact], merges: Mapping[str, Fact]) -> None:
        self.own_names = {key: name for key, fact in names.items() if (name := _a_name(fact.value))}
        """The name that each id has for itself, whoever it is merged into."""
        self.merged: dict[str, str] = {}
        """For each id that is merged, the id that it is merged into."""
        self.by_name: dict[str, Player] = {}
        """The present players, by the `name_key` of their names."""
        self._mentioned = {*merges, *(fact.value for fact in merges.values() if isinstance(fact.value, str))}
        self._shortcuts: dict[str, str] = {}
        for fact in sorted(merges.values(), key=lambda fact: fact.order):
            if isinstance(into := fact.value, str) and into in self.own_names and self._end(into) != fact.key:
                self.merged[fact.key] = self._shortcuts[fact.key] = into
        present = self._name_each_once({key for key, fact in merges.items() if fact.value is False})
        self.by_id = {key: present[self._end(key)] for key in (*self.own_names, *self.merged)}
        """Every id, with the player that it means now."""

    def with_new(self, players: Iterable[Player]) -> "People | None":
        """The same with more players, without working it all out again. None if any is not plainly new."""
        people = copy(self)
        people.own_names, people.by_name, people.by_id = {**self.own_names}, {**self.by_name}, {**self.by_id}
        for player in players:
            if player.id in self._mentioned or name_key(player.name) in people.by_name:
                return None
            people.own_names[player.id] = player.name
            people.by_name[name_key(player.name)] = people.by_id[player.id] = player
        return people

    def chain(self, player_id: str) -> Iterator[str]:
        """The id and each that it is merged into in turn, without the present player's own."""
        while player_id in self.merged:
            yield player_id
            player_id = self.merged[player_id]

    def spellings(self, facts: Mapping[str, Fact]) -> dict[str, Player]:
        """The player that each spelling means, from that topic's facts. No present name is among them."""
        return {
            name: player
            for fact in facts.values()
            if isinstance(fact.value, dict)
            and (name := _a_name(fact.value.get("name")))
            and name_key(name) not in self.by_name
            and (player := self.by_id.get(str(fact.value.get("player"))))
        }

    def _name_each_once(self, apart: set[str]) -> dict[str, Player]:
        present, namesakes = dict[str, Player](), list[str]()
        for key in sorted(self.own_names.keys() - self.merged.keys(), key=lambda key: (key in apart, key)):
            player = Player(key, self.own_names[key])
            if (first := self.by_name.setdefault(name_key(player.name), player)) is player:
                present[key] = player
            elif key in apart:
                namesakes.append(key)
            else:
                self.merged[key] = self._shortcuts[key] = first.id
        numbered: dict[str, Iterator[str]] = {}
        for key in namesakes:
            names = numbered.setdefault(self.own_names[key], _numbered(self.own_names[key]))
            name = next(name for name in names if name_key(name) not in self.by_name)
            present[key] = self.by_name[name_key(name)] = Player(key, name)
        return present

    def _end(self, player_id: str) -> str:
        passed = []
        while player_id in self._shortcuts:
            passed.append(player_id)
            player_id = self._shortcuts[player_id]
        self._shortcuts.update(dict.fromkeys(passed, player_id))
        return player_id


def _numbered(name: str) -> Iterator[str]:
    return (name[: LONGEST_NAME - len(mark := f" ({number})")] + mark for number in count(2))


def _a_name(value: object) -> str:
    with suppress(Refusal):
        return clean_name(value) if isinstance(value, str) else ""
    return ""
