"""Mutation testing of `scoring/` with mutmut: `python tests/mutation/run.py`.

It works on a copy in a temporary folder, on one core and at low priority. It fails unless the mutants that
survive `tests/scoring` are exactly those in `equivalent.toml`.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import tomllib
from collections import Counter
from pathlib import Path

HERE = Path(__file__).parent
ROOT = HERE.parent.parent
COPIED = ("tusen_scorer", "tests/scoring", "tests/games", "tests/examples.py", "tests/__init__.py")
CAUGHT = ("killed", "timeout")
PROPERTY = re.compile(r"    @property\n(    def (\w+).*\n(?:\n*        .*\n)+)")
SETTINGS = """
[tool.mutmut]
source_paths = ["tusen_scorer"]
only_mutate = ["tusen_scorer/scoring/*"]
pytest_add_cli_args_test_selection = ["tests/scoring"]
pytest_add_cli_args = ["--import-mode=importlib", "--assert=plain", "--tb=no", "-p", "no:cacheprovider"]

[tool.pytest.ini_options]
pythonpath = ["."]
"""


def copy_project(to):
    for name in COPIED:
        if (ROOT / name).is_dir():
            shutil.copytree(ROOT / name, to / name, ignore=shutil.ignore_patterns("__pycache__"))
        else:
            shutil.copy(ROOT / name, to / name)
    for path in (to / "tusen_scorer" / "scoring").glob("*.py"):
        # mutmut passes by decorated functions, so properties are spelt without the decorator.
        source = PROPERTY.sub(r"\1    \2 = property(\2)\n", path.read_text(encoding="utf-8"))
        path.write_text(source, encoding="utf-8")
    (to / "pyproject.toml").write_text(SETTINGS, encoding="utf-8")


def mutmut(folder, *arguments, capture=True):
    return subprocess.run(
        [sys.executable, "-m", "mutmut", *arguments],
        cwd=folder,
        env=os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "TUSEN_LONG": "0"},
        stdout=subprocess.PIPE if capture else None,
        text=True,
        check=True,
    ).stdout


def described(folder, mutant):
    """The function and its changed lines, since mutmut's own numbers shift with every edit."""
    function = mutant.removeprefix("tusen_scorer.scoring.").rpartition("__mutmut_")[0]
    function = function.replace(".x_", ".").replace(".xǁ", ".").replace("ǁ", ".")
    diff = mutmut(folder, "show", mutant).splitlines()
    changed = [line for line in diff if line.startswith(("+", "-")) and not line.startswith(("+++", "---"))]
    added = [line[1:].strip() for line in changed if line.startswith("+")]
    return function, " ".join(added or changed)


def main():
    os.nice(10)
    listed = tomllib.loads((HERE / "equivalent.toml").read_text(encoding="utf-8"))["mutant"]
    equivalent = {(each["function"], each["becomes"]) for each in listed}
    with tempfile.TemporaryDirectory() as folder:
        copy_project(Path(folder))
        mutmut(folder, "run", "--max-children", "1", capture=False)
        lines = mutmut(folder, "results", "--all", "true").splitlines()
        results = dict(line.strip().split(": ") for line in lines if "__mutmut_" in line)
        alive = {described(folder, name) for name, result in results.items() if result not in CAUGHT}
    print(f"\n{len(results)} mutants: {dict(Counter(results.values()))}")
    for heading, mutants in (("Needs a test", alive - equivalent), ("Listed, but gone", equivalent - alive)):
        for function, becomes in sorted(mutants):
            print(f"{heading}: {function}: {becomes}")
    return 0 if results and alive == equivalent else 1


if __name__ == "__main__":
    sys.exit(main())
