import signal
import socket
import sys

import pytest
from websockets.exceptions import InvalidStatus

from tests.browser.harness import Server, until
from tests.hosts.client import PATIENCE, ask, open_socket, register, running
from tusen_scorer.hosts.server import network
from tusen_scorer.hosts.server import serve as server_module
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
        for each in sockets:
            addresses.append(each.getsockname())
            each.close()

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
        open_socket(f"http://{foreign}", sock=line, origin=f"http://{foreign}"),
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
    assert (address, opened) == ("127.0.0.1", [f"http://127.0.0.1:{port}"])
