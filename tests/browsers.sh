#!/bin/sh
# Install Chromium or, with the argument "all", WebKit and Firefox too. The tests report any that is missing.
set -eu
cd "$(dirname "$0")/.."

has() { command -v "$1" >/dev/null; }
has_chromium() { has chromium || has chromium-browser || has google-chrome; }

from_debian() {
    for package; do
        dpkg-query --show --showformat '${Status}' "$package" 2>/dev/null | grep -q ' installed$' && continue
        apt-get -o Acquire::Retries=3 -qq update || true
        DEBIAN_FRONTEND=noninteractive apt-get -o Acquire::Retries=3 -qq install --no-install-recommends "$@" \
            >/dev/null || echo "Could not install $*." >&2
        return
    done
}

is_root_on_debian() { [ "$(id -u)" = 0 ] && grep -qs '^ID=debian' /etc/os-release; }

if ! has_chromium && is_root_on_debian; then
    from_debian chromium
fi
has_chromium || playwright install --with-deps chromium
[ "${1:-}" = all ] || exit 0

if is_root_on_debian; then
    from_debian xvfb xdotool libegl1 libgles2 libgl1-mesa-dri
    from_debian gir1.2-webkit2-4.1 python3-gi
    from_debian firefox-esr
fi

# Debian 12 has no geckodriver.
if has firefox-esr && ! has geckodriver && has micromamba; then
    home="$PWD/.venv/tools/geckodriver"
    if micromamba create --yes --quiet --prefix "$home" --override-channels -c conda-forge geckodriver; then
        ln -sf "$home/bin/geckodriver" .venv/bin/geckodriver
    fi
fi
