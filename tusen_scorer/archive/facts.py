"""The archive's facts, and the id of the device that records them."""

import time
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from tusen_scorer.formats.fact_json import MOST_FACTS, read_fact, read_facts, write_facts
from tusen_scorer.formats.fields import Json
from tusen_scorer.formats.fingerprint import digest
from tusen_scorer.game.facts import LARGEST_COUNTER, Fact
from tusen_scorer.game.stamps import new_id, now
from tusen_scorer.scoring.refusal import Refusal

from .damage import FACT_FILES
from .documents import DocumentStore
from .folder import Folder, Stamp, Transaction

_NO_FACTS: Mapping[str, Fact] = {}


class Device:
    """This device's random id. It is made when it is first needed, and stored with the next write."""

    def __init__(self, root: Path) -> None:
        self._path = root / "device"
        self._id = ""
        self._is_stored = False

    @property
    def id(self) -> str:
        if not self._is_stored:
            with suppress(OSError, ValueError):
                if stored := bytes.fromhex(self._path.read_text("ascii")).hex()[:16]:
                    self._id, self._is_stored = stored, True
        self._id = self._id or new_id()
        return self._id

    def store(self) -> None:
        if (device := self.id) and not self._is_stored:
            Folder(self._path.parent).write(self._path, device.encode())


class _FactSet(NamedTuple):
    by_id: dict[str, Fact]
    standing: dict[str, dict[str, Fact]]
    latest_counter: int

    def with_more(self, facts: list[Fact]) -> "_FactSet":
        """A larger set. A topic that gains nothing keeps its dictionary, so that caches of it hold."""
        topics = {topic: dict(self.standing.get(topic, {})) for topic in {fact.topic for fact in facts}}
        for fact in facts:
            if (known := topics[fact.topic].get(fact.key)) is None or known.order < fact.order:
                topics[fact.topic][fact.key] = fact
        latest = max([self.latest_counter, *(fact.counter for fact in facts)])
        return _FactSet(self.by_id | {fact.id: fact for fact in facts}, self.standing | topics, latest)


_EMPTY = _FactSet({}, {}, 0)


class Facts:
    """An append-only set. Write to it only inside `Archive.writing`.

    Nothing else can tell what the facts were, so they are stored twice, and either file mends the other.
    """

    def __init__(self, store: DocumentStore, device: Device) -> None:
        self._store = store
        self._device = device
        self._paths = [store.root / name for name in FACT_FILES]
        self._stamp: Stamp | None = None
        self._stored = _EMPTY
        self._lacks_a_file = False
        self._unsaved: tuple[Transaction, _FactSet] | None = None
        """The set as a transaction has it. It is written once, when the transaction commits."""

    def exist(self) -> bool:
        """Whether any have been stored."""
        return any(map(self._store.folder.stamp, self._paths))

    def are_newer(self) -> bool:
        """Whether a newer version of the app wrote them, so that they could not be read."""
        trouble = self._store.troubles.get(self._paths[0])
        return trouble is not None and trouble.code == "newer_format"

    def all(self) -> list[Fact]:
        """Every fact in the order of its arrival, also those that later ones replaced."""
        return list(self._current().by_id.values())

    def all_standing(self) -> list[Fact]:
        """The latest fact for each key of each topic. In a union these say as much as all."""
        return [fact for topic in self._current().standing.values() for fact in topic.values()]

    def standing(self, topic: str) -> Mapping[str, Fact]:
        """The latest fact for each of the topic's keys. The same object until the topic changes."""
        return self._current().standing.get(topic, _NO_FACTS)

    def value(self, topic: str, key: str) -> Any:
        """The value that stands, or None. It may come from another device, so check its type."""
        fact = self.standing(topic).get(key)
        return fact.value if fact else None

    def values(self, topic: str) -> dict[str, Any]:
        """The value that stands for each key, without those that were taken back."""
        return {key: fact.value for key, fact in self.standing(topic).items() if fact.value is not None}

    def record(self, topic: str, key: str, value: object) -> None:
        """State a value, or with None take it back. If it already stands, nothing is recorded."""
        self.record_all(topic, {key: value})

    def record_all(self, topic: str, values: Mapping[str, object]) -> None:
        """As `record`, for many keys at once."""
        counter = min(max(self._current().latest_counter + 1, time.time_ns() // 1_000_000), LARGEST_COUNTER)
        stamp = counter, now(), self._device.id, topic
        facts = [read_fact(Fact(new_id(), *stamp, key, value)._asdict()) for key, value in values.items()]
        self.add([fact for fact in facts if fact.value != self.value(topic, fact.key)])

    def assume(self, topic: str, key: str, value: object, rank: int = 0) -> None:
        """State a value that any recorded one stands over, as does one that is assumed with a higher rank.

        Devices that assume the same make one and the same fact.
        """
        fact = Fact(digest([topic, key, value, rank]), rank, "", "", topic, key, value)
        self.add([read_fact(fact._asdict())])

    def add(self, facts: Iterable[Fact]) -> list[Fact]:
        """Take in checked facts from elsewhere, and give those that were new."""
        known = self._current()
        if new := list({fact.id: fact for fact in facts if fact.id not in known.by_id}.values()):
            if len(known.by_id) + len(new) > MOST_FACTS:
                raise Refusal("too_many_facts", limit=MOST_FACTS)
            self._keep(known.with_more(new))
        return new

    def erase(self, is_unwanted: Callable[[Fact], bool]) -> None:
        """Remove facts without a trace. In a group the other devices would only send them back."""
        self._keep(_EMPTY.with_more([fact for fact in self.all() if not is_unwanted(fact)]))

    def mend(self) -> None:
        """Write both files anew if one of them was found missing or damaged."""
        if (facts := self._current()).by_id and self._lacks_a_file:
            self._keep(facts)

    def _current(self) -> _FactSet:
        if self._unsaved and self._unsaved[0] is self._store.folder.transaction:
            return self._unsaved[1]
        stamp = self._store.folder.stamp(self._paths[0])
        if stamp != self._stamp or not (stamp or self._stored.by_id):
            self._stored, self._stamp = self._load(), stamp
        return self._stored

    def _load(self) -> _FactSet:
        stamps = [self._store.folder.stamp(path) for path in self._paths]
        facts = self._store.read_if_known(self._paths[0], _facts_from) if stamps[0] else None
        if self.are_newer() or not any(stamps):
            self._lacks_a_file = False
            return _EMPTY
        self._lacks_a_file = facts is None or len({stamp and stamp[0] for stamp in stamps}) > 1
        if facts is None:
            facts = self._store.read_if_known(self._paths[1], _facts_from)
        return _EMPTY.with_more(facts or [])

    def _keep(self, facts: _FactSet) -> None:
        if (transaction := self._store.folder.transaction) is None:
            self._write(facts)
            return
        if self._save not in transaction.before_commit:
            transaction.before_commit.append(self._save)
        self._unsaved = transaction, facts

    def _save(self) -> None:
        if self._unsaved:
            self._write(self._unsaved[1])
            self._unsaved = None

    def _write(self, facts: _FactSet) -> None:
        content = {"facts": write_facts(facts.by_id.values())}
        for path in self._paths:
            self._store.write(path, content)
        self._stored, self._stamp = facts, self._store.folder.stamp(self._paths[0])
        self._lacks_a_file = False


def _facts_from(content: Json) -> list[Fact]:
    return read_facts(content["facts"])
