"""The players. A rename or a merge touches no game."""

from collections.abc import Iterable, Mapping

from tusen_scorer.formats.fields import Json, a_text, an_object
from tusen_scorer.game.players import Alias, Player
from tusen_scorer.game.stamps import new_id
from tusen_scorer.game.typed_text import name_key

from .documents import DocumentStore
from .folder import Stamp, stamp_of


class Roster:
    """Spellings have their own file, since the first release drops unknown keys from `players.json`."""

    def __init__(self, store: DocumentStore) -> None:
        self._store = store
        self._path = store.root / "players.json"
        self._spellings_path = store.root / "spellings.json"
        self._stamp: Stamp | None = None
        self._by_id: dict[str, Player] = {}

    def by_id(self) -> dict[str, Player]:
        """Every id ever given, with the player that it means now. The same object until the file changes."""
        if (stamp := stamp_of(self._path)) != self._stamp or self._store.is_damaged(self._path):
            self._by_id = self._store.read_if_known(self._path, _read) or {}
            self._stamp = stamp
        return self._by_id

    def players(self) -> list[Player]:
        return list(dict.fromkeys(self.by_id().values()))

    def named(self, name: str) -> Player | None:
        return next((each for each in self.players() if name_key(each.name) == name_key(name)), None)

    def enrol(self, names: Iterable[str]) -> tuple[Player, ...]:
        """The players with these distinct names; those who are new are added."""
        players = tuple(self.named(name) or Player(new_id(), name) for name in names)
        self.adopt(players)
        return players

    def adopt(self, players: Iterable[Player]) -> None:
        """Add those whose ids are not known."""
        known = self.by_id()
        if new := {player.id: player for player in players if player.id not in known}:
            self._write(known | new)

    def replace(self, player_id: str, by: Player) -> None:
        """Rename a player, if `by` has the same id; otherwise merge the player into `by`.

        The name that goes is kept as a spelling.
        """
        if (old := self.by_id().get(player_id)) and name_key(old.name) != name_key(by.name):
            self.learn([Alias(old, spelling=old.name)])
        self._write({key: by if each.id == player_id else each for key, each in self.by_id().items()})

    def remove(self, player_id: str) -> None:
        """Forget a player, with every earlier id and spelling."""
        self._write({key: each for key, each in self.by_id().items() if each.id != player_id})
        if self._spellings_path.exists():
            self._write_spellings(self.spellings())

    def spellings(self) -> dict[str, Player]:
        """The player that each earlier or other spelling means now."""
        stored, by_id = self._store.read_if_known(self._spellings_path, _read_spellings) or {}, self.by_id()
        return {spelling: by_id[key] for spelling, key in stored.items() if key in by_id}

    def aliases(self) -> list[Alias]:
        """Every earlier id, and every spelling that is not a player's name now."""
        names = {name_key(player.name) for player in self.players()}
        return [
            *(Alias(player, key) for key, player in self.by_id().items() if key != player.id),
            *(
                Alias(each, "", name)
                for name, each in self.spellings().items()
                if name_key(name) not in names
            ),
        ]

    def learn(self, aliases: Iterable[Alias]) -> None:
        """Know players by more ids and spellings. An id never changes its meaning, but a spelling may."""
        aliases, known = list(aliases), self.by_id()
        if ids := {each.id: known[each.player.id] for each in aliases if each.id and each.id not in known}:
            self._write(known | ids)
        if new := {each.spelling: each.player for each in aliases if each.spelling}:
            keys = set(map(name_key, new))
            kept = {name: each for name, each in self.spellings().items() if name_key(name) not in keys}
            self._write_spellings(kept | new)

    def _write_spellings(self, spellings: Mapping[str, Player]) -> None:
        ids = {spelling: player.id for spelling, player in spellings.items()}
        self._store.write(self._spellings_path, {"spellings": ids})

    def _write(self, by_id: dict[str, Player]) -> None:
        players: dict[str, Json] = {each.id: {**each._asdict(), "merged": []} for each in by_id.values()}
        for key, player in by_id.items():
            if key != player.id:
                players[player.id]["merged"].append(key)
        self._store.write(self._path, {"players": list(players.values())})
        self._by_id, self._stamp = by_id, stamp_of(self._path)


def _read(content: Json) -> dict[str, Player]:
    return {
        a_text(key): Player(each["id"], a_text(each["name"]))
        for each in content["players"]
        for key in (each["id"], *each["merged"])
    }


def _read_spellings(content: Json) -> dict[str, str]:
    return {spelling: a_text(key) for spelling, key in an_object(content["spellings"]).items()}
