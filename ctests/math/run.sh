#!/usr/bin/env bash
# Usage: run.sh FOLDER OBJECTS... Checks anyroc/ocml.h under each compiler that is present. The
# OBJECTS are the conformance runner, less the functions.
set -uo pipefail
source ctests/tally.sh
folder=$1
runner=("${@:2}")
cxx=${CXX:-g++}
warnings=(-Wall -Wextra -Werror)
few=--samples=8192

# check_with TOOL NAME COMMAND... The tool is a program or a library.
check_with() {
    if [ -e "$1" ] || command -v "$1" >/dev/null; then check "${@:2}"; else count_skip "$2" "needs $1"; fi
}

# rebuild COMPILER FLAGS... makes a runner whose functions are compiled that way.
rebuild() {
    "$@" -std=c++17 "${warnings[@]}" -Ictests -Iinclude -c ctests/math/ours.cpp -o "$folder/other.o" &&
        $cxx -fopenmp "$folder/other.o" "${runner[@]}" -o "$folder/other"
}

gives_the_same_bits() {
    rebuild "$@" && "$folder/other" $few | diff "$folder/few.txt" -
}

# Cuts one coefficient to 25 bits in the exponential of a float, and one in the log of a double.
notices_wrong_coefficients() {
    rm -rf "$folder/planted" && mkdir "$folder/planted" && cp -R include/anyroc "$folder/planted" &&
        sed -i -E '/double (rough_exp2_excess|fine_log_tail)\(/,+2 s/^( +0x1\.[0-9a-f]{6})[0-9a-f]+/\1/' \
            "$folder/planted/anyroc/ocml/coefficients.h" &&
        rebuild "$cxx" -I"$folder/planted" &&
        ! "$folder/other" --match=exp_f32 && ! "$folder/other" --match=log_f64 &&
        "$folder/other" --match=sin_f32 $few
}

refuses_fast_math() {
    ! output=$($cxx -ffast-math -fsyntax-only -x c++ include/anyroc/ocml.h 2>&1) &&
        [[ $output == *"needs IEEE arithmetic"* ]]
}

# compiles_at_run_time hiprtc|nvrtc LIBRARY OPTIONS... Our functions' rare paths are in the result.
compiles_at_run_time() {
    LD_LIBRARY_PATH=$(dirname "$2") "$folder/rtc" "$1" "$2" math/every_function.hip -Ictests -Iinclude \
        "${@:3}" >"$folder/kernels" && grep -q precise_float "$folder/kernels"
}

# AMD's bare instruction for a square root is not accurate enough.
compiles_with_hipcc() {
    HIP_PLATFORM=amd hipcc --offload-arch=gfx90a "${warnings[@]}" -Wno-unused-command-line-argument \
        -Ictests -idirafter include --cuda-device-only -S ctests/math/every_function.hip -o "$folder/kernels" &&
        grep -q precise_float "$folder/kernels" && ! grep v_sqrt_f64 "$folder/kernels"
}

if ctests/math/compare.sh "$folder"; then count_pass conformance; else count_failure conformance ""; fi
check "the error bounds" "$folder/bounds" --samples=65536
"$folder/conformance" $few >"$folder/few.txt"
check "the same bits unoptimised" gives_the_same_bits "$cxx" -O0 -ffp-contract=off
clang=${CLANGXX:-clang++}
check_with "$clang" "the same bits from clang++" \
    gives_the_same_bits "$clang" -O3 -march=native -ffp-contract=fast
check "planted coefficients fail" notices_wrong_coefficients
check "-ffast-math is refused" refuses_fast_math
hiprtc=${ANYROC_TEST_HIPRTC:-ANYROC_TEST_HIPRTC}
nvrtc=${ANYROC_TEST_NVRTC:-ANYROC_TEST_NVRTC}
check_with "$hiprtc" hiprtc compiles_at_run_time hiprtc "$hiprtc" --offload-arch=gfx1100 "${warnings[@]}"
check_with "$nvrtc" NVRTC compiles_at_run_time nvrtc "$nvrtc" -arch=sm_90
check_with hipcc hipcc compiles_with_hipcc
summarise
