"""What is seen and felt when something happens at the table, and the sheet's text size and colours."""

import json

import flet as ft
import pytest
from flet.controls.services.semantics_service import AccessibilityFeatures

from tests.scoring.shorthand import A_MAKES_100
from tests.ui.table import ANNA_MAKES_120
from tusen_scorer.ui.shell import theme

CALM = dict.fromkeys(AccessibilityFeatures.__dataclass_fields__, False)


def texts(phone, value):
    return [
        control for control in phone.controls() if isinstance(control, ft.Text) and control.value == value
    ]


def shower(phone):
    layers = (control for control in phone.controls() if isinstance(control, ft.Container))
    return next((layer for layer in layers if layer.ignore_interactions and layer.on_size_change), None)


@pytest.mark.parametrize("web", [True, False])
async def test_keys_ripple_where_no_web_page_shows_the_press(table, web):
    phone = await table.start()
    phone.page.session.apply_page_patch({"web": web})
    await phone.tap("Anna")
    assert phone.button("Bid 100").ink is not web


async def test_only_a_saved_deal_is_felt_and_its_row_is_lit_for_a_moment(table):
    phone = await table.start(A_MAKES_100)
    await phone.tap(*ANNA_MAKES_120)
    table.full = True
    await phone.tap("Save")
    assert not phone.asked("heavy_impact")
    table.full = False
    await phone.tap("Save")
    assert len(phone.asked("heavy_impact")) == 1
    assert phone.button("Deal 2. Anna plays").bgcolor != phone.button("Deal 1. Anna plays").bgcolor
    await phone.wait()
    assert phone.button("Deal 2. Anna plays").bgcolor == phone.button("Deal 1. Anna plays").bgcolor


async def test_the_win_looks_unlike_the_barrel_and_its_shower_passes_and_takes_no_tap(table):
    phone = await table.start(start=(880,))
    phone.answers["get_accessibility_features"] = CALM
    barrel = phone.button("Anna: 880").bgcolor
    await phone.tap(*ANNA_MAKES_120, "Save")
    assert barrel == theme.BRASS and phone.button("Anna: 1000").bgcolor not in (barrel, None)
    await phone.send(shower(phone), "size_change", {"w": 390, "h": 844})
    assert shower(phone) and phone.button("Play again")
    await phone.wait(2)
    assert shower(phone) is None
    assert shower(await table.phone(f"/game/{table.id}")) is None


@pytest.mark.parametrize("wish", ["reduce_motion", "disable_animations"])
async def test_a_device_that_wants_less_motion_gets_no_shower(table, wish):
    phone = await table.start(start=(880,))
    phone.answers["get_accessibility_features"] = CALM | {wish: True}
    await phone.tap(*ANNA_MAKES_120, "Save")
    assert phone.says("Anna wins") and shower(phone) is None


@pytest.mark.parametrize("size", theme.TEXT_SIZES)
async def test_rows_follow_the_text_size_and_points_are_about_as_large_as_totals(table, size):
    storage = {"tusen.preferences": json.dumps({"pad": "cards", "text_size": size})}
    phone, scale = await table.start(A_MAKES_100, storage=storage, start=(0, 200)), theme.TEXT_SIZES[size]
    points, total = texts(phone, "+10")[0], texts(phone, "210")[-1]
    assert phone.button("Deal 1. Anna plays").height == 48 * scale
    assert total.size == 18 * scale and points.size >= 0.9 * total.size


async def test_a_player_has_one_colour_on_the_sheet_and_the_pad(table):
    phone = await table.start(A_MAKES_100)
    colors = phone.ui.colors(table.game.players)
    assert [points.color for points in texts(phone, "+10")] == list(colors[1:])
    assert [texts(phone, name)[-1].color for name in table.game.names] == list(colors)
