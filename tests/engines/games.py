"""A game that Anna wins in four deals, as the taps of each pad."""

NAMES = ("Anna", "Bo", "Celina")
"""Letters that every keyboard has."""

TOTALS = (295, 590, 880, 1000)
_COUNTED = ("2", "0", "2", "0", "Save")
_SAID = ("Score 20", "Score 20", r"Made\..*")
_BIG = {"cards": ("Hearts.*", "Diamonds.*", "Clubs.*", *_COUNTED), "said": _SAID}
_SMALL = {"cards": ("Hearts.*", *_COUNTED), "said": _SAID}


def start_game(phone):
    """From a screen whose Back leads to the list of games."""
    phone.tap("Back", "New game")
    phone.add_players(NAMES)
    phone.tap("Start game")


def enter_deal(phone, pad, bid):
    """Anna makes a bid of 120 or 295, and the others get 20 each."""
    phone.tap("Anna")
    phone.sees(r"Bid \d+")
    while not phone.find(f"Bid {bid}"):
        phone.tap("Bids from.*")
    phone.tap(f"Bid {bid}", *(_BIG if bid == 295 else _SMALL)[pad])


def totals_shown(phone, **totals):
    phone.sees(*(f"{name}: {total}(,.*)?" for name, total in totals.items()))


def play_to_the_win(phone, pad):
    for bid, total in zip((295, 295, 295, 120), TOTALS, strict=True):
        enter_deal(phone, pad, bid)
        totals_shown(phone, Anna=total)
    totals_shown(phone, Bo=80, Celina=80)
    phone.sees("Play again")
