#!/bin/bash
# Cpusets and pinned tasks get their CPUs back, between runs and at the end.
# shellcheck source=tests/guest/lib.sh
. "$SRCDIR/tests/guest/lib.sh"

mkdir -p /cpuset
# Debian's Linux 6.12 has only version 2, whose cpusets keep their CPUs but unpin their tasks.
version=1
mount -t cgroup -o cpuset none /cpuset || { version=2; mount -t cgroup2 none /cpuset; }
echo "NOTE: cgroup version $version"
at_exit 'umount /cpuset'
add_cpuset() {
    [ $version = 1 ] || echo +cpuset >"$(dirname "/cpuset/$1")/cgroup.subtree_control"
    mkdir "/cpuset/$1"
    echo 0 >"/cpuset/$1/cpuset.mems"
    echo "$2" >"/cpuset/$1/cpuset.cpus"
}
add_cpuset docker "${AT_LEVEL[WIDEST]}"
add_cpuset docker/web "$FIRST_CORE"
add_cpuset docker/narrow 1
taskset 2 tail -f /dev/null &
pinned=$!
at_exit "kill $pinned"
pinning() { grep Cpus_allowed_list /proc/$pinned/status | cut -f2; }

# smtmon itself is in a cpuset, so each SMT1 run shrinks what the next run may use.
remember_machine
(
    echo $BASHPID >/cpuset/docker/web/cgroup.procs
    expect_status 0 smtmon --record run.csv --smt-method hotplug --smt "1,$WIDEST" --repeat 2 -- "${SHOW_CPUS[@]}"
)
expect_equal "$(cut -d' ' -f2 seen | sort | xargs)" "0 0 $FIRST_CORE $FIRST_CORE" "the jobs' CPUs"
expect_as_found "a sweep"

if [ $version = 2 ]; then # which gives a cpuset its CPUs as they come online
    switch_cpus 0 1 "${SECOND_CORE[-1]}"
    rm seen
    (
        echo $BASHPID >/cpuset/docker/web/cgroup.procs
        expect_status 0 smtmon --record wider.csv --smt-method hotplug --smt "$WIDEST" -- "${SHOW_CPUS[@]}"
    )
    expect_equal "$(take_seen)" "${AT_LEVEL[WIDEST]} $FIRST_CORE" "the job's CPUs after widening"
    switch_cpus 1 1 "${SECOND_CORE[-1]}"
    taskset -p 2 $pinned
fi

start_lasting hotplug
[ $version = 2 ] || expect_equal "$(</cpuset/docker/web/cpuset.cpus)" 0 "the cpuset at SMT1"
pinning_is_lost() { [ "$(pinning)" != 1 ]; }
eventually pinning_is_lost
kill -KILL "$PID"
eventually all_gone
expect_as_found "a kill"
expect_equal "$(pinning)" 1 "the pinned task's CPU"

[ $version = 1 ] || exit 0
echo $pinned >/cpuset/docker/narrow/tasks
expect_status 1 smtmon --record refused.csv --smt-method hotplug --smt 1 -- true
expect_match err 'docker/narrow without a CPU'
expect_equal "$(</cpuset/docker/narrow/tasks)" $pinned "the narrow cpuset's tasks"
expect_as_found "a refusal"
