# shellcheck shell=bash
# shellcheck source=tests/monitor/csv.sh
. "$SRCDIR/tests/monitor/csv.sh"

# on MACHINE ARGUMENT...: smtmon, on one of the machines in machines.c.
# shellcheck disable=SC2086  # the emulator has arguments
on() { STAND_IN=$1 timeout -s KILL 120 $EMULATOR "$BUILDDIR/smtmon-stand-in" "${@:2}"; }
