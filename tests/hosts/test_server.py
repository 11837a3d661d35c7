import asyncio
import signal
import socket
import sys

import httpx
import pytest
from websockets.exceptions import InvalidStatus

from tests.browser.harness import Server, until
from tests.hosts.client import PATIENCE, ask, open_socket, register, running
from tusen_scorer.hosts.server import network
from tusen_scorer.hosts.server import serve as server_module
from tusen_scorer.hosts.server.admission import KeyedAdmission
from tusen_scorer.hosts.server.web_app import WebApp
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.text.translator import translator

t = translator("en")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with running(Server(tmp_path_factory.mktemp("served") / "data")) as started:
        yield started


@pytest.fixture
def taken_port():
    with socket.create_server(("127.0.0.1", 0)) as other:
        yield other.getsockname()[1]


@pytest.fixture
def listened(monkeypatch):
    """The addresses that `serve` would have listened on."""
    addresses = []

    def run(self, sockets):
        for listening in sockets:
            addresses.append(listening.getsockname())
            listening.close()

    monkeypatch.setattr("uvicorn.Server.run", run)
    return addresses


def test_the_page_is_our_own_at_every_route(server):
    assert server.url in server.output()
    for route in ("/", "/game/0123abcd/log"):
        assert "<title>Tusen</title>" in ask(server.url + route).text
    manifest = ask(f"{server.url}/manifest.json").json()
    assert manifest["short_name"] == "Tusen"
    for icon in manifest["icons"]:
        assert ask(f"{server.url}/{icon['src']}").content.startswith(b"\x89PNG")


def test_only_the_pages_files_are_served(server):
    assert ask(f"{server.url}/source/make_fonts.py").status_code == 404
    assert ask(f"{server.url}/upload", "PUT").status_code == 405


def test_an_unchanged_file_is_not_sent_again(server):
    for name in ("main.dart.js", "favicon.png"):
        tag = ask(f"{server.url}/{name}").headers["etag"]
        assert ask(f"{server.url}/{name}", if_none_match=tag).status_code == 304


def test_no_other_site_may_read_or_frame_it(server):
    headers = ask(server.url).headers
    assert "access-control-allow-origin" not in headers
    assert headers["content-security-policy"] == "frame-ancestors 'none'"
    assert headers["referrer-policy"] == "no-referrer"


@pytest.mark.parametrize("origin", ["http://other.test", "null", "http://127.0.0.1:1"])
def test_a_foreign_origin_is_refused(server, origin):
    assert ask(server.url, origin=origin).status_code == 403
    with pytest.raises(InvalidStatus, match="403"), open_socket(server.url, origin=origin):
        pass


def test_a_foreign_host_is_refused_even_as_its_own_origin(server):
    foreign = f"other.test:{server.port}"
    assert ask(server.url, host=foreign).status_code == 403
    assert ask(server.url, host=f"localhost:{server.port}").status_code == 200
    with (
        socket.create_connection(("127.0.0.1", server.port)) as line,
        pytest.raises(InvalidStatus, match="403"),
        open_socket(server.url.replace("127.0.0.1", "other.test"), sock=line, origin=f"http://{foreign}"),
    ):
        pass


def test_a_page_that_comes_back_gets_its_session(server):
    with open_socket(server.url) as page:
        first = register(page)
    with open_socket(server.url) as page:
        assert register(page, first) == first


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl-C to one process")
def test_ctrl_c_stops_it_quietly_with_a_page_open(data_dir):
    with running(Server(data_dir)) as server, open_socket(server.url) as page:
        register(page)
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(PATIENCE) == 0
    assert len(server.output().splitlines()) == 2, server.output()


def test_a_chosen_port_in_use_is_refused(data_dir, taken_port):
    with pytest.raises(Refusal) as refused:
        server_module.serve(data_dir, taken_port, False, False, t)
    assert (refused.value.code, refused.value.facts) == ("port_in_use", {"port": taken_port})


def test_an_impossible_port_is_refused():
    with pytest.raises(Refusal) as refused:
        network.listen(["127.0.0.1"], 70_000)
    assert refused.value.code == "cannot_listen"


def test_it_says_when_it_leaves_the_usual_port(data_dir, taken_port, listened, monkeypatch, capsys):
    for module in (network, server_module):
        monkeypatch.setattr(module, "USUAL_PORT", taken_port)
    server_module.serve(data_dir, None, False, False, t)
    [(_, port)] = listened
    assert f"Port {taken_port} is in use, so Tusen took port {port}." in capsys.readouterr().out


def test_it_listens_on_loopback_and_opens_the_browser_there(data_dir, listened, monkeypatch):
    opened = []
    monkeypatch.setattr("webbrowser.open", opened.append)
    server_module.serve(data_dir, 0, True, False, t)
    [(address, port)] = listened
    until(lambda: opened)
    assert address == "127.0.0.1"
    assert [url.rpartition("/")[0] for url in opened] == [f"http://127.0.0.1:{port}/open"]


def test_the_address_that_the_browser_is_given_works_only_once(access):
    admission = KeyedAdmission(access.shared)
    app, base = WebApp(admission), admission.base(None)
    path = app.one_time_path(base)

    async def ask_twice():
        async with httpx.AsyncClient(
            transport=httpx.ASGITransport(app), base_url="http://127.0.0.1:1"
        ) as client:
            return await client.get(path), await client.get(path)

    first, second = asyncio.run(ask_twice())
    assert (first.headers["location"], second.status_code) == (base, 403)


def test_without_the_printed_key_another_user_gets_nothing_but_what_to_open(server):
    key = server.url.rpartition("/")[2]
    for path in ("/", "/game/0123abcd", "/main.dart.js", f"/{'k' * 32}/"):
        answer = ask(server.origin + path)
        assert answer.status_code == 403
        assert "Open Tusen by the address that it printed" in answer.text
        assert key not in answer.text
    with pytest.raises(InvalidStatus, match="403"), open_socket(server.origin):
        pass


def test_the_key_outlasts_a_restart_and_offers_no_links(access):
    base = KeyedAdmission(access.shared).base(None)
    assert KeyedAdmission(access.shared).guest_at(base).host.sharing is None


def test_a_key_that_cannot_be_stored_lasts_for_this_run(access, data_dir):
    data_dir.mkdir(exist_ok=True)
    (data_dir / "keys").touch()
    admission = KeyedAdmission(access.shared)
    assert admission.guest_at(admission.base(None)).access.watching is None
