"""Take the README's pictures from the real app. It needs what the tests need.

python -m tools.make_screenshots
"""

import io
import re
import tempfile
from datetime import datetime
from pathlib import Path

from PIL import Image, ImageDraw
from playwright.sync_api import sync_playwright

from tests.browser.harness import Phone, Server, chromium_options, new_phone, store
from tests.browser.pad import tap_in
from tests.examples import load
from tusen_scorer.formats.game_file import read_game
from tusen_scorer.hosts.example_games import example_year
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
    game = load("evening.json")
    first, last = game["entries"][:18], game["entries"][18:]
    phone.open(f"{server.url}/game/{store(server.data_dir, read_game(game | {'entries': first}))}")
    phone.tap("Björn")
    screens = [screen(phone)]
    tap_in(phone, last[0], save=False)
    screens.append(screen(phone))
    phone.tap("Save")
    for entry in last[1:]:
        tap_in(phone, entry)
    won = screen(phone)
    phone.page.emulate_media(color_scheme="dark")
    phone.tap(re.compile(r"^Deal 20\."))
    return [*screens, screen(phone), won]


def history_screens(phone: Phone, server: Server) -> list[Image.Image]:
    phone.page.emulate_media(color_scheme="light")
    phone.tap("Back", "Summary")
    summary = screen(phone)
    for game in example_year(translator("en"), datetime.now().astimezone()):
        store(server.data_dir, game)
    standings = screen(phone.open(f"{server.url}/stats"))
    phone.tap("Back")
    games = screen(phone)
    phone.tap("New game")
    return [games, summary, standings, screen(phone)]


if __name__ == "__main__":
    PICTURES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        running = Server(Path(folder, "data")).start()
        try:
            page = new_phone(playwright.chromium.launch(**chromium_options()), device_scale_factor=2)
            side_by_side(evening_screens(page, running), "evening.png")
            side_by_side(history_screens(page, running), "history.png")
        finally:
            running.kill()
