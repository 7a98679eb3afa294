# Sourced by ./play and ./check, with $root set to the checkout.

# ensure_venv NAME [EXTRAS]: make .venv and install into it, unless that was done for this pyproject.toml, here.
ensure_venv() {
    python="$root/.venv/bin/python"
    stamp="$root/.venv/installed-$1"
    wanted="$root $(cksum <"$root/pyproject.toml")"
    if [ -x "$python" ] && [ "$(cat "$stamp" 2>/dev/null)" = "$wanted" ]; then
        return
    fi
    if ! "$python" -m pip --version >/dev/null 2>&1; then
        base=$(find_python) || fail "Chiếu Bài needs Python 3.11 or newer. Get it from python.org, or your system's packages."
        "$base" -m venv --clear "$root/.venv" >&2 ||
            fail "Python could not make $root/.venv. On Debian or Ubuntu: sudo apt install python3-venv"
    fi
    echo "Installing into $root/.venv. This happens once, and takes about a minute." >&2
    "$python" -m pip install --quiet --disable-pip-version-check --editable "$root${2:-}" </dev/null >&2 ||
        fail "The install failed; pip says why above. Check the network, and run this again."
    echo "$wanted" >"$stamp"
    echo "$wanted" >"$root/.venv/installed-play"
}

find_python() {
    for name in python3 python python3.15 python3.14 python3.13 python3.12 python3.11; do
        if "$name" -c 'import sys; sys.exit(sys.version_info < (3, 11))' >/dev/null 2>&1; then
            echo "$name"
            return
        fi
    done
    return 1
}

fail() {
    echo "$1" >&2
    exit 1
}
