import io
import time
from dataclasses import replace

import flet as ft
import pytest
import zxingcpp
from PIL import Image, ImageFilter

from tests.examples import evening, random_game
from tests.formats.link_games import as_played, much_changed
from tests.scoring import shorthand
from tests.ui.table import Phone
from tusen_scorer.app.access import ArchiveAccess
from tusen_scorer.app.games import delete_game, summaries
from tusen_scorer.app.importing.plan import carry_out, plan_import
from tusen_scorer.formats.link import read_link, write_link
from tusen_scorer.game.players import Player
from tusen_scorer.game.stamps import moment
from tusen_scorer.scoring.modes import Mode
from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.shell.host import Host, Installation
from tusen_scorer.ui.shell.routes import game_route
from tusen_scorer.ui.widgets.qr_code import qr_code

pytestmark = pytest.mark.usefixtures("running_clock")

SITE = "https://example.org/tusen/"
OFFLINE = Host(in_browser_storage=True, site=SITE)
WON = as_played(evening())


def until_deal(number):
    return WON.opened().changed(WON.changes[:number])


async def phone_at(table, route, access=None, **more):
    phone = Phone(access or table.access, route=route, **more)
    phone.clock = table.clock
    await phone.open()
    await phone.wait()
    return phone


async def kept(table, game):
    await carry_out(table.access, await plan_import(table.access, [("link", write_link(game).encode())]))
    return game.id


def copied_by(phone, label):
    action = phone.button(label).action
    return action.data if isinstance(action, ft.CopyToClipboard) else action.text


def stored_files(data_dir):
    return {path: path.read_bytes() for path in data_dir.rglob("*.json") if "index" not in path.name}


async def test_sharing_offers_a_picture_the_game_and_files(table):
    phone = await phone_at(table, game_route(await kept(table, WON), "summary"), host=OFFLINE)
    await phone.tap("Share")
    assert [label.split(".")[0] for label, _ in phone.buttons()] == [
        "Back",
        "Picture of the result",
        "Send this game",
        "Print or save",
    ]
    await phone.tap("Print or save")
    assert phone.says("Printable page", "Excel workbook", "CSV sheet", "Game file")
    await phone.tap("Close", "Send this game")
    assert phone.says("QR code of the game")
    assert copied_by(phone, "Copy the link") == copied_by(phone, "Share the link")
    assert copied_by(phone, "Copy the link").startswith(f"{SITE}#/link/")
    assert read_link(copied_by(phone, "Copy the link")) == WON


async def test_the_code_follows_the_game(table):
    phone = await phone_at(table, game_route(await kept(table, until_deal(3)), "send"), host=OFFLINE)
    await kept(table, until_deal(4))
    await phone.wait()
    assert read_link(copied_by(phone, "Copy the link")) == until_deal(4)


async def test_away_from_the_offline_app_the_site_is_asked_for_once(table):
    route = game_route(await kept(table, WON), "send")
    phone = await phone_at(table, route)
    assert not phone.says("QR code of the game")
    assert copied_by(phone, "Copy the link") == write_link(WON)
    await phone.tap("Give the address")
    for typed in ("my site", "example.org/tusen"):
        await phone.send(phone.fields()[0], "change", typed)
        await phone.tap("Save")
        assert phone.says("is not a web address") == (typed == "my site")
    again = await phone_at(table, route, storage=phone.storage)
    assert again.says("QR code of the game")
    assert copied_by(again, "Copy the link") == write_link(WON, SITE)


async def test_on_plain_http_the_link_is_shown_and_never_said_to_be_copied(table, monkeypatch):
    phone = await phone_at(table, game_route(await kept(table, WON), "send"))
    monkeypatch.setattr(type(phone.page), "url", "ws://192.168.1.20:8550")
    await phone.ui.run(phone.ui.reload)
    await phone.wait()
    assert not phone.says("Share the link")
    await phone.tap("Copy the link")
    assert [field.value for field in phone.fields()] == [write_link(WON)]
    assert not phone.says("is copied")


