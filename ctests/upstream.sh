#!/usr/bin/env bash
# Usage: upstream.sh FOLDER PROGRAM FLAGS... Builds upstream's test files in FOLDER, unchanged, into
# PROGRAM, with the FLAGS that find our tree. Each test has a process, so a crash costs only one.
set -uo pipefail
source ctests/tally.sh
folder=${1/#\~\//"$HOME"/}
program=$2
flags=("${@:3}")

# build_gtest INPUTS... With gtest inside it, the program can travel with the staged tree.
build_gtest() {
    ${CXX:-g++} -std=c++17 -O1 "$@" -o "$program" "${flags[@]}" -l:libgtest_main.a -l:libgtest.a \
        -pthread
}

# build_gtest_with_nvcc INPUTS... Every file among them is compiled as CUDA.
build_gtest_with_nvcc() {
    local rocm options
    rocm=$(realpath "$(dirname "$program")/stage/rocm")
    read -ra options <<<"$NVCCFLAGS"
    "$NVCC" -std=c++17 "${options[@]}" -I"$rocm/include" -x cu "$@" -o "$program" \
        -L"$rocm/lib" -Xlinker -rpath,"$rocm/lib" -lrocfft -lamdhip64 \
        -Xlinker -l:libgtest_main.a,-l:libgtest.a
}

# The file holds only templates. Our driver instantiates them, over our own client headers.
build_rot_batched() {
    local ours=ctests/blas/upstream
    packaging/test-tools.sh f951 gfortran gfortran &&
        gfortran -Wall -Werror -J"$(dirname "$program")" -c $ours/caller.f90 -o "$program-caller.o" &&
        build_gtest -std=c++20 -O0 -Wall -Wextra -Werror -Ictests -I$ours -isystem "$folder" \
            $ours/driver.cpp "$program-caller.o" -lrocblas -l:lapack/liblapack.a -l:blas/libblas.a
}

# run_gtest_file FILE [COMMAND [NAME]] runs the file's tests.
# The command builds them, if it is special.
run_gtest_file() {
    local name=${3:-$1} output tests test
    if ! output=$("${2:-build_gtest}" "$folder/$1" 2>&1 && "$program" --gtest_list_tests 2>&1); then
        count_failure "$name" "$output"
        return
    fi
    tests=$(awk '/^[^ ]+\.( |$)/ { suite = $1 } suite && /^  / { print suite $1 }' <<<"$output")
    for test in $tests; do
        if output=$("$program" --gtest_filter="$test" 2>&1) && [[ $output == *"[       OK ]"* ]]; then
            count_pass "$name: $test"
        else
            count_failure "$name: $test" "$output"
        fi
    done
}

# run_gtest_file_on_gpu FILE COMMAND
run_gtest_file_on_gpu() {
    if [ -n "$HAS_NVIDIA" ]; then
        ANYROC_DEVICE=nvidia run_gtest_file "$1" "$2" "$1 on the GPU"
    else
        count_skip "$1 on the GPU" "needs nvcc and an NVIDIA GPU"
    fi
}

run_gtest_file unit_test.cpp
run_gtest_file test_rocrand_mtgp32_prng.cpp
run_gtest_file testing_rot_batched.hpp build_rot_batched
source ctests/kernel/upstream/run.sh
source ctests/math/upstream/run.sh
summarise
