"""Where the result of an import goes: into the archive, or for a plan only into memory."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from tusen_scorer.app.backups import take_records
from tusen_scorer.archive.archive import Archive
from tusen_scorer.formats.backup import Records
from tusen_scorer.game.facts import MERGE
from tusen_scorer.game.game import Game
from tusen_scorer.game.players import Player
from tusen_scorer.scoring.rules import Rules


class DryRun:
    """Stores nothing, but lets a later file of the import meet the games of an earlier one."""

    def __init__(self, archive: Archive) -> None:
        self.archive = archive
        self.needs_games = True
        """False during the last file, whose games nothing will ask for."""
        self._games: dict[str, Game] = {}

    def game(self, game_id: str) -> Game:
        return self._games.get(game_id) or self.archive.games.read(game_id)

    def put(self, game: Game, deleted: bool, replacing: str = "") -> None:
        """Store a game, in the list or among the deleted, perhaps in the place of the one with an id."""
        if self.needs_games:
            self._games[game.id] = game

    def remove(self, game_id: str) -> None:
        pass

    def delete(self, ids: Collection[str]) -> None:
        pass

    def restore(self, game_id: str) -> None:
        pass

    def take_backup(self, records: Records | None, deleted: Collection[str]) -> None:
        """Store a backup's facts, and the ids of the deleted games that it has no more of."""

    def enrol(self, players: Mapping[Player, Player], spellings: Mapping[str, Player]) -> None:
        """Add players under the ids that games have, each merged into the one that it is counted as."""

    def remember(self, facts: Mapping[str, Mapping[str, object]], rules: Mapping[str, Rules]) -> None:
        pass


class Storing(DryRun):
    """Writes to the archive. Use it inside one write, which makes the whole import all or nothing."""

    def put(self, game: Game, deleted: bool, replacing: str = "") -> None:
        games = self.archive.games
        if replacing == game.id:
            games.remove(replacing)
        elif replacing and games.has(replacing):
            games.delete(replacing)
        self.archive.take_in(game, game.replay(), deleted=deleted)

    def remove(self, game_id: str) -> None:
        self.archive.games.remove(game_id)

    def delete(self, ids: Collection[str]) -> None:
        for game_id in ids:
            self.archive.games.delete(game_id)

    def restore(self, game_id: str) -> None:
        if not self.archive.games.has(game_id):
            self.archive.games.restore(game_id)

    def take_backup(self, records: Records | None, deleted: Collection[str]) -> None:
        if records:
            own_rules = self.archive.settings.read().saved_rules
            take_records(self.archive, records)
            if own_rules:
                self.archive.settings.write(replace(self.archive.settings.read(), saved_rules=own_rules))
        self.archive.games.mark_deleted(deleted)

    def enrol(self, players: Mapping[Player, Player], spellings: Mapping[str, Player]) -> None:
        roster = self.archive.roster
        new = {player: into for player, into in players.items() if player.id not in roster.by_id()}
        merges = {player.id: into.id for player, into in new.items() if player.id != into.id}
        roster.adopt(new)
        self.archive.facts.record_all(MERGE, merges)
        for spelling, player in spellings.items():
            roster.learn_spelling(spelling, player)

    def remember(self, facts: Mapping[str, Mapping[str, object]], rules: Mapping[str, Rules]) -> None:
        for topic, values in facts.items():
            self.archive.facts.record_all(topic, values)
        if rules:
            old = self.archive.settings.read()
            self.archive.settings.write(replace(old, saved_rules={**old.saved_rules, **rules}))
