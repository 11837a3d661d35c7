"""The rule for which of the archive's players each person in a file is."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import count, islice, product

from tusen_scorer.archive.archive import Archive
from tusen_scorer.game.import_plan import Basis, Person, person_key
from tusen_scorer.game.players import Player
from tusen_scorer.game.stamps import new_id
from tusen_scorer.game.typed_text import LONGEST_NAME, folded, name_key
from tusen_scorer.scoring.refusal import Refusal

from .read import ReadFile

NAME_ANSWER = "name_answer"
"""The topic of the facts that say which spellings the user has answered for."""
_CODE_PAGES = ("cp1250", "cp1251", "cp1252")
_SHORTEST_SHORT_FORM = 3
_MOST_UNDER_A_KEY = 4


class People:
    """The archive's players, and those that the files of one import add.

    `answers` has what the user says now: for a person's key or name, a player's name, or "" for a new player.
    What the archive must store gathers in `enrolled`, `spellings` and `answered`.
    """

    def __init__(self, archive: Archive, answers: Mapping[str, str]) -> None:
        self._stored = archive.roster.by_id()
        self._by_id = dict(self._stored)
        self._by_name = {name_key(player.name): player for player in self._stored.values()}
        self._earlier = {name_key(name): player for name, player in archive.roster.spellings().items()}
        self._spelt = {
            key: Player(player_id, self._earlier[key].name)
            for key, player_id in archive.facts.values(NAME_ANSWER).items()
            if key in self._earlier and isinstance(player_id, str)
            if self._stored.get(player_id) == self._earlier[key]
        }
        """For each spelling that was answered for and not forgotten since, the id that its games have."""
        self._answers = {name_key(key): name for key, name in answers.items()}
        self._similar = SimilarNames(self._by_name.values())
        self._newcomers: dict[str, Player] = {}
        """By their folded names."""
        self._said_new: dict[str, Player] = {}
        self.involved: dict[str, Person] = {}
        self.enrolled: dict[Player, Player] = {}
        """Each id that is new here, with the player that it is counted as."""
        self.spellings: dict[str, Player] = {}
        self.answered: dict[str, str] = {}

    @property
    def new_players(self) -> list[Player]:
        return [player for player in dict.fromkeys(self.enrolled.values()) if player.id not in self._stored]

    def seat(self, person: Person, as_written: Player | None = None) -> Player:
        """Note that the person matters to the import, and give the player to store in their games.

        Someone who is counted as another player keeps an id of their own, merged into that player's. So the
        merge can be undone, and their games then go with them.
        """
        self.involved.setdefault(person.key, person)
        player, counted_as, key = as_written or person.player, person.counted_as, name_key(person.player.name)
        is_other_name = key not in self._by_name
        if not player.id and is_other_name:
            if key not in self._spelt or self._by_id.get(self._spelt[key].id) != counted_as:
                self._spelt[key] = Player(new_id(), player.name)
            player = Player(self._spelt[key].id, player.name)
        if not player.id or self._by_id.setdefault(player.id, counted_as) != counted_as:
            player = counted_as
        for new in (counted_as, player):
            if new.id not in self._stored:
                self.enrolled[new] = counted_as
        if is_other_name and person.basis in (Basis.ANSWER, Basis.SEAT):
            self.answered[key] = player.id
        if is_other_name and (key not in self._earlier or key in self.answered):
            self.spellings[person.player.name] = counted_as
        return counted_as if player.id == counted_as.id else player

    def present(self, player: Player) -> Player:
        return self._by_id.get(player.id, player)

    def could_be(self, player: Player, own: Player, table: Collection[Player]) -> bool:
        """Whether a file's player could be `own`, though neither the id nor the name says so."""
        named = self._by_name.get(name_key(player.name))
        return player.id not in self._by_id and named != own and (named is None or named in table)

    def identify(
        self, tables: Iterable[Sequence[Player]], seated_as: Mapping[str, Player], file: ReadFile
    ) -> dict[str, Person]:
        """Who everyone at a file's tables is, by `person_key`.

        `seated_as` has those whose seats are known from a game that is stored here too.
        """
        found, other_ids = _Identities(tables, file.backup is not None, file.name), defaultdict(list)
        for earlier_id, player in file.merged.items():
            other_ids[player.id].append(earlier_id)

        def named(names: Mapping[str, Player]) -> Callable[[Player], Iterable[Player | None]]:
            return lambda player: [(known := names.get(name_key(player.name))) and self.present(known)]

        for player in found.unknown():
            found.settle(player, Basis.ID, map(self._by_id.get, [player.id, *other_ids.get(player.id, ())]))
        for player in found.unknown():
            if (answer := self._answer(player)) is None:
                continue
            is_opponent = any(
                name_key(other.name) == name_key(answer) and self._answer(other) is None
                for other in found.unknown_opponents(player)
            )
            if is_opponent or not found.settle(player, Basis.ANSWER, [self._said(player, answer)]):
                raise Refusal("cannot_be_that_player", value=player.name)
        for basis, candidates in (
            (Basis.SEAT, lambda player: [seated_as.get(person_key(player))]),
            (Basis.NAME, named(self._by_name)),
            (Basis.SPELLING, named(self._spelt)),
            (Basis.PROPOSAL, named(self._earlier)),
            (Basis.PROPOSAL, lambda player: map(self._named, file.spellings.get(player.id, ()))),
            (Basis.PROPOSAL, lambda player: self._similar.to(player.name)),
        ):
            for player in found.unknown():
                found.settle(player, basis, candidates(player))
        # Each of the rest is new, unless one before them has the same name or differs only in its accents.
        for player in found.unknown():
            if not (
                found.settle(player, Basis.NAME, named(self._by_name)(player))
                or found.settle(player, Basis.PROPOSAL, [self._newcomers.get(folded(player.name))])
            ):
                found.settle(player, Basis.NEW, [self._added(player)])
        return found.persons()

    def _named(self, name: str) -> Player | None:
        return self._by_name.get(name_key(name))

    def _answer(self, player: Player) -> str | None:
        return self._answers.get(name_key(person_key(player)), self._answers.get(name_key(player.name)))

    def _said(self, player: Player, answer: str) -> Player:
        """The player that an answer names, who may be new with this import."""
        if known := self._by_name.get(name_key(answer)):
            return known
        own_name = not answer or name_key(answer) == name_key(player.name)
        if (key := person_key(player)) not in self._said_new:
            self._said_new[key] = self._added(player if own_name else Player("", answer))
        return self._said_new[key]

    def _added(self, player: Player) -> Player:
        player_id = player.id if player.id and player.id not in self._by_id else new_id()
        new = Player(
            player_id, next(name for name in numbered(player.name) if name_key(name) not in self._by_name)
        )
        self._by_id[new.id] = self._by_name[name_key(new.name)] = self._newcomers[folded(new.name)] = new
        return new


