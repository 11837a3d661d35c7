"""Figures from published rules and from other programs' tests, each under the name of its source."""

from tests.scoring.shorthand import (
    A_MAKES_100,
    A_MAKES_120,
    B_MAKES_100,
    REST,
    A,
    B,
    C,
    deal,
    last,
    scored,
    totals,
    write_off,
)
from tusen_scorer.scoring.table import Start

A_MAKES_155 = deal(A, 155, REST, 20, 20, hearts=A)


def sheet(*entries, **setup):
    """The totals after each entry of a game that nobody wins."""
    replay = scored(*entries, **setup)
    assert not replay.position.winners
    return [row.after.totals for row in replay.rows]


class TestTheSwedishRulesGuide:
    def test_an_ordinary_deal(self):
        assert totals(deal(A, 120, REST, 23, 37, hearts=A)) == (120, 25, 35)

    def test_three_deals_on_the_barrel_end_in_a_fall(self):
        assert sheet(*[B_MAKES_100] * 3, start=[880]) == [(880, 100, 10), (880, 200, 20), (760, 300, 30)]

    def test_the_third_write_off_costs_120(self):
        assert sheet(*[write_off(A)] * 3) == [(0, 60, 60), (0, 120, 120), (-120, 180, 180)]

    def test_a_jump_to_1000_stops_on_the_barrel(self):
        assert sheet(A_MAKES_155, start=[845]) == [(880, 20, 20)]


class TestPagatCom:
    def test_a_jump_to_1000_wins(self):
        after = last(A_MAKES_155, preset="classic", start=[845]).after
        assert (after.totals, after.winners) == ((1000, 20, 20), (A,))


class TestKurniksRules:
    def test_the_sitter_scores_an_ace_and_a_marriage(self):
        entry = deal(A, 100, REST, 10, 10, None, talon=("KS", "QS", "AH"))
        assert totals(entry, mode="four", preset="polish") == (100, 10, 10, 90)

    def test_the_first_bomb_pays_nobody(self):
        assert sheet(write_off(A), write_off(A), preset="polish") == [(0, 0, 0), (0, 60, 60)]


class TestMekedronThousand:
    def test_118_does_not_make_120(self):
        assert totals(deal(A, 120, REST, 2, 0)) == (-120, 0, 0)


class TestBoompigTysyachaJs:
    def test_100_made_on_the_last_try_still_falls(self):
        assert sheet(A_MAKES_100, start=[Start(880, tries=2)]) == [(760, 10, 10)]

    def test_two_share_the_barrel(self):
        assert sheet(deal(C, 100, 50, 50, REST, hearts=C), start=[880, 850, 300]) == [(880, 880, 400)]


class TestLeadageTysyacha1000:
    FIVES = deal(A, 100, REST, 5, 5)
    SWEEP = deal(A, 100, REST, 0, 0)

    def test_900_stops_at_880(self):
        assert sheet(self.FIVES, start=[800]) == [(880, 5, 5)]

    def test_the_third_fall_resets(self):
        assert totals(self.FIVES, preset="russian", start=[0, Start(880, tries=2, falls=2)]) == (100, 0, 5)

    def test_an_arrival_knocks_off(self):
        assert totals(self.FIVES, preset="russian", start=[800, 880]) == (880, 760, 5)

    def test_120_does_not_reach_1001(self):
        assert sheet(A_MAKES_120, target=1001, start=[880]) == [(880, 20, 20)]

    def test_555_is_dumped(self):
        assert totals(self.SWEEP, preset="russian", start=[455]) == (0, 0, 0)

    def test_the_third_zero_costs_120(self):
        assert totals(self.SWEEP, start=[0, Start(zeros=2)]) == (100, -120, 0)

    def test_half_of_125_is_65(self):
        assert totals(write_off(A, 125), preset="russian", write_off_pay="half_bid") == (-125, 65, 65)

    def test_a_dark_bid_is_doubled(self):
        assert totals(deal(A, 120, REST, 20, 15, spades=A, dark=True), preset="russian") == (240, 20, 15)

    def test_the_sitter_scores_the_cards(self):
        entry = deal(A, 100, REST, 10, 10, None, talon=("AH", "10S", "9D"))
        assert totals(entry, mode="four", sitter="cards") == (100, 10, 10, 20)


class TestIamfilip98TysiacGame:
    def totals(self, entry, *start):
        return totals(entry, preset="polish", rounding="ten_down", made_scores="points", start=start)

    def test_a_made_bid_scores_the_points(self):
        assert self.totals(deal(A, 100, REST, 22, 22, diamonds=A)) == (160, 20, 20)

    def test_a_locked_declarer_climbs(self):
        assert self.totals(A_MAKES_100, 800) == (900, 10, 10)

    def test_a_locked_defender_does_not(self):
        assert self.totals(deal(A, 100, REST, 30, 30, spades=B), 0, 800) == (-100, 800, 30)
