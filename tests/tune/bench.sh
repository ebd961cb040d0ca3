#!/bin/bash
# Simulated searches on measured curves, beside full sweeps and, if python3 has it, Optuna.
# shellcheck source=tests/lib.sh
. "$SRCDIR/tests/lib.sh"

curves=("${SMTMON_TEST_DATA:-}"/landscapes/*.csv)
if [ ! -f "${curves[0]}" ]; then
    echo 'SMTMON_TEST_DATA has no landscapes, so these curves are synthetic.'
    for locking in 0 0.0002 0.002; do
        awk -v locking="$locking" 'BEGIN {
            print "threads,elapsed_s,joules"
            for (n = 1; n <= 48; n++) {
                seconds = 100 * (0.01 + 1 / n + locking * n)
                print n "," seconds "," seconds * (60 + 2 * n)
            }
        }' >"$locking.csv"
    done
    curves=(*.csv)
fi

echo "| ${#curves[@]} curves, 2% noise | Hits, time | Cost | Hits, energy | Cost |"
echo '|---|--:|--:|--:|--:|'
"$BUILDDIR/tests/tune/search_cost" "${curves[@]}"
if python3 -c 'import optuna' 2>/dev/null; then
    python3 "$SRCDIR/tests/tune/optuna_cost.py" "${curves[@]}"
fi
