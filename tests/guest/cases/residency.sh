#!/bin/bash
# Context-switch records tell a thread that has its core alone from one that shares it.
# shellcheck source=tests/guest/lib.sh
. "$SRCDIR/tests/guest/lib.sh"

# shellcheck disable=SC2016  # the job expands it
spin=(sh -c 'for i in $(seq {threads}); do timeout 2 sh -c "while :; do :; done" & done; wait')
expect_status 0 smtmon --record run.csv --interval 500 --smt "1,$WIDEST" -- "${spin[@]}"
expect_rows run.runs.csv 1 'c("residency_source") == "switch-records"'
expect_rows run.runs.csv 'c("smt") == 1' 'c("smt1_pct") > 50'
expect_rows run.runs.csv "c(\"smt\") == $WIDEST" "c(\"smt${WIDEST}_pct\") > 60"
echo "NOTE: SMT, then its shares:" "$(rows run.runs.csv 1 'c("smt"), c("smt1_pct"), c("smt2_pct"), c("smt4_pct")')"
