#!/bin/bash
# Reports and replays of 1 GB of synthetic samples, beside one pass of awk and of wc over them.
# shellcheck source=tests/lib.sh
. "$SRCDIR/tests/lib.sh"
need script
need /usr/bin/time

# row WHAT COMMAND: the best of three runs from the page cache, and the peak memory. The command
# runs on a pseudo-terminal, where q has been typed.
row() {
    echo "TIMEFORMAT=%3R; { time /usr/bin/time -f %M -o memory $2; } 2>>seconds" >timed.sh
    rm -f seconds
    for _ in 1 2 3; do
        printf q | TERM=xterm script -qec 'bash timed.sh' /dev/null >/dev/null
    done
    sort -n seconds | awk -v what="$shape | $1" -v kib="$(cat memory)" \
        'NR == 1 { printf "| %s | %d ms | %.1f MiB |\n", what, $1 * 1000, kib / 1024 }'
}

echo '| 1 GB of samples | Task | Time | Peak memory |'
echo '|---|---|--:|--:|'
for size in '8 960 520' '512 6 1340'; do
    read -r cores runs ticks <<<"$size"
    shape="$((4 * cores)) threads, $runs runs"
    "$BUILDDIR/tests/report/make_recording" study.csv "$cores" "$runs" "$ticks"
    ln -f study.csv alone.csv
    row 'report' 'smtmon report study.csv'
    row 'report, without the runs file' 'smtmon report alone.csv'
    # shellcheck disable=SC2016 # awk's fields
    row 'awk, adding one column by run' 'awk -F, '\''$4 == "all" { sum[$1] += $11 }'\'' alone.csv'
    row 'wc -l' 'wc -l alone.csv'
    row 'replay: open, draw, quit' 'smtmon replay --paused study.csv'
    row 'the same, a minute into the last run' "smtmon replay --paused --run $runs --at 60 study.csv"
done
