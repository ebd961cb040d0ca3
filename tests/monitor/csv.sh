# shellcheck shell=bash
# shellcheck source=tests/lib.sh
. "$SRCDIR/tests/lib.sh"

# cells FILE COLUMN [FILTER_COLUMN VALUE]: one line for each row. Quoted cells are not unquoted.
cells() {
    awk -v wanted="$2" -v filter="${3:-}" -v value="${4:-}" '
        {
            count = 0
            for (rest = $0 ","; match(rest, /^(("[^"]*")+|[^,]*),/); rest = substr(rest, RLENGTH + 1))
                cell[++count] = substr(rest, 1, RLENGTH - 1)
        }
        NR == 1 { for (i = 1; i <= count; i++) at[cell[i]] = i; width = count }
        NR == 1 { if (!(wanted in at)) { print "no column " wanted; exit 1 }; next }
        count != width { print "line " NR " has " count " cells"; exit 1 }
        filter == "" || cell[at[filter]] == value { print cell[at[wanted]] }' "$1"
}

# row_of FILE COLUMN...: the same on one line.
row_of() { cells "$@" | paste -sd' '; }
sum_of() { cells "$@" | awk '{ sum += $1 } END { printf "%.6f\n", sum }'; }

# expect_near ACTUAL EXPECTED TOLERANCE WHAT
expect_near() {
    awk -v a="$1" -v b="$2" -v most="$3" 'BEGIN { exit !(a != "" && a - b <= most && b - a <= most) }' ||
        fail "$4: $1 is not within $3 of $2"
}

has_lines() { [ -e "$1" ] && [ "$(wc -l <"$1")" -ge "$2" ]; }
is_gone() { ! grep -qs '^State:.[^Z]' "/proc/$1/status"; }
