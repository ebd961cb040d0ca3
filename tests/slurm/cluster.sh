# shellcheck shell=bash
# Sourced first by a test that needs Slurm. The test starts again in namespaces of its own: it has
# only a loopback, sees no cgroup, and the kernel ends all its processes when it ends.
isolated=(unshare --net --uts --ipc --mount-proc --pid --kill-child)
if [ $$ != 1 ] && "${isolated[@]}" true 2>/dev/null; then exec "${isolated[@]}" bash "$0"; fi

# shellcheck source=tests/monitor/csv.sh
. "$SRCDIR/tests/monitor/csv.sh"
need_native
need_no_sanitizer
need_root
for program in ip munged slurmctld slurmd sbatch; do need $program; done
[ $$ = 1 ] || skip 'namespaces are not permitted'

export SLURM_CONF=$SCRATCH/slurm/slurm.conf

write_slurm_conf() {
    cat >"$SLURM_CONF" <<END
ClusterName=test
SlurmctldHost=localhost
SlurmUser=root
AuthInfo=socket=$PWD/munge.socket
StateSaveLocation=$PWD/state
SlurmdSpoolDir=$PWD/spool
SlurmctldPidFile=$PWD/slurmctld.pid
SlurmdPidFile=$PWD/slurmd.pid
MailProg=/bin/true
ProctrackType=proctrack/linuxproc
TaskPlugin=task/affinity
SelectType=select/cons_tres
SelectTypeParameters=CR_Core
SchedulerParameters=batch_sched_delay=0,sched_interval=1
$(slurmd -C | grep -o '^NodeName=.*ThreadsPerCore=[0-9]*')
PartitionName=all Nodes=localhost Default=YES
END
}

node_is_idle() { [ "$(sinfo -h -o %T)" = idle ]; }

start_cluster() {
    ip link set lo up
    ip address add 127.0.0.2/8 dev lo # Slurm resolves no name while 127.0.0.1 is the only address
    hostname localhost
    mount -t tmpfs -o ro none /sys/fs/cgroup
    mkdir slurm slurm/state slurm/spool
    cd slurm || return
    write_slurm_conf
    echo CgroupPlugin=cgroup/v1 >cgroup.conf # this one starts without any
    mungekey --keyfile munge.key
    munged --force --key-file "$PWD/munge.key" --socket "$PWD/munge.socket" \
        --pid-file "$PWD/munge.pid" --seed-file "$PWD/munge.seed" --log-file "$PWD/munge.log"
    slurmctld -D >slurmctld.log 2>&1 &
    slurmd -D >slurmd.log 2>&1 &
    cd ..
    at_exit "kill $(jobs -p | xargs) $(cat slurm/munge.pid); wait; grep error: '$SCRATCH'/slurm/*.log"
    eventually node_is_idle
}

queue_is_empty() { [ -z "$(squeue -h)" ]; }

# submit SBATCH_ARGUMENT...: waits for the job, and leaves its output in "job.out".
submit() {
    local id
    rm -f job.out
    id=$(sbatch --parsable --output job.out --open-mode append "$@")
    eventually queue_is_empty
    expect_equal "$(scontrol show job "$id" | grep -o 'JobState=[A-Z_]*' | sort -u)" \
        JobState=COMPLETED "sbatch $*: $(cat job.out)"
}
