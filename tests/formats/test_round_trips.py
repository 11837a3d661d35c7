import random
from dataclasses import replace
from functools import partial

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from tests.examples import evening, load, random_game
from tests.files import read
from tests.formats.sheets import games_in
from tusen_scorer.app.corrections import adopting, removing
from tusen_scorer.formats.backup import BackupReader, Contents, Records, write_backup
from tusen_scorer.formats.fingerprint import fingerprint
from tusen_scorer.formats.game_file import game_file_text
from tusen_scorer.formats.sheets.write import GameResult, write_csv, write_results, write_sheet, write_xlsx
from tusen_scorer.game.change import Details
from tusen_scorer.game.paper_check import first_slip
from tusen_scorer.game.typed_text import name_key
from tusen_scorer.scoring.cards import OTHER_CARD
from tusen_scorer.scoring.entries import Totals
from tusen_scorer.scoring.rules import PRESETS
from tusen_scorer.stats.summary import summarise
from tusen_scorer.text.translator import LANGUAGES

AWKWARD = [
    *("=1+1", "<b>x</b>", "../x", "'x", "''x", "'=1", "123", "007", "1e5", "TRUE", "-", "+", "@a", "#N/A"),
    *("Bid", "Declarer", "Note", "Karo", "Total", "total", "points", "Anna", "Anna total", "Anna points"),
    *(
        'a"b',
        "a,b",
        "a;=b",
        "A  B",
        "A B",
        "sep=;",
        "mode",
        "draw",
        "Итого Анна",
        "x (total)",
        "a_b",
        "a_",
        "_",
        "(1)",
        *(
            "Winner",
            "Id",
            "Game",
            "Gra",
            "Numbers",
            "Date",
            "A & B",
            "C & D",
            "1.2.2019",
            "Anna score",
            "final",
        ),
    ),
]
seeds, languages = st.integers(0, 10**6), st.sampled_from(list(LANGUAGES))
names = st.lists(st.sampled_from(AWKWARD), min_size=4, max_size=4, unique_by=name_key)
notes = st.text("ab =+-'\",;\t\n1ż", max_size=8).map(str.strip)
sheets = pytest.mark.parametrize("write", [write_csv, partial(write_csv, delimiter=";"), write_xlsx])


def noted(game, note):
    entries = [replace(entry, note=note * (index % 3 == 0)) for index, entry in enumerate(game.entries)]
    details = game.details._replace(title=note, note=note)
    return replace(game.opened(), id="game-1", details=details).with_entries(entries)


def assert_reads_back(game, content):
    reading = read(content)
    back = reading.game
    assert (back.id, back.names, back.table, back.details) == (game.id, game.names, game.table, game.details)
    assert [row.after for row in back.replay().rows] == [row.after for row in game.replay().rows]
    assert [entry.note for entry in back.entries] == [entry.note for entry in game.entries]
    assert fingerprint(back) == fingerprint(game)
    assert first_slip(back.replay(), reading.paper) is None


@sheets
@given(seeds, names, notes, languages)
def test_a_sheet_reads_back(write, seed, names, note, language):
    game = noted(random_game(seed, entries=seed % 20, names=names, later=bool(seed % 4)), note)
    assert_reads_back(game, write(write_sheet(game, language)))


@pytest.mark.parametrize("case", load("real-tables.json"), ids=lambda case: case["name"])
def test_a_real_tables_game_reads_back(case):
    game = read(case["game"]).game
    assert_reads_back(game, write_csv(write_sheet(game, "sv"), ";"))


@sheets
@given(seeds, names, notes, languages)
def test_results_read_back(write, seed, names, title, language):
    dice, results = random.Random(seed), []
    for number in range(seed % 5 + 1):
        game = random_game(
            seed + number, entries=6, names=dice.sample(names, 4), later=True, stop_at_win=True
        )
        winner = dice.choice([None, None, *game.table.sides])
        game = game.with_entries([Totals(totals=(None,) * game.table.mode.sides, final=True, winner=winner)])
        own = summarise(game, game.replay())
        details = own.details._replace(title=title)
        results.append(GameResult(f"{number}e5", details, own.mode, own.names, own.totals, own.winners))
    back = [summarise(game, game.replay()) for game in games_in(write(write_results(results, language)))]
    assert list(map(outcome, back)) == list(map(outcome, results))


def outcome(game):
    totals, winners = (
        dict(zip(game.names, game.totals, strict=True)),
        {game.names[seat] for seat in game.winners},
    )
    # A spreadsheet's dates have no time zone.
    return game.id, game.details._replace(started=game.details.started[:19]), game.mode, totals, winners


def test_results_of_more_players_than_a_sheet_has_columns_read_back():
    details = Details(started="2019-04-20")
    results = [
        GameResult(str(n), details, "auction", (f"A{n}", f"B{n}"), (n, 5), (n < 6,)) for n in range(120)
    ]
    back = [summarise(game, game.replay()) for game in games_in(write_csv(write_results(results)))]
    assert [outcome(each)[:4] for each in back] == [outcome(each)[:4] for each in results]


@pytest.mark.parametrize("name", AWKWARD)
def test_any_name_comes_back_unchanged(name):
    for seed in range(6):
        game = random_game(seed, entries=12, names=(name, "Bo", "Cy", "Di"), later=seed > 2)
        game = replace(game, id="game-1")
        assert_reads_back(game, write_csv(write_sheet(game)))


@sheets
def test_a_talon_with_cards_that_score_nothing_reads_back(write):
    deal = {
        "type": "deal",
        "declarer": "B",
        "bid": 100,
        "points": {"C": 5, "D": 5},
        "talon": [OTHER_CARD, "AH", OTHER_CARD],
    }
    game = read({"players": list("ABCD"), "rules": {"preset": "polish"}, "entries": [deal]}).game
    assert_reads_back(game, write(write_sheet(game)))


@sheets
def test_a_game_scored_as_written_reads_back(write):
    game = evening()
    game = game.changed([adopting(game, PRESETS["polish"].changed({"write_off": False}))])
    assert_reads_back(game, write(write_sheet(game)))


@given(seeds, names, notes)
def test_a_game_file_and_a_backup_read_back_with_the_log(seed, names, note):
    game = noted(random_game(seed, names=names), note)
    assume(not game.table.start)
    game = game.changed([removing(game, 3), adopting(game, PRESETS["polish"])])
    assert read(game_file_text(game)).game == game
    assert list(BackupReader(b"".join(write_backup(Contents(games=[game]))))) == [Records([]), game]


@given(seeds)
def test_a_game_file_keeps_the_start(seed):
    game = random_game(seed)
    assert read(game_file_text(game)).game == game
