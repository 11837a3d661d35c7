"""The standings, the periods, the records and a player's page."""

from dataclasses import replace
from datetime import date

import pytest

from tests.examples import random_game
from tests.stats.games import result
from tests.ui.past import NOTEBOOK, labels, looking_at, standings, stored
from tusen_scorer.app.players import known_players
from tusen_scorer.ui.shell.routes import player_route


async def test_the_standings_lead_with_wins_and_name_the_rating(table):
    phone = await looking_at(table, "/stats", [NOTEBOOK])
    assert standings(phone) == [
        "1. Johanna: 1 win. 100% of 1 game. 1000 points. Rating: 1016",
        "2. Bo: 0 wins. 0% of 1 game. 880 points. Rating: 984",
    ]
    assert not {"1016", "984"} & set(phone.words())


def wins_and_points(phone):
    return [", ".join(each.split(". ")[1:4:2]) for each in standings(phone)]


async def test_an_evening_a_weekend_and_all_time(table):
    phone = await looking_at(table, "/stats")
    assert wins_and_points(phone) == [
        "Bo: 2 wins, 3600 points",
        "Anna: 2 wins, 1550 points",
        "Dan: 1 win, 1500 points",
        "Johanna: 1 win, 1000 points",
        "Cia: 0 wins, 600 points",
    ]
    await phone.tap("Period", "A weekend", "13–15 Mar 2026")
    assert wins_and_points(phone)[:2] == ["Bo: 2 wins, 2720 points", "Anna: 2 wins, 1550 points"]
    await phone.tap("Period", "An evening", "Sun 15 Mar 2026")
    assert wins_and_points(phone)[:2] == ["Anna: 1 win, 150 points", "Bo: 0 wins, 20 points"]
    await stored(table.access, result("Anna Bo", 0, 1000, started="2026-03-15T17:00:00+01:00"))
    await phone.wait()
    assert wins_and_points(phone)[:2] == ["Bo: 1 win, 1020 points", "Anna: 1 win, 150 points"]


@pytest.mark.parametrize("days", [(14, 15), (15, 14)])
async def test_any_two_dates_in_either_order(table, days):
    phone = await looking_at(table, "/stats")
    await phone.tap("Period", "Two dates")
    for day in days:
        await phone.pick(date(2026, 3, day))
        await phone.wait()
    assert phone.says("Period: 14–15 Mar 2026")
    assert wins_and_points(phone)[:2] == ["Bo: 1 win, 1020 points", "Dan: 1 win, 1000 points"]


async def test_the_records_are_of_all_time_in_any_period_and_open_their_game(table):
    phone = await looking_at(table, "/stats")
    await phone.tap("Period", "2019")
    assert labels(phone, "Most", "Highest", "Widest", "Lowest") == [
        "Most wins in a row: 2. Bo · 14 Mar 2026",
        "Most wins in an evening: 2. Bo · 14 Mar 2026",
        "Highest bid made: 150. Anna · 15 Mar 2026",
        "Widest winning margin: 600. Bo & Dan · 14 Mar 2026",
        "Lowest final total: −100. Cia · 13 Mar 2026",
    ]
    await phone.tap("Highest bid made")
    assert phone.ui.screen.route == "/game/four/summary"


async def test_a_players_figures_say_what_they_rest_on(table):
    phone = await looking_at(table, "/stats")
    assert phone.says("Bo & Dan: 1 win. 1 finished game. 1000 points. Bids made: 0 of 1")
    await phone.tap("1. Bo")
    assert phone.says(
        "5 finished games",
        "Wins: 2, 40%",
        "Bids made: 0%, 0 of 1",
        "Points a deal as defender: 10, 2 deals · 2 games",
        "Marriages: –, 0 deals with card points",
        "Zeros: 1, 3 played deals",
        "3 games have only totals, and are left out of the figures about bids and deals.",
        "Dan: 1 – 0. 1 game",
        "Bo & Dan: 1 win",
    )
    assert not phone.says("Anna & Cia: 0 wins")


async def test_a_player_known_only_from_results_has_no_figures_about_deals(table):
    phone = await looking_at(table, "/stats")
    await phone.tap("4. Johanna")
    assert phone.says("Wins: 1, 100%", "1 game has only totals", "Bo: 1 – 0")
    assert not phone.says("As declarer") and not phone.says("At the table")


async def test_a_rename_is_previewed_with_a_pair_as_one_side(table):
    phone = await looking_at(table, "/stats")
    await phone.tap("3. Dan", "Rename or merge", "Rename.")
    await phone.send(phone.fields()[0], "change", "Daniel")
    await phone.tap("Save")
    assert phone.says("Anna & Cia 400 · Bo & Daniel 1000", "Daniel 500 · Bo 1000 · Cia 300")


@pytest.mark.parametrize("seed", range(2))
async def test_every_screen_draws_random_games_of_every_kind(table, seed):
    games = [
        replace(random_game(number, number % 4 * 12, later=True), id=f"g{number}")
        for number in range(seed * 6, seed * 6 + 6)
    ]
    phone = await looking_at(table, "/stats", games)
    routes = ["/", "/game/" + games[0].id + "/evening", *(f"/game/{each.id}/summary" for each in games)]
    for route in routes + [player_route(each.id) for each in known_players(table.access)]:
        await phone.ui.run(phone.ui.go, route)
        await phone.wait()
        assert (phone.ui.screen.route, phone.ui.notice) == (route, None)
        assert not phone.says("Something went wrong")
