#!/bin/bash
# Quotas and cpusets under cgroup version 2, which is what systemd and Docker now use.
# shellcheck source=tests/guest/lib.sh
. "$SRCDIR/tests/guest/lib.sh"

top=/sys/fs/cgroup
echo +cpu +cpuset >$top/cgroup.subtree_control
mkdir $top/slice $top/slice/scope
at_exit "rmdir $top/slice/scope $top/slice; echo -cpu -cpuset >$top/cgroup.subtree_control"
in_scope() (echo $BASHPID >$top/slice/scope/cgroup.procs && exec "$@")
escape=(taskset -c "${AT_LEVEL[WIDEST]}" sh -c 'grep Cpus_allowed_list /proc/self/status; sleep 1')

# The top cgroup hands cpusets down, so the job cannot leave its CPUs.
expect_status 0 smtmon --record held.csv --smt 1 -- "${escape[@]}"
expect_equal "$(cut -f2 out)" "${AT_LEVEL[1]}" "the CPUs of a job in a cpuset"

# A login's scope does not, so there the escape is noticed.
expect_status 0 in_scope smtmon --record left.csv --smt 1 -- \
    taskset -c 1 sh -c 'timeout 2 sh -c "while :; do :; done"; true'
expect_rows left.runs.csv 1 'c("flags") ~ /outside-cpus/'

# The quota is on the cgroup above smtmon's own.
echo 50000 100000 >$top/slice/cpu.max
spin='timeout 3 sh -c "while :; do :; done"'
expect_status 0 in_scope smtmon --record quota.csv -- sh -c "$spin & $spin & $spin; wait"
expect_rows quota.runs.csv 1 'c("threads") == 1 && c("cpu_quota") == 0.5 && c("flags") ~ /throttled/'
in_scope smtmon doctor >out || true
expect_match out 'CPU quota +0.5 CPUs'
expect_equal "$(find $top -name 'smtmon.*')" "" "cgroups left behind"
