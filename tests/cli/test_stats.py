import asyncio
import json

import pytest

from tests.ui.past import PAST, stored
from tusen_scorer.hosts.data_folder import open_shared_archive


@pytest.fixture(autouse=True)
def past(data_dir):
    asyncio.run(stored(open_shared_archive(data_dir), *PAST))


def lines(ran):
    assert (ran.status, ran.err) == (0, "")
    return [" ".join(line.split()) for line in ran.out.splitlines()]


def test_an_evening_leads_with_wins_and_goes_on_past_midnight(tusen):
    assert lines(tusen("stats", "--evening", "2026-03-13")) == [
        "Fri 13 Mar 2026",
        "Player Wins Points Games",
        "1. Bo 2 2700 3",
        "2. Dan 1 1500 2",
        "3. Anna 1 1400 2",
        "4. Cia 0 600 3",
        "",
        "Partnerships Games Wins Points Bids Bids made",
        "Bo & Dan 1 1 1000 1 0",
        "Anna & Cia 1 0 400 1 1",
    ]


@pytest.mark.parametrize(
    ("options", "games"),
    [
        ([], 5),
        (["--evening", "last"], 1),
        (["--evening", "2026-03-14"], None),
        (["--weekend", "last"], 4),
        (["--weekend", "2026-03-14"], 4),
        (["--weekend", "2019-04-21"], 1),
        (["--weekend", "2026-03-16"], None),
        (["--weekend", "last", "--since", "2026-03-15"], 1),
    ],
)
def test_which_games_count(tusen, options, games):
    assert json.loads(tusen("stats", "--json", *options).out).get("Bo", {}).get("games") == games


def test_a_day_that_is_none_is_refused(tusen):
    for option in ("--evening", "--weekend"):
        ran = tusen("stats", option, "friday")
        assert ran.status and "A day is written like" in ran.err


def test_the_figures_say_what_they_rest_on(tusen):
    note = "3 games have only totals, and are left out of the figures about bids and deals."
    assert note in lines(tusen("stats"))
    said = lines(tusen("stats", "--player", "Bo"))
    assert {note, "Marriages 0 0 deals with card points", "Zeros 1 3 played deals"} <= set(said)
    bo = json.loads(tusen("stats", "--json").out)["Bo"]
    assert [bo[key] for key in ("points", "totals_only_games", "played", "counted")] == [3600, 3, 3, 0]
    assert bo["partners"] == {"Dan": {"games": 1, "wins": 1, "points": 1000, "bids": 1, "bids_made": 0}}
    assert bo["head_to_head"]["Dan"]["games"] == 1


def test_the_records(tusen):
    assert "Highest bid made 150 Anna 15 Mar 2026" in lines(tusen("stats", "--records"))
    assert json.loads(tusen("stats", "--records", "--json", "--player", "cia").out) == {
        "lowest_total": {"value": -100, "players": ["Cia"], "game": "one", "started": PAST[0].details.started}
    }
    assert lines(tusen("stats", "--records", "--until", "2000-01-01")) == ["There are no records to show."]


@pytest.mark.parametrize(
    ("by", "order"),
    [
        ("share", "Anna Dan Bo Cia Johanna"),
        ("rating", "Anna Dan Bo Cia Johanna"),
        ("wins", "Bo Anna Dan Johanna Cia"),
        ("points", "Bo Anna Dan Johanna Cia"),
    ],
)
def test_by_orders_the_table_and_the_json_and_changes_no_figure(tusen, by, order):
    usual, ranked = (json.loads(tusen("stats", "--json", *more).out) for more in ([], ["--by", by]))
    table = [line.split()[:2] for line in lines(tusen("stats", "--by", by))[1:6]]
    assert list(ranked) == [name for _, name in table] == order.split() and ranked == usual
    assert by != "rating" or order.split()[:4] == [name for name in usual if name != "Johanna"]
    assert table[-1][0] == ("–" if by in ("share", "rating") else "5.")
