import io
import json
import re

import pytest
from fontTools.ttLib import TTFont

from tusen_scorer.hosts.web_page import content, index_page, page_files


@pytest.fixture(scope="module")
def font():
    """The one that the page tells Flutter to fall back on."""
    settings = json.loads(re.search(rb"const settings = (.*);", index_page(["served.js"], "/"))[1])
    return TTFont(io.BytesIO(content(page_files()[settings["fallbackFont"]])))


@pytest.mark.parametrize(
    "name", ["محمد", "پژمان", "שרה", "ნინო", "Անի", "प्रिया", "สมชาย", "ሰላም", "Kɔfi", "🃏🦊"]
)
def test_it_has_the_letters_of_names_in_other_scripts(font, name):
    assert [letter for letter in name if not letter.isascii() and ord(letter) not in font.getBestCmap()] == []


def test_it_can_join_the_letters_of_scripts_that_need_it(font):
    assert {"arab", "dev2", "bng2", "tml2"} <= {
        record.ScriptTag for record in font["GSUB"].table.ScriptList.ScriptRecord
    }
