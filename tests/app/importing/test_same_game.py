"""When two games are one, when the user is asked, and when they are two."""

from asyncio import run
from dataclasses import replace

import pytest

from tests.app.scorer import Scorer, played, refused, started
from tests.examples import evening
from tests.files import ENGLISH, SHEET, as_bytes, as_csv, backup_of, take_in
from tests.scoring.shorthand import A_MAKES_100, B_MAKES_100, set_totals, table
from tusen_scorer.app import corrections, games
from tusen_scorer.app.access import ArchiveAccess
from tusen_scorer.app.archives import Archives
from tusen_scorer.app.archives import take_in as arrive
from tusen_scorer.app.exporting import export_results
from tusen_scorer.app.importing.doubles import answer_double, join_doubles, open_doubles
from tusen_scorer.app.importing.plan import carry_out, plan_import
from tusen_scorer.app.old_games import add_old_game, take_back_row
from tusen_scorer.formats.link import write_link
from tusen_scorer.game.import_plan import NO_DECISIONS, Decisions, Outcome
from tusen_scorer.game.merging import has_other_version
from tusen_scorer.game.sheet_layout import Choices
from tusen_scorer.hosts.data_folder import open_shared_archive

DAY = "2019-04-20"
RESULT = f"Date,Anna,Björn,Celina\n{DAY},175,785,1000\n"
TURNED = f"Date,Björn,Celina,Anna\n{DAY},785,1000,175\n"
TOTALS = {"Anna": 175, "Björn": 785, "Celina": 1000}
ALL_PLAY = Decisions({"file1": Choices(players=("Anna", "Björn", "Celina"))})
"""A column that is low in every row could be something else than a player."""
SEASON = "Date,Anna,Bo,Cia\n2019-04-20,1000,640,455\n2019-04-27,715,1000,300\n2019-05-04,20,30,1000\n"


@pytest.fixture
def phone(tmp_path):
    return lambda name: ArchiveAccess(open_shared_archive(tmp_path / name))


def planned(access, content, **options):
    return run(plan_import(access, [("file", as_bytes(content))], **options))


def listed(access):
    return [(game.day, dict(zip(game.names, game.totals, strict=True))) for game in games.summaries(access)][
        ::-1
    ]


def typed(access, totals=TOTALS, day=DAY):
    return run(add_old_game(access, day, list(totals), table(), set_totals(*totals.values(), final=True)))


def dated_evening(access, day=DAY):
    return run(games.describe(access, played(access).id, started=day))


def running_totals(game):
    rows = [row.after.totals for row in game.replay().rows]
    return as_csv([["Date", DAY], ["Numbers", "totals"], game.names[::-1], *(row[::-1] for row in rows)])


@pytest.fixture
def forms(phone):
    """One game in every form that it can travel in."""
    game = dated_evening(source := phone("source"))
    return {
        "result": RESULT,
        "turned": TURNED,
        "exported result": run(export_results(source, "csv", ENGLISH)).content,
        "typed": write_link(typed(phone("typist"))),
        "running totals": running_totals(game),
        "paper": f"{DAY}\n{SHEET}",
        "link": write_link(game),
        "backup": backup_of(source),
    }


def test_any_two_forms_of_a_game_are_one_game_in_either_order_and_the_fuller_is_kept(phone, forms):
    deals = {"paper", "link", "backup"}
    for first, one in forms.items():
        for second, other in forms.items():
            access = phone(f"{first} then {second}")
            take_in(access, one)
            take_in(access, other)
            assert listed(access) == [(DAY, TOTALS)], (first, second)
            assert bool(games.summaries(access)[0].deals) == bool(deals & {first, second})
            assert take_in(access, one, other).adds_nothing, (first, second)


def test_all_forms_in_one_import_are_one_game(access, forms):
    take_in(access, *forms.values())
    assert listed(access) == [(DAY, TOTALS)]


def test_two_phones_that_score_the_same_rematch_have_one_game(phone):
    here, there = phone("here"), phone("there")
    take_in(there, write_link(first := played(here).game))
    scorers = [
        Scorer(own, run(games.start_game(own, first.names, first.table, first.id)).id)
        for own in (here, there)
    ]
    scorers[0].save(A_MAKES_100)
    scorers[1].save(A_MAKES_100, B_MAKES_100)
    take_in(here, write_link(scorers[1].game))
    assert (len(listed(here)), scorers[0].totals) == (2, scorers[1].totals)
    assert not has_other_version(scorers[0].game)


@pytest.mark.parametrize(
    "other", [TURNED.replace("04-20", "04-27"), TURNED.replace("Björn", "Bo"), TURNED + TURNED.split()[1]]
)
def test_the_same_totals_on_another_day_for_others_or_once_more_are_another_game(access, other):
    take_in(access, RESULT)
    take_in(access, other, decisions=NO_DECISIONS if "Bo," in other else ALL_PLAY)
    assert len(listed(access)) == 2


