#!/bin/bash
# What each view costs as machines and studies grow, and what it sends down a serial line.
# shellcheck source=tests/screen/terminal.sh
. "$SRCDIR/tests/screen/terminal.sh"
# shellcheck source=tests/bench.sh
. "$SRCDIR/tests/bench.sh"
need htop

seconds=3
views=(Threads Cores Map History Runs Sweep Regions)
keys=(T C M H R S G)
pids=()

# open_view KEY SIZE COMMAND...: as start, but the earlier terminals stay.
open_view() {
    session=$((session + 1))
    pids+=("$(terminal new-session -d -s "s$session" -x "${2%x*}" -y "${2#*x}" -P -F '#{pane_pid}' \
        env TERM=xterm-256color "${@:3}")")
    see Quit
    press "$1"
}
open_views() { for key in "${keys[@]}"; do open_view "$key" "$@"; done; }
open_sessions() { seq $((session - ${#pids[@]} + 1)) $session; }
close_views() {
    for each in $(open_sessions); do terminal kill-session -t "s$each"; done
    pids=()
}

# These two print a line for each open terminal: its mean for each 100 ms.
cpu_column() {
    sleep 0.3
    cpu_over $seconds "${pids[@]}" | awk '{ for (i = 1; i <= NF; i++) printf "%.2f ms\n", $i / 10 }'
    close_views
}
bytes_column() {
    sleep 0.3
    for each in $(open_sessions); do terminal pipe-pane -t "s$each" "cat >'$SCRATCH/bytes$each'"; done
    sleep $seconds
    for each in $(open_sessions); do echo $(($(wc -c <"bytes$each") / seconds / 10)); done
    close_views
}

for shape in "8 4" "44 4" "256 8"; do
    read -r cores smt <<<"$shape"
    threads=$((cores * smt))
    mapfile -t runs < <(for _ in {1..20}; do echo "$smt:$threads"; done) # of about a second
    synthesize "$threads.csv" full "$cores" "$smt" 100 "${runs[@]}"
    open_views 120x40 smtmon replay --run 3 "$threads.csv"
    cpu_column >"cpu$threads"
done
"$BUILDDIR/tests/report/make_recording" long.csv 8 2000 5
open_views 120x40 smtmon replay --run 1000 long.csv
cpu_column >cpu_long
table 'CPU per refresh, 120x40' '32 threads' '176 threads' '2,048 threads' '32 threads, after 1,000 runs'
printf '%s\n' "${views[@]}" | rows_of - cpu32 cpu176 cpu2048 cpu_long

open_view O 120x40 smtmon --interval 100 -- sh -c 'while seq 100; do sleep 0.1; done'
open_view D 120x40 smtmon --interval 100
cpu_column >cpu_live
table 'CPU for each 100 ms, live' smtmon
printf '%s\n' 'Output, of 1,000 lines a second' 'Dots, of the default job' | rows_of - cpu_live

for term in xterm-256color vt220; do
    open_views 80x24 TERM=$term smtmon replay --run 2 32.csv
    open_view Home 80x24 TERM=$term HTOPRC=/dev/null htop -d 1
    bytes_column >$term
done
table 'Bytes per refresh, 32 threads at 80x24' xterm-256color vt220
printf '%s\n' "${views[@]}" 'htop, on this machine' | rows_of - xterm-256color vt220
