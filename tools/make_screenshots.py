"""Take the README's pictures from the real app. It needs what the tests need.

python -m tools.make_screenshots
"""

import io
import os
import re
import tempfile
from datetime import datetime
from pathlib import Path

from PIL import Image, ImageDraw
from playwright.sync_api import sync_playwright

from tests.browser.harness import Phone, Server, chromium_options, new_phone, store
from tests.browser.pad import SETTLE_MS, aloud, tap_bid
from tests.examples import load
from tests.relays import Relay
from tusen_scorer.formats.game_file import read_game
from tusen_scorer.hosts.example_games import example_seasons
from tusen_scorer.text.translator import translator

PICTURES = Path(__file__).parents[1] / "docs" / "pictures"
GAP, CORNER = 40, 48


def screen(phone: Phone) -> Image.Image:
    phone.page.mouse.move(0, 0)
    phone.page.wait_for_timeout(1500)
    return Image.open(io.BytesIO(phone.page.screenshot()))


def side_by_side(screens: list[Image.Image], name: str) -> None:
    width, height = screens[0].size
    picture = Image.new("RGB", (GAP + (width + GAP) * len(screens), height + 2 * GAP), "#D9D3C0")
    corners = Image.new("L", (width, height))
    ImageDraw.Draw(corners).rounded_rectangle((0, 0, width, height), CORNER, 255)
    for place, each in enumerate(screens):
        picture.paste(each, (GAP + place * (width + GAP), GAP), corners)
    picture.resize((1800, picture.height * 1800 // picture.width), Image.Resampling.LANCZOS).save(
        PICTURES / name, optimize=True
    )


def evening_screens(phone: Phone, server: Server) -> list[Image.Image]:
    """The last deal of the evening on the quick pad, with the table view during its play, and the win."""
    game = load("evening.json")
    last = aloud(read_game(game))[-1]
    phone.open(
        f"{server.url}/game/{store(server.data_dir, read_game(game | {'entries': game['entries'][:-1]}))}"
    )
    tap_bid(phone, last)
    scores = screen(phone)
    phone.tap("Table view")
    table_view = screen(phone)
    phone.tap("Back")
    for score in last["scores"].values():
        phone.page.wait_for_timeout(SETTLE_MS)
        phone.tap(f"Score {score}")
    verdict = screen(phone)
    phone.tap(re.compile(r"^Made\."))
    return [scores, verdict, screen(phone), table_view]


def history_screens(phone: Phone, server: Server) -> list[Image.Image]:
    """A group's games, its standings, its season in pictures, and a fine explained."""
    phone.page.emulate_media(color_scheme="dark")
    phone.tap(re.compile(r"^Deal 20\."))
    explanation = screen(phone)
    phone.page.emulate_media(color_scheme="light")
    for game in example_seasons(translator("en"), datetime.now()):
        store(server.data_dir, game)
    phone.open(f"{server.url}/group/new").type("Name of the group", "Thursday club")
    phone.tap("Start the group", re.compile("^Copy all"), "Anna", "Back", "Games")
    phone.sees("All is sent")
    games = screen(phone)
    phone.tap("Standings")
    standings = screen(phone)
    phone.tap(re.compile("in pictures$"))
    return [games, standings, screen(phone), explanation]


if __name__ == "__main__":
    PICTURES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright, Relay() as relay:
        os.environ["TUSEN_RELAYS"] = relay.address
        running = Server(Path(folder, "data")).start()
        try:
            page = new_phone(
                playwright.chromium.launch(**chromium_options()), pad="said", device_scale_factor=2
            )
            side_by_side(evening_screens(page, running), "evening.png")
            side_by_side(history_screens(page, running), "history.png")
        finally:
            running.kill()
