# shellcheck shell=bash disable=SC2034,SC2016  # the cases use the variables; awk and jobs expand $
# Sourced by every case. These change the machine, so they are for a guest only.
[ "$SRCDIR" = /job ] || { echo "only for a guest: see tests/guest/run" >&2; exit 2; }
# shellcheck source=tests/lib.sh
. "$SRCDIR/tests/lib.sh"

CPUS=/sys/devices/system/cpu
at_exit "cp -R '$SCRATCH' /out/$(basename "$0" .sh)"

# Two cores. AT_LEVEL has the online CPUs at each SMT level; FIRST_CORE and SECOND_CORE each core's.
on_power() { [[ $MACHTYPE == powerpc* ]]; }
if on_power; then
    WIDEST=4 AT_LEVEL=([1]="0,4" [2]="0-1,4-5" [4]=0-7) FIRST_CORE=0-3 SECOND_CORE=(4 5 6 7)
else
    WIDEST=2 AT_LEVEL=([1]="0,2" [2]=0-3) FIRST_CORE=0-1 SECOND_CORE=(2 3)
fi

online_is() { [ "$(<$CPUS/online)" = "$1" ]; }
# switch_cpus 0|1 CPU...
switch_cpus() {
    local cpu
    for cpu in "${@:2}"; do echo "$1" >"$CPUS/cpu$cpu/online"; done
}

# Everything that smtmon must put back.
machine_state() {
    grep -s . $CPUS/{online,smt/control,cpufreq/policy*/scaling_max_freq} \
        /cpuset/{*,*/*}/cpuset.cpus /run/smtmon/journal || true
}
remember_machine() { AS_FOUND=$(machine_state); }
expect_as_found() { expect_equal "$(machine_state)" "$AS_FOUND" "the machine after $1"; }

# A zombie has let go of everything, so it counts as gone.
all_gone() { ! grep -Eqs '\((smtmon|smt-guardian|job-keeper|lasting-job)\) [^Z]' /proc/[0-9]*/stat; }

printf '#!/bin/sh\n: >started\nwhile :; do sleep 1; done\n' >lasting-job
chmod +x lasting-job

# start_lasting METHOD [OPTION...]: starts a run at SMT1 that lasts, and sets PID.
start_lasting() {
    rm -f started
    setsid smtmon --record long.csv --force --smt 1 --smt-method "$@" -- \
        ./lasting-job &
    PID=$!
    eventually test -e started
}

# A job that adds a line to the file "seen": the online CPUs, and the CPUs that it may use.
SHOW_CPUS=(sh -c 'echo $(cat /sys/devices/system/cpu/online) $(grep Cpus_allowed_list /proc/self/status | cut -f2) >>seen')
# Empties the file, and prints its lines in order, on one line.
take_seen() { sort seen | xargs; rm seen; }

# rows FILE CONDITION VALUES: awk over a CSV file, where c("name") is a cell. Rows end with ';'.
rows() {
    awk -F, 'function c(name) { if (!(name in at)) { print "no column " name; exit 1 } return $at[name] }
        { while (match($0, /"[^"]*"/)) {
            text = substr($0, RSTART + 1, RLENGTH - 2); gsub(/,/, "+", text)
            $0 = substr($0, 1, RSTART - 1) text substr($0, RSTART + RLENGTH) } }
        NR == 1 { for (i = 1; i <= NF; i++) at[$i] = i; next }
        BEGIN { ORS = ";" } '"$2 { print $3 }" "$1"
}

# expect_rows FILE WHICH CHECK: there are such rows, and the check holds for each.
expect_rows() {
    [ -n "$(rows "$1" "$2" NR)" ] || fail "no row of $1 has $2:"$'\n'"$(head -n 12 "$1")"
    local wrong
    wrong=$(rows "$1" "($2) && !($3)" '$0')
    [ -z "$wrong" ] || fail "$3 fails in $1:"$'\n'"$(head -n 1 "$1")"$'\n'"${wrong:0:2000}"
}

# cpus_with FILE CONDITION: the CPUs that have such a row, as "0 1 4".
cpus_with() { rows "$1" "c(\"scope\") == \"cpu\" && $2" 'c("cpu")' | tr ';' '\n' | sort -nu | xargs; }

screen_start() {
    tmux new-session -d -x 140 -y 40 "$1"
    at_exit 'tmux kill-server 2>/dev/null'
}
screen_has() { tmux capture-pane -p >screen && grep -Eq -- "$1" screen; }
# on_screen COMMAND...: eventually, or else show the screen that the command last saw.
on_screen() { (eventually "$@") || fail "the screen is:"$'\n'"$(cat screen)"; }
expect_screen() { on_screen screen_has "$1"; }
