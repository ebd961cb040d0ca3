#!/bin/bash
# The monitor's own cost, each figure beside its peer's. doc/benchmarks.md has the method.
# shellcheck source=tests/monitor/csv.sh
. "$SRCDIR/tests/monitor/csv.sh"
# shellcheck source=tests/bench.sh
. "$SRCDIR/tests/bench.sh"
need_root
for tool in htop perf tmux; do need $tool; done
least=$BUILDDIR/tests/monitor/least_monitor
cpus=$(nproc)
terminal() { tmux -S "$SCRATCH/tmux" -f /dev/null "$@"; }
at_exit "terminal kill-server 2>/dev/null"
terminal new-session -d -s keep sleep 3600

ms() { echo "$(calculate "$1" "${2:-3}") ms"; }
# compare WHAT OURS PEER_NAME THEIRS [FLOOR]
compare() { row "$1" "$(ms "$2")" "$3: $(ms "$4")" "$(calculate "($4) / ($2)" 1)x less" "${5:+$(ms "$5")}"; }
on_screen() { terminal new-session -d -s "$1" -x 120 -y 40 -P -F '#{pane_pid}' env TERM=xterm-256color "${@:2}"; }
peak() { awk '/VmHWM/ { printf "%.1f MiB", $2 / 1024 }' "/proc/$1/status"; }
# busy SECONDS THREADS
busy() { echo timeout "$1" smtmon-workload count-loop -j "$2" --scale 1000; }
perf_ticks=(perf stat -a -A '-x,' -o perf.csv -e 'task-clock,context-switches,cpu-migrations,page-faults')
read -ra one_busy < <(busy 6.5 1)

refresh() {
    local pids ours theirs
    pids=("$(on_screen ours smtmon --interval 100 -- "${one_busy[@]}")"
        "$(on_screen theirs HTOPRC=/dev/null htop -d 1)")
    sleep 1
    read -r ours theirs < <(cpu_over 5 "${pids[@]}")
    compare "CPU per refresh, 120x40, 100 ms" "$ours / 10" htop "$theirs / 10"
    row "Peak memory on the screen" "$(peak "${pids[0]}")" "htop: $(peak "${pids[1]}")" "" ""
    terminal kill-session -t ours \; kill-session -t theirs
    ours=$(on_screen ours smtmon -e minor-faults -- "${one_busy[@]}")
    sleep 1
    row "The same with \`-e\`, which loads libpfm4" "$(peak "$ours")" "" "" ""
    terminal kill-session -t ours
}

first_frame() { for _ in {1..7}; do TERM=xterm-256color "$stopwatch" --until Quit "$@"; done | median; }

# tick_of COMMAND...
tick_of() {
    "$@" "${one_busy[@]}" >/dev/null 2>&1 &
    sleep 1
    echo "$(cpu_over 5 $!) / 10"
    wait $! || true
}

# Turn about, so that drift hits all alike.
start_up() {
    for _ in {1..100}; do
        rm -f r.* e.* perf.txt least.out
        "$stopwatch" smtmon --record r.csv -- /bin/true >>true.smtmon
        "$stopwatch" smtmon --record e.csv -e minor-faults -- /bin/true >>true.libpfm
        "$stopwatch" perf stat -o perf.txt /bin/true >>true.perf
        "$stopwatch" "$least" /bin/true >>true.least
    done 2>/dev/null
    compare "CPU to record \`true\`" "$(median 2 <true.smtmon)" "perf stat" "$(median 2 <true.perf)" \
        "$(median 2 <true.least)"
    compare "The same with \`-e\`" "$(median 2 <true.libpfm)" "perf stat" "$(median 2 <true.perf)"
}

share_of_300() { awk '$1 > 0 && $1 < 3.005 { n++ } END { printf "%.1f%%", (n > 300 ? 300 : n) / 3 }'; }
delivery() {
    local job
    read -ra job < <(busy 3.1 "$cpus")
    smtmon --record r.csv --force --interval 10 -- "${job[@]}" >/dev/null 2>&1 || true
    "${perf_ticks[@]}" -I 10 "${job[@]}" >/dev/null 2>&1 || true
    row "Samples delivered at 10 ms, every CPU busy" "$(cells r.csv time_s scope all | share_of_300)" \
        "perf stat: $(cut -d, -f1 perf.csv | uniq | share_of_300)" "" ""
}

# The 3rd and 10th of 12 ratios bound their median with 96% confidence.
interval() {
    paste -d' ' alone <(sed 1d alone) "$1" | awk 'NF == 9 { print 100 * (2 * $7 / ($1 + $4) - 1) }' |
        sort -g >ratios
    printf '%+.1f%% (%+.1f to %+.1f)' "$(median <ratios)" "$(sed -n 3p ratios)" "$(sed -n 10p ratios)"
}

# slow_down WHAT JOB...: the job times itself, under each monitor and alone before and after.
slow_down() {
    local job=("$stopwatch" "${@:2}")
    rm -f under.*
    "${job[@]}" >alone
    for _ in {1..12}; do
        smtmon --record r.csv --force -- "${job[@]}" >>under.smtmon
        perf stat -o perf.txt "${job[@]}" >>under.perf
        "$least" "${job[@]}" >>under.least
        "${job[@]}" >>alone
    done 2>/dev/null
    row "Slow-down of $1" "$(interval under.smtmon)" "perf stat: $(interval under.perf)" "" \
        "$(interval under.least)"
}

table What smtmon Peer '' Floor
refresh
row "First frame" "$(ms "$(first_frame smtmon)" 1)" "htop: $(ms "$(HTOPRC=/dev/null first_frame htop)" 1)" "" ""
compare "CPU per tick of \`--record\`, 100 ms" "$(tick_of smtmon --record r.csv --interval 100 --)" \
    "perf stat" "$(tick_of "${perf_ticks[@]}" -I 100)" "$(tick_of "$least")"
start_up
delivery
slow_down "a compute-bound job" smtmon-workload count-loop -j "$cpus" --instructions $((cpus * 3000000000))
# shellcheck disable=SC2016 # for the job's shell
slow_down "a job that forks 2,000 times" sh -c 'for i in $(seq 2000); do /bin/true; done'

echo
"$BUILDDIR/tests/monitor/tick_cost"

# Each line of the output has a figure, and so matches.
yes 'progress: 42.0 s, 1234.5 tps, latency 3.21 ms stddev 0.456, 0 failed' | head -c 200000000 >200.txt || true
head -c 20000000 200.txt >20.txt
record=(smtmon --record r.csv --force)
table Command 'Time and memory'
for subcommand in --version topology doctor; do row "\`$subcommand\`" "$(cost smtmon $subcommand)"; done
for runs in 100 1000; do
    row "A sweep of $runs runs of \`true\`" "$(cost "${record[@]}" --repeat $runs -- true)"
done
for values in 10 1000; do
    # All settings are alike, so it may well end without a verdict.
    cost=$(cost sh -c "smtmon tune ${record[*]:1} --threads 1 --param n=1-$values -- true {n} || :")
    row "\`tune\` among $values settings of \`true\`: $(cells r.runs.csv run | wc -l) runs" "$cost"
done
for size in 20 200; do
    row "\`--metric\` on $size MB of output" "$(cost "${record[@]}" --metric 'tps=([0-9.]+) tps' -- cat $size.txt)"
done
row "The same with the figure only in the first line" \
    "$(cost "${record[@]}" --metric 'p99=p99 = ([0-9.]+)' -- sh -c 'echo p99 = 1; cat 200.txt')"
