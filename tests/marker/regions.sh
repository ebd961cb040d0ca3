# shellcheck shell=bash
# regions NAME: "region:thread:calls:unbalanced" for each row of NAME.regions.csv.
regions() {
    awk -F, 'NR == 1 { for (i = 1; i <= NF; i++) at[$i] = i; next }
        { print $at["region"] ":" $at["thread"] ":" $at["calls"] ":" $at["unbalanced"] }' \
        "$1.regions.csv" | xargs
}
