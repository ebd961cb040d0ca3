#!/bin/bash
# Each level is reached, an offline core stays offline, and a mixed machine comes back as it was.
# shellcheck source=tests/guest/lib.sh
. "$SRCDIR/tests/guest/lib.sh"

sweep() { smtmon --record run.csv --force --smt-method hotplug --smt "$1" -- "${SHOW_CPUS[@]}"; }

remember_machine
expect_status 0 sweep "1,$WIDEST"
expect_equal "$(take_seen)" \
    "$(printf '%s %s\n' "${AT_LEVEL[1]}"{,} "${AT_LEVEL[WIDEST]}"{,} | sort | xargs)" "the jobs' CPUs"
expect_equal "$(rows run.runs.csv 'c("smt") == 1' 'c("smt_method"), c("threads")')" "hotplug 2;" "the run"
expect_as_found "a sweep"

# Emulated times mean nothing, so the goal is a figure that the job prints.
expect_status 0 smtmon tune --record tuned.csv --smt-method hotplug --metric 'n=n=([0-9]+)' --goal max:n \
    -- sh -c "${SHOW_CPUS[2]}; echo n={threads}"
expect_match seen "^${AT_LEVEL[1]} "
expect_match seen "^${AT_LEVEL[WIDEST]} "
rm seen
expect_rows tuned.runs.csv 1 'c("threads") <= 2 * c("smt")'
expect_as_found "tuning"

expect_status 1 sweep 8
expect_match err "$WIDEST threads per core"

switch_cpus 0 "${SECOND_CORE[@]}"
remember_machine
expect_status 0 sweep "1,$WIDEST"
expect_equal "$(take_seen)" "0 0 $FIRST_CORE $FIRST_CORE" "the CPUs with a core offline"
expect_as_found "a sweep with a core offline"

# The second core has only its last thread.
last=${SECOND_CORE[-1]}
switch_cpus 1 "$last"
remember_machine
expect_status 0 smtmon --record mixed.csv -- true
expect_equal "$(rows mixed.runs.csv 1 '"smt=" c("smt")')" "smt=;" "a mixed level"
expect_status 0 sweep "1,$WIDEST"
expect_match seen "^0,$last 0,$last\$"
expect_match seen "^${AT_LEVEL[WIDEST]} "
rm seen
expect_as_found "a sweep on a mixed machine"

# A kernel that accepts the write and does nothing.
echo 1 >stuck
mount -o bind stuck "$CPUS/cpu1/online"
at_exit "umount "$CPUS/cpu1/online""
expect_status 1 sweep 1
expect_match err 'the online CPUs are 0-1'
[ ! -e seen ] || fail "the job ran at the wrong level"
expect_as_found "a switch that failed"