class _Identities:
    """The people in one file, as far as it is settled who they are. A backup is one roster."""

    def __init__(self, tables: Iterable[Sequence[Player]], one_roster: bool, file: str) -> None:
        self._one_roster, self._file = one_roster, file
        self._players: dict[str, Player] = {}
        self._opponents: dict[str, set[str]] = defaultdict(set)
        self._settled: dict[str, Person] = {}
        self._keys_of: dict[Player, set[str]] = defaultdict(set)
        for table in tables:
            keys = list(map(person_key, table))
            for key, player in zip(keys, table, strict=True):
                self._players.setdefault(key, player)
                self._opponents[key].update(other for other in keys if other != key)

    def unknown(self) -> list[Player]:
        return [player for key, player in self._players.items() if key not in self._settled]

    def unknown_opponents(self, player: Player) -> list[Player]:
        return [self._players[key] for key in self._opponents[person_key(player)] if key not in self._settled]

    def persons(self) -> dict[str, Person]:
        return {key: self._settled[key] for key in self._players}

    def settle(self, player: Player, basis: Basis, candidates: Iterable[Player | None]) -> bool:
        """Count someone as the first candidate that they can be, and say whether there was one.

        That is none whom an opponent is counted as, and in one roster none whom anybody else is.
        """
        key = person_key(player)
        for candidate in filter(None, candidates):
            others = self._keys_of[candidate]
            is_taken = others and self._one_roster and basis is not Basis.ID
            if not is_taken and others.isdisjoint(self._opponents[key]):
                self._settled[key] = Person(
                    player, candidate, basis, frozenset(self._opponents[key]), self._file
                )
                others.add(key)
                return True
        return False


def numbered(name: str) -> Iterator[str]:
    """The name, and then names to use if it is taken.

    >>> list(islice(numbered("Anna"), 3))
    ['Anna', 'Anna (2)', 'Anna (3)']
    """
    yield name
    for number in count(2):
        yield name[: LONGEST_NAME - len(f" ({number})")] + f" ({number})"


class SimilarNames:
    """Finds the players whose names a name may be a variant of, in a time that does not grow with them.

    Two names are similar if they differ in accents, by one slip of the pen or in the file's encoding, or if
    one begins the other. Names with different numbers in them are not.

    >>> names = SimilarNames([Player("1", "Björn"), Player("2", "Alexandra"), Player("3", "Jan")])
    >>> [[player.id for player in names.to(name)][:1] for name in ("Bjron", "BjÃ¶rn", "Alex", "Dan")]
    [['1'], ['1'], ['2'], []]
    """

    def __init__(self, players: Iterable[Player]) -> None:
        self._filed: dict[tuple[str, str], list[Player]] = defaultdict(list)
        for player in players:
            name = folded(player.name)
            self._filed["whole", name].append(player)
            for kind, parts in (
                ("misread", _misread(player.name)),
                ("slip", _slips(name)),
                ("start", _starts(name)),
            ):
                for part in parts:
                    self._filed[kind, part].append(player)

    def to(self, name: str) -> Iterator[Player]:
        """The players with a similar name, the likeliest first."""
        plain = folded(name)
        keys = [
            ("whole", plain),
            ("misread", plain),
            *(("whole", part) for part in _misread(name)),
            ("slip", plain),
            *product(("whole", "slip"), _slips(plain)),
            ("start", plain),
            *(("whole", part) for part in _starts(plain)),
        ]
        for key in keys:
            yield from islice(self._filed.get(key, ()), _MOST_UNDER_A_KEY)


def _slips(name: str) -> list[str]:
    """The name with one letter left out, in every way. Too short a name has none."""
    if len(name) <= _SHORTEST_SHORT_FORM:
        return []
    return [name[:at] + name[at + 1 :] for at, letter in enumerate(name) if not letter.isdigit()]


def _starts(name: str) -> list[str]:
    """The beginnings of the name that are long enough to be a short form of it, the longest first."""
    lengths = range(len(name) - 1, _SHORTEST_SHORT_FORM - 1, -1)
    return [name[:length] for length in lengths if not re.search(r"\d", name[length:])]


def _misread(name: str) -> Iterator[str]:
    """What the name turns into when its file is read in the wrong encoding, folded."""
    for written, read in () if name.isascii() else product(("utf-8", *_CODE_PAGES), _CODE_PAGES):
        with suppress(UnicodeError):
            yield folded(name.encode(written).decode(read))
