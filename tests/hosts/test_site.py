import gzip
import json
import re
import shutil

import pytest

from tusen_scorer.hosts.offline.site import CONTENTS, build_site, site_files
from tusen_scorer.hosts.web_page import BUILDS
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.text.translator import translator

t = translator("en")


def files_of(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def listed(site):
    """The files that the service worker may store."""
    return json.loads(re.search(r"const files = (.*);", (site / "service-worker.js").read_text("utf-8"))[1])


@pytest.mark.parametrize("build", BUILDS)
def test_a_phone_downloads_at_most_15_megabytes_compressed(site, build):
    names = ["service-worker.js", *(file["name"] for file in listed(site) if file["build"] in (None, build))]
    assert set(BUILDS[build]) <= set(names)
    assert sum(len(gzip.compress((site / name).read_bytes(), 6)) for name in names) <= 15_000_000


def test_each_bundled_library_comes_with_its_licence(site):
    assert {"chardet", "python-dateutil", "openpyxl", "segno", "tinydb"} <= set(
        (site / "licences.txt").read_text(encoding="utf-8").splitlines()
    )


def test_the_site_keeps_the_relays_that_it_was_built_with(site, monkeypatch):
    monkeypatch.setenv("TUSEN_RELAYS", "ws://127.0.0.1:7,ws://127.0.0.1:8")
    files = site_files()
    assert b'"TUSEN_RELAYS": "ws://127.0.0.1:7,ws://127.0.0.1:8"' in files["index.html"]
    assert files["service-worker.js"] != (site / "service-worker.js").read_bytes()


def test_building_again_gives_the_same_site_and_leaves_other_files(site, tmp_path):
    again = shutil.copytree(site, tmp_path / "again")
    (again / "CNAME").write_text("mine")
    (again / "stale.js").write_text("of an earlier version")
    (again / CONTENTS).write_text(json.dumps({"files": ["stale.js"]}))
    build_site(again, t)
    assert (again / "CNAME").read_text() == "mine"
    (again / "CNAME").unlink()
    built, first = files_of(again), files_of(site)
    assert [name for name in built | first if built.get(name) != first.get(name)] == []


@pytest.mark.parametrize("listing", [None, "", '{"files": 1}', '{"files": ["../outside.txt"]}'])
def test_a_folder_that_is_not_its_own_is_left_alone(tmp_path, listing):
    folder = tmp_path / "mine"
    folder.mkdir()
    (folder / "index.html").write_text("my page")
    (tmp_path / "outside.txt").write_text("my notes")
    if listing is not None:
        (folder / CONTENTS).write_text(listing)
    before = files_of(tmp_path)
    for target in (folder, folder / "index.html"):
        with pytest.raises(Refusal) as refused:
            build_site(target, t)
        assert refused.value.code == "site_folder_taken"
    assert files_of(tmp_path) == before


def test_a_folder_that_cannot_be_made_is_refused(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(Refusal) as refused:
        build_site(tmp_path / "file" / "site", t)
    assert refused.value.code == "site_not_written"
