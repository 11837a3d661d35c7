"""The archive's facts, and the id of the device that records them."""

import time
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from tusen_scorer.formats.fact_json import read_fact, read_facts, write_facts
from tusen_scorer.formats.fields import Json
from tusen_scorer.formats.fingerprint import digest
from tusen_scorer.game.facts import LARGEST_COUNTER, Fact, standing
from tusen_scorer.game.stamps import new_id, now

from .documents import DocumentStore
from .folder import Folder, Stamp, stamp_of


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


class Facts:
    """An append-only set. Write to it only inside `Archive.writing`."""

    def __init__(self, store: DocumentStore, device: Device) -> None:
        self._store = store
        self._device = device
        self._path = store.root / "facts.json"
        self._stamp: Stamp | None = None
        self._facts: list[Fact] = []
        self._standing: dict[str, dict[str, Fact]] = {}

    def all(self) -> list[Fact]:
        """Every fact, also those that later ones replaced. The same list until one is added."""
        if (stamp := stamp_of(self._path)) != self._stamp:
            self._keep(self._store.read_if_known(self._path, _facts_from) or [], stamp)
        return self._facts

    def standing(self, topic: str) -> Mapping[str, Fact]:
        """The latest fact for each of the topic's keys, which tells who said so and when."""
        self.all()
        return self._standing.get(topic, {})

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
        """As `record`, for many keys with one write."""
        latest = max((fact.counter for fact in self.all()), default=0)
        counter = min(max(latest + 1, time.time_ns() // 1_000_000), LARGEST_COUNTER)
        stamp = counter, now(), self._device.id, topic
        facts = [read_fact(Fact(new_id(), *stamp, key, value)._asdict()) for key, value in values.items()]
        self.add(fact for fact in facts if fact.value != self.value(topic, fact.key))

    def assume(self, topic: str, key: str, value: object) -> None:
        """State a value that any recorded one stands over. Devices that assume the same make one fact."""
        self.add([read_fact(Fact(digest([topic, key, value]), 0, "", "", topic, key, value)._asdict())])

    def add(self, facts: Iterable[Fact]) -> list[Fact]:
        """Take in checked facts from elsewhere, and give those that were new."""
        known = {fact.id for fact in self.all()}
        if new := list({fact.id: fact for fact in facts if fact.id not in known}.values()):
            self._store.write(self._path, {"facts": write_facts(self._facts + new)})
            self._keep(self._facts + new, stamp_of(self._path))
        return new

    def _keep(self, facts: list[Fact], stamp: Stamp | None) -> None:
        self._facts, self._standing, self._stamp = facts, standing(facts), stamp


def _facts_from(content: Json) -> list[Fact]:
    return read_facts(content["facts"])
