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

# islands SEED COUNT: runs of 60 A's, with 200 random bases after each.
islands() {
    awk -v seed="$1" -v count="$2" 'BEGIN { srand(seed); for (i = 0; i < count * 260; i++)
        printf "%s", i % 260 < 60 ? "A" : substr("ACGT", 1 + int(4 * rand()), 1) }'
}

# count ARGUMENT...: how many matches cmp_mp's first line claims, once checked against the rest.
count() {
    cmp_mp -s -o - "$@" | awk -F, 'NR == 1 { n = $3 } END { print n == NR - 1 ? n : "a wrong count" }'
}

# edits ARGUMENT...: the edits that cmp_mp lists, one a line, each after the name of A's record.
edits() {
    cmp_mp -s -o - --format tsv "$@" |
        awk -F'\t' 'NR > 1 { n = split($NF, list, ";"); for (i = 1; i <= n; i++) print $1 ":" list[i] }'
}

# list_substitutions A B: dnadiff's in "theirs", cmp_mp's in "ours", and those in common in "both".
list_substitutions() {
    dnadiff "$1" "$2" 2>/dev/null
    awk '$2 ~ /[ACGT]/ && $3 ~ /[ACGT]/ { print $11 ":" $1 $2 ">" $3 }' out.snps | sort >theirs
    edits --chain 1000 "$1" "$2" | grep '>' | sort >ours
    comm -12 theirs ours >both
}

# expect_like_dnadiff A B PERCENT: each tool lists at least so much of the other's substitutions.
expect_like_dnadiff() {
    list_substitutions "$1" "$2"
    local shared list
    shared=$(wc -l <both)
    for list in theirs ours; do
        ((shared && 100 * shared >= $3 * $(wc -l <$list))) ||
            fail "$1, $2: $shared substitutions in common, of $(wc -l <$list) that are $list"
    done
}
