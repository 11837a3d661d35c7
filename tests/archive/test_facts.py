import asyncio

import pytest

from tusen_scorer.formats.fact_json import read_facts, write_facts
from tusen_scorer.hosts.data_folder import open_archives
from tusen_scorer.scoring.refusal import Refusal


def record(archive, *fact):
    with archive.writing():
        archive.facts.record(*fact)


def exchange(one, other):
    for source, target in ((one, other), (other, one)):
        with target.writing():
            target.facts.add(read_facts(write_facts(source.facts.all())))


def test_the_later_fact_stands_on_both_devices_even_with_a_clock_that_is_behind(tmp_path, monkeypatch):
    one, other = (open_archives(tmp_path / name).own.archive for name in "ab")
    record(one, "from the future", "key", {"list": (1, 2)})
    exchange(one, other)
    assert other.facts.values("from the future") == {"key": {"list": [1, 2]}}
    monkeypatch.setattr("time.time_ns", lambda: 0)
    record(other, "from the future", "key", None)
    exchange(one, other)
    assert one.facts.values("from the future") == other.facts.values("from the future") == {}
    assert [fact.device for fact in one.facts.all()] == [one.device, other.device]
    assert one.device != other.device


@pytest.mark.parametrize(
    ("value", "code"),
    [
        ("x" * 16_000, "fact_too_large"),
        ([[[[[1]]]]], "nested_too_deep"),
        (float("nan"), "fact_garbled"),
        ("\ud800", "fact_garbled"),
    ],
    ids=range(4),
)
def test_a_value_that_could_not_travel_is_refused(access, value, code):
    with pytest.raises(Refusal, match=code):
        record(access.archive, "topic", "key", value)
    assert access.archive.facts.all() == []


def test_a_group_is_found_again_by_its_name_and_has_the_id_of_the_device(data_dir):
    made = asyncio.run(open_archives(data_dir).create("Thursday club")).archive
    archives = open_archives(data_dir)
    found = archives.find("thursday CLUB")
    assert archives.groups() == [found] == [archives.open(made.group_id)]
    assert found.archive.root == data_dir / "groups" / made.group_id
    assert found.archive.device == archives.own.archive.device == made.device
    for name in ("Friday club", "..", ""):
        with pytest.raises(Refusal, match="no_such_group"):
            archives.find(name)
