"""The standings, the periods, the records and a player's page."""

from dataclasses import replace
from datetime import date, timedelta

import pytest

from tests.examples import random_game
from tests.stats.games import game_where_anna_fails, result
from tests.ui.past import NOTEBOOK, labels, looking_at, standings, stored
from tusen_scorer.app.players import known_players
from tusen_scorer.ui.screens.disputes.explanation import ExplanationScreen
from tusen_scorer.ui.shell.routes import player_route


async def all_time(table, *games):
    phone = await looking_at(table, "/stats", *games)
    await phone.tap("Period", "All time")
    return phone


def ranking(phone):
    """Each line's name and figure."""
    return [line.split(". ")[1] for line in standings(phone)]


def this_year(winner, *others, day=1):
    started = f"{date.today().year}-01-01T00:{day:02}"
    return result(" ".join([winner, *others]), 1000, *[500] * len(others), started=started)


async def test_the_standings_open_on_the_present_season_by_share_with_a_line_for_guests(table):
    games = [
        this_year(*names.split(), day=day) for day, names in enumerate(["Anna Bo"] * 3 + ["Guest Bo"], 1)
    ]
    phone = await looking_at(table, "/stats", [NOTEBOOK, *games])
    assert phone.says(f"Period: {date.today().year}", "Ranked by: Share of wins")
    assert standings(phone) == ["1. Anna: 100%. 3 wins of 3", "2. Bo: 0%. 0 wins of 4"]
    assert phone.says("A place takes 2 finished games", "Guest: 100%. 1 win of 1")
    assert labels(phone, "Johanna") == ["Johanna: 2019"]
    await phone.tap("Johanna: 2019")
    assert phone.says("Champion: Johanna", "Period: 2019")


async def test_the_standings_say_who_moved_on_the_last_evening(table):
    games = [
        result(names, 1000, 0, started=f"{date.today() - timedelta(days)}T10:0{at}")
        for at, (days, names) in enumerate([(9, "Anna Bo"), (2, "Bo Anna"), (2, "Bo Anna")])
    ]
    phone = await all_time(table, games)
    assert standings(phone) == ["1. Bo: 67%. 2 wins of 3. Up 1", "2. Anna: 33%. 1 win of 3. Down 1"]


async def test_the_period_is_remembered_by_the_device_and_the_ranking_by_the_archive(table):
    phone = await all_time(table)
    await phone.tap("Ranked by", "Points")
    assert ranking(phone) == ["Bo: 3600", "Anna: 1550", "Dan: 1500", "Johanna: 1000", "Cia: 600"]
    await phone.tap("Period", "A weekend", "13–15 Mar 2026")
    assert ranking(phone)[:2] == ["Bo: 2", "Anna: 2"]
    await phone.close()
    again = await table.phone("/stats", storage=phone.storage)
    assert again.says("Period: 13–15 Mar 2026", "Ranked by: Wins")
    other = await table.phone("/stats")
    assert other.says(f"Period: {date.today().year}", "Ranked by: Points")


async def test_a_season_can_begin_in_another_month(table):
    phone = await looking_at(table, "/stats")
    await phone.tap("Period", "A season's first month", "September", "Period", "2018/19")
    assert ranking(phone) == ["Johanna: 100%", "Bo: 0%"]


async def test_an_evening_follows_its_games(table):
    phone = await looking_at(table, "/stats")
    await phone.tap("Period", "An evening", "Sun 15 Mar 2026")
    assert ranking(phone)[:2] == ["Anna: 1", "Bo: 0"]
    await stored(table.access, result("Anna Bo", 0, 1000, started="2026-03-15T17:00:00+01:00"))
    await phone.wait()
    assert ranking(phone)[:2] == ["Bo: 1", "Anna: 1"]


@pytest.mark.parametrize("days", [(14, 15), (15, 14)])
async def test_any_two_dates_in_either_order(table, days):
    phone = await looking_at(table, "/stats")
    await phone.tap("Period", "Two dates")
    for day in days:
        await phone.pick(date(2026, 3, day))
        await phone.wait()
    assert phone.says("Period: 14–15 Mar 2026")
    assert ranking(phone) == ["Dan: 100%", "Bo: 50%", "Anna: 50%", "Cia: 0%"]


async def test_the_records_follow_the_period_and_open_their_game(table):
    phone = await looking_at(table, "/stats")
    await phone.tap("Period", "2019")
    assert labels(phone, "Most", "Highest", "Widest") == ["Widest winning margin: 120. Johanna · 20 Apr 2019"]
    await phone.tap("Period", "All time")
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
    phone = await all_time(table)
    assert phone.says("Bo & Dan: 1 win. 1 finished game · 1000 points · Bids made: 0 of 1")
    await phone.tap("3. Bo")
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


