"""What phones do to a page, in Chromium. Where only an iPhone does it, a stand-in follows WebKit's rules."""

import pytest
from playwright.sync_api import expect

from tests.browser.graphics import LOSE_AT_NEXT_FRAME, NOT_CHROMIUM
from tests.browser.harness import PHONE, chromium_options, new_phone, until
from tests.browser.new_game import start_game
from tests.browser.pad import tap_in, totals_shown
from tests.browser.quick_game import NAMES, SMALL
from tusen_scorer.hosts.web_page import BUILDS

HOME_BAR, NOTCH = 34, 47
AN_IPHONES_HOME_SCREEN = """
Object.defineProperties(navigator, { standalone: { value: true }, platform: { value: "iPhone" } });
"""
TAP_THE_MIDDLE = """(part) => {
  const { x, y, width, height } = part.getBoundingClientRect();
  // Flutter compares the click's place within the part with the part's place on the page.
  part.dispatchEvent(new MouseEvent("click", { clientX: 2 * x + width / 2, clientY: 2 * y + height / 2 }));
}"""
ONLY_DURING_A_TAP = """
window.awake = false;
window.refusals = 0;
const grant = () => {
  if (window.tapping) return Promise.resolve((awake = true));
  refusals += 1;
  return Promise.reject(new DOMException("No gesture", "NotAllowedError"));
};
addEventListener("pointerup", () => {
  window.tapping = true;
  setTimeout(() => (tapping = false));
}, true);
"""
WAKE_LOCK = """
const lock = Object.assign(new EventTarget(), { release: () => (awake = false) });
navigator.wakeLock.request = () => grant().then(() => lock);
"""
VIDEO = """
delete Navigator.prototype.wakeLock;
Object.assign(HTMLMediaElement.prototype, { play: grant, pause: () => (awake = false) });
Object.defineProperty(HTMLMediaElement.prototype, "paused", { get: () => !awake });
"""


@pytest.fixture(params=BUILDS)
def phone_with_webgl(playwright, request):
    """It runs each build of the client in turn."""
    options = chromium_options()
    flags = [flag for flag in options["args"] if flag != "--disable-gpu"]
    browser = playwright.chromium.launch(**options | {"args": [*flags, "--enable-unsafe-swiftshader"]})
    phone, asked = new_phone(browser), []
    if request.param == "js":
        phone.page.add_init_script(NOT_CHROMIUM)
    phone.page.on("request", lambda sent: asked.append(sent.url.rpartition("/")[2]))
    yield phone
    browser.close()
    assert next(name for name in asked if name.startswith("main.dart")) in BUILDS[request.param]


def test_lost_graphics_wait_for_the_page_to_be_in_view_and_then_draw_again(server, phone_with_webgl):
    phone, page = phone_with_webgl.open(server.url), phone_with_webgl.page
    start_game(phone, NAMES)
    page.evaluate("Object.defineProperty(document, 'hidden', { value: true, configurable: true }) && 0")
    page.evaluate(LOSE_AT_NEXT_FRAME)
    page.set_viewport_size({"width": PHONE[0], "height": PHONE[1] - 1})
    expect(page.locator("#cover")).to_be_visible()
    phone.frames(30)
    assert page.evaluate("window.beforeTheLoss && !cover.element.hidden")

    with page.expect_event("load"):
        page.evaluate("delete document.hidden; dispatchEvent(new Event('visibilitychange'))")
    expect(page.locator("#cover")).to_be_hidden()
    totals_shown(phone.ready(), Anna=0)
    top = {"x": 0, "y": 0, "width": PHONE[0], "height": 160}
    before = page.screenshot(clip=top)
    tap_in(phone, SMALL)
    totals_shown(phone, Anna=120)
    until(lambda: page.screenshot(clip=top) != before)


