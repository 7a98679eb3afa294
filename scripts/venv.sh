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
    pip_install --only-binary numba,llvmlite --editable "$root${2:-}" || { [ -z "${2:-}" ] && install_without_numba; } ||
        fail "The install failed; pip says why above. Check the network, and run this again."
    echo "$wanted" >"$stamp"
    echo "$wanted" >"$root/.venv/installed-play"
}

pip_install() {
    "$python" -m pip install --quiet --disable-pip-version-check "$@" </dev/null >&2
}

# numba has no wheels for some systems, nor for a Python that has just come out.
install_without_numba() {
    needs="$root/.venv/without-numba.txt"
    "$python" -c 'import sys, tomllib; print(*tomllib.load(sys.stdin.buffer)["project"]["dependencies"], sep="\n")' \
        <"$root/pyproject.toml" | grep -v '^numba' >"$needs"
    pip_install --requirement "$needs" || return
    # The network works now, so if this fails too, it is for numba.
    pip_install --only-binary numba,llvmlite --editable "$root" 2>/dev/null && return
    pip_install --no-deps --editable "$root" &&
        echo "Installed without numba: Hard won't search, and there are no reviews. To try again, delete .venv." >&2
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
