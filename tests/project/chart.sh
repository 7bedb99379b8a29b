#!/bin/sh
# Checks the benchmark's chart (the argument is its program) on figures with known ratios.
set -eu
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

echo '[{"set": "a<b", "workload": "play", "isa": "avx2", "peer": "p", "ns": 100, "peer_ns": 400},
       {"set": "alone", "workload": "play", "isa": "avx2", "peer": null, "ns": 1, "peer_ns": null}]' >"$work/in"
"$1" "$work/in" "$work/svg"
for expected in 'width="400.0"' 'width="100.0"' '>4.0&#215;' 'a&#60;b play'; do
    grep -qF "$expected" "$work/svg" || { echo "the chart lacks $expected" && exit 1; }
done
if grep -q alone "$work/svg"; then echo "a row with no peer was drawn" && exit 1; fi

cp "$work/svg" "$work/before"
echo '[]' >"$work/in"
if "$1" "$work/in" "$work/svg"; then echo "an empty chart was drawn" && exit 1; fi
cmp "$work/svg" "$work/before"