def test_graphics_that_keep_failing_give_way_to_drawing_without_them(server, phone_with_webgl):
    page = phone_with_webgl.page
    page.add_init_script("Date.now = ((now) => () => now)(1.8e12);" + LOSE_AT_NEXT_FRAME)
    loads = []
    page.on("load", loads.append)
    page.goto(server.url)
    while len(loads) < 3:
        page.wait_for_event("load")
    expect(page.locator("#cover")).to_be_hidden()
    phone_with_webgl.ready().tap("New game")
    phone_with_webgl.sees("Start game")
    assert len(loads) == 3


@pytest.mark.parametrize("means", [WAKE_LOCK, VIDEO], ids=["wake lock", "video"])
def test_a_game_that_opens_with_no_tap_keeps_the_screen_awake_from_the_first_one(server, phone, means):
    page = phone.page
    start_game(phone.open(server.url), NAMES)
    other = type(phone)(page.context.new_page())
    other.page.add_init_script(ONLY_DURING_A_TAP + means)
    other.open(server.url).page.wait_for_function("refusals > 0 && !awake")
    other.tap("Anna")
    other.page.wait_for_function("awake")
    other.tap("Back")
    other.page.wait_for_function("!awake")
    other.tap("New game")
    other.sees("Start game")
    assert not other.page.evaluate("awake")


def test_on_an_iphones_home_screen_no_key_lies_under_the_home_bar_or_the_notch(server, phone):
    page = phone.page
    start_game(phone.open(server.url), NAMES)
    tools = page.context.new_cdp_session(page)
    tools.send("Emulation.setSafeAreaInsetsOverride", {"insets": {"bottom": HOME_BAR, "left": NOTCH}})
    page.add_init_script(AN_IPHONES_HOME_SCREEN)
    page.reload()
    expect(page.locator("#cover")).to_be_hidden()
    # On a phone, Flutter describes its canvas only after a tap in the very middle.
    page.locator("flt-semantics-placeholder").evaluate(TAP_THE_MIDDLE)
    tap_in(phone, SMALL, save=False)
    assert "viewport-fit=cover" in page.locator("meta[name=viewport]").get_attribute("content")
    phone.sees("Made: 180 of 120")
    boxes = phone.button_boxes()
    assert min(box["x"] for box in boxes) >= NOTCH
    assert PHONE[1] - HOME_BAR - 20 < max(box["y"] + box["height"] for box in boxes) <= PHONE[1] - HOME_BAR
    phone.tap("Save")
    totals_shown(phone, Anna=120)


def test_the_name_field_keeps_the_focus_through_enter_a_line_break_and_its_button(server, phones):
    described = phones().open(server.url + "/new")
    button = described.button("Add player").bounding_box()
    x, y = button["x"] + button["width"] / 2, button["y"] + button["height"] / 2
    # A described button would take the focus itself, so this phone has no screen reader.
    phone = phones(has_touch=True)
    page = phone.page
    page.goto(server.url + "/new")
    emptied = "document.activeElement.value === ''"
    until(lambda: page.touchscreen.tap(x - 150, y) or page.evaluate(emptied))
    page.evaluate("() => { window.field = document.activeElement; }")
    endings = (
        lambda: page.keyboard.press("Enter"),
        lambda: page.keyboard.insert_text("\n"),
        lambda: page.touchscreen.tap(x, y),
    )
    for name, end in zip(NAMES, endings, strict=True):
        phone.frames()
        page.keyboard.insert_text(name)
        page.wait_for_function("(name) => document.activeElement.value === name", arg=name)
        phone.frames()
        end()
        page.wait_for_function(emptied)
        assert page.evaluate("document.activeElement === field")
    phone.ready().sees(*(f"Remove: {name}" for name in NAMES))


def test_a_browser_that_has_had_the_key_finds_the_app_at_the_bare_address(server, phones):
    phone, stranger = phones().open(server.url), phones()
    phone.page.goto(f"{server.origin}/settings")
    phone.page.wait_for_url(f"{server.url}/settings")
    phone.ready().sees("Language")
    stranger.page.goto(server.origin)
    expect(stranger.page.get_by_text("Open Tusen by the address that it printed")).to_be_visible()
