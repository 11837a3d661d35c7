"""What an archive knows beside its games and shares with a group: a set of facts, merged by union."""

from collections.abc import Iterable
from typing import Any, NamedTuple

LARGEST_COUNTER = 2**53 - 1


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
