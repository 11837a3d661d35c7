import re

from playwright.sync_api import expect

from tests.browser.harness import SMALL_PHONE, starting, store
from tests.browser.new_game import reach
from tests.examples import random_game
from tusen_scorer.app.settings import settings
from tusen_scorer.scoring.modes import Mode
from tusen_scorer.scoring.rules import PRESETS, Rules
from tusen_scorer.scoring.table import Table


def in_view(phone, title):
    expect(phone.page.get_by_role("heading", name=title, exact=True)).to_be_in_viewport()


def test_a_topic_is_in_view_at_once_with_the_games_own_figures(server, phones, data_dir):
    game_id = store(data_dir, random_game(1, 0, Table(Mode.FOUR, Rules(threshold=900))))
    phone = phones(SMALL_PHONE).open(f"{server.url}/game/{game_id}/rules/barrel")
    in_view(phone, "The barrel")
    phone.sees("A fall costs 120, which leaves 780.")
    phone.scroll(500)
    phone.sees("Swedish, with 1 change", "Barrel at 900.")
    phone.scroll(1500)
    phone.tap("Contents", "Winning")
    in_view(phone, "Winning")
    phone.tap("Back")
    phone.page.wait_for_url(f"**/game/{game_id}")


def test_settings_keep_the_devices_preferences_and_the_rules_for_new_games(server, phone, access):
    phone.open(f"{server.url}/settings")
    phone.tap(starting("Theme"), "Theme: Dark", "Text size on the sheet: Large")
    phone.tap(starting("Keep the screen"), "Keep the screen awake during a game: No")
    reach(
        phone,
        starting("Rules for new games"),
        "Russian",
        re.compile("^Zeros and fines"),
        "Zeros. Every third is fined",
    )
    phone.tap("Zeros: Not counted")
    reach(phone, "Zeros. Not counted")
    phone.sees("Changed. In the preset: Every third is fined")
    phone.tap("Close")
    phone.sees_no("Zeros for the declarer")
    reach(phone, "Save under a name")
    phone.type("Name of these rules", "Cabin")
    phone.tap("Save")
    reach(phone, "Forget “Cabin”")
    phone.sees("The rules “Cabin” are forgotten.")
    assert not settings(access).saved_rules
    phone.tap("Undo")
    expect(phone.button("Forget “Cabin”")).to_be_attached()
    rules = PRESETS["russian"].changed({"zeros": "off"})
    assert (settings(access).last_rules, settings(access).saved_rules) == (rules, {"Cabin": rules})

    phone.tap("Done")
    phone.sees("Text size on the sheet")
    reach(phone, "Read the rules")
    phone.sees("Rules: Cabin")
    phone.tap("Dra 1000")
    phone.sees("No bidding: both draw from a stock")

    phone.open(f"{server.url}/settings")
    phone.sees("Theme. Dark", "Keep the screen awake during a game. No")
    expect(phone.button("Text size on the sheet: Large")).to_have_attribute("aria-current", "true")
