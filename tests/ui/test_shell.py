"""What holds on every screen: the calendar, notices, a lost connection and a deleted game."""

from datetime import date, datetime, timedelta, timezone

import pytest

from tests.scoring.shorthand import A_MAKES_100
from tusen_scorer.app import games
from tusen_scorer.ui.widgets.dialogs import DateDialog

GONE = "This game is not here"


@pytest.mark.parametrize("hours", [-11, -3.5, 0, 1, 5.75, 11])
async def test_the_calendar_gives_the_day_that_a_phone_in_another_zone_chose(table, hours):
    phone, saved = await table.start(), []

    async def save(time):
        saved.append(time)

    await phone.ui.run(phone.ui.open, DateDialog(phone.ui, "2999-03-14T19:30:00+01:00", save))
    await phone.settle()
    assert phone.calendar().value == phone.calendar().last_date == date.today()
    here = datetime(2020, 1, 15).astimezone().utcoffset()
    await phone.pick(date(2020, 1, 15), timezone(here + timedelta(hours=hours)))
    assert (saved, phone.ui.dialog) == (["2020-01-15T19:30:00+01:00"], None)


async def test_one_calendar_may_open_the_next_and_cancel_saves_nothing(table):
    phone = await table.start()
    ui = phone.ui

    async def ask_again(time):
        ui.open(DateDialog(ui, time, pytest.fail, "Last day"))

    await ui.run(ui.open, DateDialog(ui, "", ask_again))
    await phone.settle()
    await phone.pick(date(2020, 1, 15))
    assert (phone.calendar().help_text, phone.calendar().value) == ("Last day", date(2020, 1, 15))
    await phone.send(phone.calendar(), "dismiss", True)
    assert ui.dialog is None


async def test_a_page_that_is_back_is_drawn_anew_with_its_draft_and_what_it_missed(table):
    phone, other = await table.start(), await table.phone()
    await phone.browse_to(phone.address)
    await phone.tap("Björn", "Menu")
    await phone.disconnect()
    await other.tap("Menu", "Redeal")
    assert b"Anna" not in await phone.reconnect()
    await phone.tap("Close", "Bid 120")
    assert phone.says("Deal 2") and phone.ui.screen.pad.draft.player == 1


@pytest.mark.parametrize("place", ["", "/table", "/summary", "/send", "/next"])
async def test_a_notice_is_drawn_once_and_is_no_layer_over_the_screen(table, place):
    await table.start(A_MAKES_100)
    phone = await table.phone(f"/game/{table.id}{place}")
    layers = len(phone.layers())
    await phone.ui.run(phone.ui.tell, "Hello")
    await phone.wait()
    assert [getattr(control, "value", None) for control in phone.controls()].count("Hello") == 1
    assert len(phone.layers()) == layers


async def test_a_notice_over_a_dialog_can_be_read_and_dismissed(table):
    phone = await table.phone("/settings")
    await phone.tap("Theme")
    await phone.ui.run(phone.ui.tell, "Hello")
    await phone.wait()
    assert phone.words().count("Hello") == 1
    await phone.tap("Dismiss")
    assert phone.ui.dialog and not phone.says("Hello")


@pytest.mark.parametrize("place", ["", "/table", "/log"])
async def test_a_watcher_is_told_of_a_deleted_game_and_gets_it_back(table, place):
    await table.start(A_MAKES_100)
    route = f"/game/{table.id}{place}"
    watcher = await table.phone(route, watching=True)
    assert watcher.ui.screen.route == route
    await games.delete_game(table.access, table.id)
    for phone in (watcher, await table.phone(route, watching=True)):
        await phone.wait()
        assert phone.says(GONE) and not phone.ui.navigator.keeps_awake
        await phone.tap("Try again")
        assert not phone.says("Anna") and not phone.says(table.id)
    await games.restore_game(table.access, table.id)
    for each in (watcher, phone):
        await each.wait()
        assert each.says("Anna: 100")


async def test_a_scorer_of_a_deleted_game_gets_the_list_and_no_id(table):
    phone = await table.start(A_MAKES_100)
    await games.delete_game(table.access, table.id)
    await phone.wait()
    assert phone.ui.screen.route == "/"
    assert phone.says(GONE) and not phone.says(table.id)
