#!/bin/bash
# CPUs that come and go in the middle of a run appear in, and vanish from, their own rows.
# shellcheck source=tests/guest/lib.sh
. "$SRCDIR/tests/guest/lib.sh"

last=${SECOND_CORE[-1]}
# Waits until the latest complete tick has rows for that many CPUs.
tick_has() { [ "$(grep -n ',all,' run.csv | tail -n 2 | cut -d: -f1 | xargs | awk '{ print $2 - $1 - 1 }')" = "$1" ]; }

switch_cpus 0 "$last"
smtmon --record run.csv --interval 200 -- sh -c ': >started; until [ -e enough ]; do :; done' &
eventually test -e started
eventually tick_has $((2 * WIDEST - 1))
switch_cpus 1 "$last"
eventually tick_has $((2 * WIDEST))
switch_cpus 0 1 "$last"
eventually tick_has $((2 * WIDEST - 2))
switch_cpus 1 1
eventually tick_has $((2 * WIDEST - 1))
: >enough
wait $!

expect_rows run.runs.csv 1 'c("flags") ~ /cpus-changed/ && c("exit_status") == 0'
expect_rows run.csv "c(\"cpu\") == $last" 'c("core") == 1'
expect_rows run.csv 'c("cpu") == 1' 'c("core") == 0'
expect_rows run.csv 'c("scope") == "cpu"' 'c("job_pct") + 0 >= 0 && c("job_pct") + 0 <= 100.5'
