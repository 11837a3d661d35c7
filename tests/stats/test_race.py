from tests.examples import evening, random_game
from tusen_scorer.scoring.entries import Adjustment
from tusen_scorer.scoring.modes import Mode
from tusen_scorer.scoring.replay import replay
from tusen_scorer.scoring.rules import Rules
from tusen_scorer.scoring.table import Table
from tusen_scorer.stats.race import race_of, turning_point


def adjusted(*steps):
    entries = [Adjustment(player=seat, points=points) for seat, points in steps]
    return replay(Table(Mode.DRAW, Rules(dump_truck="plus")), entries)


def test_the_evening():
    game = evening()
    race = race_of(game.replay())
    assert [(line[0], line[-1], len(line)) for line in race.totals] == [
        (0, 1000, 22),
        (0, 175, 22),
        (0, 785, 22),
    ]
    assert {(number, game.names[seat], event) for number, seat, event in race.marks} == {
        (4, "Anna", "fine"),
        (17, "Björn", "barrel"),
        (20, "Björn", "fall"),
        (20, "Anna", "fine"),
        (20, "Celina", "barrel"),
    }
    turn = turning_point(game.replay())
    assert (turn.row.number, game.names[turn.seat], turn.took_lead) == (20, "Celina", True)


def test_the_race_ends_at_the_win_and_marks_the_dump_truck():
    race = race_of(adjusted((1, 555), (0, 1000), (1, 20)))
    assert race == (((0, 0, 1000), (0, 0, 0)), ((1, 1, "reset"),))


def test_the_turn_is_the_last_time_that_the_winner_took_the_lead():
    turn = turning_point(adjusted((1, 300), (0, 400), (1, 100), (0, 50), (0, 600)))
    assert (turn.row.number, turn.took_lead, turn.deficit) == (4, True, 300)


def test_a_winner_who_was_never_behind_turned_it_by_pulling_away():
    turn = turning_point(adjusted((0, 100), (0, 700), (1, 50), (0, 200)))
    assert (turn.row.number, turn.took_lead) == (2, False)


def test_only_a_game_with_one_winner_has_a_turning_point():
    for seed in range(60):
        played = random_game(seed, 40).replay()
        assert (turning_point(played) is not None) == (len(played.position.winners) == 1)
