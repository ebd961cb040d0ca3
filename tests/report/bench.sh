#!/bin/bash
# Reports and replays of 1 GB of synthetic samples, beside one pass of awk and of wc over them.
# shellcheck source=tests/lib.sh
. "$SRCDIR/tests/lib.sh"
need hyperfine
need jq
need script
need /usr/bin/time

# row WHAT COMMAND: the best of three runs from the page cache, and the peak memory.
row() {
    hyperfine --shell bash --runs 3 --export-json times.json "$2" >/dev/null 2>&1
    /usr/bin/time -f %M -o memory bash -c "$2" >/dev/null
    printf '| %s | %s | %.0f ms | %.1f MiB |\n' "$shape" "$1" \
        "$(jq '.results[0].min * 1000' times.json)" "$(jq '. / 1024' memory)"
}

# Starts a replay on a pseudo-terminal, where q is typed at once. Input stays open a little longer
# than a replay takes, since at its end script would pause for a quarter of a second.
replay() { echo "TERM=xterm script -qec 'smtmon replay --paused $*' /dev/null < <(printf q; sleep 1)"; }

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
    row 'replay: open, draw, quit' "$(replay study.csv)"
    row 'the same, a minute into the last run' "$(replay --run "$runs" --at 60 study.csv)"
done
