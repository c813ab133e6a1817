#!/usr/bin/env bash
# run.sh STAGE PROGRAMS quick|long. See docs/robustness.md.
set -uo pipefail
here=$(dirname "$0")
# shellcheck source=ctests/tally.sh
source "$here/../tally.sh"
stage=$(realpath "$1") programs=$(realpath "$2") form=$3
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export ANYROC_CACHE_DIR=$scratch/kernels

# by_form QUICK LONG
by_form() {
    if [ "$form" = long ]; then echo "$2"; else echo "$1"; fi
}

# on DEVICE SCENARIO [COUNT]. A hang is a failure too.
on() {
    ANYROC_DEVICE=$1 timeout 600 "$programs/stress" "${@:2}"
}

reloads_on() {
    ANYROC_DEVICE=$1 "$programs/reload" "$stage/lib/librocfft.so.0"
}

load_and_lifetimes() {
    check "$1: 64 threads" on "$1" threads "$(by_form 4 100)"
    check "$1: 100,000 cycles" on "$1" cycles 100000
    check "$1: exit handlers" on "$1" exit-handlers
    check "$1: resets" on "$1" reset 3
    check "$1: dlclose and reload" reloads_on "$1"
    for milliseconds in $(by_form '20 300' "$(seq 50 100 1500)"); do
        check "$1: exit after planning for $milliseconds ms" on "$1" exit-while-planning "$milliseconds"
    done
}

# The cache cases run one small transform on the emulator, whose log tells when it compiles.
compiles() {
    local log
    log=$(ANYROC_LOG=info on emulated transform 4 2>&1) || { echo "$log"; return 1; }
    [ "$(grep -c 'info: compiled' <<<"$log")" = "$1" ]
}

# costs_one_compile COMMAND... runs the command on the kernel's file.
costs_one_compile() {
    "$@" "$ANYROC_CACHE_DIR"/*.anyroc-kernel && compiles 1 && compiles 0
}

overwrite_a_byte() {
    printf '\377' | dd of="$1" bs=1 seek=40 conv=notrunc status=none
}

# What a kill leaves: no file under the kernel's name, and a part of one under another.
leave_half_written() {
    truncate -s 1000 "$1" && mv "$1" "$ANYROC_CACHE_DIR/.tmpKILLED.anyroc-kernel"
}

an_open_folder_is_ignored() {
    chmod o+w "$ANYROC_CACHE_DIR" && compiles 1 && chmod o-w "$ANYROC_CACHE_DIR" && compiles 0
}

processes_share_a_new_folder() {
    local children=() child
    rm -r "$ANYROC_CACHE_DIR"
    for _ in $(seq "$1"); do
        on emulated transform 4 &
        children+=($!)
    done
    for child in "${children[@]}"; do wait "$child" || return 1; done
    compiles 0
}

cache_cases() {
    local -x ANYROC_CACHE_DIR=$scratch/cache-cases
    check "cache: a cold start" compiles 1
    check "cache: a folder that others can write to" an_open_folder_is_ignored
    [ "$form" = long ] || return 0
    check "cache: a truncated file" costs_one_compile truncate -s 1000
    check "cache: an altered file" costs_one_compile overwrite_a_byte
    check "cache: a kill during a write" costs_one_compile leave_half_written
    check "cache: 16 processes" processes_share_a_new_folder 16
}

# as_amd DEVICE SCENARIO [COUNT] runs the AMD binding, with that device behind the stand-in.
as_amd() {
    LD_LIBRARY_PATH=$scratch/stand-in/hip/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH} \
        ANYROC_BEHIND=$1 on amd "${@:2}"
}

# Fails the first call, then in a new process the second, until the job makes too few. Each process
# must end up holding what one holds in which nothing fails.
each_call_fails_in_turn() {
    local count=0 outcome held='' failed=''
    while outcome=$(as_amd "$1" failure "$count"); do
        held=${held:-${outcome#* }}
        [ "${outcome#* }" = "$held" ] || break
        if [ "$count" != 0 ] && [ "${outcome% *}" = none ]; then
            for name in "${@:2}"; do grep -w "$name" <<<"$failed" || return 1; done
            return 0
        fi
        failed+=" ${outcome% *}" count=$((count + 1))
    done
    echo "call $count: \"$outcome\", where $held were to be held"
    return 1
}

faults() {
    local calls=(hipMalloc hipMallocFromPoolAsync hipModuleLoadData hipModuleLaunchKernel)
    check "AMD binding over $1: each allocation, load and launch fails in turn" \
        each_call_fails_in_turn "$1" "${calls[@]}"
    [ "$form" = long ] || return 0
    ANYROC_CACHE_DIR=:memory: check "AMD binding over $1: each compile fails too" \
        each_call_fails_in_turn "$1" hiprtcCompileProgram
    check "AMD binding over $1: 64 threads" as_amd "$1" threads 2
    check "AMD binding over $1: exit handlers" as_amd "$1" exit-handlers
    check "AMD binding over $1: resets" as_amd "$1" reset 2
}

check "the API fuzzer" "$programs/fuzz" --rounds="$(by_form 1 200)"
load_and_lifetimes cpu
check "cpu: 10,000 shapes" on cpu shapes 10000
check "cpu: a 2 GiB cap on memory" on cpu memory-cap
cache_cases
check "the stand-in for AMD's runtime builds" "$here/stand_in.sh" "$stage" "$scratch/stand-in"
faults emulated
if [ -n "${HAS_NVIDIA:-}" ]; then
    load_and_lifetimes nvidia
    faults nvidia
else
    count_skip "the same on NVIDIA" "there is no GPU, or no nvcc"
fi
summarise
