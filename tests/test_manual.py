"""The manual points only at pages, headings and files that exist, and its game file is a real one."""

import re
from pathlib import Path

import pytest

from tusen_scorer import read_games

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
SOURCE_FOLDERS = ("tusen_scorer", "tests", "tools", "benchmarks", "assets", ".github")


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def prose(page):
    """The page without its blocks of code."""
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text(encoding="utf-8"))


def anchors(page):
    """The anchors that GitHub gives the page's headings."""
    headings = re.findall(r"(?m)^#+ (.+)", prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def relative_links(page):
    return re.findall(r"\]\((?!\w+:)([^)]+)\)", prose(page))


def leads_somewhere(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.is_file() and (not anchor or anchor in anchors(target))


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_every_link_and_anchor_exists(page):
    assert [link for link in relative_links(page) if not leads_somewhere(page, link)] == []


def test_the_readme_leads_to_every_page():
    assert {name_of(page) for page in PAGES[1:]} <= set(relative_links(ROOT / "README.md"))


@pytest.mark.parametrize("page", sorted((ROOT / "docs" / "developers").glob("*.md")), ids=name_of)
def test_every_source_path_on_a_developers_page_exists(page):
    without_data_folder = re.sub(r"(?ms)^## The data folder.*?^\|.*?\n\n", "", prose(page))
    paths = re.findall(r"`([\w.-]+/[\w./-]*|[\w-]+\.(?:py|js|sh|toml))`", without_data_folder)
    assert paths
    assert [
        path for path in paths if not any((top / path).exists() for top in (ROOT, ROOT / "tusen_scorer"))
    ] == []


def test_every_page_that_the_source_names_exists():
    files = [ROOT / "pyproject.toml"]
    for folder in SOURCE_FOLDERS:
        files += [file for file in (ROOT / folder).rglob("*") if file.suffix in (".py", ".js", ".sh", ".yml")]
    named = {
        page for file in files for page in re.findall(r"docs/[\w/-]+\.md", file.read_text(encoding="utf-8"))
    }
    assert "docs/api.md" in named
    assert named <= set(map(name_of, PAGES))


def test_the_example_of_a_game_file_can_be_read():
    example = re.search(r"(?s)```json\n(.*?)```", (ROOT / "docs" / "formats.md").read_text(encoding="utf-8"))[
        1
    ]
    (reading,) = read_games("example.json", example.encode())
    # Anna falls from the barrel, defends for 25 and is adjusted. Celina defends for 35 and makes her bid.
    assert reading.game.replay().position.totals == (880 - 120 + 25 - 120, 640, 35 + 120)
