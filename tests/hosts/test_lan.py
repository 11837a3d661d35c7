import asyncio
import json
import stat
import sys

import pytest
from ifaddr import IP, Adapter
from websockets.exceptions import InvalidStatus

from tests.browser.harness import Server, store
from tests.examples import evening
from tests.hosts.client import ask, open_socket, printed_links, register, running
from tusen_scorer.app.games import start_game
from tusen_scorer.hosts.server.admission import NEXT_GAME, KeyedAdmission
from tusen_scorer.hosts.server.network import ADDRESS_VARIABLE, lan_address
from tusen_scorer.scoring.refusal import Refusal


def new_admission(access):
    return KeyedAdmission(access.shared, "http://127.0.0.1:1", lambda: None)


def start(access):
    return asyncio.run(start_game(access, evening().names, evening().table)).id


def code_of(action, *arguments):
    with pytest.raises(Refusal) as refused:
        action(*arguments)
    return refused.value.code


def test_with_no_key_nothing_is_served(data_dir):
    with running(Server(data_dir, "--lan")) as server:
        scorer = printed_links(server)[0]
        assert ask(scorer + "main.dart.js").status_code == 200
        for base in (f"{server.origin}/", scorer[:-2] + "/", f"{server.origin}/{'ö' * 32}/"):
            for name in ("", "main.dart.js", "manifest.json", "icons/icon-192.png", "upload"):
                assert ask(base + name).status_code == ask(base + name, "PUT").status_code == 403
            with pytest.raises(InvalidStatus, match="403"), open_socket(base):
                pass
        assert ask(scorer, origin="http://other.test").status_code == 403


def test_a_session_cannot_be_taken_up_under_another_key(data_dir, access):
    start(access)
    with running(Server(data_dir, "--lan")) as server:
        scorer, watcher = printed_links(server)
        with open_socket(scorer) as page:
            session = register(page)
        with open_socket(watcher) as page:
            assert register(page, session) != session
        with open_socket(scorer) as page:
            assert register(page, session) == session
    assert server.output().count(watcher.split("/")[-2]) == 1


def test_the_links_outlast_a_restart(data_dir):
    server = Server(data_dir, "--lan")
    for _ in range(2):
        with running(server):
            waiting = ask(printed_links(server)[-1])
            assert "No game has started yet" in waiting.text
            assert waiting.headers["refresh"]
    links = printed_links(server)
    assert links[:2] == links[2:]
    assert links[0] != links[1]
    assert server.output().count("█") > 400


def test_a_link_made_before_the_game_is_for_that_one_game(access):
    admission = new_admission(access)
    early = admission.base(NEXT_GAME)
    assert code_of(admission.guest_at, early) == "no_game_yet"
    first, second = start(access), start(access)
    watcher = new_admission(access).guest_at(early)
    assert watcher.access.game(first).id == first
    assert watcher.host.sharing is None
    assert code_of(watcher.access.game, second) == "watching_only"
    assert code_of(start, watcher.access) == "watching_only"


def test_renewing_shuts_out_only_that_links_guests(data_dir, access):
    admission, games = new_admission(access), [store(data_dir, evening()) for _ in range(2)]
    scorer, watcher, other = (admission.guest_at(admission.base(game)) for game in (None, *games))
    admission.renew(games[0])
    assert [guest.access.is_key_valid() for guest in (scorer, watcher, other)] == [True, False, True]
    admission.renew(None)
    assert code_of(start, scorer.access) == "link_expired"
    for old in (scorer, watcher):
        assert code_of(new_admission(access).guest_at, old.base) == "no_key"
    assert admission.guest_at(admission.base(None)).host.sharing is admission


def test_who_follows_the_table_is_kept_with_the_keys_also_from_an_older_folder(data_dir, access):
    (folder := data_dir / "keys").mkdir(parents=True)
    (folder / "keys.json").write_text(json.dumps({"k" * 32: "first"}))
    (folder / "following.json").write_text('["first"]')
    new_admission(access).let_follow("second", True)
    again = new_admission(access)
    assert [again.follows(game) for game in ("first", "second", "third")] == [True, True, False]
    assert again.base("first") == f"/{'k' * 32}/"
    assert [path.name for path in folder.iterdir()] == ["keys.json"]


@pytest.mark.parametrize("damage", ["", "[]", '{"": null}', '{"short": null}'])
def test_a_damaged_key_file_lets_nobody_in(data_dir, access, damage):
    new_admission(access).base(None)
    (data_dir / "keys" / "keys.json").write_text(damage)
    admission = new_admission(access)
    assert code_of(admission.guest_at, "/") == code_of(admission.guest_at, "/short/") == "no_key"
    assert admission.guest_at(admission.base(None)).access.watching is None


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")
def test_other_users_cannot_read_the_keys(data_dir, access):
    new_admission(access).base(None)
    assert stat.S_IMODE((data_dir / "keys").stat().st_mode) == 0o700


def with_adapters(monkeypatch, **addresses):
    monkeypatch.delenv(ADDRESS_VARIABLE)
    adapters = [Adapter(name, name, [IP(address, 24, name)]) for name, address in addresses.items()]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)


def test_the_home_network_is_found_among_the_adapters(monkeypatch):
    with_adapters(monkeypatch, lo="127.0.0.1", docker0="172.17.0.1", virbr0="192.168.122.1", wlan0="10.0.0.7")
    assert lan_address() == "10.0.0.7"


def test_with_no_home_network_it_says_so(monkeypatch):
    with_adapters(monkeypatch, lo="127.0.0.1", eth0="169.254.3.4", eth1=("::1", 0, 0))
    assert code_of(lan_address) == "no_network"


@pytest.mark.parametrize("address", ["0.0.0.0", "kitchen"])
def test_a_chosen_address_must_be_one_address(monkeypatch, address):
    monkeypatch.setenv(ADDRESS_VARIABLE, address)
    assert code_of(lan_address) == "lan_address"
