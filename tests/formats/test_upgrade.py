"""Logs of formats 1 and 2, as the releases wrote them, read as trees."""

import json
from pathlib import Path

import pytest

from tests.examples import load
from tusen_scorer.formats.game_file import read_game, write_game
from tusen_scorer.formats.link import read_link
from tusen_scorer.formats.upgrade.games import read_old_stored_game
from tusen_scorer.game.change import Act
from tusen_scorer.game.merging import merge, other_versions

FROZEN = Path(__file__).parents[1] / "archive"
DOCUMENTS = [
    {key: value for key, value in json.loads(path.read_bytes())["tusen"]["1"].items() if key != "format"}
    for path in sorted(FROZEN.glob("format-*/**/games/*.json"))
]


def shown(game):
    versions = [[len(version.entries), version.passed_over] for version in other_versions(game)]
    return game.table, game.details, game.replay().position, sorted(versions)


def test_a_log_keeps_every_line_that_was_shown_and_gains_none():
    assert sum("merge step" in json.dumps(document) for document in DOCUMENTS) >= 2
    for document in DOCUMENTS:
        old = [change for change in document["changes"] if not change["id"].startswith("merge step")]
        acts = [Act.CHOOSE if change["id"].startswith("merge choice") else change["act"] for change in old]
        new = read_old_stored_game(document).changes
        assert [change.act for change in new] == acts
        assert [(change.time, change.reason) for change in new] == [
            (c["time"], c.get("reason", "")) for c in old
        ]


def test_copies_of_any_length_that_are_upgraded_apart_merge_to_one():
    for document in DOCUMENTS:
        whole, log = read_old_stored_game(document), document["changes"]
        merged_from = next(
            (at for at, change in enumerate(log) if change["id"].startswith("merge ")), len(log)
        )
        assert read_old_stored_game(document) == whole
        for length in range(merged_from + 1):
            part = read_old_stored_game(document | {"changes": log[:length]})
            for merged in (merge(whole, part), merge(part, whole)):
                assert (shown(merged), merged.revision) == (shown(whole), whole.revision)


@pytest.mark.parametrize("case", load("merged-apart.json"))
def test_copies_that_were_merged_differently_merge_to_one(case):
    """Each case has two copies that version 1.1.0 changed at random, and its merge of them either way."""
    files = [case[name] for name in ("one", "other", "merged_on_one", "merged_on_other")]
    one, other, here, there = map(read_game, files)
    expected = read_game(case["merged_on_one"] | {"changes": []})
    for merged in (here, there, merge(one, other), merge(here, there), merge(other, here), merge(there, one)):
        assert shown(merged) == (*shown(expected)[:3], sorted(case["other_versions"]))
        assert {change.id for change in merged.changes} == {change.id for change in here.changes}
        assert read_game(write_game(merged)) == merged


def test_links_of_merged_games_open_with_the_totals_and_versions_that_were_shown():
    folder = FROZEN / "format-2-merged"
    release = json.loads((folder / "shown.json").read_bytes())
    totals = {row["id"]: list(row["totals"].values()) for row in release["history"]}
    for game in map(read_link, (folder / "links.txt").read_text(encoding="ascii").split()):
        assert list(game.table.by_seat(game.replay().position.totals)) == totals[game.id]
        assert [length for length, _ in shown(game)[3]] == release["other_versions"][game.id]
