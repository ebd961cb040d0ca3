#!/bin/sh
# installed.sh BINDIR: the installed smtmon runs its main job from any folder, and leaves no file
# there but the recording. "make installcheck" runs this.
set -eu
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"
"$1/smtmon" --record main.csv --job compare -- --passes 1 -l 100
"$1/smtmon" --record - --job compare-byte -- --shard 1/50 >/dev/null
"$1/smtmon" report main.csv | grep 'cmp_mp --engine vector'
"$1/smtmon" doctor >/dev/null
test "$(echo *)" = "main.csv main.regions.csv main.runs.csv"
