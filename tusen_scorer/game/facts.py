"""What an archive knows beside its games and shares with a group: a set of facts, merged by union."""

from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple

from .change import Act
from .game import Game

LARGEST_COUNTER = 2**53 - 1

NAME = "name"
"""The topic of players' names, by player id."""
MERGE = "merge"
"""By player id: the id of the player that this one is merged into, or False for one who is kept apart."""
SPELLING = "spelling"
"""By `name_key` of an earlier or other spelling: the `name` as it was written, and the `player`'s id."""
RULES = "rules"
"""By `name_key` of a saved set of house rules: its `name` and the `rules`."""
DELETED = "deleted"
"""By game id: how many deals from each device the deletion had seen, or True if that is not known."""


class Fact(NamedTuple):
    """One statement, such as a player's name. It is never changed: a later fact with its key replaces it.

    `counter` is a Lamport clock that never runs behind the time in milliseconds. So a fact stands over all
    that its device had seen, and of two that were recorded apart the more recent stands.
    `value` is JSON, and None takes the key's earlier value back.
    """

    id: str
    counter: int
    time: str
    device: str
    topic: str
    key: str
    value: Any

    @property
    def order(self) -> tuple[int, str]:
        """Sorts facts from the earliest to the latest, in the same way on every device."""
        return self.counter, self.id


def deals_by_device(game: Game) -> dict[str, int]:
    """How many entries each device has added to the game. A deletion records this as what it had seen."""
    return dict(Counter(change.device for change in game.changes if change.act is Act.ADD))


def deletion_holds(seen: object, game: Game) -> bool:
    """Whether a game is deleted, given the value of its `DELETED` fact. A deletion yields to unseen deals."""
    if not isinstance(seen, dict):
        return seen is True
    counts = deals_by_device(game).items()
    return all(isinstance(known := seen.get(device), int) and count <= known for device, count in counts)


def standing(facts: Iterable[Fact]) -> dict[str, dict[str, Fact]]:
    """The latest fact for each key of each topic, whatever the order in which they are given.

    >>> old = Fact("a", 1, "", "", "setting", "name", "Thursday")
    >>> new = Fact("b", 2, "", "", "setting", "name", "Friday")
    >>> standing([new, old])["setting"]["name"].value
    'Friday'
    """
    topics: dict[str, dict[str, Fact]] = {}
    for fact in sorted(facts, key=lambda fact: fact.order):
        topics.setdefault(fact.topic, {})[fact.key] = fact
    return topics
