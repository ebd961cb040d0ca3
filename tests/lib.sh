# shellcheck shell=bash
# Sourced by every shell test and benchmark: a scratch folder as the working directory, the
# programs just built on PATH, and assertions.
set -euo pipefail
# Started in the background or under nohup, a test would pass ignored signals on to its jobs.
[ -z "$(trap -p INT QUIT HUP PIPE)" ] || exec env --default-signal bash "$0" "$@"
: "${SRCDIR:?run this through make}" "${BUILDDIR:?run this through make}"
export LC_ALL=C.UTF-8

SCRATCH=$(mktemp -d)
cleanups=()
# at_exit COMMAND: run COMMAND when the script ends, before the scratch folder goes.
at_exit() { cleanups+=("$1"); }
clean_up() {
    local status=$? command
    for command in "${cleanups[@]}"; do eval "$command" || true; done
    ((status != 0 && status != 77)) || status=$(status_after_skips "$status")
    rm -rf "$SCRATCH"
    exit "$status"
}
# status_after_skips STATUS: 77, which Automake shows as SKIP, if any part was skipped. If
# EXPECTED_SKIPS is set, a skip whose reason does not match that regular expression is a failure.
status_after_skips() {
    local reasons=$SCRATCH/.skipped
    [ -e "$reasons" ] || [ "$1" = 0 ] || echo 'no reason given' >"$reasons"
    if [ ! -e "$reasons" ]; then
        echo 0
    elif grep -Ev -- "${EXPECTED_SKIPS:-.}" "$reasons" | sed 's/^/FAIL: unexpected skip: /' | grep . >&2; then
        echo 1
    else
        echo 77
    fi
}
trap clean_up EXIT
cd "$SCRATCH"
export XDG_CONFIG_HOME=$SCRATCH/.config

if [ -n "${EMULATOR:-}" ]; then
    mkdir .bin
    for program in smtmon cmp_mp smtmon-workload; do
        printf '#!/bin/sh\nexec %s "%s" "$@"\n' "$EMULATOR" "$BUILDDIR/$program" >".bin/$program"
        chmod +x ".bin/$program"
    done
    PATH=$SCRATCH/.bin:$PATH
else
    PATH=$BUILDDIR:$PATH
fi

fail() { echo "FAIL: $*" >&2; exit 1; }

# skip_part REASON: the test goes on, but shows as skipped unless it fails.
skip_part() { echo "SKIP: $*" >&2; echo "$*" >>"$SCRATCH/.skipped"; }
# skip REASON: ends the test.
skip() { skip_part "$@"; exit 77; }

# Conditions for a part of a test, as in "if have mummer; then". Each notes the skip if it is false.
have() { command -v "$1" >/dev/null || ! skip_part "$1 is not installed"; }
have_root() { [ "$(id -u)" = 0 ] || ! skip_part "not run as root"; }
have_native() { [ -z "${EMULATOR:-}" ] || ! skip_part "under an emulator"; }
have_plots() { [ -x "$BUILDDIR/smtmon-plot" ] || ! skip_part "no plots in this build"; }
have_no_sanitizer() { ! grep -Eq '__(asan|tsan|ubsan)_' "$BUILDDIR/smtmon" || ! skip_part "under a sanitizer"; }
# Third-party genomes and machine captures live outside the project, in SMTMON_TEST_DATA.
have_test_data() { [ -d "${SMTMON_TEST_DATA:-}" ] || ! skip_part "SMTMON_TEST_DATA is not set"; }

# The same conditions, for all the rest of a test.
need() { have "$1" || exit 77; }
need_root() { have_root || exit 77; }
need_native() { have_native || exit 77; }
need_plots() { have_plots || exit 77; }
need_no_sanitizer() { have_no_sanitizer || exit 77; }
need_test_data() { have_test_data || exit 77; }

# expect_equal ACTUAL EXPECTED WHAT
expect_equal() { [ "$1" = "$2" ] || fail "$3: expected '$2', got '$1'"; }

# expect_match FILE REGEX
expect_match() { grep -Eq -- "$2" "$1" || fail "no '$2' in $1:"$'\n'"$(head -n 60 "$1")"; }

# expect_status STATUS COMMAND...: leaves the command's output in the files "out" and "err".
expect_status() {
    local expected=$1 status=0
    shift
    "$@" >out 2>err || status=$?
    [ "$status" = "$expected" ] || fail "'$*' exited $status, not $expected: $(head -n 20 err)"
}

# eventually COMMAND...: retry for up to a minute, so that no test depends on the machine's speed.
eventually() {
    local deadline=$((SECONDS + 60))
    until "$@"; do
        ((SECONDS < deadline)) || fail "timed out waiting for: $*"
        sleep 0.05
    done
}
