"""`tusen score` on old sheets and the new entries, and `tusen export` of all results."""

import json

import pytest

from tests.examples import GAMES, load
from tests.files import ENGLISH, take_in
from tests.formats.sheets import SHEETS, games_in
from tusen_scorer.app.exporting import export_game
from tusen_scorer.text.translator import translator

REAL = load("real-tables.json")


def totals(ran):
    return list(json.loads(ran.out)["totals"].values())


@pytest.mark.parametrize("case", REAL, ids=lambda case: case["name"])
def test_a_real_tables_game_row_by_row(tusen, saved, case):
    scored = json.loads(tusen("score", saved(case["game"]), "--json").out)
    assert [[row["totals"][name] for name in case["game"]["players"]] for row in scored["rows"]] == case[
        "totals"
    ]
    assert scored["winners"] == case["winners"]
    for layout in ((), ("--explain",)):
        assert tusen("score", saved(case["game"]), *layout).status == 0


def test_the_later_house_rules_can_be_set(tusen, saved):
    sheet = saved("Declarer,Bid,A,B,Hearts\nA,100,,0,B", "s.csv")
    assert totals(tusen("score", sheet, "--json")) == [100, 100]
    assert totals(tusen("score", sheet, "--json", "--set", "marriage_order=cshd")) == [100, 60]
    assert totals(tusen("score", sheet, "--json", "--set", "marriage_needs_points=yes")) == [100, 0]
    others = ("fine=100", "write_off_limit=1", "write_off_pay=half_bid_or_sixty", "endgame=cap")
    assert tusen("score", sheet, *(f"--set={each}" for each in others)).status == 0


def test_a_question_names_the_flag_and_the_flag_answers_it(tusen):
    status, out, err = tusen("score", SHEETS / "changes.csv")
    assert (status, out) == (1, "")
    assert "--numbers changes: Plus and minus. Ada 195 · Bo −25 · Cy −25" in err
    ran = tusen("score", SHEETS / "changes.csv", "--numbers", "changes", "--json")
    assert (totals(ran), ran.err) == (
        [195, -25, -25],
        "The numbers are read as: Plus and minus. That was chosen.\n",
    )


def test_several_games_are_counted_and_one_can_be_chosen(tusen):
    status, _, err = tusen("score", SHEETS / "three-years.csv")
    assert (status, "games in this file is 3" in err) == (1, True)
    assert totals(tusen("score", SHEETS / "three-years.csv", "--game", "2", "--json")) == [25, 20, 120]
    assert "There is no game 4" in tusen("score", SHEETS / "three-years.csv", "--game", "4").err


@pytest.mark.parametrize(("name", "warning"), [("two-way-date.csv", "“11/8/2018”"), ("sum-row.csv", "Row 4")])
def test_what_a_score_does_without_is_a_warning(tusen, name, warning):
    status, _, err = tusen("score", SHEETS / name)
    assert (status, warning in err) == (0, True)


def history(tusen, folder):
    games = json.loads(tusen("history", "--json", "--data-dir", folder).out)
    return [(game["id"], game["totals"], set(game["winners"])) for game in games if game["winners"]]


@pytest.mark.parametrize("name", ["all.csv", "all.xlsx"])
def test_all_results_go_to_one_sheet_and_come_back(tusen, saved, tmp_path, data_dir, name):
    assert "no finished game" in tusen("export", tmp_path / name).err
    files = [saved(case["game"], f"{number}.json") for number, case in enumerate(REAL)]
    assert tusen("import", *files, saved("Declarer,Bid,A,B\nA,100,,5", "running.csv")).status == 0
    before = history(tusen, data_dir)
    assert tusen("export", tmp_path / name).out.startswith(f"{len(before)} results are written")
    assert tusen("import", tmp_path / name, "--data-dir", tmp_path / "other").status == 0
    assert history(tusen, tmp_path / "other") == before
    assert "There is nothing to add." in tusen("import", tmp_path / name).out
    assert history(tusen, data_dir) == before


def test_the_commands_csv_has_commas_unless_asked(tusen, tmp_path):
    tusen("import", GAMES / "evening.json")
    for options, header in (((), "Datum,Titel,Celina"), (("--delimiter", ";"), "Datum;Titel;Celina")):
        tusen("export", tmp_path / "all.csv", "--lang", "sv", *options)
        assert (tmp_path / "all.csv").read_text(encoding="utf-8-sig").startswith(header)
    assert "cannot be “x”" in tusen("export", tmp_path / "all.csv", "--delimiter", "x").err


@pytest.mark.parametrize("language", ["sv", "pl", "ru", "uk"])
def test_the_apps_csv_follows_its_language(access, language):
    (game,) = take_in(access, load("evening.json")).games
    content = export_game(access, game.id, "csv", translator(language)).content
    assert (
        b"mode;three" in content,
        b"mode,three" in export_game(access, game.id, "csv", ENGLISH).content,
    ) == (True, True)
    assert games_in(content)[0].replay().position.totals == (1000, 175, 785)


@pytest.mark.parametrize(
    ("name", "flags"),
    [
        ("count-of-deals.csv", ("--players", "Ada,Bo,Cy")),
        ("partners-alike.csv", ("--mode", "pairs")),
        ("own-totals.csv", ("--totals", "written")),
        ("zero-for-absent.csv", ("--zeros", "absent")),
    ],
)
def test_nothing_is_stored_until_a_flag_answers_and_no_answer_is_remembered(tusen, data_dir, name, flags):
    before = history(tusen, data_dir)
    status, _, err = tusen("import", SHEETS / name)
    assert (status, f"  {' '.join(flags)}: " in err, history(tusen, data_dir)) == (1, True, before)
    assert tusen("import", SHEETS / name, *flags).status == 0
    assert len(history(tusen, data_dir)) > len(before)
    assert tusen("import", SHEETS / name).status == 1


def test_a_score_checks_the_sheets_totals_unless_they_are_to_stand(tusen):
    ran = tusen("score", SHEETS / "own-totals.csv", "--json")
    assert (totals(ran), json.loads(ran.out)["first_difference"]["row"]) == ([880, -40, 70], 7)
    assert totals(tusen("score", SHEETS / "own-totals.csv", "--json", "--totals", "written")) == [
        1000,
        -40,
        70,
    ]
