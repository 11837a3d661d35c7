"""Typing in old games, as someone with a notebook would."""

import asyncio
from datetime import date, timedelta

import pytest

from tests.app.scorer import files_in
from tusen_scorer.app.games import deleted_games, summaries
from tusen_scorer.app.importing.plan import carry_out, plan_import
from tusen_scorer.app.players import known_players

NAMES = ("Anna", "Björn", "Celina")
NOTEBOOK = {
    "2019-04-20": [(1000, 415, -60), (785, 1000, 175), (880, 640, 1000)],
    "2019-04-27": [(1000, 880, 880), (325, 1020, 760)],
    "2019-05-04": [(95, 550, 1000), (1000, 0, 435), (700, 1000, 615)],
    "2019-05-18": [(1000, 245, 505), (460, 830, 1000)],
}
TAPS_FOR_A_DATE = 4
"""Opening the calendar, turning the month, the day, and OK."""


class Typist:
    def __init__(self, phone):
        self.phone, self.taps = phone, 0

    async def tap(self, *labels):
        self.taps += len(labels)
        await self.phone.tap(*labels)

    async def choose_day(self, day):
        self.taps += TAPS_FOR_A_DATE
        await self.phone.ui.run(self.phone.ui.screen._set_day, f"{day}T21:30:00+02:00")
        await self.phone.ui.run(self.phone.ui.close)
        await self.phone.wait()

    async def row(self, totals, save="Save the game"):
        for side, total in enumerate(totals, start=1):
            keys = [] if total is None else ["Below zero"] * (total < 0) + list(str(abs(total)))
            if side == len(totals):
                await self.tap(*(["1000"] if total == 1000 else keys), save)
            else:
                await self.tap(*(["1000"] if total == 1000 else [*keys, "Next"]))


async def typist_for(table, names=NAMES, *choices, day="2019-04-20"):
    async with table.access.writing() as archive:
        archive.roster.enrol(names)
    table.id = None
    typist = Typist(await table.phone("/old-game"))
    await typist.tap(*names, *choices, "Next")
    assert typist.phone.ui.dialog, "The date is asked for, and never assumed"
    await typist.choose_day(day)
    return typist


def oldest_first(table):
    return sorted(summaries(table.access), key=lambda each: each.age)


async def test_ten_results_take_two_minutes_at_a_tap_a_second_and_keep_their_order(table):
    typist = await typist_for(table)
    for number, (day, results) in enumerate(NOTEBOOK.items()):
        if number:
            await typist.choose_day(day)
        for totals in results:
            await typist.row(totals)
    assert typist.taps <= 120
    assert typist.phone.says("10 games are saved")
    wanted = [(day, totals) for day, results in NOTEBOOK.items() for totals in results]
    assert [(each.details.started, each.totals) for each in oldest_first(table)] == wanted
    assert [each.winners for each in oldest_first(table)] == [(row.index(max(row)),) for _, row in wanted]


async def test_a_paper_sheet_goes_in_row_by_row_until_someone_wins(table):
    typist = await typist_for(table)
    await typist.tap("Row by row")
    for totals in [(120, 25, 35), (None, -75, 60), (1000, None, 80), (100, 5, 5)]:
        await typist.row(totals, "Save the row")
    await typist.tap("The game ended here")
    first, second = oldest_first(table)
    assert (first.entries, first.totals, first.winners) == (3, (1000, -75, 80), (0,))
    assert (second.totals, second.winners) == ((100, 5, 5), (0,))


async def test_pairs_have_two_totals_and_two_winners(table):
    typist = await typist_for(table, (*NAMES, "Dan"), "Two against two")
    assert typist.phone.says("Anna & Celina", "Björn & Dan")
    await typist.row((640, 1000))
    (game,) = summaries(table.access)
    assert (game.mode, game.totals, game.winners) == ("pairs", (640, 1000, 640, 1000), (1, 3))


async def test_undo_puts_the_figures_back_to_be_put_right_and_leaves_no_trace(table):
    typist = await typist_for(table)
    await typist.row((1000, 451, 60))
    await typist.tap("Undo")
    assert not summaries(table.access)
    await typist.tap("Björn: 451", "4", "1", "5", "Next", "Save the game")
    assert [each.totals for each in summaries(table.access)] == [(1000, 415, 60)]
    assert not deleted_games(table.access)
    assert len(known_players(table.access)) == 3


async def test_undo_takes_one_row_of_a_sheet(table):
    typist = await typist_for(table)
    await typist.tap("Row by row")
    await typist.row((120, 25, 35), "Save the row")
    await typist.row((2200, 45, 35), "Save the row")
    await typist.tap("Undo", "2", "2", "0", "Next", "Next", "Save the row")
    (game,) = summaries(table.access)
    assert (game.entries, game.totals, game.state) == (2, (220, 45, 35), "running")


async def test_what_cannot_be_right_is_refused_in_words_and_stores_nothing(table, data_dir):
    typist = await typist_for(table)
    before = files_in(data_dir)
    await typist.choose_day(date.today() + timedelta(days=1))
    assert typist.phone.says("date in the future", "20 Apr 2019")
    await typist.tap(*"41578")
    assert typist.phone.says("at most 4 digits", "Anna: 4157")
    await typist.tap("Next", "Next", "5", "Save the game")
    assert typist.phone.says("Björn: the total is missing")
    assert files_in(data_dir) == before


async def test_a_result_typed_twice_is_pointed_out(table):
    typist = await typist_for(table)
    await typist.row((1000, 415, 60))
    assert not typist.phone.says("already in the archive")
    await typist.row((1000, 415, 60))
    assert typist.phone.says("already in the archive")


async def test_a_keyboard_types_on_while_a_game_is_being_stored(table):
    phone = (await typist_for(table)).phone
    table.flushing.clear()
    typing = []
    for key in [*"1000 415 -60", "Enter", *"5 1000 20", "Enter"]:
        event = {"key": key, "shift": False, "ctrl": False, "alt": False, "meta": False}
        typing.append(asyncio.create_task(phone.send(phone.page, "keyboard_event", event)))
        await phone.settle()
    table.flushing.set()
    await asyncio.gather(*typing)
    await phone.wait()
    assert [each.totals for each in oldest_first(table)] == [(1000, 415, -60), (5, 1000, 20)]


async def test_a_failed_save_keeps_the_figures(table):
    typist = await typist_for(table)
    table.full = True
    await typist.row((1000, 415, 60))
    assert typist.phone.says("storage is full", "Björn: 415")
    table.full = False
    await typist.tap("Save the game")
    assert [each.totals for each in summaries(table.access)] == [(1000, 415, 60)]


@pytest.mark.usefixtures("running_clock")
async def test_a_result_that_the_archive_has_from_a_sheet_counts_once_and_a_near_one_is_asked_about(table):
    sheet = b"Date,Celina,Anna,Bj\xc3\xb6rn\n2019-04-20,60,1000,415\n2019-04-20,1000,5,10\n"
    await carry_out(table.access, await plan_import(table.access, [("sheet.csv", sheet)]))
    typist = await typist_for(table)
    await typist.row((1000, 415, 60))
    assert typist.phone.says("counts once")
    await typist.row((5, 15, 1000))
    assert typist.phone.says("Is this the same game?")
    await typist.tap("Yes, keep number 2")
    assert sorted(sorted(game.totals) for game in summaries(table.access)) == [[5, 15, 1000], [60, 415, 1000]]
