import json

import pytest

from tests.examples import GAMES, load
from tests.files import SHEET

EVENING = GAMES / "evening.json"
DEAL = {"type": "deal", "declarer": "A", "bid": 100, "points": {"B": 10, "C": 20}}
WRITE_OFF = {"type": "write_off", "declarer": "A", "bid": 100}
FOUR = {"players": ["D", "A", "B", "C"]}
DRAW = {"players": ["A", "B"], "mode": "draw"}


def game(entry=DEAL, **keys):
    return {"players": ["A", "B", "C"], "entries": [{"type": "redeal"}, entry]} | keys


def test_json_has_a_row_an_entry_whose_reasons_add_up(tusen, data_dir):
    status, out, err = tusen("score", EVENING, "--json")
    scored = json.loads(out)
    assert (status, err, len(scored["rows"])) == (0, "", 21)
    assert (scored["totals"], scored["winners"]) == ({"Celina": 1000, "Anna": 175, "Björn": 785}, ["Celina"])
    for name, total in scored["totals"].items():
        assert sum(reason["points"] for row in scored["rows"] for reason in row["reasons"][name]) == total
    assert not data_dir.exists()


def test_the_table_and_the_explanation(tusen):
    assert tusen("score", GAMES / "sheet.csv").out.endswith(
        "Celina 1000 · Anna 175 · Björn 785\nCelina wins\n"
    )
    explained = tusen("score", EVENING, "--explain").out
    assert "−120  Fine: every third zero costs 120. Earlier entries behind this: 6, 14." in explained


def test_rules_replace_the_files_own_and_set_comes_last(tusen, saved):
    file = saved(game(DEAL | {"points": {"B": 13, "C": 20}}, rules={"rounding": "none"}))

    def total(*options):
        return json.loads(tusen("score", file, "--json", *options).out)["totals"]["B"]

    assert [total(), total("--rules", "swedish"), total("--rules", "polish")] == [13, 15, 10]
    assert total("--set", "rounding=five", "--set", "golden_round=true", "--rules", "polish") == 30


def test_flags_and_a_wrong_paper_go_to_standard_error(tusen, saved):
    status, out, err = tusen("score", saved(game(DEAL | {"points": {"B": 1, "C": 20}})), "--json")
    assert (status, err) == (0, "Entry 2: B: no cards add up to 1.\n")
    assert json.loads(out)["rows"][1]["flags"] == ["B: no cards add up to 1."]
    status, out, err = tusen("score", saved(SHEET.replace("160,120,165", "160,120,170"), "s.csv"), "--json")
    assert (status, json.loads(out)["first_difference"]["row"]) == (0, 4)
    assert "Björn: the sheet has 170, and the rules give 165" in err


def test_names_are_not_markup_and_notes_drive_no_terminal(tusen, saved):
    file = saved({"players": ["[/bold]", ":smile:"], "entries": [{"type": "redeal", "note": "a\rb"}]})
    assert "[/bold]  :smile:" in tusen("score", file).out
    assert "“a b”" in tusen("score", file, "--explain").out


@pytest.mark.parametrize(
    ("file", "field", "cause"),
    [
        (game(DEAL | {"declarer": "Z"}), "declarer", "no player “Z”"),
        (game(DEAL | {"bid": 95}), "bid", "at least 100"),
        (game(DEAL | {"bid": 103}), "bid", "steps of 5"),
        (game(DEAL | {"bid": 405}), "bid", "at most 400"),
        (game(DEAL | {"bid": 605}, rules={"ace_marriage": True}), "bid", "at most 600"),
        (game(DEAL | {"points": {"B": -1, "C": 20}}), "points", "below 0"),
        (game(DEAL | {"points": {"B": 1.5, "C": 20}}), "points.B", "whole number"),
        (game(DEAL | {"points": {"B": 101, "C": 20}}), "points", "only 120"),
        (game(DEAL | {"points": {"A": 80, "B": 10, "C": 20}}), "points", "110, not 120"),
        (game(DEAL | {"points": {"B": 10}}), "points", "more than one player"),
        (game(WRITE_OFF, rules={"write_off": False}), "type", "no write-offs"),
        (game(WRITE_OFF, **DRAW), "type", "Dra 1000 has no"),
        (game(DEAL | {"points": {"B": 10}}, **DRAW), "declarer", "Dra 1000 has no"),
        (game(DEAL | {"dark": True}), "dark", "no dark bids"),
        (game(DEAL | {"marriages": {"aces": "A"}}), "marriages", "no marriage of aces"),
        (game(DEAL | {"talon": ["AH", "KS", "10D"]}), "talon", "game of four"),
        (game(DEAL | {"talon": ["AH", "AH", "10D"]}, **FOUR), "talon", "twice"),
        (game(DEAL | {"declarer": "D"}, **FOUR), "declarer", "sits the deal out"),
        (game(DEAL | {"points": {"D": 0, "B": 0, "C": 0}}, **FOUR), "points", "sits the deal out"),
        (game(DEAL | {"marriages": {"hearts": "D"}}, **FOUR), "marriages", "sits the deal out"),
    ],
)
def test_a_senseless_entry_is_refused_by_number_field_and_limit(tusen, saved, file, field, cause):
    status, out, err = tusen("score", saved(file))
    assert (status, out) == (1, "")
    assert f"entry 2, field “{field}”" in err
    assert cause in err


@pytest.mark.parametrize(
    ("file", "options", "cause"),
    [
        (game(players=["A", "B", " "]), "", "cannot be empty"),
        (game(players=["A", "B", "a "]), "", "both be called"),
        (game(players=["A", "B", "C" * 41]), "", "40 characters"),
        (game(start={"A": {"total": 1000}}), "", "under the target"),
        (game(start={"A": {"total": 885}}), "", "over the barrel"),
        (game(start={"A": {"total": 880, "tries": 3}}), "", "No try"),
        (game(DEAL | {"bidd": 1}), "", "“bidd”"),
        (game(), "--rules danish", "no preset “danish”"),
        (game(), "--set zeros", "OPTION=VALUE"),
        (game(), "--set zero=off", "no house rule “zero”"),
        (game(), "--set threshold=12", "800 to 990"),
        (game(), "--lang de", "no language “de”"),
        (game(), "--encoding klingon", "no encoding “klingon”"),
        (load("evening.json"), "--rules polish", "steps of 10"),
        ({"backup": 1, "games": []}, "", "Import it instead"),
        ("[]", "", "JSON object"),
        ("Declarer", "", "not valid JSON"),
    ],
)
def test_other_bad_input_names_its_cause(tusen, saved, file, options, cause):
    status, out, err = tusen("score", saved(file), *options.split())
    assert (status, out) == (1, "")
    assert cause in err


def test_what_is_no_file(tusen, tmp_path):
    assert tusen("score", tmp_path) == (1, "", f"{tmp_path}: This is a folder, not a file.\n")
    assert tusen("score", tmp_path / "x") == (1, "", f"{tmp_path / 'x'}: There is no such file.\n")
