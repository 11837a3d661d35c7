#!/bin/sh
# Install what the tests need into .venv, then run every check. Arguments go to pytest.
set -eu
cd "$(dirname "$0")/.."

[ -x .venv/bin/python ] || python3 -m venv .venv
PATH="$PWD/.venv/bin:$PATH"
python -m pip install --quiet --editable ".[test]"

if ! { command -v chromium || command -v chromium-browser || command -v google-chrome; } >/dev/null; then
    if [ "$(id -u)" = 0 ] && grep -qs '^ID=debian' /etc/os-release; then
        apt-get update -qq
        DEBIAN_FRONTEND=noninteractive apt-get install -y -qq chromium >/dev/null
    else
        playwright install --with-deps chromium
    fi
fi

ruff check .
ruff format --check .
mypy
lint-imports
pytest "$@"
