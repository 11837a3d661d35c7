"""Games that are in the archive twice without any import: typed in by hand, or arrived from a group.

Of two that are the same, one is counted and the other goes among the deleted, from where it can be restored.
"""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterator, Sequence
from typing import NamedTuple

from tusen_scorer.app.access import ArchiveAccess
from tusen_scorer.archive.archive import Archive
from tusen_scorer.game.change import Act, Change
from tusen_scorer.stats.summary import Summary

from .match import GameIndex
from .same_game import COPY_OF, Memory, form_of, origin_of, sketch_of


class Double(NamedTuple):
    """Two stored games that are one, or if not `is_sure` may be. `first` says at least as much."""

    first: Summary
    second: Summary
    is_sure: bool


async def join_doubles(access: ArchiveAccess) -> int:
    """Count each game once where that needs no question, and give how many were set aside.

    Every phone of a group chooses the same one to count. Call it after an exchange has brought games.
    """
    if not any(double.is_sure for double in _doubles(access.archive)):
        return 0
    async with access.writing() as archive:
        return count_once(archive)


def count_once(archive: Archive, game_id: str = "") -> int:
    """As `join_doubles`, inside a write. With `game_id`, only for that game."""
    pairs = [(first, second) for first, second, is_sure in _doubles(archive, game_id) if is_sure]
    if pairs:
        _join(archive, pairs)
    return len(pairs)


def open_doubles(access: ArchiveAccess, game_id: str = "") -> list[Double]:
    """The pairs of games that may be one, or only those with this game. Both count until someone answers."""
    return list(_doubles(access.archive, game_id))


def doubles_among(access: ArchiveAccess, summaries: Sequence[Summary]) -> list[Double]:
    """As `open_doubles`, for a caller that has just listed the games. A listing looks at every file."""
    return list(_doubles_among(access.archive, summaries))


async def answer_double(access: ArchiveAccess, double: Double, keep: str | None) -> None:
    """Say which of the two games counts, by its id, or with None that they are two games."""
    first, second, _ = double
    async with access.writing() as archive:
        if not (archive.games.has(first.id) and archive.games.has(second.id)):
            return
        if keep is None:
            _tell_apart(archive, first.id, [second.id])
        else:
            _join(archive, [(first, second) if keep == first.id else (second, first)])


def counted_as(archive: Archive, game_id: str) -> list[str]:
    """The ids of the games in the list that count in the place of this one."""
    return [key for key in Memory.of(archive).copies(game_id) if key != game_id and archive.games.has(key)]


def restore_as_another(archive: Archive, game_id: str) -> None:
    """Restore a deleted game. If it was counted as another, the two are known as two games from now on."""
    if others := counted_as(archive, game_id):
        _tell_apart(archive, game_id, others)
        _forget_joins(archive, game_id)
    archive.games.restore(game_id)


def undo_joins(archive: Archive, game_id: str) -> None:
    """Bring back whichever game was set aside for being one with this, which is about to change."""
    for copy in _forget_joins(archive, game_id):
        if not (archive.games.has(copy) or archive.games.is_free(copy)):
            archive.games.restore(copy)


def _forget_joins(archive: Archive, game_id: str) -> list[str]:
    """Take back the facts that make a game one with another, and give the ids that they called copies."""
    facts = archive.facts.values(COPY_OF).items()
    joins = {key: value for key, value in facts if isinstance(value, list) and game_id in value[:2]}
    archive.facts.record_all(COPY_OF, dict.fromkeys(joins))
    return [str(value[0]) for value in joins.values()]


def _join(archive: Archive, pairs: Sequence[tuple[Summary, Summary]]) -> None:
    """Count the first of each pair. It takes over a title or a date that only the second has."""
    memory = Memory.of(archive)
    for kept, copy in pairs:
        memory.learn_copy(copy, of=kept.id)
        archive.games.delete(copy.id)
        game = archive.game(kept.id)
        title, started = game.details.title or copy.details.title, game.details.started or copy.started
        if (details := game.details._replace(title=title, started=started)) != game.details:
            archive.games.append(game.id, game.revision, [Change(Act.DETAILS, game.details, details)])
    memory.store(archive)


def _tell_apart(archive: Archive, game_id: str, others: Collection[str]) -> None:
    memory = Memory.of(archive)
    for other in others:
        memory.learn_apart(game_id, other)
    memory.store(archive)


def _doubles(archive: Archive, game_id: str = "") -> Iterator[Double]:
    """With `game_id`, only that game's: it is held against its people's games of that day or of none."""
    summaries = archive.summaries()
    if own := next((game for game in summaries if game.id == game_id), None):
        table = (game for game in summaries if set(game.players) == set(own.players))
        summaries = [game for game in table if game.day in ("", own.day) or own.day in game.earlier_days]
    doubles = _doubles_among(archive, summaries)
    return (double for double in doubles if game_id in ("", double.first.id, double.second.id))


def _doubles_among(archive: Archive, summaries: Sequence[Summary]) -> Iterator[Double]:
    if not (suspects := _suspects(summaries, bool(archive.group_id))):
        return
    memory = Memory.of(archive)
    index, near = GameIndex(memory), []
    suspects.sort(key=lambda game: (-form_of(game), not game.started, game.first_entry_at, game.id))

    def is_traced(*games: Summary) -> bool:
        """Two games that an older version stored could be from one phone or one sheet."""
        return any(game.device or memory.is_traced(game.id) for game in games)

    for summary in suspects:
        sketch = sketch_of(summary, memory)
        if same := next(index.same(sketch, set()), None):
            yield Double(same.summary, summary, is_traced(summary, same.summary))
            memory.learn_copy(summary, of=same.id)
        else:
            near += [
                (game, summary) for game in index.near(sketch, set()) if is_traced(summary, game.summary)
            ]
            index.add(sketch)
    for game, summary in near:
        if sketch_of(game.summary, memory).origins.isdisjoint(sketch_of(summary, memory).origins):
            yield Double(game.summary, summary, is_sure=False)


def _suspects(summaries: Sequence[Summary], in_group: bool) -> list[Summary]:
    """The finished games that share their people and their day or totals with one from another phone.

    Outside a group, the games that came from files were held against each other when they were imported.
    """
    groups: dict[Hashable, list[Summary]] = defaultdict(list)
    for summary in summaries:
        if summary.winners:
            people = frozenset(summary.players)
            for key in (summary.day, *summary.earlier_days, tuple(sorted(summary.totals))):
                groups[people, key].append(summary)
    mixed = (
        group
        for group in groups.values()
        if len(group) > 1 and len({origin_of(game) or (in_group and game.id) for game in group}) > 1
    )
    return list({summary.id: summary for group in mixed for summary in group}.values())
