"""Installing the offline app, and what reaches it from outside. Stand-ins play the iPhone and the system."""

import json
import re
from contextlib import ExitStack
from dataclasses import replace
from io import BytesIO

import pytest
import zxingcpp
from PIL import Image

from tests.browser.new_game import reach
from tests.browser.offline import HAS_SNAPSHOT, Device, StaticHost
from tests.examples import GAMES, evening
from tusen_scorer.formats.link import write_link

IPHONE = (
    "Mozilla/5.0 (iPhone; CPU iPhone OS 18_4 like Mac OS X) AppleWebKit/605.1.15 Version/18.4 Safari/604.1"
)
FROM_THE_ICON = "Object.defineProperty(navigator, 'standalone', { value: true })"
OFFER_TO_INSTALL = """() => {
  const accept = () => dispatchEvent(new Event("appinstalled"));
  const prompt = () => navigator.userActivation.isActive && accept();
  dispatchEvent(Object.assign(new Event("beforeinstallprompt"), { prompt }));
}"""
SHARE = """async ([text, files]) => {
  const { action, method, enctype, params } = (await (await fetch("manifest.json")).json()).share_target;
  const form = Object.assign(document.createElement("form"), { action, method, enctype });
  const chosen = new DataTransfer();
  for (const [name, content] of files) chosen.items.add(new File([content], name));
  const input = (parts) => form.append(Object.assign(document.createElement("input"), parts));
  input({ type: "file", name: params.files[0].name, files: chosen.files });
  input({ name: params.text, value: text });
  document.body.appendChild(form).submit();
}"""
LAUNCH_QUEUE = "LaunchQueue.prototype.setConsumer = (take) => (window.launch = take)"
OPEN_WITH = "([name, content]) => launch({ files: [{ getFile: async () => new File([content], name) }] })"


@pytest.fixture
def host(site):
    running = StaticHost(site)
    yield running
    running.stop()


@pytest.fixture
def devices(playwright, tmp_path):
    with ExitStack() as cleanup:

        def new_device(name, **options):
            device = Device(playwright, tmp_path / name, **options)
            cleanup.callback(device.context.close)
            return device

        yield new_device


def test_installing_comes_first_by_the_browsers_prompt_and_the_app_then_hands_itself_on(devices, host):
    phone = devices("phone", keeps=False).tab().open(host.url)
    phone.sees("This browser does not promise to keep your games")
    tools = phone.page.context.new_cdp_session(phone.page)
    assert tools.send("Page.getAppManifest")["errors"] == []
    assert tools.send("Page.getInstallabilityErrors")["installabilityErrors"] == []
    phone.page.evaluate(OFFER_TO_INSTALL)
    phone.tap("Install")
    phone.sees("New game")

    phone.tap("Settings")
    reach(phone, re.compile("^Get the app"))
    phone.sees("QR code of the app")
    for _ in range(100):
        if code := zxingcpp.read_barcode(Image.open(BytesIO(phone.page.screenshot()))):
            break
    assert code.text == f"{host.url}/"


def test_a_link_opened_in_safari_is_what_the_new_icon_opens_but_only_once(devices, host):
    link = write_link(replace(evening(), id="0123456789abcdef"), f"{host.url}/")
    safari = devices("safari", user_agent=IPHONE).tab().open(link)
    safari.tap("Keep")
    safari.sees("Choose “Add to Home Screen”", "The icon opens this link by itself")
    manifest = safari.page.context.new_cdp_session(safari.page).send("Page.getAppManifest")
    assert "start_url" not in json.loads(manifest["data"])
    assert safari.page.url == link

    icon = devices("icon", user_agent=IPHONE)
    icon.context.add_init_script(FROM_THE_ICON)
    first = icon.tab().open(link)
    first.tap("Keep")
    first.sees("The game is kept")
    first.page.wait_for_url("**/summary")
    first.page.goto("about:blank")
    first.open(link).sees("Open a copied link", "All games")


def test_shared_and_opened_files_reach_the_import_with_no_network(devices, host):
    phone = devices("phone").tab()
    phone.page.add_init_script(LAUNCH_QUEUE)
    phone.open(host.url).until(HAS_SNAPSHOT)
    host.stop()
    with phone.page.expect_navigation():
        phone.page.evaluate(SHARE, ["", [["evening.json", (GAMES / "evening.json").read_text("utf-8")]]])
    phone.ready().sees("1 new game", "Celina 1000")
    phone.tap("Import")
    phone.sees("All games")
    phone.reload().sees("All games")

    phone.page.evaluate(OPEN_WITH, ["results.csv", "Date,Anna,Björn,Celina\n2019-04-20,1000,640,320\n"])
    phone.sees("1 new game", "640")

    link = write_link(replace(evening(), id="0123456789abcdef"), f"{host.url}/")
    with phone.page.expect_event("load"):
        phone.page.evaluate(SHARE, [f"Look: {link}", []])
    phone.ready().sees("A game from a link")
