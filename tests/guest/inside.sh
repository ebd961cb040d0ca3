#!/bin/bash
# Runs the named cases inside a guest, each on a machine with every CPU online.
export SRCDIR=/job BUILDDIR=/job/bin
cpus=/sys/devices/system/cpu
[ "$PWD" = /job ] || { echo "only for a guest: see tests/guest/run" >&2; exit 2; }
# As under systemd. Until some controller is enabled, new cgroups lack perf_event too.
mount -t cgroup2 none /sys/fs/cgroup
echo +pids >/sys/fs/cgroup/cgroup.subtree_control

status=0
for case in "$@"; do
    start=$SECONDS
    if bash "tests/guest/cases/$case.sh" >"/out/$case.log" 2>&1; then
        echo "PASS $case ($((SECONDS - start)) s)"
        grep '^NOTE' "/out/$case.log"
    else
        echo "FAIL $case"
        tail -n 70 "/out/$case.log"
        status=1
    fi
    rm -rf /run/smtmon
    echo on 2>/dev/null >$cpus/smt/control
    for switch in "$cpus"/cpu*/online; do echo 1 >"$switch"; done
done
exit $status
