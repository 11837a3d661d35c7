"""A small example of each kind of sheet, and the same as a template to fill in.

The four kinds that hold one game all hold the same two deals.
"""

from tusen_scorer.formats.sheets.vocabulary import HEADINGS
from tusen_scorer.formats.sheets.write import Cell, Worksheet, write_xlsx
from tusen_scorer.game.sheet_layout import Numbers

from .exporting import MEDIA_TYPES, Export

_NAMES = {
    "en": ("Ann", "Ben", "Eve"),
    "sv": ("Eva", "Bo", "Ida"),
    "pl": ("Ewa", "Jan", "Ola"),
    "ru": ("Аня", "Лев", "Оля"),
    "uk": ("Аня", "Лев", "Оля"),
}


def example_sheet(numbers: Numbers, language: str) -> Worksheet:
    """The example, with headings and names in the language. Its one setting says what its numbers are."""
    first, second, _ = names = _NAMES[language]
    deals: list[Cell] = [HEADINGS.word("declarer", language), HEADINGS.word("bid", language), *names]
    rows: dict[Numbers, list[list[Cell]]] = {
        Numbers.CARDS: [deals, [first, 100, 105, 10, 5], [second, 110, 25, 80, 15]],
        Numbers.SCORES: [deals, [first, 100, 100, 10, 5], [second, 110, 25, -110, 15]],
        Numbers.CHANGES: [[*names], [100, 10, 5], [25, -110, 15]],
        Numbers.TOTALS: [[*names], [100, 10, 5], [125, -100, 20]],
        Numbers.RESULTS: [
            [HEADINGS.word("date", language), *names],
            ["2019-04-20", 1000, 640, 455],
            ["2019-06-21", 715, 1000, None],
        ],
    }
    return Worksheet([["numbers", numbers.value]], rows[numbers][0], rows[numbers][1:])


def template(numbers: Numbers, language: str) -> Export:
    """The example as a workbook."""
    return Export(f"tusen-{numbers}.xlsx", write_xlsx(example_sheet(numbers, language)), MEDIA_TYPES["xlsx"])
