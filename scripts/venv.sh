# Sourced by ./play and ./check, with $root set to the checkout.

needs_python="Chiếu Bài needs Python 3.11 or newer. Get it from python.org, or your system's packages."

# ensure_venv NAME [EXTRAS]: make .venv and install into it, unless that was done for this pyproject.toml, here.
ensure_venv() {
    python="$root/.venv/bin/python"
    stamp="$root/.venv/installed-$1"
    wanted="$root $(cksum <"$root/pyproject.toml")"
    is_installed && return
    base=$(find_python) || base=""
    [ -w "$root" ] || fail "Chiếu Bài installs itself into $root/.venv, but can't write there."
    (
        take_lock
        is_installed || install_package "${2:-}" # another run may have done it meanwhile
    ) 9>>"$root/.venv.lock"
}

is_installed() {
    [ -f "$root/.venv/pyvenv.cfg" ] && [ -x "$python" ] && [ -x "$root/.venv/bin/chieubai" ] &&
        [ "$(cat "$stamp" 2>/dev/null)" = "$wanted" ]
}

# Locks file descriptor 9. The system unlocks it however this run ends. It uses Python, since macOS has no `flock`.
take_lock() {
    [ -n "$base" ] || is_usable || fail "$needs_python"
    "${base:-$python}" -c '
import fcntl, sys
try:
    fcntl.flock(9, fcntl.LOCK_EX | fcntl.LOCK_NB)
except BlockingIOError:
    print("Waiting for another run to finish its install.", file=sys.stderr)
    fcntl.flock(9, fcntl.LOCK_EX)'
}

# Without pyvenv.cfg, .venv/bin/python is the system's Python, and pip would install into that.
is_usable() {
    [ -f "$root/.venv/pyvenv.cfg" ] && [ ! -e "$root/.venv/unfinished" ] && "$python" -m pip --version >/dev/null 2>&1
}

install_package() {
    if ! is_usable; then
        [ -n "$base" ] || fail "$needs_python"
        "$base" -m venv --clear "$root/.venv" >&2 ||
            fail "Python could not make $root/.venv. On Debian or Ubuntu: sudo apt install python3-venv"
        : >"$root/.venv/unfinished" # pip would trust a package that it was killed while unpacking
    fi
    echo "Installing into $root/.venv. This happens once, and takes about a minute." >&2
    pip_install --only-binary numba,llvmlite --editable "$root$1" || { [ -z "$1" ] && install_without_numba; } ||
        fail "The install failed; pip says why above. Check the network, and run this again."
    rm -f "$root/.venv/unfinished"
    echo "$wanted" >"$root/.venv/installed-play"
    echo "$wanted" >"$stamp"
}

pip_install() {
    "$python" -m pip install --quiet --require-virtualenv --disable-pip-version-check "$@" </dev/null >&2
}

# numba has no wheels for some systems, nor for a Python that has just come out.
install_without_numba() {
    needs="$root/.venv/without-numba.txt"
    "$python" -c 'import sys, tomllib; print(*tomllib.load(sys.stdin.buffer)["project"]["dependencies"], sep="\n")' \
        <"$root/pyproject.toml" | grep -v '^numba' >"$needs"
    pip_install --requirement "$needs" || return
    # The network works, so if this fails again, numba is the cause.
    pip_install --only-binary numba,llvmlite --editable "$root" 2>/dev/null && return
    pip_install --no-deps --editable "$root" &&
        echo "Installed without numba: Hard won't search, and reviews get no deeper look. To try again, delete .venv." >&2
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
