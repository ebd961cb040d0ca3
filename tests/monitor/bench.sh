#!/bin/bash
# The monitor's own cost, each figure beside its peer's. doc/benchmarks.md has the method.
# shellcheck source=tests/monitor/csv.sh
. "$SRCDIR/tests/monitor/csv.sh"
for tool in htop perf tmux; do need $tool; done
stopwatch=$BUILDDIR/tests/monitor/stopwatch
cpus=$(nproc)
terminal() { tmux -S "$SCRATCH/tmux" -f /dev/null "$@"; }
at_exit "terminal kill-server 2>/dev/null"
terminal new-session -d -s keep sleep 3600

calculate() { awk "BEGIN { printf \"%.${2:-3}f\", $1 }"; }
median() { sort -g | awk '{ value[NR] = $1 } END { print (value[int((NR + 1) / 2)] + value[int(NR / 2) + 1]) / 2 }'; }
row() { printf '| %s | %s | %s | %s |\n' "$@"; }
# compare WHAT OURS PEER_NAME THEIRS
compare() { row "$1" "$(calculate "$2") ms" "$3: $(calculate "$4") ms" "$(calculate "$4 / $2" 1)x less"; }

# cpu_per_tick PID: milliseconds for each 100 ms, over ten seconds after its start-up.
cpu_per_tick() {
    local before after
    sleep 1
    read -r before _ <"/proc/$1/schedstat"
    sleep 10
    read -r after _ <"/proc/$1/schedstat"
    calculate "($after - $before) / 1e8" 4
}

# on_screen COMMAND...: prints its CPU for each refresh, and its peak memory in MiB.
on_screen() {
    local pid
    pid=$(terminal new-session -d -s bench -x 120 -y 40 -P -F '#{pane_pid}' env TERM=xterm-256color "$@")
    echo "$(cpu_per_tick "$pid") $(awk '/VmHWM/ { printf "%.1f", $2 / 1024 }' "/proc/$pid/status")"
    terminal kill-session -t bench
}

headless() {
    "$@" >/dev/null 2>&1 &
    cpu_per_tick $!
    wait $!
}

# Keeps one CPU busy for 12 seconds, so that the figures on the screen keep changing.
busy_job=(timeout 12 smtmon-workload count-loop -j 1 --scale 1000)
software_events=task-clock,context-switches,cpu-migrations,page-faults

echo "| What | smtmon | Peer | |"
echo "|---|---|---|---|"
read -r ours our_peak < <(on_screen smtmon --interval 100 -- "${busy_job[@]}")
"${busy_job[@]}" >/dev/null &
read -r theirs their_peak < <(on_screen HTOPRC=/dev/null htop -d 1)
wait $! || true
compare "CPU per refresh, 120x40, 100 ms" "$ours" htop "$theirs"

compare "CPU per tick of \`--record\`, 100 ms" \
    "$(headless smtmon --record r.csv --interval 100 -- "${busy_job[@]}" || true)" "perf stat" \
    "$(headless perf stat -a -A -I 100 -x, -o perf.csv -e $software_events "${busy_job[@]}" || true)"

# Turn about, so that drift hits both. Columns: wall and CPU milliseconds.
for ((i = 0; i < 100; i++)); do
    rm -f r.* e.* perf.txt
    "$stopwatch" smtmon --record r.csv -- /bin/true >>true.smtmon
    "$stopwatch" smtmon --record e.csv -e minor-faults -- /bin/true >>true.libpfm
    "$stopwatch" perf stat -o perf.txt /bin/true >>true.perf
done 2>/dev/null
by_perf=$(cut -d' ' -f2 true.perf | median)
compare "CPU to record \`true\`" "$(cut -d' ' -f2 true.smtmon | median)" "perf stat" "$by_perf"
compare "The same with \`-e\`, which loads libpfm4" "$(cut -d' ' -f2 true.libpfm | median)" "perf stat" "$by_perf"

all_busy=(timeout 10 smtmon-workload count-loop -j "$cpus" --scale 1000)
smtmon --record r.csv --force --interval 10 -- "${all_busy[@]}" >/dev/null 2>&1 || true
perf stat -a -A -I 10 -x, -o perf.csv -e $software_events "${all_busy[@]}" >/dev/null 2>&1 || true
delivered() { awk '$1 > 0 && $1 < 10.005 { n++ } END { printf "%.1f%%", (n > 1000 ? 1000 : n) / 10 }'; }
row "Samples delivered at 10 ms, every CPU busy" "$(cells r.csv time_s scope all | sed '$d' | delivered)" \
    "perf stat: $(cut -d, -f1 perf.csv | uniq | delivered)" ""

# slow_down WHAT JOB...: the job times itself; each round gives one ratio for each monitor.
slow_down() {
    local what=$1 alone round
    shift
    rm -f ratio.*
    for ((round = 0; round < 30; round++)); do
        "$stopwatch" "$@" >alone.before
        smtmon --record r.csv --force -- "$stopwatch" "$@" >under.smtmon
        perf stat -o perf.txt "$stopwatch" "$@" >under.perf
        "$stopwatch" "$@" >alone.after
        alone=$(awk '{ sum += $1 } END { print sum / 2 }' alone.*)
        for monitor in smtmon perf; do
            awk -v alone="$alone" '{ print 100 * ($1 / alone - 1) }' under.$monitor >>ratio.$monitor
        done
    done 2>/dev/null
    # The 10th and 21st of 30 bound the median with 95% confidence.
    interval() { printf '%+.2f%% (%+.2f to %+.2f)' "$(median <"$1")" "$(sort -g "$1" | sed -n 10p)" "$(sort -g "$1" | sed -n 21p)"; }
    row "Slow-down of $what" "$(interval ratio.smtmon)" "perf stat: $(interval ratio.perf)" ""
}
slow_down "a compute-bound job" smtmon-workload count-loop -j "$cpus" --instructions $((cpus * 12000000000))
# shellcheck disable=SC2016
slow_down "a job that forks 2,000 times" sh -c 'for i in $(seq 2000); do /bin/true; done'

row "Peak memory on the screen" "$our_peak MiB" "htop: $their_peak MiB" ""
read -r _ pfm_peak < <(on_screen smtmon -e minor-faults -- "${busy_job[@]}")
row "The same with \`-e\`" "$pfm_peak MiB" "" ""
first_frame() { for ((i = 0; i < 10; i++)); do TERM=xterm-256color "$stopwatch" --until "$@"; done | cut -d' ' -f1 | median; }
row "First frame" "$(calculate "$(first_frame Quit smtmon)" 1) ms" \
    "htop: $(calculate "$(HTOPRC=/dev/null first_frame Quit htop)" 1) ms" ""
echo
"$BUILDDIR/tests/monitor/tick_cost"
echo

echo "| Subcommand | Wall time |"
echo "|---|--:|"
for subcommand in --version topology doctor "report $SRCDIR/data/power9-synthetic.csv"; do
    read -ra words <<<"$subcommand"
    echo "| \`${words[0]}\` | $(calculate "$(for _ in {1..11}; do "$stopwatch" smtmon "${words[@]}"; done | cut -d' ' -f1 | median)" 1) ms |"
done
echo
