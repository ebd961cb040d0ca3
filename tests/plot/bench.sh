#!/bin/bash
# shellcheck source=tests/lib.sh
. "$SRCDIR/tests/lib.sh"
# shellcheck source=tests/plot/sweep.sh
. "$SRCDIR/tests/plot/sweep.sh"

# row TITLE COMMAND...: the median of five runs.
row() {
    local title=$1
    shift
    for _ in 1 2 3 4 5; do /usr/bin/time -f '%e %M' -a -o costs "$@" >/dev/null 2>&1; done
    sort -n costs | awk -v title="$title" 'NR == 3 { printf "| %s | %.2f | %.0f |\n", title, $1, $2 / 1024 }'
    rm costs
}

# dots LENGTH FORMAT PICTURE
dots() {
    local matches
    cmp_mp -s -l "$1" --format "$2" -o result "$SRCDIR"/data/hpylori_{G27,SJM180}.fa.gz
    matches=$(grep -cv hpylori result | sed -E ':a; s/([0-9])([0-9]{3})\b/\1,\2/; ta')
    row "$matches matches, $2 to $3" smtmon dotplot result -o "dots.$3"
}

need /usr/bin/time
echo '| Plot | Seconds | Peak MiB |'
echo '|---|--:|--:|'
dots 20 csv jpg
dots 20 csv svg
dots 12 csv jpg
dots 12 paf jpg
dots 11 csv jpg
dots 11 csv svg
synthetic_sweep study host '1 2 4' "$(seq -s ' ' 32)" none 10
row 'A report of 960 synthetic runs, and its six charts in both formats' \
    smtmon report study.csv --plots charts
