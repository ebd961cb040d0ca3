#!/bin/bash
# "make fuzz-report [FUZZ_SECONDS=N]": fuzzes the readers, the report and the replay with libFuzzer,
# under ASan and UBSan. An input that fails is left in the build folder.
# shellcheck source=tests/lib.sh
. "$SRCDIR/tests/lib.sh"
need clang

clang -std=c11 -g -O1 -D_GNU_SOURCE -include "$BUILDDIR/config.h" -I"$SRCDIR/src" \
    -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all -o fuzz \
    "$SRCDIR"/tests/report/fuzz_readers.c "$SRCDIR"/src/{model,report}/*.c \
    "$SRCDIR"/src/analysis/{region_totals,statistics,study,tally,tick_sum,verdict}.c \
    "$SRCDIR"/src/record/{cells,csv_in,csv_out,parts,paths,recordings,rows,*_reader}.c \
    "$SRCDIR"/src/session/playback.c "$BUILDDIR/libbase.a" -lcsv -lm

# seed NAME RUNS SAMPLES REGIONS
seed() { printf '%b\f%b\f%b' "$2" "$3" "$4" >"corpus/$1"; }
mkdir corpus
samples='run,time_s,scope,cpu,core,smt,cycles,watts,label\n1,.1,cpu,0,0,1,5,,\n1,.1,all,,,1,5,9,\n'
samples+='2,.1,cpu,0,0,2,5,,\n2,.1,cpu,1,0,2,5,,\n2,.1,all,,,2,10,9,SYNTHETIC\n2,.2,all,,,2,1,9,\n'
regions='run,region,thread,calls,time_s,cycles,unbalanced\n1,a,0,1,.1,5,0\n2,"b,c",1,2,.1,,1\n'
runs='smt;threads;elapsed_s;joules;pin;flags;host;command;cpus;event:x;smt_method;max_freq_khz\r\n'
runs+='1;2;1,5;9;spread;steal;a;j {threads};0-1;1;hotplug;3000000\r\n2;4;1,1;8;;;a;j {threads};;2\r\n'
runs+='2;4;1,2;1.008,5;;;a;j {threads};;2\r\n2;4;1,2;7;;failed;b;"é\n";;2\r\n'
seed samples '' "$samples" ''
seed spreadsheet "$runs" "$samples" "$regions"
printf %b "$runs" >corpus/runs-alone
fixture=$SRCDIR/tests/report/format-1
seed fixture "$(head -n 4 "$fixture.runs.csv")\n" "$(head -n 9 "$fixture.csv")\n" "$regions"

./fuzz -max_total_time="${FUZZ_SECONDS:-60}" -max_len=4096 -timeout=10 \
    -artifact_prefix="$BUILDDIR/" corpus
