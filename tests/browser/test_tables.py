"""Pairs, and an evening of five, from the first name typed to the standings."""

import re
from collections import Counter

from playwright.sync_api import expect

from tests.browser.harness import SMALL_PHONE, starting
from tests.browser.new_game import start_game
from tests.browser.pad import say, settle, tap_in, totals_shown
from tusen_scorer.scoring.entries import Deal, SaidDeal, WriteOff

OURS, THEIRS = "Anna & Celina", "Björn & Dag"


def said(declarer, bid, made=True, **scores):
    """The scores are given as the defenders sit, from left to right."""
    return {"type": "deal", "declarer": declarer, "bid": bid, "made": made, "scores": scores}


def counted(declarer, bid, points, **marriages):
    return {"type": "deal", "declarer": declarer, "bid": bid, "points": points, "marriages": marriages}


def dealer_shown(phone, name):
    expect(phone.button(re.compile(rf"^Deal \d+\. {name} deals$"))).to_be_attached()


def test_a_game_in_pairs_is_played_to_a_win_on_both_pads(server, phones, access):
    phone = phones(SMALL_PHONE, pad=None).open(server.url)
    game_id = start_game(phone, ["Anna", "Björn", "Celina", "Dag"], mode="pairs")
    phone.tap(starting("The table says its scores"))
    three_marriages = dict.fromkeys(("hearts", "diamonds", "clubs"), "Celina")
    for dealer, entry, totals in [
        ("Anna", said("Anna", 300, Björn=20), (300, 20)),
        ("Björn", said("Dag", 120, made=False, Anna=145), (445, -100)),
        ("Celina", {"type": "write_off", "declarer": "Björn", "bid": 100}, (505, -100)),
        ("Dag", counted("Celina", 300, {"Dag": 13}, **three_marriages), (805, -85)),
        ("Anna", counted("Björn", 100, {"Anna": 42}, spades="Anna"), (880, -185)),
        ("Björn", said("Celina", 120, Björn=0), (1000, -185)),
    ]:
        dealer_shown(phone, dealer)
        if "points" in entry:
            phone.tap("Switch to card points")
            tap_in(phone, entry)
        else:
            say(phone, entry)
        totals_shown(phone, **dict(zip((OURS, THEIRS), totals, strict=True)))
    phone.sees(f"{OURS} win", "1. Anna: 1 win, 1000 points. 1. Celina: 1 win, 1000 points. 3. Björn: 0 wins")
    entries = access.game(game_id).entries
    assert [type(entry) for entry in entries] == [SaidDeal, SaidDeal, WriteOff, Deal, Deal, SaidDeal]
    assert [entry.declarer for entry in entries] == [0, 3, 1, 2, 1, 2]


class PaperCount:
    """The evening added up beside the app. No game in it meets the barrel or a fine."""

    def __init__(self, phone):
        self._phone = phone
        self.sheet, self.wins, self.points = Counter(), Counter(), Counter()

    def play(self, entry):
        say(self._phone, entry)
        self.sheet.update(entry["scores"])
        self.sheet[entry["declarer"]] += entry["bid"] if entry["made"] else -entry["bid"]
        totals_shown(self._phone, **self.sheet)
        ((leader, total),) = self.sheet.most_common(1)
        if total >= 1000:
            self.wins[leader] += 1
            self.points.update(self.sheet)
            self.sheet.clear()
            settle(self._phone)

    def standings(self):
        ranked = sorted(self.points, key=lambda name: (self.wins[name], self.points[name]), reverse=True)
        return [
            f"{place}. {name}: {'1 win' if self.wins[name] == 1 else f'{self.wins[name]} wins'}, "
            f"{self.points[name]} points"
            for place, name in enumerate(ranked, start=1)
        ]


def open_seats(phone):
    phone.tap("Menu", "Seats and players")


def confirm(phone):
    phone.tap("Confirm")
    phone.sees("Changed, and written in the log.")


def test_five_players_go_through_three_games_to_the_standings_of_a_separate_count(server, phones):
    phone = phones(pad="said").open(server.url)
    start_game(phone, ["Anna", "Björn", "Celina"], preset="classic")
    paper = PaperCount(phone)

    paper.play(said("Anna", 380, Björn=10, Celina=5))
    open_seats(phone)
    phone.tap("Move up: Celina", "Check")
    confirm(phone)
    dealer_shown(phone, "Björn")
    paper.play(said("Anna", 380, Celina=5, Björn=15))
    dealer_shown(phone, "Anna")
    paper.play(said("Anna", 260, Celina=65, Björn=20))

    phone.tap("Play again", "Other players or seats")
    for newcomer, sitting_out in (("Dag", "Björn"), ("Eva", "Celina")):
        phone.type("Player's name", newcomer)
        phone.tap("Add player")
        expect(phone.button(f"Give a seat: {sitting_out}")).to_be_attached()
    phone.tap("Start game")
    paper.play(said("Dag", 360, Anna=5, Eva=30))
    open_seats(phone)
    phone.tap(starting("Replace a player"), "Replace: Eva", "Celina")
    confirm(phone)
    paper.sheet["Celina"] = paper.sheet.pop("Eva")
    paper.play(said("Dag", 360, Anna=10, Celina=20))
    paper.play(said("Dag", 280, Anna=45, Celina=10))

    phone.tap("Play again", starting("Take turns"))
    for resting in ("Anna", "Celina"):
        expect(phone.button(f"Give a seat: {resting}")).to_be_attached()
    phone.tap("Start game")
    paper.play(said("Eva", 100, made=False, Dag=40, Björn=110))
    paper.play(said("Björn", 400, Eva=85, Dag=5))
    paper.play(said("Björn", 340, Eva=35, Dag=5))
    paper.play(said("Björn", 160, Eva=25, Dag=15))

    phone.tap(starting("The evening after 3 games"))
    phone.page.wait_for_url("**/evening")
    assert len(paper.standings()) == 5
    phone.sees(*paper.standings())
