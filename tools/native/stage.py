"""Lays the app out for `flet build`: python tools/native/stage.py [FOLDER]

Flet wants `main.py` and `assets/` side by side, and bundles every dependency, so the staged project
names only those of `hosts/libraries.py`. Its `[tool.flet]` tables are those of `pyproject.toml`.
"""

import json
import re
import shutil
import sys
import tomllib
from pathlib import Path

from tusen_scorer import __version__
from tusen_scorer.hosts.libraries import EVERYWHERE, NATIVE_ONLY

ROOT = Path(__file__).parents[2]


def staged_project() -> str:
    source = (ROOT / "pyproject.toml").read_text(encoding="utf-8")
    project = tomllib.loads(source)["project"]
    kept = {name: project[name] for name in ("name", "description", "requires-python")}
    kept["version"] = __version__
    required = {re.split("[<=>~;]", line)[0]: line for line in project["dependencies"]}
    kept["dependencies"] = [required.get(name, name) for name in (*EVERYWHERE, *NATIVE_ONLY)]
    flet_tables = [table for table in re.split(r"(?m)^(?=\[)", source) if table.startswith("[tool.flet")]
    return "\n".join(["[project]", *(f"{key} = {json.dumps(kept[key])}" for key in kept), "", *flet_tables])


def stage(folder: Path) -> None:
    litter = shutil.ignore_patterns("__pycache__", "*.po", "web")
    for name in ("assets", "tusen_scorer"):
        shutil.copytree(ROOT / name, folder / name, ignore=litter)
    shutil.copy(Path(__file__).with_name("main.py"), folder)
    (folder / "pyproject.toml").write_text(staged_project(), encoding="utf-8")


if __name__ == "__main__":
    target = Path(sys.argv[1]) if sys.argv[1:] else ROOT / "build" / "native"
    if target.exists():
        sys.exit(f"{target} exists. Remove it, or name another folder.")
    stage(target)
    print(f"Now run `flet build apk` or `flet build ipa` in {target}")
