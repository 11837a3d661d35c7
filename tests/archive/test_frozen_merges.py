"""Archives and backups that the releases wrote, with `ID~…` copies, merged games and chosen versions.

Each folder's `shown.json` has what version 1.1.0 showed of it.
"""

import json
import shutil
from pathlib import Path

import pytest

from tests.files import take_in
from tusen_scorer import open_archive, summaries
from tusen_scorer.game.merging import other_versions


@pytest.mark.parametrize("source", ["data", "backup.json"])
@pytest.mark.parametrize("name", ["format-1-copies", "format-2-merged"])
def test_each_game_counts_once_with_its_totals_and_other_versions(name, source, data_dir):
    folder = Path(__file__).parent / name
    shown = json.loads((folder / "shown.json").read_bytes())
    if source == "data":
        shutil.copytree(folder / source, data_dir)
    else:
        take_in(open_archive(data_dir), (folder / source).read_bytes())
    archive = open_archive(data_dir)
    games = [archive.game(summary.id) for summary in summaries(archive)]
    assert {game.id: set(game.replay().position.totals) for game in games} == {
        row["id"]: set(row["totals"].values()) for row in shown["history"]
    }
    assert {game.id: [len(version.entries) for version in other_versions(game)] for game in games} == shown[
        "other_versions"
    ]
