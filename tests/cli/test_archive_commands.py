import json
import os

import pytest

from tests.examples import GAMES, load

SHEET = GAMES / "sheet.csv"
TOTALS = {"Celina": 1000, "Anna": 175, "Björn": 785}


def listed(tusen, *options):
    return json.loads(tusen("history", "--json", *options).out)


def test_import_history_and_importing_again(tusen):
    assert "Nothing was stored." in tusen("import", SHEET, "--dry-run").out
    assert listed(tusen) == []
    assert "1 new game." in tusen("import", SHEET).out
    assert "There is nothing to add." in tusen("import", GAMES / "evening.json").out
    (game,) = listed(tusen)
    assert (game["players"], game["totals"], game["winners"]) == (list(TOTALS), TOTALS, ["Celina"])
    assert f"{game['id']}  " in tusen("history").out


def test_one_bad_file_keeps_all_out(tusen, saved):
    assert tusen("import", SHEET, saved("{")).status == 1
    assert listed(tusen) == []


def test_every_bad_file_is_named_at_once(tusen, saved):
    bad = [saved("{"), saved("milk,2", "list.csv")]
    ran = tusen("import", bad[0], SHEET, bad[1])
    assert (ran.status, ran.out) == (1, "")
    assert [line.split(": ")[0] for line in ran.err.splitlines()] == [*map(str, bad), "Nothing was stored."]


def test_an_export_replaces_none_of_the_archives_own_files(tusen, data_dir):
    tusen("import", SHEET)
    assert tusen("export", data_dir / "all.json").status == 0
    own = {path: path.read_bytes() for path in data_dir.rglob("*.json") if path.name != "all.json"}
    assert {"facts.json", "settings.json"} < {path.name for path in own}
    for path, content in own.items():
        assert "keeps its own data there" in tusen("export", path).err
        assert path.read_bytes() == content


def test_an_export_leaves_a_read_only_file_alone(tusen, saved):
    kept = saved("kept", "all.json")
    kept.chmod(0o444)
    assert "could not be written" in tusen("export", kept, "--force").err
    assert kept.read_text() == "kept"


@pytest.mark.parametrize("name", ["game.json", "game.CSV", "game.xlsx"])
def test_an_exported_game_scores_the_same(tusen, tmp_path, name):
    tusen("import", SHEET)
    assert tusen("export", tmp_path / name, "--game", listed(tusen)[0]["id"]).status == 0
    assert json.loads(tusen("score", tmp_path / name, "--json").out)["totals"] == TOTALS


def test_a_backup_restores_with_the_data_folder_named_before_or_after(tusen, tmp_path):
    other = tmp_path / "other"
    tusen("import", SHEET)
    assert tusen("export", tmp_path / "all.json").out.startswith("1 game is backed up")
    assert listed(tusen, "--data-dir", other) == []
    tusen("--data-dir", other, "import", tmp_path / "all.json")
    assert listed(tusen, "--data-dir", other) == listed(tusen)
    assert tusen("stats", "--json", "--data-dir", other) == tusen("stats", "--json")


def test_a_failed_export_leaves_the_old_file_and_no_other(tusen, tmp_path, saved, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    old = saved("old", "all.json")
    assert "could not be written" in tusen("export", tmp_path / "nowhere" / "all.json").err
    assert "A backup ends in .json" in tusen("export", tmp_path / "all.html").err
    assert "no game with the id" in tusen("export", old, "--game", "x").err
    monkeypatch.setattr(os, "fsync", full)
    assert tusen("export", old, "--force") == (
        1,
        "",
        f"{old}: The file could not be written (No space left on device).\n",
    )
    assert [path.read_text() for path in tmp_path.iterdir() if path.is_file()] == ["old"]


def test_stats_by_player_and_period(tusen, saved):
    evening = load("evening.json")
    tusen("import", saved(evening | {"started": "2025-06-01"}))
    tusen("import", saved(evening | {"started": "2026-06-01", "entries": evening["entries"][:3]}))

    def figures(*options):
        everyone = json.loads(tusen("stats", "--json", *options).out)
        return {
            name: [each[key] for key in ("games", "wins", "bids", "bids_made")]
            for name, each in everyone.items()
        }

    assert figures() == {"Celina": [2, 1, 7, 5], "Björn": [2, 0, 4, 2], "Anna": [2, 0, 6, 3]}
    assert figures("--since", "2026-06-01", "--player", "anna") == {"Anna": [1, 0, 1, 1]}
    assert figures("--until", "2025-05-31") == {}
    assert tusen("stats").out.splitlines()[1].split()[:3] == ["Celina", "1016", "2"]
    assert "Head to head" in tusen("stats", "--player", "Anna").out
    assert "no player “Bo”" in tusen("stats", "--player", "Bo").err
    assert "A day is written like" in tusen("stats", "--since", "June").err


def test_the_history_marks_a_game_with_another_version(tusen, saved, data_dir):
    opening = {"id": "friday", "players": ["Anna", "Bo", "Cia"], "started": "2025-05-01T19:00:00+02:00"}
    for name, points in (("one.json", 10), ("other.json", 20)):
        entries = [{"type": "adjustment", "player": "Anna", "points": points}]
        assert "another version" not in tusen("history", "--data-dir", data_dir).out
        assert (
            tusen("import", saved(opening | {"entries": entries}, name), "--data-dir", data_dir).status == 0
        )
    assert " ".join(tusen("history", "--data-dir", data_dir).out.split()).count("another version") == 1
