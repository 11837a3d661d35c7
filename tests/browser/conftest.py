import pytest
from playwright.sync_api import sync_playwright

from tests.browser.harness import Server, chromium_options, new_phone


@pytest.fixture(scope="module")
def playwright():
    """For one module at a time, since it keeps an event loop running that `asyncio.run` would trip over."""
    with sync_playwright() as driver:
        yield driver


@pytest.fixture(scope="module")
def browser(playwright):
    chromium = playwright.chromium.launch(**chromium_options())
    yield chromium
    chromium.close()


@pytest.fixture
def server(data_dir):
    """A running server. The test fails if the server logged an error."""
    running = Server(data_dir).start()
    yield running
    running.kill()
    assert "Traceback" not in running.output(), running.output()


@pytest.fixture
def phones(browser):
    """Makes phones, each with storage of its own: `phones(size, language, color_scheme="dark")`."""
    yield lambda *arguments, **context: new_phone(browser, *arguments, **context)
    for context in browser.contexts:
        context.close()


@pytest.fixture
def phone(phones):
    return phones()
