#!/usr/bin/env bash
# Usage: upstream.sh FOLDER PROGRAM FLAGS... Builds upstream's test files in FOLDER, unchanged, into
# PROGRAM, with the FLAGS that find our tree. Each test has a process, so a crash costs only one.
set -uo pipefail
source ctests/tally.sh
folder=${1/#\~\//"$HOME"/}
program=$2
flags=("${@:3}")

run_gtest_file() {
    local output tests test
    if ! output=$(${CXX:-g++} -std=c++17 -O1 "$folder/$1" -o "$program" "${flags[@]}" \
        -lgtest_main -lgtest -pthread 2>&1 && "$program" --gtest_list_tests 2>&1); then
        count_failure "$1" "$output"
        return
    fi
    tests=$(awk '/^[^ ]+\.$/ { suite = $1 } suite && /^  / { print suite $1 }' <<<"$output")
    for test in $tests; do
        if output=$("$program" --gtest_filter="$test" 2>&1) && [[ $output == *"[       OK ]"* ]]; then
            count_pass "$1: $test"
        else
            count_failure "$1: $test" "$output"
        fi
    done
}

run_gtest_file unit_test.cpp
count_skip data_gen_device.h "needs hipRAND's device header and kernel launches"
count_skip test_rocrand_mtgp32_prng.cpp "needs rocRAND"
count_skip testing_rot_batched.hpp "needs rocBLAS"
count_skip HIPMath.cpp "needs the device math library"
summarise
