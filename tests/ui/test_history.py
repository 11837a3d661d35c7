"""The list of games, an evening, and a game's summary."""

import re
from dataclasses import replace
from datetime import date, timedelta

import pytest

from tests.scoring import shorthand
from tests.scoring.shorthand import A, B, adjust, said
from tests.stats.games import game_of, result, totals_row
from tests.ui.past import FRIDAY, NOTEBOOK, PAST, labels, looking_at, standings, stored
from tusen_scorer.app.games import deleted_games, describe
from tusen_scorer.app.players import known_players
from tusen_scorer.game.merging import choosing, merge, other_versions
from tusen_scorer.game.players import Player
from tusen_scorer.scoring.refusal import Refusal

MADE = said(A, 100, None, 20, 20, made=True)


async def test_the_first_screen_has_the_running_game_the_last_evening_and_earlier_ones(table):
    running = game_of("Eva Finn", [totals_row(50, 300)], "2026-03-16T19:00:00+01:00", title="now")
    phone = await looking_at(table, "/", [*FRIDAY, NOTEBOOK, running])
    assert [label.split(".")[0] for label, _ in phone.buttons()] == [
        "Settings",
        "16 Mar 2026",
        *["The evening", "14 Mar 2026", "13 Mar 2026", "13 Mar 2026"],
        "20 Apr 2019",
        *["All games", "Import and backup", "New game", "Games", "Standings", "Group"],
    ]
    assert phone.says("Running", "Last played", "Earlier", "5 games", "No backup yet")
    await phone.tap("Standings")
    assert phone.ui.screen.route == "/stats"
    await phone.send([control for label, control in phone.buttons() if label == "Games"][-1])
    assert phone.ui.screen.route == "/"


async def test_the_first_screen_is_as_short_with_sixty_games_as_with_six(table):
    def results(days):
        return [
            result("Anna Bo", 1000, n, title=f"g{n}", started=str(date(2020, 1, 1) + timedelta(n)))
            for n in days
        ]

    phone = await looking_at(table, "/", results(range(6)))
    few = len(phone.buttons())
    await stored(table.access, *results(range(6, 60)))
    await phone.wait()
    assert phone.says("60 games") and len(phone.buttons()) == few


async def test_undated_games_come_last_and_are_never_called_the_last_played(table):
    undated = result("Ada Cy", 1000, 500, title="undated", started="")
    phone = await looking_at(table, "/", [undated])
    assert labels(phone, "No date") and phone.says("Earlier") and not phone.says("Last played")
    phone = await looking_at(table, "/games")
    assert [words for words in phone.words() if words in ("2026", "2019", "No date")][:3] == [
        "2026",
        "2019",
        "No date",
    ]
    assert phone.buttons()[-1][0] == "No date. Ada 1000 · Cy 500. Ada wins"


@pytest.mark.parametrize(
    ("typed", "games"), [("2019", 1), ("2026", 4), ("2026-03-13", 2), ("bo 2019", 1), ("2018", 0)]
)
async def test_a_year_or_a_date_finds_its_games(table, typed, games):
    phone = await looking_at(table, "/games")
    await phone.send(phone.fields()[0], "change", typed)
    assert len(labels(phone, "1", "2")) == games


async def test_a_player_has_one_colour_on_the_cards_the_chart_and_the_sheet(table):
    phone = await looking_at(table, "/game/three/summary")
    anna, bo, *_ = phone.ui.colors(table.access.game("three").players)
    assert anna != bo == phone.ui.colors(table.access.game("two").players)[1]
    shown = list(phone.controls())
    (chart,) = (control for control in shown if hasattr(control, "data_series"))
    assert [line.color for line in chart.data_series[-2:]] == [anna, bo]
    assert bo in [control.color for control in shown if getattr(control, "value", None) == "Bo & Dan"]
    await phone.tap("Back", "All games")
    assert [getattr(control, "bgcolor", None) for control in phone.controls()].count(bo) == len(PAST)


async def test_the_summary_cuts_no_name_that_fits_on_two_lines(table):
    game = game_of("A B C", [MADE, MADE], title="a")
    names = ("Anna-Karin Berg", "Maximiliana", "Bo Wickström")
    await stored(table.access, replace(game, players=tuple(Player("", name) for name in names)))
    phone = await table.phone("/game/a/summary", size=(320, 568))
    assert phone.says("Player by player", "The whole sheet", "Maximiliana") and not phone.says("…")


