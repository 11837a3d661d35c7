"""Starting a game on the new game screen, as a first-time user would."""

from playwright.sync_api import expect

from tests.browser.harness import starting
from tusen_scorer.scoring.modes import Mode, modes_for
from tusen_scorer.text.terms import mode_name, preset_name
from tusen_scorer.text.translator import translator


def add_players(phone, names):
    for name in names:
        phone.type("Player's name", name)
        phone.page.keyboard.press("Enter")
        expect(phone.button(f"Remove: {name}")).to_be_attached()


def reach(phone, *labels):
    """Tap each button, scrolling down to it first: Flutter describes only what is near the screen."""
    for label in labels:
        for _ in range(20):
            box = phone.button(label).bounding_box() if phone.button(label).count() else None
            if box and box["height"] >= 40:
                break
            phone.scroll(200)
        phone.tap(label)


def choose(phone, label):
    reach(phone, label)
    expect(phone.button(label)).to_have_attribute("aria-current", "true")


def start_game(phone, names, first_dealer=None, mode=None, preset=None):
    """From the first screen or the new game screen, in English. Gives the game's id.

    `first_dealer` is a name; `mode` and `preset` are as in a game file.
    """
    t = translator("en")
    if not phone.page.url.endswith("/new"):
        phone.tap("New game")
    add_players(phone, names)
    if first_dealer:
        reach(phone, starting("Seats and dealer"))
        choose(phone, f"{first_dealer} deals")
        phone.tap("Done")
    if mode in modes_for(2):
        reach(phone, starting("Game for two"))
        choose(phone, mode_name(t, Mode(mode)))
        phone.tap("Done")
    elif mode == Mode.PAIRS:
        choose(phone, mode_name(t, Mode.PAIRS))
    if preset:
        phone.tap(starting("Rules: "))
        choose(phone, preset_name(t, preset))
        phone.tap("Done")
    phone.tap("Start game")
    phone.page.wait_for_url("**/game/*")
    return phone.page.url.rsplit("/", 1)[1]