def test_an_ordinary_result_that_is_added_to_a_known_sheet_raises_no_question(access):
    take_in(access, SEASON)
    typed(access, {"Anna": 1000, "Bo": 880, "Cia": 880}, "2019-06-01")
    assert take_in(access, SEASON + "2019-06-08,1000,880,880\n").count(Outcome.ADDED) == 1


def test_undated_results_go_by_their_titles_and_stay_undated(access):
    sheet = "Title,Anna,Bo,Cia\n{},1000,880,880\n"
    for title in ("Easter 2018", "Xmas 2021", "easter 2018"):
        take_in(access, sheet.format(title))
    assert [(game.details.title, game.started) for game in games.summaries(access)] == [
        ("Xmas 2021", ""),
        ("Easter 2018", ""),
    ]


def test_a_date_that_is_added_later_is_taken(access):
    take_in(access, "Anna,Björn,Celina\n175,785,1000\n")
    take_in(access, RESULT)
    assert listed(access) == [(DAY, TOTALS)]


def test_empty_games_are_never_joined(access, phone):
    started(access)
    take_in(access, write_link(started(phone("other")).game))
    assert len(listed(access)) == 2


def test_two_equal_results_from_one_phone_or_one_sheet_stay_two_when_sent_one_by_one(phone):
    typist, reader = phone("typist"), phone("reader")
    typed(typist), typed(typist)
    take_in(reader, RESULT + RESULT.split()[1], decisions=ALL_PLAY)
    for source in (typist, reader):
        for receiver in (phone(f"after {source is typist}"), phone("both")):
            for game in games.summaries(source):
                take_in(receiver, write_link(source.game(game.id)))
            assert listed(receiver) == [(DAY, TOTALS)] * 2


CORRECTIONS = {
    "a total": (SEASON, ",715,", ",710,"),
    "two swapped totals": (SEASON, "715,1000,300", "300,1000,715"),
    "every total": (SEASON, "715,1000,300", "5,10,1000"),
    "a date": (SEASON, "2019-04-27", "2009-04-27"),
    "the first date": (SEASON, "2019-04-20", "2019-04-19"),
    "the last date": (SEASON, "2019-05-04", "2019-05-05"),
    "a total between two": ("Date,Anna,Bo\n2019-04-20,1000,640\n", "640", "645"),
    "a total between pairs": ("Date,Anna & Cia,Bo & Dan\n2019-04-20,1000,640\n", "640", "645"),
    "a sheet with no dates": ("Anna,Bo,Cia\n1000,640,455\n", "640", "645"),
    "a total beside an id": ("Date,Anna,Bo,Id\n2019-04-20,1000,640,0123456789abcdef\n", ",640", ",645"),
    "a date beside an id": ("Date,Anna,Bo,Id\n2019-04-20,1000,640,7\n", "04-20", "04-21"),
    "the date of deals": (f"{DAY}\n{SHEET}", DAY, "2019-07-01"),
}


@pytest.mark.parametrize("answer", ["correct", "keep", "new"])
@pytest.mark.parametrize("case", CORRECTIONS)
def test_a_corrected_sheet_is_asked_about_once_and_the_answer_travels(access, phone, case, answer):
    sheet, old, new = CORRECTIONS[case]
    corrected = sheet.replace(old, new)
    take_in(access, sheet)
    take_in(fresh := phone("fresh"), corrected)
    before, plan = listed(access), planned(access, corrected)
    assert len(plan.open_doubts) == 1
    with refused("is_it_the_same_game"):
        run(carry_out(access, plan))
    assert listed(access) == before
    take_in(access, corrected, similar=answer)
    both = before + [game for game in listed(fresh) if game not in before]
    expected = {"correct": listed(fresh), "keep": before, "new": both}[answer]
    take_in(other := phone("other"), backup_of(access))
    for archive in (access, other):
        assert sorted(map(str, listed(archive))) == sorted(map(str, expected))
        assert take_in(archive, corrected).adds_nothing and take_in(archive, sheet).adds_nothing
        assert open_doubles(archive) == []


def test_a_sheet_that_two_phones_have_before_and_after_a_correction_is_asked_about_in_a_backup(access, phone):
    take_in(access, SEASON)
    take_in(other := phone("other"), SEASON.replace("04-27", "04-28"))
    take_in(access, backup_of(other), similar="correct")
    assert listed(access) == listed(other)


@pytest.mark.parametrize("row", [{"Anna": 180}, {"Björn": 1000, "Celina": 785}])
def test_a_result_corrects_a_played_game_by_a_row_of_totals(access, row):
    dated_evening(access)
    totals = TOTALS | row
    take_in(access, as_csv([["Date", *totals], [DAY, *totals.values()]]), similar="correct")
    (game,) = games.summaries(access)
    assert (listed(access), game.names[game.winners[0]]) == ([(DAY, totals)], max(totals, key=totals.get))
    assert game.deals == evening().replay().deals - ("Celina" in row)


