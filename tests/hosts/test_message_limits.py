import sys

import msgpack
import pytest
from websockets.exceptions import ConnectionClosed

from tests.browser.harness import Server, store
from tests.examples import evening
from tests.hosts.client import PATIENCE, open_socket, printed_links, register, running
from tusen_scorer.hosts.server.admission import KeyedAdmission
from tusen_scorer.hosts.server.connection import LARGEST_MESSAGE, within_limits

EMPTY_MAPS = b"\0\xdd" + (10**7).to_bytes(4) + b"\x80" * 10**7


def packet(body):
    return b"\0" + msgpack.packb([3, body])


@pytest.mark.parametrize(
    "body",
    [[{}] * 10**5, [[[{}] * 100] * 100] * 100, {str(key): 0 for key in range(10**4)}, [[0] * 999] * 999],
    ids=["long", "nested", "wide", "numbers"],
)
def test_many_values_are_refused_however_they_are_arranged(body):
    assert not within_limits(packet(body))


@pytest.mark.parametrize("damaged", [b"\0", b"\0\xc1", b"\0" + b"\x91" * 10**4, b"\0\x81\x80\x00", b"\0\1\1"])
def test_a_damaged_message_is_refused(damaged):
    assert not within_limits(damaged)


def test_a_picture_and_a_date_pass():
    assert within_limits(
        packet({"result": [{"bytes": b"x" * 10**7}], "day": msgpack.ExtType(1, b"2026-01-01")})
    )


@pytest.mark.skipif(sys.platform != "linux", reason="reads the memory as Linux reports it")
def test_one_message_cannot_swell_the_server(data_dir, access):
    game_id = store(data_dir, evening())
    watching = KeyedAdmission(access.shared, "", lambda: None).base(game_id)
    with running(Server(data_dir, "--lan")) as server:
        scorer, watcher = printed_links(server)[0], server.origin + watching
        with open_socket(watcher) as page:
            register(page)
        before = server.megabytes("VmHWM")
        too_long = [b"\xff" * 2**20] * 100
        cut_short = [None, 1009]  # A page that is still sending may be reset before it reads the code.
        for link, message, codes in (
            (watcher, EMPTY_MAPS, [1009]),
            (scorer, EMPTY_MAPS, [1009]),
            (watcher, too_long, cut_short),
            (scorer, too_long, cut_short),
        ):
            with open_socket(link) as page, pytest.raises(ConnectionClosed) as closed:
                register(page)
                page.send(message)
                while True:
                    page.recv(PATIENCE)
            assert getattr(closed.value.rcvd, "code", None) in codes
        assert server.megabytes("VmHWM") < before + 50
        with open_socket(watcher) as page:
            for _ in range(2):
                page.send(b"\xff" * LARGEST_MESSAGE)
            assert register(page)
