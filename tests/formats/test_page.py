"""The printable page of a game in pairs, with every later kind of entry."""

import re

from tests.examples import NAMES
from tests.scoring.shorthand import A, B, C, D, said, set_totals, table
from tusen_scorer.formats.page import write_page
from tusen_scorer.game.change import Details
from tusen_scorer.game.game import Game
from tusen_scorer.game.players import Player
from tusen_scorer.scoring.entries import Reseating
from tusen_scorer.scoring.table import Start
from tusen_scorer.text.translator import translator


def test_a_pair_has_one_column_and_each_row_is_explained():
    seated = table("pairs", start=[Start(880, tries=1, zeros=2)])
    entries = [
        said(C, 125, None, 27, made=False),
        Reseating(order=(A, D, C, B)),
        set_totals(None, 900, final=True),
    ]
    game = Game("", tuple(Player("", name) for name in NAMES), seated, Details()).with_entries(entries)
    page = write_page(translator("en"), game)
    rows = [re.sub(r"(<[^>]+>)+", "|", row).strip("|") for row in re.findall("<tr.*?</tr>", page)]
    assert rows == [
        "#|Entry|Anna &amp; Celina|Björn &amp; Дмитро",
        "Carried over|880|tries used: 1, zeros: 2|0",
        "1|Celina plays 125|880|25|+25",
        "2|New seats|Anna → Дмитро → Celina → Björn|880|25",
        "3|The table ends the game|880|900|+875",
    ]
    assert "Björn &amp; Дмитро win<" in page
    assert "Bid failed, as the table said. On the barrel that costs nothing but a try." in page
    assert "−125" not in page
