import pytest

from tusen_scorer.group.links import GuestLink, Invitation, checked_relays, default_relays
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.text.refusals import refusal_text
from tusen_scorer.text.translator import translator

RELAYS = ("wss://relay.example", "wss://two.example:8443/nostr", "ws://127.0.0.1:7777")
INVITATION = Invitation(bytes(range(16)), RELAYS)


def refusal_of(job, *arguments):
    with pytest.raises(Refusal) as refused:
        job(*arguments)
    return refused.value


@pytest.mark.parametrize("message", ["{}", "Join us: {}.", "“{}”\r\n", "<{}>", "_{}_", "{} - see you"])
@pytest.mark.parametrize("site", ["", "https://anna.example/tusen/", "https://anna.example/join/"])
def test_an_invitation_is_found_in_a_message(message, site):
    assert Invitation.read(message.format(INVITATION.link(site))) == INVITATION


def test_an_invitation_that_has_been_sent_always_opens():
    sent = "/join/1-AAECAwQFBgcICQoLDA0OD3JlbGF5LmV4YW1wbGUfa17f72f"
    assert Invitation.read(sent) == Invitation(bytes(range(16)), ("wss://relay.example",))


def test_a_guests_link_is_no_invitation():
    link = GuestLink(bytes(16), bytes(range(32)), RELAYS)
    assert GuestLink.read(link.link("https://anna.example/")) == link
    assert refusal_of(Invitation.read, link.link()).code == "not_an_invitation"
    assert refusal_of(GuestLink.read, INVITATION.link()).code == "not_a_guest_link"


def test_any_cut_or_slip_is_refused_without_quoting_the_secret():
    link = INVITATION.link()
    cut = [link[:length] for length in range(len(link))]
    slipped = [link[:at] + ("x" if link[at] != "x" else "y") + link[at + 1 :] for at in range(len(link))]
    for damaged in cut + slipped:
        refusal = refusal_of(Invitation.read, damaged)
        assert refusal.code in ("invitation_damaged", "not_an_invitation")
        assert link[8:16] not in f"{refusal} {refusal_text(translator('en'), refusal)}"
    assert repr(INVITATION.secret) not in repr(INVITATION)


@pytest.mark.parametrize(
    "address",
    [
        "ws://relay.example",
        "ws://192.168.1.20",
        "ws://127.0.0.1.example",
        "ws://127.0.0.1@relay.example",
        "ws://localhost.example",
        "https://relay.example",
        "relay.example",
        "wss://",
        "wss://user:word@relay.example",
        "wss://relay.example:99999",
        "wss://relay.example/a b",
    ],
)
def test_only_wss_is_accepted_away_from_loopback(address):
    assert refusal_of(checked_relays, [address]).code == "not_a_relay"


def test_an_invitation_cannot_name_a_plain_relay_elsewhere():
    link = Invitation(bytes(16), ("ws://relay.example",)).link()
    assert refusal_of(Invitation.read, link).code == "not_a_relay"


def test_the_environment_replaces_the_default_relays(monkeypatch):
    monkeypatch.setenv("TUSEN_RELAYS", " WS://LocalHost:1/ ,ws://[::1]:2,ws://localhost:1,")
    assert default_relays() == ("ws://localhost:1", "ws://[::1]:2")
    monkeypatch.setenv("TUSEN_RELAYS", ",")
    assert refusal_of(default_relays).code == "relay_count"
