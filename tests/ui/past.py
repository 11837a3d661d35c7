"""An archive of past games, with a phone to look at them."""

from dataclasses import replace

from tests.scoring.shorthand import A, B, C, said
from tests.stats.games import game_of, result, totals_row

FRIDAY = [
    result("Anna Bo Cia", 1000, 700, -100, title="one", started="2026-03-13T19:00:00+01:00"),
    result("Dan Bo Cia", 500, 1000, 300, title="two", started="2026-03-13T21:00:00+01:00"),
    game_of(
        "Anna Bo Cia Dan",
        [said(C, 120, None, 0, made=True), said(B, 100, 60, None, made=False), totals_row(400, 1000)],
        "2026-03-14T00:30:00+01:00",
        pairs=True,
        title="three",
    ),
]
SUNDAY = game_of(
    "Anna Bo Cia",
    [said(A, 150, None, 20, 0, made=True), totals_row(final=True)],
    "2026-03-15T15:00:00+01:00",
    title="four",
)
NOTEBOOK = result("Johanna Bo", 1000, 880, title="old", started="2019-04-20")
PAST = [*FRIDAY, SUNDAY, NOTEBOOK]


async def stored(access, *games):
    """Store games under their titles as ids, and with no title."""
    async with access.writing() as archive:
        for game in games:
            players, details = archive.roster.enrol(game.names), game.details._replace(title="")
            archive.games.write(replace(game, players=players, details=details))


async def looking_at(table, route, games=PAST):
    await stored(table.access, *games)
    table.id = None
    return await table.phone(route)


def labels(phone, *beginnings):
    """What a screen reader says of each button that begins in one of these ways, from the top down."""
    return [label for label, _ in phone.buttons() if label.startswith(beginnings)]


def standings(phone):
    return [words for words in phone.words() if words[:1].isdigit() and words[1:3] == ". "]
