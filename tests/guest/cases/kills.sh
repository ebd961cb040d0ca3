#!/bin/bash
# kill -9 at random moments of a sweep, on a machine that starts out mixed, never leaves it changed.
# shellcheck source=tests/guest/lib.sh
. "$SRCDIR/tests/guest/lib.sh"

RANDOM=$SEED
switch_cpus 0 "${SECOND_CORE[-1]}"
remember_machine
sweep=(smtmon --record run.csv --force --smt-method hotplug --smt "$(IFS=,; echo "${!AT_LEVEL[*]}")" --repeat)

# The moments are spread over as long as one round of the sweep takes here.
start=${EPOCHREALTIME/./}
"${sweep[@]}" 1 -- true
round_ms=$(((${EPOCHREALTIME/./} - start) / 1000))

changed=0
for ((kill = 1; kill <= KILLS; kill++)); do
    "${sweep[@]}" 1000 -- true 2>/dev/null &
    delay_ms=$((RANDOM * round_ms / 32768))
    usleep $((delay_ms * 1000))
    grep -qx "$CPUS/online:$(<"$CPUS/online")" <<<"$AS_FOUND" || changed=$((changed + 1))
    kill -KILL $!
    status=0
    wait $! || status=$?
    expect_equal $status 137 "the exit status at kill $kill"
    eventually all_gone
    expect_as_found "kill $kill, at $delay_ms ms (SEED=$SEED)"
done
echo "NOTE: $KILLS kills within $round_ms ms, $changed with other CPUs online; all restored"
