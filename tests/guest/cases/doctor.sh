#!/bin/bash
# smtmon doctor describes the machine, and tells a missing PMU from a missing permission.
# shellcheck source=tests/guest/lib.sh
. "$SRCDIR/tests/guest/lib.sh"

set-watts 45
# This sensor is a register that nothing moves, so it must fail the check under load.
expect_status 1 smtmon doctor
expect_match out 'watts +WRONG: do not rise'
expect_match out "$WIDEST on one core.*SMT$WIDEST [0-9]+% by switch-records"
expect_match out "^smtmon .*siblings (.*share a core|not checked: the host)"
echo "NOTE: $(tail -n 1 out)"
expect_match out 'ltc4215.*45\.0 W'
if on_power; then
    expect_match out POWER9
    expect_match out 'one group.*PM_L1_PREF'
    expect_match out 'never count'
    expect_match out 'instructions +ok'
else
    expect_match out 'no PMU|no hardware counters'
fi
if grep -E 'sysctl.*perf_event_paranoid' out; then fail "root is told to change a permission"; fi
