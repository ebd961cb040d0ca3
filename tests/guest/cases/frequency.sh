#!/bin/bash
# Caps go through the kernel's PowerNV cpufreq driver, and each policy gets its own back.
# shellcheck source=tests/guest/lib.sh
. "$SRCDIR/tests/guest/lib.sh"

caps=("$CPUS"/cpufreq/policy{0,4}/scaling_max_freq)
cap_is() { [ "$(<"${caps[1]}")" = "$1" ]; }
as_found() { [ "$(machine_state)" = "$AS_FOUND" ]; }
at_exit "echo 4000000 >${caps[1]}"
echo 3000000 >"${caps[1]}"
eventually cap_is 3000000
remember_machine

# shellcheck disable=SC2016  # the job expands it
expect_status 0 smtmon --record run.csv --max-freq 2GHz,3GHz -- sh -c 'echo $(cat "$@") >>seen' sh "${caps[@]}"
expect_equal "$(take_seen)" "2000000 2000000 3000000 3000000" "the caps in the runs"
eventually as_found # the kernel takes a moment to show a cap

expect_status 1 smtmon --record refused.csv --max-freq 1GHz -- true
expect_match err '2 to 4 GHz'

start_lasting hotplug --max-freq 2GHz
cap_is 2000000 || fail "no cap at SMT1"
kill -KILL "$PID"
eventually all_gone
eventually as_found
