#!/bin/bash
# The Tasks view beside htop, at the same time, on one job of 1,000 threads.
# shellcheck source=tests/screen/terminal.sh
. "$SRCDIR/tests/screen/terminal.sh"
need htop

seconds=8
cpu_ns() { cut -d' ' -f1 "/proc/$1/schedstat"; }

# row MILLISECONDS: each thread wakes every 0.6 s, and the job lasts for 12.
row() {
    local htop ours theirs
    start 120x40 smtmon --threads 1000 --interval "$1" -- \
        "$BUILDDIR/tests/monitor/planted_job" rest threads 12000
    htop=$(terminal new-session -d -s htop -x 120 -y 40 -P -F '#{pane_pid}' \
        env TERM=xterm-256color HTOPRC=/dev/null htop -d $(($1 / 100)))
    see Quit
    press P
    see '1001 threads'
    sleep 1
    ours=$(cpu_ns "$pid") theirs=$(cpu_ns "$htop")
    sleep $seconds
    ours=$(($(cpu_ns "$pid") - ours)) theirs=$(($(cpu_ns "$htop") - theirs))
    terminal kill-session -t htop
    awk -v ms="$1" -v ours=$ours -v theirs=$theirs -v seconds=$seconds 'BEGIN {
        each = ms / seconds / 1e9
        printf "| Tasks view of 1,000 threads, CPU for each %d ms | %.2f ms | htop: %.1f ms | %.1fx less |\n",
            ms, ours * each, theirs * each, theirs / ours }'
}

echo "| What | smtmon | Peer | |"
echo "|---|---|---|---|"
row 1000
row 100
echo
