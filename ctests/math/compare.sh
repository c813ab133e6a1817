#!/usr/bin/env bash
# Usage: compare.sh FOLDER OPTIONS... Runs FOLDER's conformance runner, and its GPU program if it
# has one, on the same inputs.
set -euo pipefail
folder=$1

"$folder/conformance" "${@:2}" | tee "$folder/cpu.txt"
if [ -x "$folder/gpu-checksums" ]; then
    "$folder/gpu-checksums" "${@:2}" | diff -b <(awk '{ print $1, $2 }' "$folder/cpu.txt") -
    echo "The GPU's checksums are the same."
else
    echo "skipped  the GPU's checksums: needs nvcc and an NVIDIA GPU"
fi
