#!/bin/bash
# shellcheck source=tests/lib.sh
. "$SRCDIR/tests/lib.sh"

# row TITLE PATH THREADS REGIONS
row() {
    local cost
    cost=$("$BUILDDIR/tests/marker/marker_cost" "$2" "$3" "$4") ||
        cost='not measured: the events do not open | |'
    echo "| $1 | $3 | $4 | $cost |"
}

echo '| Path | Threads | Regions | Pair, empty | Pair, around divisions | Progress |'
echo '|---|--:|--:|--:|--:|--:|'
row 'Not under smtmon' outside 1 1
for shape in '1 1' '2 1' '16 1' '1 1000' '16 1000'; do
    # shellcheck disable=SC2086 # two words
    row 'Time only' time $shape
done
row 'Two software events: a grouped read' software 1 1
row 'Two software events: a grouped read' software 16 1
row 'Cycles and instructions: rdpmc on x86, else a grouped read' hardware 1 1

# median JOB THREADS: the wall and CPU seconds of the median of five runs.
median() {
    local TIMEFORMAT='%R %U'
    for _ in 1 2 3 4 5; do { time smtmon-workload "$1" -j "$2" >/dev/null; } 2>&1; done |
        sort -n | sed -n 3p
}

echo
echo '| Threads | false-sharing (s) | padded (s) | Ratio | CPUs busy in each |'
echo '|--:|--:|--:|--:|--:|'
for threads in 1 "$(nproc)"; do
    echo "$threads $(median false-sharing "$threads") $(median padded "$threads")" |
        awk '{ printf "| %d | %.2f | %.2f | %.1f | %.1f, %.1f |\n", $1, $2, $4, $2 / $4, $3 / $2, $5 / $4 }'
done
