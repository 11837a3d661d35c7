import json
import signal
import subprocess
import sys
import zipfile

import pytest

from tests.examples import GAMES
from tests.group.devices import Device, run
from tests.relays import Relay

EVENING = GAMES / "evening.json"


@pytest.fixture
def home(tusen, tmp_path):
    return lambda *arguments: tusen(*arguments, "--data-dir", tmp_path / "home")


@pytest.fixture
def invitation(tusen, relay):
    created = tusen("group", "create", "Thursday club", "--site", "anna.example/tusen")
    assert (created.status, created.err) == (0, "")
    (line,) = created.out.splitlines()
    return line


def games_in(tusen, *arguments):
    return len(json.loads(tusen("history", "--json", *arguments).out))


def test_two_computers_share_a_groups_games_and_not_their_own(tusen, home, invitation):
    assert invitation.startswith("https://anna.example/tusen/#/join/")
    assert tusen("import", EVENING, "--group", "thursday club").status == 0
    assert "not sent: " in tusen("group", "list").out
    assert tusen("sync") == (0, "Thursday club is in step. Games: 1.\n", "")
    assert home("group", "join", invitation) == (0, "Joined Thursday club. Games: 1.\n", "")
    assert (games_in(home, "--group", "Thursday club"), games_in(home)) == (1, 0)
    assert home("group", "invite", "Thursday club").out == invitation + "\n"
    (listed,) = json.loads(home("group", "list", "--json").out)
    assert (listed["name"], listed["games"], listed["state"], listed["waiting"]) == (
        "Thursday club",
        1,
        "sent",
        0,
    )


def test_sync_fails_with_the_cause_unless_a_relay_holds_everything(tusen, relay, invitation):
    relay.stop()
    assert tusen("sync") == (1, "", f"Thursday club: {relay.address} cannot be reached.\n")
    relay.start()
    relay.refuses = lambda event: "blocked: \x1b[2Jmembers only"
    assert tusen("sync").status == 0
    tusen("import", EVENING, "--group", "Thursday club")
    refused = tusen("sync")
    assert refused.status == 1 and "members only" in refused.err and "\x1b" not in refused.err


def test_a_group_can_be_made_with_no_network(tusen, home, relay):
    relay.stop()
    created = tusen("group", "create", "Club")
    assert created.status == 0 and "cannot be reached" in created.err
    relay.start()
    assert "No relay knows this group" in home("group", "join", created.out).err
    assert tusen("sync").status == home("group", "join", created.out).status == 0


def test_a_renewal_can_move_the_group_and_the_old_invitation_is_told(tusen, home, invitation, monkeypatch):
    home("group", "join", invitation)
    home("import", EVENING, "--group", "Thursday club")
    with Relay() as other:
        monkeypatch.setenv("TUSEN_RELAYS", other.address)
        renewed = tusen("group", "invite", "Thursday club", "--renew")
        assert (renewed.status, renewed.err) == (0, "") and renewed.out.strip() != invitation
        for stale in (home("sync"), home("group", "invite", "Thursday club")):
            assert stale.status == 1 and "Ask a member for the new one" in stale.err
        assert home("group", "join", renewed.out).status == tusen("sync").status == 0
        assert games_in(tusen, "--group", "Thursday club") == 1 and other.stored()


def test_leaving_keeps_the_games_and_sends_no_more(tusen, relay, invitation):
    tusen("import", EVENING, "--group", "Thursday club")
    assert tusen("group", "leave", "Thursday club").status == 0
    sent = len(relay.received)
    assert tusen("sync") == (0, "This computer is in no group.\n", "")
    assert "on this device alone" in tusen("group", "list").out
    assert tusen("group", "invite", "Thursday club").status == 1
    assert games_in(tusen, "--group", "Thursday club") == 1 and len(relay.received) == sent


def test_a_backup_holds_no_secret_and_its_group_can_be_rejoined(tusen, home, invitation, tmp_path):
    tusen("import", EVENING, "--group", "Thursday club")
    assert tusen("export", backup := tmp_path / "backup.json").status == 0
    assert not zipfile.is_zipfile(backup) and "Thursday club" in backup.read_text("utf-8")
    assert invitation.rpartition("/")[2][2:20] not in backup.read_text("utf-8")
    assert home("import", backup).status == 0
    assert "on this device alone" in home("group", "list").out
    assert home("group", "join", invitation).status == tusen("sync").status == 0
    assert (
        games_in(tusen, "--group", "Thursday club")
        == len(json.loads(home("group", "list", "--json").out))
        == 1
    )


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["create", "thursday CLUB"], "already"),
        (["create", "Other", "--site", "no such site"], "address"),
        (["join", "hello"], "not an invitation"),
        (["invite", "Friday"], "no group called"),
        (["leave", "Friday"], "no group called"),
    ],
)
def test_a_mistake_is_refused_with_its_cause(tusen, invitation, arguments, cause):
    refused = tusen("group", *arguments)
    assert (refused.status, refused.out) == (1, "") and cause in refused.err
    assert len(json.loads(tusen("group", "list", "--json").out)) == 1


def test_no_error_quotes_the_secret(tusen, home, invitation, data_dir):
    secret = invitation.rpartition("/")[2][2:20]
    next(data_dir.glob("groups/*/membership.json")).write_text(invitation)
    for refused in (
        home("group", "join", invitation[:-3]),
        home("group", "invite", invitation),
        home("group", "create", invitation),
        tusen("sync"),
    ):
        assert refused.status == 1 and secret not in refused.out + refused.err
    assert tusen("group", "join", invitation).status == tusen("sync").status == 0


@run
async def test_a_running_server_keeps_its_groups_in_step(relay, tmp_path, data_dir):
    anna = Device(tmp_path / "anna", live=True)
    home = await Device(data_dir).join(await anna.start())
    own, command = await home.new_game(deals=1), [sys.executable, "-m", "tusen_scorer", "serve", "--no-open"]
    with subprocess.Popen([*command, "--port", "0"], stdout=subprocess.DEVNULL) as server:
        try:
            await anna.until(lambda: anna.entries(own))
        finally:
            server.send_signal(signal.SIGINT)
    assert server.returncode == 0
