#!/bin/bash
# Times cmp_mp beside other finders, and checks that they agree. A table whose genomes are missing
# is left out. COMPARE_TABLES="peers engines" picks tables.
# shellcheck source=tests/lib.sh
. "$SRCDIR/tests/lib.sh"
# shellcheck source=tests/compare/sequences.sh
. "$SRCDIR/tests/compare/sequences.sh"
need hyperfine
need /usr/bin/time

PEER_LIMIT_S=60
ONE_RUN_FROM_S=3
shared=${SMTMON_TEST_DATA:-}/genomes
ragout=/usr/share/doc/ragout/examples
while read -r name path; do
    if [ -f "$path" ]; then
        ln -s "$path" "$name.gz"
        zcat "$path" >"$name"
    else
        echo "No $path: its rows are left out." >&2
    fi
done <<EOF
sars_a $shared/sars2_MT451034.fa.gz
sars_b $shared/sars2_MT434758.fa.gz
ebv_1 $shared/ebv1_NC_007605.1.fa.gz
ebv_2 $shared/ebv2_NC_009334.1.fa.gz
miyamotoi $shared/bmiyamotoi_NC_022079.2.fa.gz
burgdorferi $shared/bburgdorferi_B31.fa.gz
g27 $G27
sjm180 $SJM180
k12 $ragout/E.Coli/references/MG1655-K12.fasta.gz
dh1 $ragout/E.Coli/references/DH1.fasta.gz
col $ragout/S.Aureus/references/COL.fasta.gz
n315 $ragout/S.Aureus/references/N315.fasta.gz
o395 $ragout/V.Cholerae/references/O395.fasta.gz
h1_draft $ragout/V.Cholerae/h1_contigs.fasta.gz
e536 /usr/share/doc/bowtie/examples/genomes/NC_008253.fna.gz
chrx /usr/share/doc/smalt/test/data/hs37chrXtrunc.fa.gz
EOF

have() { ls "$@" >/dev/null 2>&1; }
calc() { awk "BEGIN { printf \"$1\", $2 }"; }
ms() { awk -v s="$1" 'BEGIN { s *= 1000; printf s < 10 ? "%.2f" : s < 100 ? "%.1f" : "%.0f", s }'; }

# measure COMMAND...: sets seconds (the median) and mib (the peak), and leaves the output in "out".
# Fails if the command does, or takes too long.
measure() {
    /usr/bin/time -o usage -f '%e %M' timeout "$PEER_LIMIT_S" "$@" >out 2>/dev/null </dev/null || return
    read -r seconds mib <usage
    mib=$(calc %.0f "$mib / 1024")
    local runs
    runs=$(calc %d "1.5 / ($seconds + 0.01)")
    [ "${seconds%.*}" -lt "$ONE_RUN_FROM_S" ] || return 0
    hyperfine -N --runs $((runs < 3 ? 3 : runs)) --export-csv times "$*" &>/dev/null
    seconds=$(awk -F, 'NR == 2 { print $(NF - 4) }' times)
}

# peer PROGRAM ARGUMENT...: prints a cell, and keeps the fastest so far in best_*.
peer() {
    if ! command -v "$1" >/dev/null; then
        printf ' not installed |'
    elif ! measure "$@"; then
        printf ' failed, or over %s s |' "$PEER_LIMIT_S"
    else
        [ ! -e written ] || mv written out
        printf ' %s%s |' "$(ms "$seconds")" "$(canonical out | cmp -s - ours || echo ', OTHER MATCHES')"
        if [ -z "$best_s" ] || [ "$(calc %d "($seconds < $best_s)")" = 1 ]; then
            best_s=$seconds best_mib=$mib
        fi
    fi
}

# peers_row TITLE A B LENGTH SPARSENESS [SKIP]: the last two are the fastest settings found for essaMEM.
peers_row() {
    have "$2" "$3" || return 0
    local job=(-l "$4" "$2" "$3") best_s='' best_mib one two own_mib
    measure cmp_mp -s -j 1 --format mummer -o - "${job[@]}"
    one=$seconds own_mib=$mib
    canonical out >ours
    measure cmp_mp -s -j 2 --format mummer -o - "${job[@]}"
    two=$seconds
    printf '| %s | %s | %s |' "$1" "$4" "$(wc -l <ours)"
    peer mummer -maxmatch -n -b -F "${job[@]}"
    peer e-mem -n -b -F "${job[@]}"
    # shellcheck disable=SC2086 # several words
    peer essamem -maxmatch -n -b -F -k "$5" ${6:+-suflink 0 -child 1 -skip $6} "${job[@]}"
    if [ "$4" -ge 50 ]; then peer copmem2 -mf -q -b -o written "${job[@]}"; else printf ' |'; fi
    echo " $(ms "$one") | ${best_s:+$(calc %.1fx "$best_s / $one")} |" \
        "$(calc %.2fx "$one / $two") | $own_mib | ${best_mib:-} |"
}

