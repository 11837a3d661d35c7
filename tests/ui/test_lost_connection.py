"""A phone that leaves at a bad moment: while its session opens, or while its deal is being stored."""

import asyncio
from pathlib import Path

import pytest

import tusen_scorer
from tests.scoring.shorthand import A_MAKES_100
from tests.ui.table import ANNA_MAKES_120, Phone
from tests.ui.unseen import used_device
from tusen_scorer.ui.shell import device


async def left_while_opening(table):
    """A phone that went before it had told its preferences, and the task that opens its session."""
    phone = Phone(table.access, storage=used_device(pad="said"))
    phone.clock = table.clock
    opening = asyncio.create_task(phone.open())
    await asyncio.sleep(0)
    await phone.disconnect()
    # The clock stands still, so the wait for the preferences ends only now.
    await phone.wait(device._PATIENCE_SECONDS + 1)
    return phone, opening


async def test_a_phone_that_left_while_opening_starts_with_its_own_preferences(table):
    other = await table.start(A_MAKES_100)
    phone, opening = await left_while_opening(table)
    await other.tap("Menu", "Redeal")
    await phone.reconnect()
    await opening
    assert phone.says("Deal 3") and phone.ui.device.preferences.pad == "said"


async def test_a_session_whose_phone_never_returns_ends_without_a_screen(table):
    other = await table.start(A_MAKES_100)
    phone, opening = await left_while_opening(table)
    await other.tap("Menu", "Redeal")
    await phone.close()
    await phone.wait()
    assert opening.done() and opening.exception() is None and phone.page.controls == []


@pytest.mark.parametrize("lessons", ["", "barrel zero write_off"])
async def test_a_deal_that_is_stored_after_its_phone_left_shows_on_its_return(table, lessons):
    phone = await table.start(storage=used_device(lessons=lessons))
    await phone.tap(*ANNA_MAKES_120[:3], *"00", *"37")
    table.flushing.clear()
    saving = phone.touch("Save")
    await phone.wait()
    await phone.disconnect()
    table.flushing.set()
    await saving
    await phone.wait()
    await phone.reconnect()
    await phone.wait()
    assert table.bids == [120] and phone.says("Deal 2") and not phone.says("Something went wrong")


def test_no_work_is_started_in_a_way_that_needs_a_connection():
    sources = Path(tusen_scorer.__file__).parent.rglob("*.py")
    assert [path.name for path in sources if ".run_task(" in path.read_text(encoding="utf-8")] == []
