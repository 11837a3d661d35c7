import pytest

from tusen_scorer.app.sheet_examples import example_sheet, template
from tusen_scorer.formats.reading import read_games
from tusen_scorer.game.sheet_layout import Numbers
from tusen_scorer.text.translator import LANGUAGES


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("numbers", Numbers)
def test_a_template_reads_as_its_example_shows_with_nothing_left_out(numbers, language):
    name, content, _ = template(numbers, language)
    file = read_games(name, content)
    readings = list(file)
    assert [each for each, _ in file.sheet.readings] == [numbers]
    assert not file.sheet.notes
    assert not any(each.notes for each in readings)
    assert list(readings[0].game.names) == example_sheet(numbers, language).header[-3:]
    assert [each.game.replay().position.totals for each in readings] == (
        [(1000, 640, 455), (715, 1000)] if numbers is Numbers.RESULTS else [(125, -100, 20)]
    )
