"""The archive's players, kept as facts. A rename or a merge touches no game, and can be taken back."""

from collections.abc import Iterable, Sequence
from itertools import combinations

from tusen_scorer.game.facts import MERGE, NAME, SPELLING
from tusen_scorer.game.people import People
from tusen_scorer.game.players import Player
from tusen_scorer.game.stamps import new_id
from tusen_scorer.game.typed_text import name_key

from .facts import Facts


class Roster:
    def __init__(self, facts: Facts) -> None:
        self._facts = facts
        self._cached: tuple[object, object, People] = (None, None, People({}, {}))

    def by_id(self) -> dict[str, Player]:
        """Every id ever given, with the player that it means now. The same object until a player changes."""
        return self._people().by_id

    def players(self) -> list[Player]:
        return list(dict.fromkeys(self.by_id().values()))

    def named(self, name: str) -> Player | None:
        """The player who has this name now, in any letter case."""
        return self._people().by_name.get(name_key(name))

    def enrol(self, names: Iterable[str]) -> tuple[Player, ...]:
        """The players with these distinct names; those who are new are added."""
        players = tuple(self.named(name) or Player(new_id(), name) for name in names)
        self.adopt(players)
        return players

    def adopt(self, players: Iterable[Player], namesakes_are_one: bool = False, rank: int = 1) -> None:
        """Add the players whose ids are not known, under those ids. It never outranks a rename.

        One whose name is taken is another person, unless `namesakes_are_one`.
        """
        people = self._people()
        if not (new := {player.id: player for player in players if player.id not in people.by_id}):
            return
        for player in new.values():
            if player.id in self._facts.standing(NAME):
                self._facts.record(NAME, player.id, player.name)
            else:
                self._facts.assume(NAME, player.id, player.name, rank)
        if extended := people.with_new(new.values()):
            self._cached = self._facts.standing(NAME), self._facts.standing(MERGE), extended
        elif not namesakes_are_one:
            holders = dict(people.by_name)
            namesakes = [
                key for key, one in new.items() if holders.setdefault(name_key(one.name), one) != one
            ]
            merges = self._facts.standing(MERGE)
            self._facts.record_all(MERGE, {key: False for key in namesakes if key not in merges})

    def rename(self, player_id: str, name: str) -> None:
        """Give a player another name. The one that goes is kept as a spelling."""
        old = self._hold_together(player_id)
        if name_key(old.name) != name_key(name):
            self.learn_spelling(old.name, old)
        self.forget_spelling(name)
        self._facts.record(NAME, old.id, name)

    def merge(self, player_id: str, into_id: str) -> None:
        """Count one player as another from now on, in all games. The name that goes is kept as a spelling."""
        old, into = self._hold_together(player_id), self.by_id()[into_id]
        if old != into:
            self.learn_spelling(self._people().own_names[old.id], old)
            self._facts.record(MERGE, old.id, into.id)

    def merged_into(self, player_id: str) -> list[Player]:
        """Those who are counted as this player, under their own ids and names."""
        people = self._people()
        return [
            Player(key, people.own_names[key])
            for key in people.merged
            if key in people.own_names and people.by_id[key] == people.by_id.get(player_id)
        ]

    def unmerge(self, player_id: str) -> None:
        """Make a merged player a person apart again, with the games that were stored under that id."""
        if player_id in self._people().merged:
            self._facts.record(MERGE, player_id, False)

    def keep_apart(self, seated: Sequence[Player]) -> None:
        """Undo any merge that would make two players of one game the same person.

        That comes about when the merge and the game were on different devices. A merge that only follows
        from equal names goes first, and otherwise the latest.
        """
        for one, other in combinations([player.id for player in seated], 2):
            while one != other and (found := self.by_id().get(one)) and found == self.by_id().get(other):
                people, merges = self._people(), self._facts.standing(MERGE)
                links = set(people.chain(one)) ^ set(people.chain(other))
                stated = [merges[key] for key in links if self._facts.value(MERGE, key) == people.merged[key]]
                by_name = links - {fact.key for fact in stated}
                self.unmerge(min(by_name) if by_name else max(stated, key=lambda fact: fact.order).key)
                self.adopt(seated)

    def remove(self, player_id: str, erasing: bool) -> None:
        """Forget a player, with every earlier id and spelling: by more facts, or by `erasing` theirs."""
        ids = [key for key, player in self.by_id().items() if player.id == player_id]
        keys = {SPELLING: list(map(name_key, self.spellings_of(player_id))), MERGE: ids, NAME: ids}
        if erasing:
            self._facts.erase(lambda fact: fact.key in keys.get(fact.topic, ()))
        else:
            for topic, gone in keys.items():
                self._facts.record_all(topic, dict.fromkeys(gone))

    def spellings(self) -> dict[str, Player]:
        """The player that each earlier or other spelling means. No present name is among them."""
        return self._people().spellings(self._facts.standing(SPELLING))

    def spellings_of(self, player_id: str) -> list[str]:
        player = self.by_id().get(player_id)
        return [spelling for spelling, meant in self.spellings().items() if meant == player]

    def learn_spelling(self, spelling: str, player: Player) -> None:
        self._facts.record(SPELLING, name_key(spelling), {"name": spelling, "player": player.id})

    def forget_spelling(self, spelling: str) -> None:
        self._facts.record(SPELLING, name_key(spelling), None)

    def _hold_together(self, player_id: str) -> Player:
        """Record the merges into a player that rest only on an equal name, before that name goes."""
        people = self._people()
        player = people.by_id[player_id]
        self._facts.record_all(MERGE, {key: into for key, into in people.merged.items() if into == player.id})
        return player

    def _people(self) -> People:
        names, merges = self._facts.standing(NAME), self._facts.standing(MERGE)
        if names is not self._cached[0] or merges is not self._cached[1]:
            self._cached = names, merges, People(names, merges)
        return self._cached[2]
