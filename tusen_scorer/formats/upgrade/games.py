"""The games of an archive of format 1 or 2, and the `ID~…` copies that the first release kept of a game."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from tusen_scorer.formats.change_json import read_changes
from tusen_scorer.formats.fields import Fields, Json, a_list
from tusen_scorer.formats.table_json import STORED_HEAD_KEYS, read_stored_head, seat_numbers
from tusen_scorer.game.change import Occupant
from tusen_scorer.game.essence import essence
from tusen_scorer.game.game import Game
from tusen_scorer.game.merging import merged_if_sound, once_stood_as
from tusen_scorer.game.players import Player
from tusen_scorer.game.stamps import day_of
from tusen_scorer.game.typed_text import name_key

from .logs import upgraded_log
from .strands import STEP

_COPY_MARK = "~"
_LONGEST_STEM = 170
_OPENING_ENTRIES = 3
_MADE_BY_THE_APP = re.compile(r"[0-9a-f]{16,20}(-[0-9]{8})?")


class Joined(NamedTuple):
    """One game, and the ids of the copies that it is merged from. The first is the game's own."""

    game: Game
    ids: tuple[str, ...]


def read_old_stored_game(document: Json) -> Game:
    fields = Fields(document, (*STORED_HEAD_KEYS, "changes"))
    opening = read_stored_head(fields)
    changes = read_changes(fields.need("changes", a_list), opening.table, seat_numbers(opening.table.mode))
    return upgraded_log(opening, changes)


def old_revision_to_new(document: Json, revision: int) -> int:
    """A draft's revision of an old stored game, as the upgraded game counts it: without a merge's steps."""
    return sum(not change["id"].startswith(STEP) for change in document["changes"][:revision])


def stem_of(game_id: str) -> str:
    """What the ids of a game and of its copies have in common."""
    return game_id.partition(_COPY_MARK)[0][:_LONGEST_STEM]


def join_copies(games: Iterable[Game]) -> list[Joined]:
    """Each game once, with its copies merged into it. Games that only share a stem stay apart."""
    by_stem: dict[str, list[Joined]] = defaultdict(list)
    for copy in sorted(games, key=lambda game: game.id):
        found = by_stem[stem_of(copy.id)]
        for place, (game, ids) in enumerate(found):
            if are_copies(game, copy) and (merged := merged_if_sound(game, _under_rules_of(game, copy))):
                found[place] = Joined(merged, (*ids, copy.id))
                break
        else:
            found.append(Joined(copy, (copy.id,)))
    return [joined for found in by_stem.values() for joined in found]


def are_copies(one: Game, other: Game) -> bool:
    """Whether the second release took two games whose ids have one stem for the same game.

    It did if they share a change or their beginning, or have the same players on the same day.
    """
    if one.table.mode != other.table.mode:
        return False
    own = {(change.id, change.time) for change in one.changes}
    if any((change.id, change.time) in own for change in other.changes):
        return True
    alike = _seats_alike(one, other)
    if set(map(name_key, one.names)) == set(map(name_key, other.names)) and not all(alike):
        return False
    began = one.opened().details.started, other.opened().details.started
    is_own_id = bool(_MADE_BY_THE_APP.fullmatch(stem_of(one.id)))
    if began[0] == began[1] != "" and is_own_id:
        return True
    if all(alike) and (not all(began) or day_of(began[0]) == day_of(began[1])):
        return True
    firsts = [
        [essence(one.table, change.entry) for change in game.changes[:_OPENING_ENTRIES] if change.entry]
        for game in (one, other)
    ]
    open_alike = firsts[0] == firsts[1] and (len(firsts[0]) == _OPENING_ENTRIES or is_own_id)
    played = bool(one.entries and other.entries)
    return played and any(alike) and (open_alike or once_stood_as(one, other) or once_stood_as(other, one))


def _under_rules_of(game: Game, copy: Game) -> Game:
    """The copy under the rules that the game opened with, unless its own log has changed them."""
    if copy.originals.rules:
        return copy
    return replace(copy, table=replace(copy.table, rules=game.opened().table.rules))


def _seats_alike(one: Game, other: Game) -> list[bool]:
    """For each seat, whether someone has held it in both games."""
    return [
        any(
            mine.id == theirs.id != "" or name_key(mine.name) == name_key(theirs.name)
            for mine in own
            for theirs in others
        )
        for own, others in zip(_holders(one), _holders(other), strict=True)
    ]


def _holders(game: Game) -> list[list[Player]]:
    holders = [[player] for player in game.players]
    for change in game.changes:
        if isinstance(change.before, Occupant):
            holders[change.before.seat].append(change.before.player)
    return holders
