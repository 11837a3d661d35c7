import os
import subprocess
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[2]

# The staged app, with every screen, where the packages that only a computer has cannot be imported.
ON_A_PHONE = """
import importlib, pkgutil, sys
sys.modules.update(dict.fromkeys("flet_desktop flet_web ifaddr rich segno starlette typer uvicorn".split()))
import main, tusen_scorer.ui as ui
for module in pkgutil.walk_packages(ui.__path__, "tusen_scorer.ui."):
    importlib.import_module(module.name)
print(ui.__path__[0], main.shared.archive.root, sep="\\n")
"""


def test_the_staged_app_has_what_flet_build_reads_and_keeps_its_data_in_the_apps_folder(tmp_path):
    staged = tmp_path / "native"
    subprocess.run([sys.executable, ROOT / "tools" / "native" / "stage.py", staged], check=True)
    settings, own = (tomllib.loads((each / "pyproject.toml").read_text("utf-8")) for each in (staged, ROOT))
    assert settings["tool"] == {"flet": own["tool"]["flet"]}
    assert "flet==1.0.5" in settings["project"]["dependencies"]
    assert "flet-web==1.0.5" not in settings["project"]["dependencies"]
    entry = settings["tool"]["flet"]["app"]["module"] + ".py"
    for name in (entry, "assets/icon.png", "assets/splash.png", "assets/fonts/Tusen-Regular.ttf"):
        assert (staged / name).is_file()

    phone = os.environ | {"TUSEN_DATA_DIR": "", "FLET_APP_STORAGE_DATA": str(tmp_path / "own")}
    said = subprocess.check_output([sys.executable, "-c", ON_A_PHONE], cwd=staged, env=phone, text=True)
    assert said.splitlines() == [str(staged / "tusen_scorer" / "ui"), str(tmp_path / "own")]