@pytest.mark.parametrize(("entries", "size"), [(45, (320, 568)), (120, (1280, 800))])
async def test_a_game_too_long_for_a_code_goes_as_a_link_alone(table, entries, size):
    game = as_played(random_game(1, entries, shorthand.table()))
    phone = await phone_at(table, game_route(await kept(table, game), "send"), host=OFFLINE, size=size)
    assert phone.says("too long for a code")
    assert not phone.says("QR code of the game")
    assert read_link(copied_by(phone, "Share the link")) == game


@pytest.mark.parametrize("entries", [0, 10, 21, 45])
def test_a_code_that_is_offered_at_390_px_is_read_from_a_tilted_and_blurred_picture(entries):
    link = write_link(as_played(random_game(1, entries, shorthand.table())), SITE)
    code = qr_code(link)
    assert code.scans_at(358)
    sharp = Image.open(io.BytesIO(code.picture)).convert("L").resize((1800, 1800), Image.Resampling.NEAREST)
    seen = sharp.rotate(7, expand=True, fillcolor=255).reduce(3).filter(ImageFilter.GaussianBlur(0.8))
    assert zxingcpp.read_barcode(seen).text == link


async def test_a_link_shows_the_sheet_and_its_explanations_and_stores_nothing(table, data_dir):
    before = stored_files(data_dir)
    installation = Installation(print, "android", persisted=True)
    phone = await phone_at(table, write_link(WON), host=replace(OFFLINE, installation=installation))
    assert phone.says("Celina wins", "New game")
    assert not phone.says("Carry on here")
    assert not phone.says("installed already")
    installation.device, installation.postponed = "ios", True
    await phone.ui.run(phone.ui.reload)
    await phone.wait()
    assert copied_by(phone, "Copy") == write_link(WON, SITE)
    await phone.tap("Deal 20.")
    assert phone.says("Anna: from 245 to 125")
    assert not {"Correct", "More"} & {label for label, _ in phone.buttons()}
    await phone.tap("Deal 6")
    assert phone.says("Björn plays 145")
    assert stored_files(data_dir) == before

    await phone.tap("Back", "Back", "Keep")
    assert phone.address == game_route(WON.id, "summary")
    assert table.access.game(WON.id).changes == WON.changes


@pytest.mark.parametrize("mode", Mode)
async def test_every_row_of_any_game_is_explained_from_its_link(table, mode):
    game = much_changed(3, 12, shorthand.table(mode))
    phone = await phone_at(table, write_link(game))
    await phone.send(phone.button("Deal 1."))
    for _ in game.entries:
        assert not phone.says("Something went wrong")
        await phone.tap("The deal after")
    assert phone.ui.notice is None
    assert summaries(table.access) == []


async def test_a_running_game_is_carried_on_and_a_later_link_says_that_it_continues_it(table):
    phone = await phone_at(table, write_link(until_deal(3)))
    await phone.tap("Carry on here")
    assert phone.address == game_route(WON.id)
    await phone.tap("Back")
    assert phone.address == "/"

    await phone.browse_to(write_link(until_deal(5)))
    assert phone.says("Continues a game")
    await phone.tap("Keep")
    await phone.browse_to(write_link(until_deal(4)))
    assert phone.says("Already in the archive", "Open it")
    assert [summary.entries for summary in summaries(table.access)] == [5]


@pytest.mark.parametrize(("minutes", "age"), [(20, "20 minutes ago"), (200, "3 hours ago"), (3000, ":")])
async def test_a_running_game_says_how_old_it_is_and_who_is_on_the_barrel_and_leads_with_keep(
    table, monkeypatch, minutes, age
):
    game = until_deal(20)
    monkeypatch.setattr(time, "time", lambda: moment(game.changes[-1].time) + minutes * 60)
    phone = await phone_at(table, write_link(game))
    (line,) = (words for words in phone.words() if words.startswith("Last written in: "))
    assert age in line.removeprefix("Last written in: ") and ("ago" in line) == (minutes < 24 * 60)
    assert phone.says("Celina: on the barrel, 3 tries left")
    assert (phone.button("Keep").bgcolor, phone.button("Carry on here").bgcolor) == (theme.GREEN, None)


