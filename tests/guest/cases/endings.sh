#!/bin/bash
# However smtmon ends, the job goes with it and the machine comes back.
# shellcheck source=tests/guest/lib.sh
. "$SRCDIR/tests/guest/lib.sh"

remember_machine
for signal in TERM HUP SEGV; do
    start_lasting hotplug
    online_is "${AT_LEVEL[1]}" || fail "not at SMT1"
    kill -$signal "$PID"
    wait "$PID" || true
    [ $signal = SEGV ] || expect_as_found "SIG$signal, at the moment of exit"
    eventually all_gone
    expect_as_found SIG$signal
done

start_lasting hotplug
kill -KILL -- "-$PID"
eventually all_gone
expect_as_found "a kill of the process group"

start_lasting hotplug
# As "pkill -9 -f smtmon" would.
for process in /proc/[0-9]*; do
    [[ $(cat "$process"/{comm,cmdline} 2>/dev/null | tr -d '\0') != *smtmon* ]] || kill -KILL "${process#/proc/}"
done
eventually all_gone
expect_as_found "a kill by name"

# A dropped connection. Under sudo no SIGHUP may arrive, hence the second way.
for launcher in "" "setsid"; do
    rm -f started
    screen_start "$launcher smtmon --smt-method hotplug --smt 1 -- ./lasting-job; sleep 600"
    eventually test -e started
    tmux kill-server
    eventually all_gone
    expect_as_found "losing the terminal ${launcher:+without SIGHUP}"
done

start_lasting hotplug
expect_status 1 smtmon restore
expect_match err 'another smtmon'
kill -KILL "$(pidof smt-guardian)" "$PID"
eventually all_gone
online_is "${AT_LEVEL[1]}" || fail "something restored the machine without the guardian"
expect_status 1 smtmon --record run.csv --smt-method hotplug --smt 2 -- true
expect_match err 'smtmon restore'
expect_status 0 smtmon restore
expect_as_found "smtmon restore"
expect_status 0 smtmon restore
expect_match out 'Nothing to restore'
