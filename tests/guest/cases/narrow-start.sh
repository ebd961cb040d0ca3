#!/bin/bash
# A machine that starts at SMT1 can be widened, without reviving a core that was offline.
# shellcheck source=tests/guest/lib.sh
. "$SRCDIR/tests/guest/lib.sh"

widen() {
    remember_machine
    expect_status 0 smtmon --record run.csv --force --smt-method hotplug --smt "$1" -- "${SHOW_CPUS[@]}"
    expect_equal "$(take_seen)" "$2 $2" "the CPUs $3"
    expect_as_found "starting $3"
}

for ((cpu = 0; cpu < 2 * WIDEST; cpu++)); do ((cpu % WIDEST == 0)) || switch_cpus 0 $cpu; done
expect_status 1 smtmon --record run.csv --smt 2 -- true
expect_match err 'smt-method hotplug'
widen "$WIDEST" "${AT_LEVEL[WIDEST]}" "at SMT1"

switch_cpus 0 "${SECOND_CORE[0]}"
dmesg -c >/dev/null
widen "$WIDEST" "$FIRST_CORE" "at SMT1 with a core offline"
if ! on_power; then
    dmesg >kernel.log
    expect_match kernel.log 'Booting Node 0 Processor 1 '
    if grep 'Booting Node 0 Processor [23] ' kernel.log; then fail "the offline core was woken"; fi
fi

[ "$(<"$CPUS/smt/control")" != notimplemented ] || exit 0
echo off >"$CPUS/smt/control"
widen "$WIDEST" "$FIRST_CORE" "with smt/control off and a core offline"
switch_cpus 1 "${SECOND_CORE[0]}"
widen 2 "${AT_LEVEL[2]}" "with smt/control off"
if on_power; then
    echo 2 >"$CPUS/smt/control"
    widen 4 0-7 "with smt/control at 2"
fi
