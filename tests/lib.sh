# shellcheck shell=bash
# Sourced by every shell test and benchmark: a scratch folder as the working directory, the
# programs just built on PATH, and assertions.
set -euo pipefail
: "${SRCDIR:?run this through make}" "${BUILDDIR:?run this through make}"
export LC_ALL=C.UTF-8

SCRATCH=$(mktemp -d)
cleanups=()
# at_exit COMMAND: run COMMAND when the script ends, before the scratch folder goes.
at_exit() { cleanups+=("$1"); }
clean_up() {
    local command
    for command in "${cleanups[@]}"; do eval "$command" || true; done
    rm -rf "$SCRATCH"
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
skip() { echo "SKIP: $*" >&2; exit 77; }
need() { command -v "$1" >/dev/null || skip "$1 is not installed"; }
need_native() { [ -z "${EMULATOR:-}" ] || skip "cannot run under an emulator"; }
# Third-party genomes and machine captures live outside the project, in SMTMON_TEST_DATA.
need_test_data() { [ -d "${SMTMON_TEST_DATA:-}" ] || skip "SMTMON_TEST_DATA is not set"; }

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
