"""The offline and native builds hold all that the screens import, though this environment holds more."""

import os
import shutil
import subprocess
import sys
import tarfile
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from tusen_scorer.hosts.libraries import NATIVE_ONLY, installed_files
from tusen_scorer.text.translator import LOCALE_FOLDER

ROOT = Path(__file__).parents[2]

# Every import of the screens and the layers below them, also those that wait inside a function.
IMPORT_ALL = """
import ast, importlib, pathlib, sys
sys.path.insert(0, sys.argv[1])
absent = sys.argv[2].split()
package = pathlib.Path(sys.argv[1], "tusen_scorer")
for path in package.rglob("*.py"):
    parts = path.relative_to(package.parent).with_suffix("").parts
    if parts[1] not in ("cli", "hosts", "__main__"):
        importlib.import_module(".".join(parts).removesuffix(".__init__"))
        for node in ast.walk(ast.parse(path.read_bytes())):
            names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
            names += [node.module] if isinstance(node, ast.ImportFrom) and not node.level else []
            for name in names:
                if name.partition(".")[0] not in ("tusen_scorer", *absent, *sys.stdlib_module_names):
                    importlib.import_module(name)

import chardet, dateutil.parser, segno
assert chardet.detect("Анна, Борис и Вера играют в тысячу".encode("cp1251"))["encoding"] == "Windows-1251"
assert dateutil.parser.parse("20 April 2019").day == 20
assert segno.make_qr("Tusen").png_data_uri()
"""
ONLY_IN_A_BROWSER = ("js", "pyodide")

# What `preload` draws or reads would be the same at every start from the snapshot.
PRELOAD = """
import sys
sys.path.insert(0, sys.argv[1])
from tusen_scorer.hosts.offline import boot
FRESH = {"urandom", "getrandbits", "random", "now", "today", "time", "time_ns", "monotonic", "localtime"}
def watch(frame, event, function):
    if event == "c_call" and function.__name__ in FRESH:
        while frame.f_code.co_name != "<module>":
            frame = frame.f_back
        if frame.f_globals["__name__"].partition(".")[0] not in sys.stdlib_module_names:
            print(frame.f_globals["__name__"], function.__name__)
sys.setprofile(watch)
boot.preload("tusen_scorer.hosts.offline.in_browser")
assert "tusen_scorer.ui.screens.statistics.standings" in sys.modules
"""


def run_alone(script, folder, *arguments, **options):
    """Run with nothing but the standard library and this folder."""
    command = [sys.executable, "-I", "-S", "-c", script, folder, *arguments]
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def bundle(site, tmp_path_factory):
    folder = tmp_path_factory.mktemp("bundle")
    with tarfile.open(site / "app.bin") as tar:
        for member in tar:
            (folder / member.name).parent.mkdir(parents=True, exist_ok=True)
            (folder / member.name).write_bytes(tar.extractfile(member).read())
    return folder


@pytest.fixture(scope="module")
def staged(tmp_path_factory):
    folder = tmp_path_factory.mktemp("staged") / "native"
    subprocess.run([sys.executable, ROOT / "tools" / "native" / "stage.py", folder], check=True)
    return folder


def project_of(folder):
    return tomllib.loads((folder / "pyproject.toml").read_text("utf-8"))


def test_the_offline_app_holds_all_that_the_screens_import_and_the_catalogues(bundle):
    run_alone(IMPORT_ALL, bundle, " ".join((*ONLY_IN_A_BROWSER, *NATIVE_ONLY)))
    assert len(list(bundle.rglob("*.mo"))) == len(list(LOCALE_FOLDER.rglob("*.po")))


def test_nothing_random_and_no_time_goes_into_the_snapshot(bundle):
    assert run_alone(PRELOAD, bundle) == ""


def test_the_staged_app_has_what_flet_build_reads(staged):
    settings = project_of(staged)
    assert settings["tool"] == {"flet": project_of(ROOT)["tool"]["flet"]}
    assert "flet==1.0.5" in settings["project"]["dependencies"]
    assert "flet-web==1.0.5" not in settings["project"]["dependencies"]
    entry = settings["tool"]["flet"]["app"]["module"] + ".py"
    for name in (entry, "assets/icon.png", "assets/splash.png", "assets/fonts/Tusen-Regular.ttf"):
        assert (staged / name).is_file()


def test_the_native_app_needs_only_its_dependencies_and_keeps_its_data_in_its_own_folder(staged, tmp_path):
    for line in project_of(staged)["project"]["dependencies"]:
        for name, path in installed_files(Requirement(line).name).items():
            if path.suffix != ".pyc":
                (staged / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(path, staged / name)
    phone = os.environ | {"TUSEN_DATA_DIR": "", "FLET_APP_STORAGE_DATA": str(tmp_path / "own")}
    script = IMPORT_ALL + "import main; print(main.open_shared_archive().archive.root)"
    assert run_alone(script, staged, " ".join(ONLY_IN_A_BROWSER), env=phone).strip() == str(tmp_path / "own")
