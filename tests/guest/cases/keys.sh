#!/bin/bash
# The live screen: the SMT keys switch the whole machine, the right rows count, and quit puts it back.
# shellcheck source=tests/guest/lib.sh
. "$SRCDIR/tests/guest/lib.sh"

set-watts 45
remember_machine
cat >job <<'END'
#!/bin/sh
for cpu in $(smtmon topology | awk -F, '$5 == 1 { print $1 }'); do
    taskset -c "$cpu" sh -c 'while :; do :; done' &
done
: >started
wait
END
chmod +x job
screen_start 'smtmon --interval 1000 -- ./job; echo $? >status'
eventually test -e started
expect_screen '45(\.[0-9]+)? W'

# cell LINE HEADER TITLE: figures end where their column's title ends.
cell() {
    local before=${2%%" $3"*}
    local text=${1:0:${#before}+1+${#3}}
    echo "${text##* }"
}

# On POWER the instruction rate shows who is at work. The emulated x86 has no counters.
rows_at_work_are() {
    local line header='' cpus='' title=JOB
    ! on_power || title=INS/s
    tmux capture-pane -p >screen
    while IFS= read -r line; do
        if [[ $line == *" CPU "*" $title"* ]]; then
            header=$line
        elif [[ $header && $(cell "$line" "$header" CPU) =~ ^[0-9]+$ ]]; then
            [[ $(cell "$line" "$header" "$title") != *[1-9]* ]] || cpus+=" $(cell "$line" "$header" CPU)"
        else
            header=
        fi
    done <screen
    [ "$cpus" = " $1" ]
}

for level in "${!AT_LEVEL[@]}"; do
    tmux send-keys k "$level"
    if [ "$level" = 1 ]; then
        expect_screen 'whole machine'
        tmux send-keys w
    fi
    rm started
    tmux send-keys r
    eventually test -e started
    online_is "${AT_LEVEL[level]}" || fail "key $level left CPUs $(<"$CPUS/online") online"
    on_screen rows_at_work_are "$(smtmon topology | awk -F, '$4 == 1 { print $1 }' | xargs)"
    expect_equal "$(grep -c ' offline' screen)" $((2 * (WIDEST - level))) "offline rows at SMT$level"
    cp screen "screen-smt$level"
done
tmux send-keys 8
expect_screen "$WIDEST threads per core"

tmux send-keys k 1 r
eventually online_is "${AT_LEVEL[1]}"
tmux send-keys q
eventually test -s status
expect_equal "$(<status)" 0 "the exit status"
expect_as_found quit

expect_status 0 smtmon --record run.csv --interval 200 -- sleep 2
expect_rows run.csv 'c("scope") == "all" && c("interval_s") > 0.1' 'c("watts") > 44 && c("watts") < 46'
expect_rows run.csv 'c("scope") == "cpu"' 'c("watts") == ""'
expect_rows run.runs.csv 1 'c("joules") / c("elapsed_s") > 44 && c("joules") / c("elapsed_s") < 46'
expect_rows run.runs.csv 1 'c("power_source") ~ /ltc4215/'
