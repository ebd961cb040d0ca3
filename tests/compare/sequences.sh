# shellcheck shell=bash disable=SC2034 # the scripts that source this use the variables
# What cmp_mp's shell tests and its benchmark share.
CASES=$SRCDIR/tests/compare/cases
G27=$SRCDIR/data/hpylori_G27.fa.gz
SJM180=$SRCDIR/data/hpylori_SJM180.fa.gz

# Lines in mummer's format, each under its heading, in an order and spacing that every tool shares.
canonical() {
    awk '/^>/ { heading = $2 " " $3; next } NF { $1 = $1; print heading, $0 }' "$@" | LC_ALL=C sort
}

# repeated TEXT COUNT: the first COUNT letters of TEXT repeated.
repeated() { head -c "$2" < <(yes "$1" | tr -d '\n'); }

# count ARGUMENT...: how many matches cmp_mp's first line claims, once checked against the rest.
count() {
    cmp_mp -s -o - "$@" | awk -F, 'NR == 1 { n = $3 } END { print n == NR - 1 ? n : "a wrong count" }'
}
