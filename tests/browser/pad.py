"""Tapping entries, as a game file writes them, into the pad."""

import re

from playwright.sync_api import expect

from tusen_scorer.scoring.counting import rounded
from tusen_scorer.scoring.entries import WriteOff

SETTLE_MS = 320
_A_SCORE = re.compile(r"^Score: .* \d+$")


def settle(phone):
    """Let a double tap's time pass, where the keys have just changed. Nothing on the page marks its end."""
    phone.page.wait_for_timeout(SETTLE_MS)


def deal_shown(phone, number):
    expect(phone.button(re.compile(rf"^Deal {number}\. .* deals$"))).to_be_attached()


def totals_shown(phone, **totals):
    for name, total in totals.items():
        expect(phone.button(re.compile(rf"^{name}: {str(total).replace('-', '−')}(,|$)"))).to_be_attached()


def tap_bid(phone, entry):
    phone.tap(entry["declarer"], *(["Dark bid"] if entry.get("dark") else []))
    while not phone.button(f"Bid {entry['bid']}").count():
        further = phone.button(re.compile("^Bids from")).inner_text()
        phone.tap(further)
        expect(phone.button(further)).to_have_count(0)
    phone.tap(f"Bid {entry['bid']}")
    phone.button(re.compile("^Change the bid")).wait_for()
    settle(phone)


def tap_cards(phone, entry):
    """The entry must give the points of everyone but the declarer, in seat order."""
    declarer = [entry["declarer"]] if "declarer" in entry else []
    defenders = list(entry["points"])
    for suit, owner in entry.get("marriages", {}).items():
        turns = [*declarer, *defenders, owner]
        name = "Four aces" if suit == "aces" else suit.title()
        for _ in range(turns.index(owner) + 1):
            phone.tap(re.compile(f"^{name}"))
    for name, points in entry["points"].items():
        phone.tap(*(["100 or more", *str(points)[1:]] if points >= 100 else str(points)))
        if 0 < points < 10 and name != defenders[-1]:
            phone.tap("Next")


def tap_in(phone, entry, save=True):
    """Enter a deal or a write-off."""
    if "declarer" in entry:
        tap_bid(phone, entry)
    if entry["type"] == "write_off":
        phone.tap("Write off")
    else:
        tap_cards(phone, entry)
    if save:
        phone.tap("Save")
        settle(phone)


def aloud(game):
    """A counted game's entries as its table would say them: rounded, with the marriages in."""

    def said(row):
        contract = {"declarer": game.names[row.entry.declarer], "bid": row.entry.bid}
        if isinstance(row.entry, WriteOff):
            return {"type": "write_off", **contract}
        defenders = {side: hand for side, hand in row.hands.items() if side != row.entry.declarer}
        scores = {
            game.names[side]: rounded(hand.points, game.table.rules) for side, hand in defenders.items()
        }
        return {"type": "said", **contract, "scores": scores, "made": row.made}

    return [said(row) for row in game.replay().rows]


def say(phone, entry):
    """Enter a deal as said, or a write-off, on the quick pad. The scores are in the order of the tiles."""
    if "declarer" in entry:
        tap_bid(phone, entry)
    if entry["type"] == "write_off":
        phone.tap("Write off")
    for score in entry.get("scores", {}).values():
        given = phone.said(_A_SCORE).count()
        if score >= 100:
            phone.tap("Scores from 100")
        phone.tap(f"Score {score}")
        expect(phone.said(_A_SCORE)).to_have_count(given + 1)
        if score >= 100:
            settle(phone)
    settle(phone)
    answer = phone.button(
        re.compile(r"^Made\." if entry["made"] else r"^Failed\.") if "made" in entry else "Save"
    )
    answer.click()
    phone.taps += 1
    expect(answer).to_have_count(0)
