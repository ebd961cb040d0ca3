#!/bin/bash
# The kernel's POWER9 driver: one group, counts on the job's CPUs only, and no invented residency.
# shellcheck source=tests/guest/lib.sh
. "$SRCDIR/tests/guest/lib.sh"

loop=(smtmon-workload count-loop -j '{threads}' --instructions 100000000)
expect_status 0 smtmon --record run.csv --smt 1,4 -- "${loop[@]}"
# The kernel adds its own, and spins while QEMU runs another CPU. The doctor case checks exactness.
expect_rows run.runs.csv 1 'c("instructions") > 1e8 && c("instructions") < 4e8 && c("cycles") > 0'
expect_rows run.runs.csv 1 'c("coverage_pct") == 100 && c("flags") !~ /multiplexed/'
# QEMU accepts the prefetch events and never counts them, which in a guest is not shown as 0.
if [ ! -d /sys/firmware/opal ]; then
    expect_rows run.runs.csv 1 'c("icache_prefetches") == "" && c("hypervisor") == "virtual machine"'
fi
expect_equal "$(cpus_with run.csv 'c("smt") == 1 && c("instructions") + 0 > 0')" "0 4" "SMT1's CPUs"

# QEMU's mode events open and stay at 0, which would leave all the cycles to SMT4.
expect_rows run.runs.csv 1 'c("residency_source") != "mode-events"'
expect_rows run.runs.csv 'c("smt") == 1' 'c("smt4_pct") + 0 < 50'

expect_status 0 smtmon --record taking-turns.csv --smt 1 -e PM_RUN_CYC_SMT4_MODE -- "${loop[@]}"
expect_rows taking-turns.runs.csv 1 'c("flags") ~ /multiplexed/ && c("coverage_pct") < 100'

# The driver takes an L2 or L3 event only beside one on PMC4.
expect_status 0 smtmon --record cache.csv --smt 1 -e PM_L2_LD_MISS,PM_L3_MISS -- "${loop[@]}"
expect_rows cache.runs.csv 1 'c("missing") !~ /refused/ && c("instructions") > 0'