@pytest.mark.parametrize(
    ("figure", "behind"),
    [
        ("Wins: 2", ["2 games", "Bo & Dan 1000", "Dan 500"]),
        ("Most losses in a row", ["2 games", "Johanna 1000", "Anna 1000"]),
        ("Dan: 1 – 0", ["1 game", "Dan 500"]),
        ("Bo & Dan", ["1 game", "Anna & Cia 400"]),
        ("Bids made: 0%", ["1 game", "Deal 2: Bo fails 100"]),
        ("Zeros", ["1 game", "Deal 1: Cia makes 120"]),
    ],
)
async def test_a_figure_leads_to_the_games_or_deals_behind_it(table, figure, behind):
    phone = await all_time(table)
    await phone.tap("3. Bo", figure)
    assert behind[0] in phone.words() and phone.says(*behind)
    assert len(labels(phone, "Deal ")) == behind[1].startswith("Deal")
    if behind[1].startswith("Deal"):
        await phone.tap(behind[1])
        assert isinstance(phone.ui.screen, ExplanationScreen)


async def test_a_phone_that_knows_its_owner_leads_with_that_player(table):
    phone = await all_time(table)
    await phone.tap("3. Bo", "This is me", "Back")
    assert labels(phone, "Bo,", "1. ")[0] == "Bo, you are in place 3"
    await phone.tap("Bo, you", "This is me", "Back")
    assert not phone.says("you are")


async def test_a_players_page_begins_with_what_was_found(table):
    games = [replace(game_where_anna_fails(3), id=f"g{number}") for number in range(8)]
    phone = await all_time(table, games)
    await phone.tap("Anna")
    found = "Bids of 100 fail more often than other people's. 75% (24 of 32) against 25% (16 of 64)"
    assert labels(phone, "Bids")[0] == found
    await phone.tap(found)
    assert len(labels(phone, "Deal ")) == 6 * 3


async def test_a_season_in_pictures_has_only_what_its_games_tell(table):
    phone = await looking_at(table, "/stats")
    await phone.tap("Period", "2019", "2019 in pictures")
    assert [label for label, _ in phone.buttons()][1:] == [
        "Evenings played. 1. 1 game",
        "Champion. Johanna. Share of wins: 100%. 1 win of 1. 2. Bo",
    ]


async def test_a_player_known_only_from_results_has_no_figures_about_deals(table):
    phone = await all_time(table)
    await phone.tap("Johanna: 100%")
    assert phone.says("Wins: 1, 100%", "1 game has only totals", "Bo: 1 – 0")
    assert not phone.says("As declarer") and not phone.says("At the table")


async def test_a_rename_is_previewed_with_a_pair_as_one_side(table):
    phone = await all_time(table)
    await phone.tap("2. Dan", "Rename or merge", "Rename.")
    await phone.send(phone.fields()[0], "change", "Daniel")
    await phone.tap("Save")
    assert phone.says("Anna & Cia 400 · Bo & Daniel 1000", "Daniel 500 · Bo 1000 · Cia 300")


@pytest.mark.parametrize("seed", range(2))
async def test_every_screen_draws_random_games_of_every_kind(table, seed):
    games = [
        replace(random_game(number, number % 4 * 12, later=True), id=f"g{number}")
        for number in range(seed * 6, seed * 6 + 6)
    ]
    phone = await all_time(table, games)
    routes = ["/", "/game/" + games[0].id + "/evening", *(f"/game/{each.id}/summary" for each in games)]
    for route in routes + [player_route(each.id) for each in known_players(table.access)]:
        await phone.ui.run(phone.ui.go, route)
        await phone.wait()
        assert (phone.ui.screen.route, phone.ui.notice) == (route, None)
        assert not phone.says("Something went wrong")


async def test_a_summary_names_what_the_win_set(table):
    phone = await looking_at(table, "/game/three/summary")
    assert [words for words in phone.words() if words.startswith("★ ") and len(words) > 15] == [
        "★ New record! Most wins in a row: 2 (Bo)",
        "★ New record! Most wins in an evening: 2 (Bo)",
        "★ New record! Widest winning margin: 600 (Bo & Dan)",
        "★ Dan: a first win",
        "★ Bo takes the lead in 2026",
        "★ Dan rises to place 2 in 2026",
    ]


async def test_tables_are_drawn_and_the_first_screen_leads_with_the_owners(table):
    phone = await all_time(table)
    await phone.tap("Johanna: 100%", "This is me")
    await phone.ui.run(phone.ui.go, "/new")
    await phone.wait()
    await phone.tap("Several tables", "Anna", "Bo", "Draw round 1")
    assert phone.says("Tables are drawn for 3 to 40 players. Ticked now: 2.")
    await phone.send(phone.fields()[0], "change", "Eva")
    await phone.tap("Add player", "Cia", "Dan", "Johanna", "Draw round 1")
    assert len(labels(phone, "Round 1, table")) == 2
    await phone.ui.run(phone.ui.go, "/")
    await phone.wait()
    first, second = labels(phone, "Round 1, table")
    assert "Johanna 0" in first and "Eva 0" in first + second
