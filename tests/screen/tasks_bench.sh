#!/bin/bash
# The Tasks view beside htop, at the same time, on one job of 1,000 threads.
# shellcheck source=tests/screen/terminal.sh
. "$SRCDIR/tests/screen/terminal.sh"
# shellcheck source=tests/bench.sh
. "$SRCDIR/tests/bench.sh"
need htop

# measure MILLISECONDS: each thread wakes every 0.6 s.
measure() {
    local htop ours theirs
    start 120x40 smtmon --threads 1000 --interval "$1" -- \
        "$BUILDDIR/tests/monitor/planted_job" rest threads 12000
    htop=$(terminal new-session -d -s htop -x 120 -y 40 -P -F '#{pane_pid}' \
        env TERM=xterm-256color HTOPRC=/dev/null htop -d $(($1 / 100)))
    see Quit
    press P
    see '1001 threads'
    sleep 1
    read -r ours theirs < <(cpu_over 5 "$pid" "$htop")
    terminal kill-session -t htop
    row "CPU for each $1 ms" "$(calculate "$ours * $1 / 1000" 2) ms" \
        "$(calculate "$theirs * $1 / 1000" 1) ms" "$(calculate "$theirs / $ours" 1)x less"
}

table 'Tasks view of 1,000 threads' smtmon htop ''
measure 1000
measure 100
