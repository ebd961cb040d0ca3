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
# cmp_mp asks for huge pages itself. This gives them to every peer's malloc.
HUGE_PAGES=glibc.malloc.hugetlb=1
shared=${SMTMON_TEST_DATA:-}/genomes
ragout=/usr/share/doc/ragout/examples
smalt=/usr/share/doc/smalt/test/data
maffilter=/usr/share/doc/maffilter/examples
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
chrx $smalt/hs37chrXtrunc.fa.gz
falciparum $smalt/genome_1.fa.gz
knowlesi $smalt/cigar_ref.fa.gz
contigs $smalt/contigs.fa.gz
ustilago $maffilter/Umaydis/Umaydis.fasta.gz
primates $maffilter/Gorilla/Compara.epo_5_catarrhini_hsap-projected.chr22.subset.nogap.cleaned_aln.maf.gz
EOF

present() { ls "$@" >/dev/null 2>&1; }
calc() { awk "BEGIN { printf \"$1\", $2 }"; }
ms() { awk -v s="$1" 'BEGIN { s *= 1000; printf s < 10 ? "%.2f" : s < 100 ? "%.1f" : "%.0f", s }'; }

# measure COMMAND...: sets seconds and mib (the peak), and leaves the output in "out". Fails if the
# command does, or takes too long. The best run counts, since a virtual machine's host can take
# seconds to supply memory that a run is the first to touch.
measure() {
    rm -f written
    /usr/bin/time -o usage -f '%e %M' timeout "$PEER_LIMIT_S" "$@" >out 2>/dev/null </dev/null || return
    read -r seconds mib <usage
    mib=$(calc %.0f "$mib / 1024")
    local runs
    runs=$(calc %d "0.2 / ($seconds + 0.003)")
    ((runs >= 8)) || runs=$((${seconds%.*} < 2 ? 8 : 2))
    hyperfine -N --prepare 'rm -f written' --runs "$runs" --export-csv times "$*" &>/dev/null
    seconds=$(awk -F, 'NR == 2 { print $(NF - 1) }' times)
}

# peer PROGRAM ARGUMENT...: prints a cell, and keeps the fastest so far in best_*.
peer() {
    if ! command -v "$1" >/dev/null; then
        printf ' not installed |'
    elif ! GLIBC_TUNABLES=$HUGE_PAGES measure "$@"; then
        printf ' failed, or over %s s |' "$PEER_LIMIT_S"
    else
        [ ! -e written ] || mv written out
        printf ' %s%s |' "$(ms "$seconds")" "$(canonical out | cmp -s - ours || echo ', OTHER MATCHES')"
        if [ -z "$best_s" ] || [ "$(calc %d "($seconds < $best_s)")" = 1 ]; then
            best_s=$seconds best_mib=$mib
        fi
    fi
}

# own_times ARGUMENT...: cmp_mp's seconds on one and two threads, its memory, and its matches in "ours".
own_times() {
    measure cmp_mp -s -j 2 --format mummer -o written "$@"
    two=$seconds
    measure cmp_mp -s -j 1 --format mummer -o written "$@"
    one=$seconds own_mib=$mib
    canonical written >ours
}

own_cells() {
    echo " $(ms "$one") | ${best_s:+$(calc %.1fx "$best_s / $one")} |" \
        "$(calc %.2fx "$one / $two") | $own_mib | ${best_mib:-} |"
}

# peers_row TITLE A B LENGTH SPARSENESS [SKIP]: the last two are the fastest settings found for essaMEM.
# mummer and e-mem are slow, so they run only where B is under 2 Mb.
peers_row() {
    present "$2" "$3" || return 0
    local job=(-l "$4" "$2" "$3") best_s='' best_mib one two own_mib
    own_times "${job[@]}"
    printf '| %s | %s | %s |' "$1" "$4" "$(wc -l <ours)"
    if [ "$(wc -c <"$3")" -lt 2000000 ]; then
        peer mummer -maxmatch -n -b -F "${job[@]}"
        peer e-mem -n -b -F "${job[@]}"
    else
        printf ' | |'
    fi
    # shellcheck disable=SC2086 # several words
    peer essamem -maxmatch -n -b -F -k "$5" ${6:+-suflink 0 -child 1 -skip $6} "${job[@]}"
    if [ "$4" -ge 50 ]; then peer copmem2 -mf -q -t 1 -b -o written "${job[@]}"; else printf ' |'; fi
    own_cells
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
}