async def test_the_list_groups_an_evenings_games_under_its_leader(table):
    phone = await looking_at(table, "/games")
    assert labels(phone, "The evening", "1", "2") == [
        "15 Mar 2026. Anna 150 · Bo 20 · Cia 0. Anna wins",
        "The evening. Fri 13 Mar 2026. 3 games. First: Bo",
        "14 Mar 2026. Anna & Cia 400 · Bo & Dan 1000. Bo & Dan win",
        "13 Mar 2026. Dan 500 · Bo 1000 · Cia 300. Bo wins",
        "13 Mar 2026. Anna 1000 · Bo 700 · Cia −100. Anna wins",
        "20 Apr 2019. Johanna 1000 · Bo 880. Johanna wins",
    ]
    assert [words for words in phone.words() if words.startswith("Game ")] == ["Game 3", "Game 2", "Game 1"]


async def test_searching_for_anna_leaves_johanna_out(table):
    phone = await looking_at(table, "/games")
    await phone.send(phone.fields()[0], "change", "Anna")
    assert phone.says("Anna wins") and not phone.says("Johanna")
    assert len(labels(phone, "1")) == 3


async def test_the_list_is_narrowed_to_a_weekend(table):
    phone = await looking_at(table, "/")
    await phone.tap("All games", "Filter", "A weekend", "13–15 Mar 2026")
    assert phone.says("4 games", "13–15 Mar 2026") and not phone.says("Johanna")


async def test_an_evening_has_its_standings_and_their_picture(table):
    phone = await looking_at(table, "/")
    await phone.tap("The evening")
    assert standings(phone) == [
        "1. Bo: 2 wins, 2700 points",
        "2. Dan: 1 win, 1500 points",
        "3. Anna: 1 win, 1400 points",
        "4. Cia: 0 wins, 600 points",
    ]
    await phone.tap("Share", "Download the picture")
    (saved,) = phone.asked("save_file")
    assert (saved.args["file_name"], saved.args["src_bytes"]) == ("tusen-2026-03-13.png", b"picture")
    await phone.tap("Close", "Standings")
    assert phone.says("Period: Fri 13 Mar 2026", "1. Bo: 2. 2 wins of 3")


async def test_an_evening_follows_a_deleted_game_and_has_no_standings_before_a_win(table):
    phone = await looking_at(table, "/game/one/evening")
    await phone.tap("14 Mar 2026", "Edit the game", "Delete the game", "The evening")
    assert standings(phone)[0] == "1. Bo: 1 win, 1700 points"
    phone = await looking_at(table, "/game/new/evening", [game_of("Anna Bo Cia", [MADE], title="new")])
    assert phone.says("The standings begin when a game is finished.") and not labels(phone, "Share")


async def test_a_watcher_sees_nothing_of_the_evenings_other_games(table):
    await stored(table.access, *FRIDAY)
    table.id = "one"
    for place in ("summary", "evening"):
        phone = await table.phone(f"/game/one/{place}", watching=True)
        assert phone.says("Anna") and not phone.says("Dan") and not labels(phone, "The evening")


@pytest.mark.parametrize("games", [[], PAST])
@pytest.mark.parametrize(("way", "route"), [("Add an old game", "/old-game"), ("Paste a game", "/paste")])
async def test_the_list_leads_to_each_way_of_adding_a_game(table, games, way, route):
    phone = await looking_at(table, "/", games)
    await phone.tap("Import and backup", way)
    assert phone.ui.screen.route == route


async def test_a_result_has_no_chart_and_running_totals_have_one(table):
    rows = game_of("Anna Bo", [totals_row(50, 300), totals_row(1000, 400)], title="rows")
    phone = await looking_at(table, "/game/old/summary", [*PAST, rows])
    assert phone.says("Johanna wins", "Totals only", "no figures about its bids and deals")
    assert not phone.says("Chart of") and not phone.says("The turning point")
    phone = await table.phone("/game/rows/summary")
    assert phone.says("Chart of", "In row 2, Anna takes the lead for good", "no figures about its bids")


async def test_the_summary_of_pairs_has_bids_by_player_and_the_rest_by_pair(table):
    phone = await looking_at(table, "/game/three/summary")
    assert phone.says(
        "Bo & Dan win",
        "Two against two · 2 deals",
        "The evening after 3 games",
        "Bids made: Anna 0 · Bo 0 · Cia 1 · Dan 0",
        "Bids failed: Anna 0 · Bo 1 · Cia 0 · Dan 0",
        "Zeros: Anna & Cia 0 · Bo & Dan 1",
        "Marriages are known only in deals with card points",
    )
    assert not phone.says("Marriages:")


