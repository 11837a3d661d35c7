"""A game that Anna wins in four deals."""

NAMES = ("Anna", "Björn", "Celina")
SMALL = {
    "type": "deal",
    "declarer": "Anna",
    "bid": 120,
    "points": {"Björn": 20, "Celina": 20},
    "marriages": {"hearts": "Anna"},
}
BIG = SMALL | {"bid": 295, "marriages": dict.fromkeys(("hearts", "diamonds", "clubs"), "Anna")}
TO_THE_WIN = ((BIG, 295), (BIG, 590), (BIG, 880), (SMALL, 1000))
"""Each deal, with Anna's total after it."""