# eukaryotes_row TITLE A B LENGTH
eukaryotes_row() {
    present "$2" "$3" || return 0
    local job=(-l "$4" "$2" "$3") best_s='' best_mib one two own_mib
    own_times "${job[@]}"
    printf '| %s | %s | %s |' "$1" "$4" "$(wc -l <ours)"
    peer copmem2 -mf -q -t 1 -b -o written "${job[@]}"
    own_cells
}

# halve FILE: makes FILE_1 and FILE_2.
halve() {
    split -n l/2 --numeric-suffixes=1 -a 1 "$1" "$1_"
    sed -i '1s/^[^>]/>second_half\n&/' "$1_2"
}

# aligned_species NAME: its bases in the alignment of the primates.
aligned_species() {
    echo ">$1"
    grep "^s $1" primates | tr -s ' ' | cut -d' ' -f7 | tr -d '\n-' | fold -w 60
    echo
}

# simulated_reads GENOME: 500,000 of 150 bases, each with one base drawn anew.
simulated_reads() {
    grep -v '>' "$1" | tr -d '\n' | awk '{ srand(1); size = length($0) - 150
        for (i = 0; i < 500000; i++) {
            read = substr($0, 1 + int(size * rand()), 150); at = int(150 * rand())
            print ">read_" i "\n" substr(read, 1, at) substr("ACGT", 1 + int(4 * rand()), 1) substr(read, at + 2)
        } }'
}

table_eukaryotes() {
    echo '| Pair | -l | Matches | copMEM2 | cmp_mp | Lead | Two threads | MiB | Its MiB |'
    echo '|---|--:|--:|--:|--:|--:|--:|--:|--:|'
    ! present chrx contigs || { halve chrx && halve contigs; }
    ! present primates || { aligned_species Hsap >human && aligned_species Ptro >chimpanzee; }
    ! present k12 || simulated_reads k12 >reads
    if present chrx_1 human falciparum knowlesi ustilago k12 e536 o395 col; then
        awk 1 chrx_1 human falciparum contigs_1 ustilago | grep . >mix_1
        awk 1 chrx_2 chimpanzee knowlesi contigs_2 k12 e536 o395 col | grep . >mix_2
    fi
    eukaryotes_row 'The two halves of chrX' chrx_1 chrx_2 50
    eukaryotes_row 'The two halves of chrX' chrx_1 chrx_2 100
    eukaryotes_row 'Human, chimpanzee (22 Mb each)' human chimpanzee 100
    eukaryotes_row 'P. falciparum, P. knowlesi' falciparum knowlesi 50
    eukaryotes_row 'Two mixes of 160 Mb' mix_1 mix_2 100
    eukaryotes_row '500,000 simulated reads, E. coli 536' reads e536 50
}

# gzip_row TITLE A B LENGTH: each input is there as it is, and with .gz and .bgz.
gzip_row() {
    local suffix threads
    printf '| %s |' "$1"
    for suffix in '' .gz .bgz; do
        for threads in 1 2; do
            measure cmp_mp -s -j $threads -o - -l "$4" "$2$suffix" "$3$suffix"
            printf ' %s |' "$(ms "$seconds")"
        done
    done
    echo
}

table_gzip() {
    present ebv_1 chrx falciparum knowlesi k12 e536 && command -v bgzip >/dev/null || return 0
    for name in ebv_1 chrx falciparum knowlesi k12 e536; do bgzip -@ 2 -l 4 <$name >$name.bgz; done
    echo '| Pair | Plain | Two threads | gzip | Two threads | bgzip | Two threads |'
    echo '|---|--:|--:|--:|--:|--:|--:|'
    gzip_row 'E. coli K-12, 536, -l 20' k12 e536 20
    gzip_row 'P. falciparum, P. knowlesi, -l 100' falciparum knowlesi 100
    gzip_row 'EBV, chrX, -l 20' ebv_1 chrx 20
}

