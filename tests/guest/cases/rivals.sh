#!/bin/bash
# Two smtmons cannot change the machine under each other.
# shellcheck source=tests/guest/lib.sh
. "$SRCDIR/tests/guest/lib.sh"

remember_machine
start_lasting hotplug
for method in hotplug affinity; do
    expect_status 1 smtmon --record second.csv --force --smt-method $method --smt 1 -- true
    expect_match err 'another smtmon is changing'
done
online_is "${AT_LEVEL[1]}" || fail "the second smtmon changed the machine"
kill "$PID"
wait "$PID" || true

start_lasting affinity
expect_status 1 smtmon --record second.csv --force --smt-method hotplug --smt 1 -- true
expect_match err 'another smtmon is measuring'
expect_status 0 smtmon --record second.csv --force -- true
kill "$PID"
wait "$PID" || true
expect_as_found "two smtmons"
