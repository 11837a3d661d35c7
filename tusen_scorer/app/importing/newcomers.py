"""The players and saved rules that an import brings, matched with those in the archive."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from difflib import SequenceMatcher
from itertools import count

from tusen_scorer.game.players import Alias, Player
from tusen_scorer.game.stamps import new_id
from tusen_scorer.game.typed_text import LONGEST_NAME, name_key
from tusen_scorer.scoring.rules import Rules

_ALIKE = 0.75
_SHORTEST_SHORT_FORM = 3
_PLAIN_LETTERS = str.maketrans("łøđ", "lod")


class NewPlayers:
    """Who the people in an import are. One is known by a backup's id, else by name, else by a spelling.

    `answers` has the id of the player that the user says each unknown name is. What the archive should store
    gathers in `added` and `learnt`.
    """

    def __init__(
        self,
        roster: Mapping[str, Player],
        spellings: Mapping[str, Player] | None = None,
        answers: Mapping[str, str] | None = None,
    ) -> None:
        self._stored = list(dict.fromkeys(roster.values()))
        self._by_id = dict(roster)
        self._by_name = {name_key(player.name): player for player in roster.values()}
        self._by_spelling = {name_key(name): player for name, player in (spellings or {}).items()}
        self._answers = {
            name_key(name): roster[key] for name, key in (answers or {}).items() if key in roster
        }
        self._hints: dict[str, Player] = {}
        """By name, who a backup's player is, going by what that phone knew them as before."""
        self._played_with: dict[str, set[Player]] = defaultdict(set)
        self.added: list[Player] = []
        self.learnt: list[Alias] = []

    @property
    def remembers(self) -> bool:
        """Whether the archive learns another id or spelling for any player."""
        return bool(self.learnt)

    def known(self, player: Player) -> Player | None:
        """The archive's player that this is, if any. Nobody is added."""
        key = name_key(player.name)
        by_names = (self._by_name, self._answers, self._by_spelling, self._hints)
        return self._by_id.get(player.id) or next((each[key] for each in by_names if key in each), None)

    def seated(self, players: Iterable[Player]) -> tuple[Player, ...]:
        """The archive's players for one game. Two who are one person here, yet share it, go by name."""
        players = tuple(players)
        known = [self.known(each) for each in players]
        for _ in players:  # Going by one's name can displace another, who then goes by name too.
            twice = {each for each, times in Counter(filter(None, known)).items() if times > 1}
            known = [
                self._by_name.get(name_key(player.name)) if found in twice else found
                for found, player in zip(known, players, strict=True)
            ]
        seated = tuple(found or self._added(each) for found, each in zip(known, players, strict=True))
        for player, found in zip(players, seated, strict=True):
            self.recognise(player, found)
            self._played_with[name_key(player.name)].update(each for each in seated if each != found)
        return seated

    def recognise(self, player: Player, as_player: Player) -> None:
        """Remember a file's id and name for a stored player, unless they mean someone already."""
        if player.id and player.id not in self._by_id:
            self._by_id[player.id] = as_player
            self.learnt.append(Alias(as_player, player.id))
        if (key := name_key(player.name)) not in self._by_name and key not in self._by_spelling:
            self._by_spelling[key] = as_player
            self.learnt.append(Alias(as_player, spelling=player.name))

    def recall(self, players: Iterable[Player]) -> None:
        """Know people as the stored games name them too, since the first release kept no spellings."""
        for player in sorted(players):
            present = self._by_id.setdefault(player.id, player)
            self._by_spelling.setdefault(name_key(player.name), present)

    def take(self, alias: Alias, restoring: bool) -> None:
        """Use what a backup's player was called before: to find them here, or if `restoring` to keep."""
        earlier = Player(alias.id, alias.spelling or alias.player.name)
        if restoring:
            self.recognise(earlier, *self.seated([alias.player]))
        elif found := self.known(earlier):
            self._hints.setdefault(name_key(alias.player.name), found)

    def candidates(self, name: str) -> list[Player]:
        """The stored players that a name could be, the likeliest first. None who shares a game with it."""
        free = (each for each in self._stored if each not in self._played_with[name_key(name)])
        return sorted(free, key=lambda each: (-_likeness(name, each.name), name_key(each.name)))

    def likeliest(self, name: str) -> Player | None:
        """The candidate whose name is most like this one, if it is much like it."""
        return next(
            (each for each in self.candidates(name)[:1] if _likeness(name, each.name) >= _ALIKE), None
        )

    def _added(self, player: Player) -> Player:
        new = player if player.id and player.id not in self._by_id else Player(new_id(), player.name)
        self._by_name[name_key(new.name)] = self._by_id[new.id] = new
        self.added.append(new)
        return new


def _likeness(one: str, other: str) -> float:
    """From 0 to 1, whatever the accents. A name is much like one that it begins, as Alex begins Alexandra."""
    short, long = sorted(map(_plain, (one, other)), key=len)
    begins = len(short) >= _SHORTEST_SHORT_FORM and long.startswith(short)
    return max(SequenceMatcher(None, short, long).ratio(), _ALIKE if begins else 0)


def _plain(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name_key(name)).translate(_PLAIN_LETTERS)
    return "".join(each for each in letters if not unicodedata.combining(each))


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
