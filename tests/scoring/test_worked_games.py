import pytest

from tests.examples import evening, load
from tusen_scorer.formats.game_file import read_game
from tusen_scorer.scoring.entries import SaidDeal, Totals
from tusen_scorer.scoring.modes import Mode
from tusen_scorer.scoring.rules import OPTIONS, Rules

WORKED = load("whole-games.json") + load("real-tables.json") + load("corners.json")


@pytest.mark.parametrize("case", WORKED, ids=lambda case: case["name"])
def test_totals_match_row_by_row(case):
    game = read_game(case["game"])
    replay = game.replay()
    assert [list(game.table.by_seat(row.after.totals)) for row in replay.rows] == case["totals"]
    assert [game.names[seat] for seat in game.table.seats_of(replay.position.winners)] == case["winners"]


def test_the_real_tables_use_every_mode_and_all_that_format_2_brought():
    games = [read_game(case["game"]) for case in load("real-tables.json")]
    assert {game.table.mode for game in games} == set(Mode)
    assert {SaidDeal, Totals} <= {type(entry) for game in games for entry in game.entries}
    used = {item for game in games for item in game.table.rules.differences(Rules()).items()}
    assert {name for name, option in OPTIONS.items() if option.since == 2} <= {name for name, _ in used}
    assert {("endgame", "cap"), ("write_off_pay", "half_bid_or_sixty")} <= used


def test_the_evening_ends_with_celina_winning():
    position = evening().replay().position
    assert (position.totals, position.winners) == ((1000, 175, 785), (0,))
