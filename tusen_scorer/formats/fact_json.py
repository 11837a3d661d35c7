"""Facts as JSON, for the archive, backups and a group's parcels. A topic that is not known is kept."""

import json
from collections.abc import Iterable, Mapping
from contextlib import suppress

from tusen_scorer.game.facts import LARGEST_COUNTER, Fact
from tusen_scorer.game.typed_text import clean_name
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.scoring.rules import Rules

from .fields import Fields, Json, a_list, a_text, a_time, a_whole_number, an_id, an_object
from .table_json import read_rules

MOST_FACTS = 200_000
LONGEST_KEY = 1000
LARGEST_VALUE = 16_000
"""In bytes of JSON, so that any fact fits in a parcel."""
DEEPEST_VALUE = 4


def write_facts(facts: Iterable[Fact]) -> list[Json]:
    return [fact._asdict() for fact in facts]


def read_facts(data: object) -> list[Fact]:
    if len(items := a_list(data)) > MOST_FACTS:
        raise Refusal("too_many_facts", limit=MOST_FACTS)
    return [read_fact(item) for item in items]


def read_fact(data: object) -> Fact:
    """A checked fact. What its value means is checked by whoever uses the topic."""
    fields = Fields(data, Fact._fields)
    return Fact(
        fields.need("id", an_id),
        fields.need("counter", _a_counter),
        fields.need("time", lambda value: an_id(value) and a_time(value)),
        fields.need("device", an_id),
        fields.need("topic", an_id),
        fields.need("key", _a_key),
        fields.get("value", _a_value, None),
    )


def saved_rules_in(facts: Mapping[str, Fact]) -> dict[str, Rules]:
    """The saved rules by name, from their topic's standing facts. Any that cannot be read are left out."""
    found = {}
    for fact in facts.values():
        with suppress(Refusal):
            value = an_object(fact.value)
            found[clean_name(a_text(value.get("name")))] = read_rules(value.get("rules"))
    return found


def _a_counter(value: object) -> int:
    if not 0 <= (counter := a_whole_number(value)) <= LARGEST_COUNTER:
        raise Refusal("number_too_large", limit=LARGEST_COUNTER)
    return counter


def _a_key(value: object) -> str:
    _check_size(key := a_text(value), LONGEST_KEY)
    return key


def _a_value(value: object) -> object:
    """The value as it would be read back from a file, so that a tuple is a list from the start."""
    level = [value]
    for _ in range(DEEPEST_VALUE + 1):
        containers = [item for item in level if isinstance(item, dict | list | tuple)]
        level = [item for box in containers for item in (box.values() if isinstance(box, dict) else box)]
    if containers:
        raise Refusal("nested_too_deep", limit=DEEPEST_VALUE)
    return json.loads(_check_size(value, LARGEST_VALUE))


def _check_size(value: object, limit: int) -> bytes:
    try:
        written = json.dumps(value, ensure_ascii=False, allow_nan=False, separators=(",", ":")).encode()
    except ValueError:
        raise Refusal("fact_garbled") from None
    if len(written) > limit:
        raise Refusal("fact_too_large", limit=limit)
    return written
