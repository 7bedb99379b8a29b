#!/bin/sh
# The libraries (the arguments) hold no instruction, and call nothing in libm, that rounds in a way
# of its own. Unlike the golden scenario, this also sees kernels that this processor cannot run.
set -eu
x86='vfn?m(add|sub)[a-z0-9]*|v?(rcp|rsqrt)(14|28)?[ps][sd]|v?dpp[sd]'
arm='fn?m(add|sub)|fml[as]|fcmla|fr(ecp|sqrt)e'
libm='(a?(sin|cos|tan)h?|sincos|atan2|exp(2|10|m1)?|log(2|10|1p)?|pow|cbrt|hypot|fma)[fl]?'

code=$(objdump -d --no-show-raw-insn "$@")
calls=$(nm -A -u "$@")
found=$(
    echo "$code" | awk -v wrong="^($x86|$arm)\$" '/>:$/ { name = $2 } $2 ~ wrong { print name, $2 }'
    echo "$calls" | awk -v wrong="^$libm\$" '$NF ~ wrong'
)
if [ -n "$found" ]; then
    echo "These break the rules of docs/determinism.md:"
    echo "$found" | sort -u
    exit 1
fi