async def test_back_from_a_kept_game_passes_over_the_preview_and_an_old_link_shows_the_game_as_it_is(table):
    link = write_link(until_deal(3))
    phone = await phone_at(table, link)
    await phone.tap("Carry on here")
    await phone.browse_to(phone.address)
    await phone.browse_to(link)
    assert phone.ui.screen.route == "/"
    await kept(table, until_deal(5))
    assert (await phone_at(table, link)).says("Deal 6", "Already in the archive")


async def test_a_link_does_not_bring_back_a_deleted_game_unasked(table):
    await delete_game(table.access, await kept(table, WON))
    phone = await phone_at(table, write_link(WON))
    assert phone.says("Deleted here")
    await phone.tap("Keep")
    assert summaries(table.access) == []
    await phone.tap("Restore", "Import")
    assert [each.id for each in summaries(table.access)] == [WON.id]
    assert phone.address == game_route(WON.id, "summary")


async def test_a_link_that_went_another_way_counts_once_and_leads_to_both_versions(table):
    await kept(table, until_deal(5))
    phone = await phone_at(
        table, write_link(until_deal(3).with_entries([shorthand.deal(0, 100, 100, 15, 5)]))
    )
    assert phone.says("Went differently")
    await phone.tap("Keep", "Compare")
    assert phone.address == game_route(WON.id, "versions")
    assert [each.entries for each in summaries(table.access)] == [5]


async def test_what_came_from_paper_is_explained_from_a_link(table):
    phone = await phone_at(table, write_link(much_changed(3, 4, shorthand.table())))
    await phone.tap("Starting totals")
    assert phone.says("35")
    assert not phone.says("The whole sheet")
    assert phone.ui.notice is None


async def test_the_picture_has_whole_names_at_320_px(table):
    names = ("Maximiliana", "Aleksandra", "Bo Wickström")
    game = replace(WON, players=tuple(Player("", name) for name in names))
    phone = await phone_at(table, game_route(await kept(table, game), "summary"), size=(320, 568))
    await phone.tap("Share", "Picture of the result")
    assert phone.says("Share the picture", "★ Maximiliana", *names)
    assert not phone.says("…")


async def test_a_watcher_can_look_at_a_link_but_not_keep_it(table):
    watcher = ArchiveAccess(table.access.shared, await kept(table, until_deal(3)))
    phone = await phone_at(table, write_link(until_deal(5)), watcher)
    assert phone.says("The whole sheet")
    assert not {"Keep", "Carry on here"} & {label for label, _ in phone.buttons()}


async def test_a_cut_link_says_so_and_a_whole_one_can_be_pasted_in_its_message(table):
    link = write_link(WON, SITE)
    phone = await phone_at(table, write_link(WON)[:700])
    assert phone.says("cut short or altered")
    await phone.tap("Paste a game")
    for pasted, words in (
        ("hello", "no link to a game"),
        (link[:-1], "cut short or altered"),
        (f"Björn:\nlast night {link}.", "Celina wins"),
    ):
        await phone.send(phone.fields()[0], "change", pasted)
        await phone.tap("Open it")
        assert phone.says(words)
    assert summaries(table.access) == []


async def test_several_pasted_links_are_all_offered(table):
    phone = await phone_at(table, "/paste")
    pasted = f"{write_link(WON, SITE)} and {write_link(as_played(random_game(1, 5), 1), SITE)}"
    await phone.send(phone.fields()[0], "change", pasted)
    await phone.tap("Open it")
    assert phone.says("2 new games")
