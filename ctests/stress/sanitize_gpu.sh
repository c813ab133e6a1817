#!/usr/bin/env bash
# sanitize_gpu.sh CTESTS STRESS TOOL... runs each family of kernels under compute-sanitizer's tools.
set -uo pipefail
# shellcheck source=ctests/tally.sh
source "$(dirname "$0")/../tally.sh"
ctests=$1 stress=$2
export ANYROC_DEVICE=nvidia

# On an H100 the planner gives these the named kernels.
declare -A transforms=(
    [one tile]='inverse half lengths=1001 batch=9 in-planar out-planar'
    [a volume]='forward single lengths=32,32,30 batch=2'
    [real]='c2r double lengths=1000 batch=9 in-place'
    [a cluster]='forward single lengths=32768 batch=4'
    [a relay]='r2c single lengths=1048576 batch=12'
    [Rader]='inverse double lengths=257 batch=400'
    [Bluestein]='forward single lengths=509 batch=40'
    [Bluestein in sweeps]='forward single lengths=50021 batch=2'
)
# Values of `rocrand_rng_type`.
declare -A engines=([XORWOW]=401 [MTGP32]=403 [Philox]=404 [MT19937]=407 [Sobol]=501)

for tool in "${@:3}"; do
    # anyroc asks the driver questions whose answer may be an error.
    watched=(compute-sanitizer --tool "$tool" --error-exitcode 1 --report-api-errors no)
    for name in "${!transforms[@]}"; do
        check "$tool: $name" "${watched[@]}" "$ctests" --case="${transforms[$name]}"
    done
    for name in "${!engines[@]}"; do
        check "$tool: $name" "${watched[@]}" "$stress" generate "${engines[$name]}"
    done
    for name in Rot Rotm Rotg Rotmg; do
        check "$tool: ${name,}" "${watched[@]}" "$ctests" --gtest_filter="Blas$name/0.*"
    done
done
summarise