def test_a_sheet_with_its_columns_in_another_order_corrects_the_right_players_deal(access):
    sheet = "Date,2025-05-01\nDeclarer,Bid,Ada,Bo,Cy\nAda,100,,5,10\nBo,100,10,,5\nCy,100,5,10,\n"
    turned = "Date,2025-05-01\nDeclarer,Bid,Cy,Ada,Bo\nAda,100,10,,5\nBo,100,5,10,\nCy,100,,15,0\n"
    take_in(access, sheet)
    take_in(access, turned, similar="correct")
    assert listed(access) == [("2025-05-01", {"Ada": 125, "Bo": 105, "Cy": 115})]


def test_the_same_deals_under_other_rules_are_asked_about(access):
    take_in(access, SHEET)
    assert len(planned(access, SHEET, rules=lambda own: own.changed({"rounding": "none"})).open_doubts) == 1


@pytest.mark.parametrize("result_first", [True, False])
def test_a_redated_game_meets_its_earlier_result(access, phone, result_first):
    game = dated_evening(other := phone("other"))
    link = write_link(run(games.describe(other, game.id, started="2019-04-21")))
    first, second = (RESULT, link) if result_first else (link, RESULT)
    take_in(access, first)
    assert len(planned(access, second).open_doubts) == 1
    take_in(access, second, similar="correct" if result_first else "keep")
    assert (listed(access), games.summaries(access)[0].deals > 0) == ([("2019-04-21", TOTALS)], True)


def test_an_older_export_of_the_results_changes_nothing(access):
    game = dated_evening(access)
    results = run(export_results(access, "csv", ENGLISH)).content
    Scorer(access, game.id).correct(corrections.changing, 0, A_MAKES_100)
    run(games.describe(access, game.id, started="2019-01-01"))
    assert take_in(access, results).adds_nothing


def test_numbers_that_two_sheets_both_use_as_ids_join_nothing(access):
    sheet = "Date,Anna,Bo,Id\n{}-04-20,1000,{},1\n"
    for _ in range(2):
        take_in(access, sheet.format(2019, 5))
        take_in(access, sheet.format(2020, 10))
    assert [totals["Bo"] for _, totals in listed(access)] == [5, 10]


@pytest.mark.parametrize("day", [f"{DAY},", ""])
@pytest.mark.parametrize("together", [True, False])
def test_files_of_one_date_or_none_keep_their_order(access, day, together):
    files = [f"{'Date,' * bool(day)}Anna,Bo,Cia\n{day}1000,{n}5,{n}0\n" for n in range(1, 7)]
    for batch in [files] if together else [[file] for file in files]:
        take_in(access, *batch)
    assert [totals["Cia"] for _, totals in listed(access)] == [10, 20, 30, 40, 50, 60]


def test_a_typed_result_of_a_stored_game_counts_once_and_undo_leaves_the_stored_one(access):
    game = dated_evening(access)
    first = typed(access)
    assert [summary.id for summary in games.summaries(access)] == [game.id]
    run(take_back_row(access, first))
    assert (len(listed(access)), games.deleted_games(access)) == (1, [])
    typed(access), typed(access)
    assert len(listed(access)) == 2


def test_restoring_a_result_that_was_counted_as_a_game_makes_them_two(access):
    dated_evening(access)
    run(games.restore_game(access, typed(access).id))
    assert (len(listed(access)), run(join_doubles(access)), open_doubles(access)) == (2, 0, [])


@pytest.fixture
def members(phone):
    """Two phones' copies of one group."""
    phones = phone("one"), phone("other")
    return [replace(own, shared=run(Archives.of(own).create("Club", "c1b0c1b0"))) for own in phones]


def exchange(members):
    sent = [
        (
            [member.archive.games.read(key) for key in member.archive.stamps()],
            member.archive.facts.all(),
        )
        for member in members
    ]
    for member, parcel in zip(members, reversed(sent), strict=True):
        run(arrive(member, *parcel))
        run(join_doubles(member))


def test_a_group_counts_a_result_once_that_two_phones_typed_or_imported(members):
    one, other = members
    typed(one), typed(one), typed(other)
    take_in(one, SEASON)
    take_in(other, "Date,Cia,Bo,Anna\n2019-04-27,300,1000,715\n")
    for _ in range(2):
        exchange(members)
        assert listed(one) == listed(other)
        assert (len(listed(one)), open_doubles(one)) == (5, [])


@pytest.mark.parametrize("keep", [0, 1, None])
def test_a_groups_question_waits_for_anyone_and_one_answer_serves_all(members, keep):
    one, other = members
    pair = [typed(one), typed(other, TOTALS | {"Anna": 170})]
    exchange(members)
    assert [len(open_doubles(member)) for member in members] == [1, 1]
    run(answer_double(other, open_doubles(other)[0], None if keep is None else pair[keep].id))
    exchange(members)
    counted = {game.id for game in (pair if keep is None else [pair[keep]])}
    assert ({game.id for game in games.summaries(one)}, open_doubles(one)) == (counted, [])
