"""A phone that has a game's result from a sheet of all results, and then gets the game itself."""

from asyncio import run

import pytest

from tests.examples import load
from tests.files import take_in
from tusen_scorer.app.access import ArchiveAccess
from tusen_scorer.app.exporting import export_backup, export_results
from tusen_scorer.game.import_plan import Outcome
from tusen_scorer.hosts.data_folder import open_shared_archive
from tusen_scorer.text.imports import game_warnings
from tusen_scorer.text.translator import translator


def results(access):
    return [(each.names, each.totals) for each in access.archive.summaries()]


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_everyone_keeps_their_own_total_whatever_the_order_of_the_columns(tmp_path, kind):
    one, other = (ArchiveAccess(open_shared_archive(tmp_path / name)) for name in "ab")
    take_in(one, "Date,Björn,Anna,Celina\n2019-01-01,1000,2,3\n", load("evening.json"))
    played = results(one)
    take_in(other, run(export_results(one, kind, translator("en"))).content)
    assert results(other) == played
    take_in(other, export_backup(one).content)
    take_in(one, export_backup(other).content)
    assert results(other) == results(one) == played


@pytest.fixture
def phone(tmp_path):
    return ArchiveAccess(open_shared_archive(tmp_path))


RESULT = "Date,Anna,Björn,Celina\n2019-04-20,175,785,1000\n"
TURNED = "Date,Björn,Celina,Anna\n2019-04-20,785,1000,175\n"


def test_a_result_with_its_columns_in_another_order_is_the_same_game(phone):
    take_in(phone, RESULT, TURNED)
    assert take_in(phone, TURNED).adds_nothing
    assert results(phone) == [(("Anna", "Björn", "Celina"), (175, 785, 1000))]


def test_the_result_of_a_game_that_is_here_deal_by_deal_adds_nothing(phone):
    take_in(phone, load("evening.json") | {"started": "2019-04-20T19:30"})
    assert take_in(phone, RESULT).adds_nothing


@pytest.mark.parametrize(
    "other", [TURNED.replace("04-20", "04-27"), TURNED.replace("Björn", "Bo"), TURNED + TURNED.split()[1]]
)
def test_the_same_totals_on_another_day_for_others_or_once_more_are_another_game(phone, other):
    take_in(phone, RESULT)
    take_in(phone, other)
    assert len(results(phone)) == 2


def test_a_known_id_adds_nothing_in_any_order_of_the_columns(phone):
    take_in(phone, load("evening.json") | {"id": "0123456789abcdef", "started": "2019-04-20"})
    sheet = "Date,Anna,Björn,Celina,Id\n2019-04-20,175,785,1000,0123456789abcdef\n"
    assert take_in(phone, sheet).adds_nothing


def test_deals_are_never_given_to_whoever_has_that_seat_in_another_copy(phone):
    take_in(phone, "Date,Anna,Björn,Celina,Id\n2019-04-20,175,785,1000,0123456789abcdef\n")
    take_in(phone, load("evening.json") | {"id": "0123456789abcdef", "started": "2019-04-20"})
    assert {names[totals.index(1000)] for names, totals in results(phone)} == {"Celina"}


def test_a_date_that_comes_after_the_game_is_not_dropped_in_silence(phone):
    take_in(phone, "Anna,Björn,Celina\n175,785,1000\n")
    (game,) = take_in(phone, RESULT).games
    assert "keeps its own date" in game_warnings(translator("en"), game)[0]


def test_a_game_that_went_differently_is_reported_with_the_totals_that_count(phone):
    whole = load("evening.json") | {"id": "0123456789abcdef"}
    take_in(phone, whole)
    (game,) = take_in(phone, whole | {"entries": [*whole["entries"][:5], {"type": "redeal"}]}).games
    assert (game.outcome, game.totals) == (Outcome.OTHER_VERSION, (1000, 175, 785))