# unique_row TITLE A B
unique_row() {
    present "$2" "$3" || return 0
    local best_s='' best_mib one two own_mib
    own_times --unique "$2" "$3"
    printf '| %s | %s |' "$1" "$(wc -l <ours)"
    peer mummer -mum -n -b -F "$2" "$3"
    own_cells
}

table_unique() {
    echo '| Pair | Unique matches | mummer -mum | cmp_mp --unique | Against mummer | Two threads | MiB | Its MiB |'
    echo '|---|--:|--:|--:|--:|--:|--:|--:|'
    unique_row 'EBV types 1, 2' ebv_1 ebv_2
    unique_row 'H. pylori' g27 sjm180
    unique_row 'E. coli K-12, 536' k12 e536
    present falciparum || return 0
    head -c 2000000 falciparum >falciparum_head
    { echo '>tail'; tail -c 2000000 falciparum | grep -v '>'; } >falciparum_tail
    unique_row 'Two 2 Mb parts of P. falciparum (repeat-rich)' falciparum_head falciparum_tail
}

# edits_row TITLE A B
edits_row() {
    present "$2" "$3" || return 0
    list_substitutions "$2" "$3"
    echo "| $1 | $(wc -l <theirs) | $(wc -l <ours) | $(wc -l <both) |"
}

table_edits() {
    command -v dnadiff >/dev/null || return 0
    echo '| Pair | dnadiff | cmp_mp --chain 1000 | Both |'
    echo '|---|--:|--:|--:|'
    edits_row 'EBV types 1, 2' ebv_1 ebv_2
    edits_row 'H. pylori' g27 sjm180
    edits_row 'S. aureus' col n315
    edits_row 'Borrelia (two species)' burgdorferi miyamotoi
}

# engines_row TITLE A B LENGTH [byte]
engines_row() {
    present "$2" "$3" || return 0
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
    head -c 20000 g27 >g27_head
    head -c 20000 sjm180 >sjm180_head
    engines_row 'SARS-CoV-2 isolates' sars_a sars_b 12 byte
    engines_row 'H. pylori, first 20 kb' g27_head sjm180_head 12 byte
    engines_row 'EBV types 1, 2' ebv_1 ebv_2 12
    for length in 20 50; do engines_row 'H. pylori' g27 sjm180 $length; done
}

# plain_row TITLE ARGUMENT...
plain_row() {
    local two
    measure cmp_mp -s -j 2 -o - "${@:2}"
    two=$seconds
    measure cmp_mp -s -j 1 -o - "${@:2}"
    echo "| $1 | $(($(wc -l <out) - 1)) | $(ms "$seconds") | $(calc %.2fx "$seconds / $two") | $mib |"
}

table_modes() {
    present k12 e536 || return 0
    echo '| E. coli K-12, 536 | Matches | cmp_mp | Two threads | MiB |'
    echo '|---|--:|--:|--:|--:|'
    set -f
    for options in '--mode nuc' '--mode aa -l 15' '--mode pos1' '--mode pos2 --residues M*R' \
        '--min-identity 90' '--chain 100' '--chain 1000' '--exclude-nested' '--mask'; do
        # shellcheck disable=SC2086 # several words
        plain_row "\`$options\`" $options k12 e536
    done
    set +f
    present miyamotoi burgdorferi && command -v promer >/dev/null || return 0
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
    present ebv_1 chrx || return 0
    plain_row 'EBV, chrX, -l 12' -l 12 ebv_1 chrx
    plain_row 'EBV, chrX, -l 10' -l 10 ebv_1 chrx
    : >copies
    for copy in $(seq 45); do
        sed "1s/.*/>copy_$copy/" chrx >>copies
        case $copy in 1 | 10 | 45)
            plain_row "EBV, $copy x chrX ($(calc %.2f "$copy * 0.07") Gb)" ebv_1 copies ;;
        esac
    done
}

echo 'Times are milliseconds.'
for table in ${COMPARE_TABLES:-peers eukaryotes unique edits gzip engines modes scale}; do
    echo
    "table_$table"
done
