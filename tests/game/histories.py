"""Random things that a table does to one copy of a game, as the app logs them."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

from tests.examples import random_entry
from tests.game.disputes import random_correction
from tusen_scorer.formats.game_file import check_starts
from tusen_scorer.game.change import Act, Change, Occupant, Starts
from tusen_scorer.game.game import pinned
from tusen_scorer.game.log import redoable, reversal
from tusen_scorer.game.merging import choosing, other_versions
from tusen_scorer.game.players import Player
from tusen_scorer.scoring.entries import Adjustment
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.scoring.table import Start

SUBSTITUTES = [Player(f"sub{name}", name) for name in ("Eva", "Finn")]


def at(seconds):
    return (datetime(2024, 5, 1, 18, tzinfo=UTC) + timedelta(seconds=seconds)).isoformat()


def new_id(dice):
    return f"{dice.getrandbits(64):016x}"


def adding(game, entry, entry_id, time):
    entry = pinned(game.table, entry, game.replay().position.dealer_of(entry))
    return Change(Act.ADD, None, replace(entry, id=entry_id, time=time), len(game.entries), time=time)


def undoing(game):
    return Change(Act.UNDO, game.entries[-1], None, len(game.entries) - 1)


def random_change(dice, game, later=False):
    """One change, or None. Clocks disagree and often tie, and two phones often enter the same thing."""
    time, roll = at(dice.randrange(8)), dice.random()
    entry_id = new_id(dice)
    if dice.random() < 0.5 and (undone := redoable(game)):
        entry_id = undone.id  # It is on the pad, and keeps its id.
    if roll < 0.2:
        change = adding(game, Adjustment(player=0, points=dice.choice([5, 10])), entry_id, time)
    elif roll < 0.4:
        entry = random_entry(dice, game.table, game.replay().position.dealer, later)
        change = adding(game, entry, entry_id, time)
    elif roll < 0.53:
        change = undoing(game) if game.entries else None
    elif roll < 0.6:
        change = (entry := redoable(game)) and Change(Act.REDO, None, entry, len(game.entries))
    elif roll < 0.8:
        change = random_correction(dice, game)
    elif roll < 0.86:
        change = reversal(game, dice.choice(game.changes)) if game.changes else None
    elif roll < 0.94 or not later:
        field, value = dice.choice(
            [("title", "Easter"), ("title", "Cabin"), ("title", ""), ("note", "Rain"), ("started", at(-9000))]
        )
        change = Change(Act.DETAILS, game.details, game.details._replace(**{field: value}))
    else:
        change = _change_of_table(dice, game)
    if not change or change.before == change.after or not _is_allowed(game, change):
        return None
    return replace(change, id=new_id(dice), time=time)


def _change_of_table(dice, game):
    if dice.random() < 0.4:
        start = tuple(Start(dice.choice([100, 870, 950])) for _ in game.table.sides)
        return Change(Act.START, Starts(game.table.start), Starts(start))
    seat, player = dice.choice(game.table.seats), dice.choice(SUBSTITUTES)
    return Change(Act.SEAT, Occupant(seat, game.players[seat]), Occupant(seat, player))


def _is_allowed(game, change):
    changed = game.changed([change])
    try:
        check_starts(changed.table, changed.names)
    except Refusal:
        return False
    return len(set(changed.names)) == len(changed.names)


def random_changes(dice, game, later=False):
    """What one action appends: a change, or the choice of another version."""
    if dice.random() < 0.1 and (versions := list(other_versions(game))):
        version = dice.choice(versions)
        choice = choosing(dice.choice([version.choice, version.counting_choice]))
        return [replace(choice, id=new_id(dice), time=at(dice.randrange(8)))]
    change = random_change(dice, game, later)
    return [change] if change else []
