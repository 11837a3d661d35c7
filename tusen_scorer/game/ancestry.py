"""Which changes of a game had seen which, and the one order in which every phone reads them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from heapq import heappop, heappush

from .change import Change, note_of


class Ancestry:
    """A set of changes in topological order: parents first, and otherwise by time.

    So a change is later than all that it saw, whatever the clocks say. One that lacks a parent is left out.
    An id may be given more than once, as with a note and without it, and is then taken once.
    """

    def __init__(self, changes: Sequence[Change]) -> None:
        self.order: list[Change] = []
        self.place: dict[str, int] = {}
        """Each change's index in `order`, by its id."""
        self._unseen: list[int] = []
        """For each change, a bit for every earlier one that it had not seen. Bit 0 is the nearest."""
        children: dict[str, list[int]] = defaultdict(list)
        for number, change in enumerate(changes):
            for parent in change.parents or ():
                children[parent].append(number)
        lacking = [len(change.parents or ()) for change in changes]
        copies = Counter(change.id for change in changes)
        freed = [number for number, count in enumerate(lacking) if not count]
        ready: list[tuple[tuple[object, ...], int]] = []
        while freed or ready:
            if len(freed) == 1 and not ready:
                change = changes[freed.pop()]
            else:
                while freed:
                    change = changes[number := freed.pop()]
                    heappush(ready, (self._priority(change, copies[change.id] > 1), number))
                change = changes[heappop(ready)[1]]
            if change.id not in self.place:
                self._append(change)
                for child in children.get(change.id, ()):
                    lacking[child] -= 1
                    if not lacking[child]:
                        freed.append(child)
        self.heads = tuple(sorted(self.place.keys() - _parents_of(self.order)))
        """The ids of the changes that no other has seen."""
        self.is_linear = not any(self._unseen)
        """Whether every change saw all those before it, as when one phone has made them all."""

    def saw(self, later: Change, earlier: Change) -> bool:
        """Whether the author of `later` had `earlier`."""
        place = self.place[later.id]
        distance = place - self.place[earlier.id]
        return distance > 0 and not self._unseen[place] >> (distance - 1) & 1

    def _priority(self, change: Change, has_copies: bool) -> tuple[object, ...]:
        """Earlier changes come first. Of two copies of one change, a blanked note stands over its text.

        Copies that were upgraded apart can also differ in their parents: the one that saw less stands.
        """
        time = datetime.fromisoformat(change.time)
        # A time with no offset must sort alike in every time zone.
        first = (time if time.tzinfo else time.replace(tzinfo=UTC)).timestamp(), change.id
        if not has_copies:
            return first
        seen = sorted((self.place[parent] for parent in change.parents or ()), reverse=True)
        return *first, seen, len(note_of(change.after)), len(note_of(change.before)), repr(change)

    def _append(self, change: Change) -> None:
        place, unseen = len(self.order), -1
        for parent in change.parents or ():
            distance = place - self.place[parent]
            unseen &= self._unseen[place - distance] << distance | (1 << (distance - 1)) - 1
        self.place[change.id] = place
        self.order.append(change)
        self._unseen.append(unseen if change.parents else (1 << place) - 1)


def _parents_of(changes: Iterable[Change]) -> set[str]:
    return {parent for change in changes for parent in change.parents or ()}