async def test_adjustments_and_entries_after_the_win_are_not_counted_as_deals(table):
    game = game_of("Anna Bo Cia", [MADE, adjust(B, 5), MADE, totals_row(final=True), MADE], title="a")
    assert (await looking_at(table, "/game/a/summary", [game])).says("Three players · 2 deals")


async def test_a_game_is_shared_from_its_summary(table):
    phone = await looking_at(table, "/game/one/summary")
    await phone.tap("Share")
    assert phone.says("Picture of the result", "Send this game", "Print or save")


async def test_a_game_cannot_be_dated_in_the_future(table):
    await stored(table.access, *FRIDAY)
    with pytest.raises(Refusal, match="date_in_future"):
        await describe(table.access, "one", started=(date.today() + timedelta(2)).isoformat())


async def test_a_game_with_another_version_says_so_in_the_list_until_one_is_chosen(table):
    begun = replace(game_of("Anna Bo Cia", [MADE]), id="a")
    mine, theirs = (begun.with_entries([totals_row(1000, total, 0)]) for total in (100, 200))
    phone = await looking_at(table, "/", [merge(mine, theirs)])
    assert labels(phone, "14 Mar")[0].endswith("Anna wins. This game has another version")
    game = table.access.game("a")
    async with table.access.writing() as archive:
        archive.games.append("a", game.revision, [choosing(next(other_versions(game)).choice)])
    await phone.wait()
    assert labels(phone, "14 Mar")[0].endswith("Anna wins")
    await phone.tap("14 Mar", "This game has another version")
    assert phone.ui.screen.route == "/game/a/versions"


async def test_the_list_tells_of_a_damaged_file_until_that_is_dismissed(table, data_dir):
    await stored(table.access, *FRIDAY)
    (path,) = (each for each in data_dir.glob("games/*") if b'"two"' in each.read_bytes())
    path.write_bytes(path.read_bytes()[:100])
    phone = await looking_at(table, "/", [])
    assert phone.says("This file is damaged", "Anna wins") and not phone.says("Dan 500")
    await phone.tap("Stop showing this")
    assert not phone.says("This file is damaged")


async def test_a_deleted_game_is_removed_for_good_and_then_its_player(table):
    phone = await looking_at(table, "/game/old/summary")
    await phone.tap(
        "Edit the game", "Delete the game", "All games", "Filter", "Deleted", "Show 1 game", "20 Apr 2019"
    )
    await phone.tap("Remove for good", "Yes, remove it", "Back", "Standings", "Remove Johanna")
    assert deleted_games(table.access) == []
    assert {each.name for each in known_players(table.access)} == {"Anna", "Bo", "Cia", "Dan"}


async def test_the_list_gives_all_results_as_one_spreadsheet(table):
    phone = await looking_at(table, "/")
    await phone.tap("Import and backup", "All results as a spreadsheet")
    export = phone.touch("CSV sheet")
    for _ in range(10):  # It pauses to show its progress, and the clock moves only when told.
        await phone.wait()
    assert export.done()
    (saved,) = phone.asked("save_file")
    assert re.findall(r"\d{4}-\d\d-\d\d", saved.args["src_bytes"].decode()) == [
        "2019-04-20",
        "2026-03-13",
        "2026-03-13",
        "2026-03-14",
        "2026-03-15",
    ]


async def test_the_summary_opens_what_was_brought_from_paper(table):
    game = game_of("Anna Bo Cia", [MADE], title="a")
    phone = await looking_at(table, "/game/a/summary", [replace(game, table=shorthand.table(start=[300]))])
    await phone.tap("Starting totals")
    assert phone.ui.screen.route == "/game/a/paper"


async def test_the_first_screen_asks_about_two_results_that_may_be_one_game(table):
    for device, total in (("a" * 16, 700), ("b" * 16, 710)):
        opening = replace(game_of("Anna Bo Cia", [], "2026-03-13"), id=device)
        await stored(table.access, opening.with_entries([totals_row(1000, total, 300, final=True)], device))
    phone = await looking_at(table, "/", [])
    await phone.tap("1 game may be counted twice", "No, another game")
    assert not phone.says("counted twice") and phone.says("2 games")
