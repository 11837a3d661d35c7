"""Chosen files reach a real server by upload. The page is scripted; `tests/browser` has the real one."""

import asyncio
import gc
import sys
from contextlib import suppress
from pathlib import Path

import flet as ft
import httpx
import pytest

from tests.browser.harness import Server, store, until
from tests.examples import evening
from tests.hosts.client import PATIENCE, open_socket, printed_links, running
from tests.hosts.scripted_page import ScriptedPage
from tusen_scorer.formats.backup import Contents, write_backup
from tusen_scorer.formats.limits import LARGEST_BACKUP, LARGEST_FILE, MEGABYTE
from tusen_scorer.hosts.data_folder import open_shared_archive
from tusen_scorer.hosts.server import uploads
from tusen_scorer.hosts.server.admission import KeyedAdmission
from tusen_scorer.scoring.refusal import Refusal

BACKUP = b"".join(write_backup(Contents()))
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="reads memory and open files in /proc")


class ImportPage(ScriptedPage):
    def __init__(self, socket, server):
        super().__init__(socket, "/import")
        self._server = server
        self._picker = self.find(lambda each: each.get("_c") == "FilePicker")["_i"]

    def choose(self, **sizes):
        files = [{"id": id, "name": name, "size": size} for id, (name, size) in enumerate(sizes.items())]
        self.event(self._picker, "result", files=files)

    def asked_for(self):
        """The id of the file that the server wants next, and the address to send it to."""
        file = self.find(lambda each: "upload_url" in each)
        return file["id"], self._server.origin + file["upload_url"]


@pytest.fixture(scope="module")
def temporary(tmp_path_factory):
    return tmp_path_factory.mktemp("temporary")


@pytest.fixture(scope="module")
def server(tmp_path_factory, temporary):
    data_dir = tmp_path_factory.mktemp("uploads") / "data"
    game_id = store(data_dir, evening())
    watching = KeyedAdmission(open_shared_archive(data_dir), "", lambda: None).base(game_id)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TMPDIR", str(temporary))
        with running(Server(data_dir, "--lan")) as server:
            server.scorer, server.watcher = httpx.URL(printed_links(server)[0]).path, watching
            yield server


@pytest.fixture
def page(server):
    with open_socket(server.origin + server.scorer) as socket:
        yield ImportPage(socket, server)


def put(url, content, **headers):
    return httpx.put(url, content=content, headers=headers, trust_env=False, timeout=PATIENCE).status_code


def held_open(server, folder):
    """The server's open files in a folder, where they have no name."""
    held = []
    for link in Path(f"/proc/{server.process.pid}/fd").iterdir():
        with suppress(FileNotFoundError):
            held.append(link.readlink())
    return [file for file in held if file.is_relative_to(folder)]


def test_only_the_scorer_who_was_asked_may_upload_and_only_once(server, page):
    page.choose(backup=len(BACKUP))
    _, url = page.asked_for()
    assert put(url.replace(server.scorer, server.watcher), BACKUP) == 405
    assert put(url.replace(server.scorer, "/"), BACKUP) == 403
    assert put(url, BACKUP, origin="http://another.example") == 403
    assert put(url + "x", BACKUP) == 405
    assert put(url, BACKUP) == 204
    assert put(url, BACKUP) == 405
    page.wait_for("Cancel")


def test_each_of_several_files_keeps_its_name(page):
    contents = [BACKUP, b"", BACKUP]
    page.choose(first=len(BACKUP), second=0, third=len(BACKUP))
    for wanted in (2, 1, 0):
        id, url = page.asked_for()
        assert (id, put(url, contents[id])) == (wanted, 204)
    page.wait_for("second: The file is empty")


@pytest.mark.parametrize(
    ("sizes", "words"),
    [
        ({"film": LARGEST_BACKUP + 1}, "film: The file is too large. The size limit for a backup is 200 MB."),
        (dict.fromkeys("abc", LARGEST_BACKUP), "Choose at most 400 MB at a time."),
    ],
    ids=["one", "together"],
)
def test_too_much_is_refused_in_words_before_it_is_sent(page, sizes, words):
    page.choose(**sizes)
    page.wait_for(words)


def test_a_large_file_that_is_no_backup_has_the_smaller_limit(page):
    page.choose(sheet=2 * LARGEST_FILE)
    assert put(page.asked_for()[1], b"a,b\n" * (LARGEST_FILE // 2)) == 204
    page.wait_for("The size limit for a game file or a sheet is 5 MB.")


@on_linux
@pytest.mark.parametrize("fault", ["shorter", "longer", "cut off"])
def test_a_file_that_is_not_as_announced_is_refused_and_not_kept(server, temporary, page, fault):
    before = held_open(server, temporary)

    def pieces():
        yield b" " * MEGABYTE
        until(lambda: set(held_open(server, temporary)) - set(before))
        if fault == "cut off":
            raise InterruptedError
        yield b" " * (MEGABYTE + 1 if fault == "longer" else 1)

    page.choose(backup=2 * MEGABYTE)
    with suppress(InterruptedError, httpx.TransportError):
        assert put(page.asked_for()[1], pieces()) == 400
    page.wait_for("backup: The file did not arrive whole.")
    assert set(held_open(server, temporary)) <= set(before)


@on_linux
def test_a_large_backup_is_never_in_memory_and_has_no_name_on_disk(server, temporary, page):
    before = server.megabytes("VmHWM")
    page.choose(backup=len(BACKUP) + 60 * MEGABYTE)
    assert put(page.asked_for()[1], iter([BACKUP, *[b" " * MEGABYTE] * 60])) == 204
    page.wait_for("Cancel")
    assert server.megabytes("VmHWM") < before + 15
    assert held_open(server, temporary)
    assert list(temporary.iterdir()) == []


@on_linux
def test_an_uploaded_file_is_sliced_as_bytes_are_and_goes_with_its_last_user():
    gc.collect()
    open_files = len(list(Path("/proc/self/fd").iterdir()))
    file, piece = uploads.UploadedFile(), bytes(range(256)) * 1000
    for _ in range(3):
        file.append(piece)
    for part in (slice(4), slice(255_990, 256_010), slice(700_000, 10**7), slice(10**7, 10**8)):
        assert file[part] == (piece * 3)[part]
    assert len(list(Path("/proc/self/fd").iterdir())) == open_files + 1
    del file
    assert len(list(Path("/proc/self/fd").iterdir())) == open_files


def test_a_page_that_never_sends_the_file_is_given_up(monkeypatch):
    asked = []

    class SilentPicker:
        async def upload(self, files):
            asked.extend(files)

    monkeypatch.setattr(uploads, "SILENCE_SECONDS", 0.01)
    desk = uploads.Uploads()
    with pytest.raises(Refusal) as refused:
        asyncio.run(desk.fetch("/", SilentPicker(), [ft.FilePickerFile(0, "backup", 10)], None))
    assert refused.value.code == "upload_failed"
    assert not desk.expects(asked[0].upload_url)
