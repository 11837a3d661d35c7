import os

import pytest
from filelock import FileLock
from hypothesis import HealthCheck, settings

from tools.hatch_build import compile_catalogues
from tusen_scorer.app.access import ArchiveAccess
from tusen_scorer.hosts.data_folder import open_shared_archive

NO_RELAY = "ws://127.0.0.1:9"

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_configure():
    """No test runs against stale translations."""
    compile_catalogues()


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for test in items:
        if test.path.parent.name in ("browser", "engines") and not test.get_closest_marker("main_path"):
            test.add_marker("rest")


@pytest.fixture(autouse=True)
def data_dir(tmp_path, monkeypatch):
    """No test can reach the real archive."""
    folder = tmp_path / "data"
    monkeypatch.setenv("TUSEN_DATA_DIR", str(folder))
    return folder


@pytest.fixture(autouse=True)
def only_loopback(monkeypatch):
    """Not even `serve --lan` listens on a real network, and no group reaches a public relay."""
    monkeypatch.setenv("TUSEN_LAN_ADDRESS", "127.0.0.1")
    monkeypatch.setenv("TUSEN_RELAYS", NO_RELAY)


@pytest.fixture
def access(data_dir):
    return ArchiveAccess(open_shared_archive(data_dir))


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The offline app's folder, built once for all of pytest-xdist's workers. Copy it before changing it."""
    from tusen_scorer.hosts.offline.site import site_files, write_site

    own = tmp_path_factory.getbasetemp()
    folder = (own.parent if "PYTEST_XDIST_WORKER" in os.environ else own) / "offline-site"
    with FileLock(folder.with_suffix(".lock")), pytest.MonkeyPatch.context() as patch:
        patch.setenv("TUSEN_RELAYS", NO_RELAY)
        if not folder.exists():
            write_site(folder, site_files)
    return folder


@pytest.fixture
def relay(monkeypatch, only_loopback):
    """A real relay on loopback, which new groups and guests' links use."""
    from tests.relays import Relay

    with Relay() as running:
        monkeypatch.setenv("TUSEN_RELAYS", running.address)
        yield running
