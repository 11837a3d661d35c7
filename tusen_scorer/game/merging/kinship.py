"""Telling whether two games with related ids are copies of one game. A file can reuse any id."""

import re
from dataclasses import replace

from tusen_scorer.game.change import Occupant
from tusen_scorer.game.essence import digest, essence
from tusen_scorer.game.game import Game
from tusen_scorer.game.players import Player
from tusen_scorer.game.stamps import day_of
from tusen_scorer.game.typed_text import name_key
from tusen_scorer.scoring.rules import Rules

from . import merged_if_sound as merged_if_sound
from . import once_stood_as as once_stood_as

COPY_MARK = "~"
"""An id that is taken is followed by this and a digest. Before merging, each other version got such an id."""
_LONGEST_STEM = 170
_OPENING_ENTRIES = 3
_MADE_BY_THE_APP = re.compile(r"[0-9a-f]{16,20}(-[0-9]{8})?")


def stem_of(game_id: str) -> str:
    """What the ids of a game and of its copies have in common."""
    return game_id.partition(COPY_MARK)[0][:_LONGEST_STEM]


def copy_id(game_id: str, difference: str) -> str:
    """Another id with the same stem."""
    return f"{stem_of(game_id)}{COPY_MARK}{digest([game_id, difference])[:12]}"


def is_own_id(game_id: str) -> bool:
    """Whether the app made the id, so that no other game has it by chance."""
    return bool(_MADE_BY_THE_APP.fullmatch(game_id))


def are_copies(one: Game, other: Game) -> bool:
    """Whether two games whose ids have one stem are the same game.

    They are if they share a change or their beginning, or have the same players on the same day.
    Copies are merged seat by seat, so two that seat their players otherwise are none.
    """
    if one.table.mode != other.table.mode:
        return False
    began = one.opened().details.started, other.opened().details.started
    if share_a_change(one, other):
        return True
    if sit_otherwise(one, other):
        return False
    if began[0] == began[1] != "" and is_own_id(stem_of(one.id)):
        return True
    alike = _seats_alike(one, other)
    if all(alike) and (not all(began) or day_of(began[0]) == day_of(began[1])):
        return True
    played = bool(one.entries and other.entries)
    return (
        played
        and any(alike)
        and (once_stood_as(one, other) or once_stood_as(other, one) or _open_alike(one, other))
    )


def sit_otherwise(one: Game, other: Game) -> bool:
    """Whether two games have the same people, and someone has a seat in one and never in the other."""
    own, others = ({name_key(name) for name in game.names} for game in (one, other))
    return own == others and not all(_seats_alike(one, other))


def share_a_change(one: Game, other: Game) -> bool:
    """Whether both logs have one of a table's own changes."""
    own = {(change.id, change.time) for change in one.changes}
    return any((change.id, change.time) in own for change in other.changes)


def with_opening_rules(game: Game, rules: Rules) -> Game:
    """The game under these rules, unless its log has a change of rules."""
    if any(isinstance(change.after, Rules) for change in game.changes):
        return game
    return replace(game, table=replace(game.table, rules=rules))


def _open_alike(one: Game, other: Game) -> bool:
    """Whether the first entries that each log has are the same, as when two phones imported one sheet."""
    firsts = [
        [essence(one.table, change.entry) for change in game.changes[:_OPENING_ENTRIES] if change.entry]
        for game in (one, other)
    ]
    return firsts[0] == firsts[1] and (len(firsts[0]) == _OPENING_ENTRIES or is_own_id(stem_of(one.id)))


def _seats_alike(one: Game, other: Game) -> list[bool]:
    """For each seat, whether someone has held it in both games."""
    return [
        any(_is_same(mine, theirs) for mine in own for theirs in others)
        for own, others in zip(_holders(one), _holders(other), strict=True)
    ]


def _holders(game: Game) -> list[list[Player]]:
    """Everyone who has held each seat."""
    holders = [[player] for player in game.players]
    for change in game.changes:
        if isinstance(change.before, Occupant):
            holders[change.before.seat].append(change.before.player)
    return holders


def _is_same(one: Player, other: Player) -> bool:
    return one.id == other.id != "" or name_key(one.name) == name_key(other.name)
