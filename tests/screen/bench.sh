#!/bin/bash
# What the screen costs as machines grow, and what it sends down a serial line.
# shellcheck source=tests/screen/terminal.sh
. "$SRCDIR/tests/screen/terminal.sh"
need htop

seconds=4
# Prints the microseconds of CPU and the bytes, for each 100 ms, of the program just started.
measure() {
    local before after
    see Quit
    press "$@"
    sleep 0.5
    terminal pipe-pane -t "s$session" "cat >'$SCRATCH/bytes'"
    read -r before _ <"/proc/$pid/schedstat"
    sleep $seconds
    read -r after _ <"/proc/$pid/schedstat"
    terminal pipe-pane -t "s$session"
    echo $(((after - before) / seconds / 10000)) $(($(wc -c <bytes) / seconds / 10))
}

echo "| Hardware threads, at 120x40 | CPU per refresh | For each thread |"
echo "|---|---|---|"
for shape in "8 4" "44 4" "128 4" "256 8"; do
    read -r cores smt <<<"$shape"
    threads=$((cores * smt))
    mapfile -t runs < <(for _ in {1..9}; do echo "$smt:$threads"; done)
    synthesize "$threads.csv" full "$cores" "$smt" 100 "${runs[@]}"
    start 120x40 smtmon replay "$threads.csv"
    read -r cpu _ < <(measure T)
    awk "BEGIN { printf \"| $threads | %.2f ms | %.1f us |\n\", $cpu / 1000, $cpu / $threads }"
done
echo

echo "| Bytes per refresh, 32 threads at 80x24 | xterm-256color | vt220 |"
echo "|---|---|---|"
# row TITLE KEY COMMAND...
row() {
    local term bytes
    printf '| %s |' "$1"
    for term in xterm-256color vt220; do
        start 80x24 TERM=$term "${@:3}"
        read -r _ bytes < <(measure "$2")
        printf ' %s |' "$bytes"
    done
    echo
}
for view in Threads Cores Map History Runs; do
    row $view ${view:0:1} smtmon replay 32.csv
done
row "htop, on this machine" Home HTOPRC=/dev/null htop -d 1
echo
