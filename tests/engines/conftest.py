import os
import time
from contextlib import ExitStack

import pytest

from tests.browser.harness import Server
from tests.browser.offline import StaticHost
from tests.engines.browsers import Firefox, WebKit
from tests.engines.phone import Phone, until
from tests.engines.screen import Screen
from tusen_scorer.hosts.web_page import BUILDS

collect_ignore = ["webkit_window.py"]

_HAS_SNAPSHOT = "caches.match('memory').then((found) => (window.made = Boolean(found))) && window.made"


@pytest.fixture(scope="module", params=[WebKit, Firefox], ids=["webkit", "firefox"])
def phone(request, tmp_path_factory):
    """One browser for all of an engine's tests. An engine that is not installed is skipped, except in CI."""
    if missing := Screen.missing() + request.param.missing():
        give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        give_up(f"{request.param.__name__} was not tested, for want of {', '.join(missing)}")
    with ExitStack() as cleanup:
        cleanup.callback((screen := Screen(tmp_path_factory.mktemp("home"))).close)
        opened = Phone(request.param, screen)
        cleanup.callback(lambda: opened.browser.quit())
        yield opened


@pytest.fixture(scope="module")
def offline(phone, site):
    """An offline app's address. After one visit, its host was stopped and the browser restarted."""
    host = StaticHost(site)
    try:
        phone.open(f"{host.url}/")
        # Or each later start would make the snapshot again, and be slow.
        until(lambda: time.sleep(1) or phone.evaluate(_HAS_SNAPSHOT), "the snapshot")
        fetched = {path.removeprefix("/") for path in host.asked}
        assert (fetched >= set(BUILDS["js"]), fetched & set(BUILDS["wasm"])) == (True, set())
    finally:
        host.stop()
    phone.restart()
    return f"{host.url}/"


@pytest.fixture
def served(data_dir):
    """The address of a running server. The test fails if the server logged an error."""
    server = Server(data_dir).start()
    yield f"{server.url}/"
    server.kill()
    assert "Traceback" not in server.output(), server.output()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    """A failure shows what was on the screen."""
    try:
        return (yield)
    except Exception as error:
        if phone := item.funcargs.get("phone"):
            phone.screen.picture().save(picture := phone.screen.home / f"{item.name}.png")
            error.add_note(f"The screen is in {picture}, beside the browser's log.")
            error.add_note(str([part["label"] for part in phone.shown()]))
        raise
