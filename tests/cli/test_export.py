"""What `tusen export` replaces, and `--group`."""

import json
from asyncio import run

import pytest

from tests.app.scorer import played, started
from tests.app.test_archives import group_of
from tests.scoring.shorthand import A_MAKES_100, B_MAKES_100
from tusen_scorer.app import corrections, games

RESULTS = "Date,Anna,Bo,Cia\n2019-04-20,1000,420,615\n"


def is_refused(tusen, path, *options):
    before, (status, _, err) = path.read_bytes(), tusen("export", path, *options)
    return (status, "--force" in err, path.read_bytes()) == (1, True, before)


def test_an_empty_archive_replaces_a_full_backup_only_by_force(tusen, access, tmp_path):
    played(access)
    tusen("export", path := tmp_path / "backup.json")
    assert is_refused(tusen, path, "--data-dir", tmp_path / "empty")
    assert tusen("export", path, "--data-dir", tmp_path / "empty", "--force").out.startswith("0 games")


def test_an_archive_that_lacks_the_backups_last_deal_does_not_replace_it(tusen, access, tmp_path):
    scorer = started(access).save(A_MAKES_100)
    tusen("export", path := tmp_path / "backup.json")
    tusen("import", path, "--data-dir", tmp_path / "behind")
    scorer.save(B_MAKES_100)
    assert tusen("export", path).status == 0
    assert is_refused(tusen, path, "--data-dir", tmp_path / "behind")


@pytest.mark.parametrize("content", [RESULTS, "A shopping list", b"\xff\x00\xfe", '{"backup": 3, "games": ['])
def test_a_file_that_the_app_did_not_write_stays_even_if_it_was_imported(tusen, saved, content):
    tusen("import", saved(RESULTS, "imported.csv"))
    assert is_refused(tusen, saved(content, "family.csv"))


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize(
    "name", ["all.json", "all.csv", "all.xlsx", "one.json", "one.csv", "one.xlsx", "one.html"]
)
def test_an_earlier_export_is_replaced_after_the_games_have_changed(tusen, access, tmp_path, name, language):
    scorer, other = played(access), played(access)
    options = [
        tmp_path / name,
        "--lang",
        language,
        *(["--game", scorer.id] if name.startswith("one") else []),
    ]
    run(games.describe(access, scorer.id, title="Cabin"))
    assert tusen("export", *options).status == 0
    before = options[0].read_bytes()
    run(games.delete_game(access, other.id))
    run(games.describe(access, scorer.id, title="Beach"))
    scorer.correct(corrections.changing, 0, B_MAKES_100)
    played(access)
    assert (tusen("export", *options).status, options[0].read_bytes() != before) == (0, True)


@pytest.mark.parametrize(
    "edit", [lambda text: text.replace("785", "790"), lambda text: text.replace("Cabin", "Hut")]
)
def test_an_exported_sheet_that_was_edited_stays(tusen, access, tmp_path, edit):
    run(games.describe(access, played(access).id, title="Cabin"))
    tusen("export", path := tmp_path / "all.csv")
    path.write_text(edit(path.read_text(encoding="utf-8")), encoding="utf-8")
    assert is_refused(tusen, path)


def test_a_command_works_on_the_group_that_is_named(tusen, access, saved, tmp_path):
    group_of(access)
    started(access)
    assert tusen("import", saved(RESULTS, "results.csv"), "--group", "thursday").status == 0
    (game,) = json.loads(tusen("history", "--json", "--group", "Thursday").out)
    assert game["id"] not in tusen("history").out
    assert json.loads(tusen("stats", "--json", "--group", "Thursday").out)["Anna"]["wins"] == 1
    assert [tusen("link", game["id"], *group).status for group in (["--group", "Thursday"], [])] == [0, 1]
    assert "no group called “Friday”" in tusen("tidy", "--group", "Friday").err
    assert tusen("export", path := tmp_path / "all.json").out.startswith("2 games")
    assert is_refused(tusen, path, "--group", "Thursday")
    assert tusen("export", path := tmp_path / "group.json", "--group", "Thursday").out.startswith("1 game ")
    assert tusen("export", path).out.startswith("2 games")
