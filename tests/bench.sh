# shellcheck shell=bash
# Sourced by benchmarks, after lib.sh: clocks, medians, and the rows of a Markdown table.
stopwatch=$BUILDDIR/tests/monitor/stopwatch

# calculate EXPRESSION [DECIMALS]
calculate() { awk "BEGIN { printf \"%.${2:-3}f\", $1 }"; }
# median [COLUMN]
median() {
    cut -d' ' -f"${1:-1}" | sort -g |
        awk '{ value[NR] = $1 } END { print (value[int((NR + 1) / 2)] + value[int(NR / 2) + 1]) / 2 }'
}
row() { printf '| %s ' "$@" && echo '|'; }
# rows_of FILE...: each file is a column.
rows_of() { paste "$@" | sed 's/\t/ | /g; s/.*/| & |/'; }
# table TITLE...: a blank line and a header. The columns after the first align to the right.
table() { echo && row "$@" && printf '|---|%s\n' "$(printf -- '--:|%.0s' "${@:2}")"; }

# cpu_over SECONDS PID...: the milliseconds of CPU that each uses in a second, all at the same time.
cpu_over() {
    local files before
    mapfile -t files < <(printf '/proc/%s/schedstat\n' "${@:2}")
    before=$(cut -d' ' -f1 "${files[@]}")
    sleep "$1"
    cut -d' ' -f1 "${files[@]}" | paste - <(echo "$before") |
        awk -v seconds="$1" '{ printf "%f ", ($1 - $2) / seconds / 1e6 } END { print "" }'
}

# cost COMMAND...: such as "12 ms, 3.4 MiB". The median of five runs, or one run if it is slow.
cost() {
    local runs=0 milliseconds
    rm -f costs
    while ((runs++ < 5)); do
        "$stopwatch" "$@" >>costs 2>errors || fail "$*: $(cat errors)"
        milliseconds=$(median <costs)
        ((${milliseconds%.*} < 300)) || break
    done
    awk -v ms="$milliseconds" -v mib="$(median 3 <costs)" 'BEGIN {
        printf ms < 10 ? "%.1f ms" : ms < 1000 ? "%.0f ms" : "%.1f s", ms < 1000 ? ms : ms / 1000
        printf mib < 10 ? ", %.1f MiB" : ", %.0f MiB", mib }'
}
