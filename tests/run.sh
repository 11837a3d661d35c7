#!/bin/sh
# Install what the tests need into .venv, and run them.
#   sh tests/run.sh         the linters, every test that needs no browser, and the main paths in Chromium
#   sh tests/run.sh rest    the other browser tests, WebKit and Firefox, and the oldest and newest Pythons
#   sh tests/run.sh all     both
set -eu
cd "$(dirname "$0")/.."

usual() {
    sh tests/browsers.sh
    ruff check .
    ruff format --check .
    mypy
    lint-imports
    pytest --quiet --numprocesses auto --dist loadfile -m "not rest"
}

rest() {
    sh tests/browsers.sh all
    pytest --quiet --numprocesses auto --dist loadfile -m rest tests/browser
    # These share nothing, but each needs a whole virtual screen drawn in software.
    pytest --quiet tests/engines
    sh tests/versions.sh
}

case "$*" in
"") parts=usual ;;
rest) parts=rest ;;
all) parts="usual rest" ;;
*) echo "Usage: sh tests/run.sh [rest | all]. To choose tests, run .venv/bin/pytest." >&2 && exit 2 ;;
esac

[ -x .venv/bin/python ] || python3 -m venv .venv
PATH="$PWD/.venv/bin:$PATH"
python -m pip install --quiet --no-compile --editable ".[test]"
for part in $parts; do $part; done