table_peers() {
    echo '| Pair | -l | Matches | mummer | e-mem | essaMEM | copMEM2 | cmp_mp | Against the fastest | Two threads | MiB | Its MiB |'
    echo '|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|'
    peers_row 'SARS-CoV-2 isolates' sars_a sars_b 12 1
    peers_row 'EBV types 1, 2' ebv_1 ebv_2 12 1
    peers_row 'Borrelia' miyamotoi burgdorferi 20 3 3
    peers_row 'E. coli K-12, 536' k12 e536 20 3 3
    peers_row 'E. coli K-12, 536' k12 e536 100 8 11
    peers_row 'EBV, human chrX' ebv_1 chrx 20 1 11
    peers_row 'H. pylori' g27 sjm180 20 2 5
    peers_row 'S. aureus (AT-rich)' col n315 20 5 2
    peers_row 'V. cholerae, a draft of 1,407 contigs' o395 h1_draft 20 2 5
    peers_row 'E. coli K-12, DH1 (near-identical)' k12 dh1 20 3
    have chrx || return 0
    head -c 20000000 chrx >chrx_head
    { echo '>tail'; tail -c 20000000 chrx; } >chrx_tail
    peers_row 'Two 20 Mb parts of chrX' chrx_head chrx_tail 100 8 11
}

# engines_row TITLE A B LENGTH [byte]
engines_row() {
    have "$2" "$3" || return 0
    local job=(-s -o - -l "$4" "$2" "$3") one cells
    measure cmp_mp -j 1 --engine vector "${job[@]}"
    one=$seconds
    cells=$(awk -F, 'NR == 1 { print 2 * $5 * $6 }' out)
    cmp_mp "${job[@]}" | cmp - out
    measure cmp_mp -j 2 --engine vector "${job[@]}"
    printf '| %s | %s | %s | %s | %s |' "$1" "$4" "$(ms "$one")" \
        "$(calc %.0f "$cells / $one / 1e9")" "$(calc %.2fx "$one / $seconds")"
    [ -n "${5:-}" ] || { echo ' | |'; return; }
    PEER_LIMIT_S=3600 measure cmp_mp -j 1 --engine byte "${job[@]}"
    cmp_mp "${job[@]}" | cmp - out
    echo " $(ms "$seconds") | $(calc %.0fx "$seconds / $one") |"
}

table_engines() {
    echo '| Pair | -l | vector | Billion cells a second | Two threads | byte | vector against byte |'
    echo '|---|--:|--:|--:|--:|--:|--:|'
    head -c 50000 g27 >g27_head
    head -c 50000 sjm180 >sjm180_head
    engines_row 'SARS-CoV-2 isolates' sars_a sars_b 12 byte
    engines_row 'H. pylori, first 50 kb' g27_head sjm180_head 12 byte
    engines_row 'EBV types 1, 2' ebv_1 ebv_2 12
    for length in 12 20 50; do engines_row 'H. pylori' g27 sjm180 $length; done
}

# plain_row TITLE ARGUMENT...
plain_row() {
    local ONE_RUN_FROM_S=60 two
    measure cmp_mp -s -j 2 -o - "${@:2}"
    two=$seconds
    measure cmp_mp -s -j 1 -o - "${@:2}"
    echo "| $1 | $(($(wc -l <out) - 1)) | $(ms "$seconds") | $(calc %.2fx "$seconds / $two") | $mib |"
}

table_modes() {
    have k12 e536 || return 0
    echo '| E. coli K-12, 536 | Matches | cmp_mp | Two threads | MiB |'
    echo '|---|--:|--:|--:|--:|'
    set -f
    for options in '--mode nuc' '--mode aa -l 15' '--mode pos1' '--mode pos2 --residues M*R' \
        '--min-identity 90' '--chain 100' '--chain 1000' '--exclude-nested'; do
        # shellcheck disable=SC2086 # several words
        plain_row "\`$options\`" $options k12 e536
    done
    set +f
    plain_row 'gzip input' k12.gz e536.gz
    have miyamotoi burgdorferi && command -v promer >/dev/null || return 0
    measure promer --maxmatch miyamotoi burgdorferi
    local promer=$seconds
    measure cmp_mp -s -j 1 -o - --mode aa -l 6 miyamotoi burgdorferi
    printf '\n| Borrelia, seeds of 6 residues | promer --maxmatch | cmp_mp --mode aa | Ratio |\n'
    echo '|---|--:|--:|--:|'
    echo "| $(($(wc -l <out) - 1)) matches | $(ms "$promer") | $(ms "$seconds") | $(calc %.0fx "$promer / $seconds") |"
}

table_scale() {
    echo '| Input | Matches | cmp_mp | Two threads | MiB |'
    echo '|---|--:|--:|--:|--:|'
    for size in 20000 200000 2000000; do
        repeated A $size >poly_a
        plain_row "$size A's on both sides, -l 50" -l 50 poly_a poly_a
    done
    islands 1 300 >islands_a
    islands 2 300 >islands_b
    plain_row "300 islands of 60 A's, -l 50" -l 50 islands_a islands_b
    have ebv_1 chrx || return 0
    plain_row 'EBV, chrX, -l 12' -l 12 ebv_1 chrx
    plain_row 'EBV, chrX, -l 10' -l 10 ebv_1 chrx
    plain_row 'EBV, chrX as gzip' ebv_1 chrx.gz
    : >copies
    for copy in $(seq 64); do
        sed "1s/.*/>copy_$copy/" chrx >>copies
        case $copy in 1 | 10 | 45 | 64)
            plain_row "EBV, $copy x chrX ($(calc %.2f "$copy * 0.07") Gb)" ebv_1 copies ;;
        esac
    done
}

echo 'Times are milliseconds.'
for table in ${COMPARE_TABLES:-peers engines modes scale}; do
    echo
    "table_$table"
done
