#!/bin/bash
# At Debian's perf_event_paranoid of 3, an ordinary user gets what can be had, and the fix for the rest.
# shellcheck source=tests/guest/lib.sh
. "$SRCDIR/tests/guest/lib.sh"

as_guest() { start-stop-daemon -S -q -p /nonexistent -c guest -x "$BUILDDIR/smtmon" -- "$@"; }
chmod 777 .
expect_equal "$(</proc/sys/kernel/perf_event_paranoid)" 3 "Debian's default"
spin=(timeout 1 sh -c 'while :; do :; done')

expect_status 0 as_guest --record run.csv --smt 1 -- sh -c '"$@"; id -u' sh "${spin[@]}"
expect_equal "$(<out)" 1000 "the job's user"
expect_match err 'perf_event_paranoid'
expect_rows run.runs.csv 1 'c("cycles") == "" && c("instructions") == "" && c("user_s") + c("sys_s") > 0'
expect_rows run.csv 'c("scope") == "cpu"' 'c("instructions") == ""'
[[ $(cpus_with run.csv 'c("job_pct") + 0 > 0') =~ ^(0|$WIDEST|0\ $WIDEST)$ ]] || fail "the job's time is on the wrong rows"

remember_machine
expect_status 1 as_guest --record refused.csv --smt 1 --smt-method hotplug -- true
expect_match err 'needs root'
expect_as_found "a refusal"

as_guest doctor >doctor.txt || true
expect_match doctor.txt 'sysctl.*perf_event_paranoid'

on_power || exit 0
at_exit 'echo 3 >/proc/sys/kernel/perf_event_paranoid'
echo 2 >/proc/sys/kernel/perf_event_paranoid
expect_status 0 as_guest --record own.csv --smt 1 -- smtmon-workload count-loop --instructions 100000000
expect_rows own.runs.csv 1 'c("instructions") > 5e7 && c("instructions") < 2e8'
expect_rows own.runs.csv 1 'c("residency_source") != "mode-events" && c("smt4_pct") + 0 < 50'
