"""The app installed outside the checkout. Its dependencies are those of the test environment."""

import re
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from tests.browser.harness import free_port, until
from tests.hosts.client import ask
from tusen_scorer.text.translator import LANGUAGES

ROOT = Path(__file__).parents[2]
WHERE = "import tusen_scorer; print(tusen_scorer.__path__[0])"


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree as a commit, without what git ignores."""
    folder = tmp_path_factory.mktemp("repository")
    names = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in names.split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"]
    for command in (["init"], ["add", "."], [*author, "commit", "-m", "Snapshot"]):
        run("git", *command, cwd=folder)
    return folder


def a_wheel(repository, folder):
    run(sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", folder, cwd=repository)
    return next(folder.glob("*.whl"))


def a_git_url(repository, folder):
    return f"git+{repository.as_uri()}"


@pytest.mark.parametrize("source", [a_git_url, a_wheel])
def test_the_installed_app_starts_with_its_assets_and_catalogues(repository, source, tmp_path):
    home = tmp_path / "environment"
    venv.create(home, symlinks=sys.platform != "win32")
    paths = sysconfig.get_paths("venv", {"base": home, "platbase": home})
    scripts, packages = Path(paths["scripts"]), Path(paths["purelib"])
    # A plain path, so the editable install's own .pth file there is not followed.
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    alone = [
        "--no-index",
        "--no-deps",
        "--no-build-isolation",
        "--ignore-installed",
        "--no-cache-dir",
        "--no-compile",
    ]
    run(scripts / "python", "-m", "pip", "install", *alone, source(repository, tmp_path), cwd=tmp_path)
    installed = Path(run(scripts / "python", "-c", WHERE, cwd=tmp_path).strip())
    assert installed.is_relative_to(home)

    log, port = tmp_path / "server.log", free_port()
    with log.open("w") as output:
        command = [scripts / "tusen", "serve", "--no-open", "--port", str(port)]
        server = subprocess.Popen(command, cwd=tmp_path, stdout=output, stderr=output)
    try:
        until(log.read_text)
        url = re.search(rf"http://127.0.0.1:{port}/\S+/", log.read_text())[0]
        page = ask(url).text
        for name in ("favicon.png", "icons/icon-512.png", "assets/fonts/Tusen-Regular.ttf"):
            own = ROOT / "assets" / name.removeprefix("assets/")
            assert ask(url + name).content == own.read_bytes()
    finally:
        server.kill()
        server.wait()
    assert "<title>Tusen</title>" in page
    compiled = {path.parents[1].name for path in installed.glob("text/locale/*/LC_MESSAGES/tusen.mo")}
    assert compiled == set(LANGUAGES) - {"en"}
