#!/bin/bash
# Reports, comparisons and replays of synthetic recordings, from the usual size to the limit.
# shellcheck source=tests/lib.sh
. "$SRCDIR/tests/lib.sh"
# shellcheck source=tests/bench.sh
. "$SRCDIR/tests/bench.sh"

smtmon --record real.csv -- true 2>/dev/null
# full_runs RUNS SETTINGS: a real row with all that a POWER9 would add, and noise on every figure.
# Beyond 10,000 runs, the rows repeat under new numbers.
full_runs() {
    sed 's/"[^"]*"//g' real.runs.csv | awk -F, -v OFS=, -v runs="$1" -v settings="$2" '
        function set(names, value, format,   list, i) {
            for (i = split(names, list, " "); i > 0; i--)
                $at[list[i]] = sprintf(format, value * (0.97 + 0.03 * rand()))
        }
        NR == 1 { for (i = 1; i <= NF; i++) at[$i] = i; print; next }
        {
            for (run = 0; run < runs && run < 10000; run++) {
                $1 = ""; $at["flags"] = "SYNTHETIC"; $at["cpus"] = "0-999"
                threads = $at["threads"] = 1 + run % settings
                seconds = 60 / threads + 0.02 * threads
                set("elapsed_s", seconds, "%.6f")
                set("user_s job_s", seconds * threads, "%.6f")
                set("sys_s waiting_s blocked_s monitor_cpu_s", seconds / 50, "%.6f")
                set("cycles instructions", 3.8e9 * seconds * threads, "%.0f")
                set("icache_prefetches dcache_prefetches peak_memory_bytes", 2e8, "%.0f")
                set("context_switches migrations page_faults", 5000, "%.0f")
                set("job_pct smt1_pct smt2_pct smt4_pct temperature_c", 33, "%.1f")
                set("ipc ghz other_pct", 1.5, "%.3f")
                set("watts", 60 + threads, "%.2f")
                set("joules", (60 + threads) * seconds, "%.4f")
                rows[run] = $0
            }
            for (run = 0; run < runs; run++)
                print run + 1 rows[run % 10000]
        }'
}

# small_table RUNS SETTINGS: as a user might make by hand.
small_table() {
    awk -v runs="$1" -v settings="$2" 'BEGIN {
        print "threads,elapsed_s"
        for (run = 0; run < runs; run++)
            print 1 + run % settings "," (60 / (1 + run % settings) + 0.02 * (run % settings)) * (1 + 0.03 * rand())
    }'
}

full_runs 1000 100 >usual.runs.csv
full_runs 10000 1000 >large.runs.csv
# both WHAT WORD...: smtmon with those words, where FILE is each size in turn.
both() {
    local words=("${@:2}")
    row "\`$1\`" "$(cost smtmon "${words[@]/FILE/usual.runs.csv}")" "$(cost smtmon "${words[@]/FILE/large.runs.csv}")"
}
table Command '1,000 runs of 100 settings' '10,000 runs of 1,000 settings'
both report report FILE
for format in markdown json html; do both "report --format $format" report --format $format FILE; done
both 'report --plots' report --plots charts FILE
both 'report --apply shell' report --apply shell FILE
both compare compare FILE FILE

# resume COPIES: gives a recording an earlier format, by dropping a column, and then one more run.
resume() {
    smtmon --record old.csv --force --interval 10 -- sleep 0.1 2>/dev/null
    awk -F, -v copies="$1" '{ sub(/,[^,]*$/, "") } NR == 1; NR > 1 && NR < 12 { rows = rows $0 "\n" }
        END { while (copies--) printf "%s", rows }' old.csv >earlier.csv
    cp old.runs.csv earlier.runs.csv
    cost sh -c 'ln -f earlier.csv old.csv && cp earlier.runs.csv old.runs.csv &&
        exec smtmon --record old.csv --resume --repeat 2 -- sleep 0.1'
}
table Command '100,000 rows of samples' '1,000,000 rows'
row "\`--resume\` of an earlier format, with a run of 100 ms" "$(resume 10000)" "$(resume 100000)"

table 'A million runs' '10 settings' '1,000 settings'
million() { "$1" 1000000 "$2" >million.runs.csv && cost smtmon report million.runs.csv; }
row "\`report\`, a table of two columns" "$(million small_table 10)" "$(million small_table 1000)"
row "\`report\`, a full runs file" "$(million full_runs 10)" "$(million full_runs 1000)"
rm million.runs.csv

# on_terminal COMMAND...: until it has drawn its first frame.
on_terminal() { TERM=xterm cost --until Quit "$@"; }
# samples NAME CORES RUNS TICKS: one figure a line.
samples() {
    "$BUILDDIR/tests/report/make_recording" study.csv "${@:2}"
    ln -f study.csv alone.csv
    {
        cost smtmon report study.csv && echo
        cost smtmon report alone.csv && echo
        # shellcheck disable=SC2016 # awk's fields
        cost awk -F, '$4 == "all" { sum[$1] += $11 }' alone.csv && echo
        on_terminal smtmon replay --paused study.csv && echo
        on_terminal smtmon replay --paused --run "$3" --at 30 study.csv && echo
    } >"$1"
}
samples narrow 8 480 520
samples wide 512 6 670
table '500 MB of samples' '32 threads, 480 runs' '2,048 threads, 6 runs'
# shellcheck disable=SC2016 # Markdown
printf '%s\n' '`report`' '`report`, without the runs file' 'awk, adding one column by run' \
    '`replay`, to the first frame' 'The same, 30 s into the last run' |
    rows_of - narrow wide
