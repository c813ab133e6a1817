# shellcheck shell=bash disable=SC2154
# The API fuzzer, and the scenarios of load and faults. The argument is quick or long. See
# docs/maintainers/robustness.md.

programs=$(realpath "$BUILD/stress") form=$1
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
    ANYROC_DEVICE=$1 "$programs/reload" "$STAGE/lib/librocfft.so.0"
    ANYROC_DEVICE=$1 "$programs/reload" "$STAGE/lib/libanyroc.so"
}

# The first run leaves the kernels that the program waits for. No later one waits for the others,
# though it may finish one.
exits_leave_a_compile_unfinished() {
    export ANYROC_CACHE_DIR=$scratch/exits-$1 TMPDIR=$scratch/temporary-$1
    mkdir "$TMPDIR"
    on "$1" exit-while-compiling 0
    touch "$scratch/filled"
    for milliseconds in $(seq 0 "$(by_form 10 1)" 99); do
        on "$1" exit-while-compiling "$milliseconds"
        [ "$(find "$ANYROC_CACHE_DIR" -type f -newer "$scratch/filled" -print -delete | wc -l)" -le 1 ]
    done
    holds_files 4 || holds_files 5
    [ -z "$(ls -A "$TMPDIR")" ]
}

load_and_lifetimes() {
    check "$1: 64 threads" on "$1" threads "$(by_form 4 100)"
    check "$1: exit handlers" on "$1" exit-handlers
    check "$1: resets" on "$1" reset 3
    check "$1: dlclose and reload" reloads_on "$1"
    for milliseconds in $(by_form '20 300' "$(seq 50 100 1500)"); do
        check "$1: exit after planning for $milliseconds ms" on "$1" exit-while-planning "$milliseconds"
    done
}

# The cache cases run one small transform on `$device`, whose log tells when it compiles.
transform() {
    ANYROC_LOG=info ANYROC_DEVICE=$device "$@" "$programs/stress" transform 4
}

# compiles COUNT [COMMAND...] runs it, under the command.
compiles() {
    local log
    log=$(transform "${@:2}" 2>&1) || { echo "$log"; return 1; }
    [ "$(grep -c 'info: compiled' <<<"$log" || true)" = "$1" ]
}

# costs_one_compile COMMAND... runs the command on the kernel's file.
costs_one_compile() {
    "$@" "$ANYROC_CACHE_DIR"/*.anyroc-kernel && compiles 1 && compiles 0
}

overwrite_a_byte() {
    printf '\377' | dd of="$1" bs=1 seek=40 conv=notrunc status=none
}

holds_files() {
    [ "$(find "$ANYROC_CACHE_DIR" -type f | wc -l)" = "$1" ]
}

failing_disk=(env LD_PRELOAD="$programs/failing_disk.so")

a_full_disk_is_left_clean() {
    compiles 1 "${failing_disk[@]}" DISK_FAULT=full && holds_files 0
}

a_kill_leaves_only_a_temporary_file() {
    local status=0
    transform "${failing_disk[@]}" DISK_FAULT=killed || status=$?
    [ $status = $((128 + 9)) ] && holds_files 1 && compiles 1 && compiles 0
}

# read_only COUNT expects that many compiles. Root has to give up its right to write anywhere.
read_only() {
    local outcome=0 unprivileged=()
    [ "$EUID" != 0 ] || unprivileged=(setpriv --bounding-set=-dac_override)
    chmod -R a-w "$ANYROC_CACHE_DIR"
    compiles "$1" "${unprivileged[@]}" || outcome=1
    chmod -R u+w "$ANYROC_CACHE_DIR"
    return $outcome
}

an_empty_read_only_folder_stays_empty() {
    mkdir -m 700 "$ANYROC_CACHE_DIR" && read_only 1 && holds_files 0
}

an_open_folder_is_ignored() {
    chmod o+w "$ANYROC_CACHE_DIR" && compiles 1 && chmod o-w "$ANYROC_CACHE_DIR" && compiles 0
}

processes_share_a_new_folder() {
    local children=() child
    rm -r "$ANYROC_CACHE_DIR"
    for _ in $(seq "$1"); do
        transform &
        children+=($!)
    done
    for child in "${children[@]}"; do wait "$child" || return 1; done
    compiles 0
}

cache_cases() {
    local device=$1 name="$1's cache"
    local -x ANYROC_CACHE_DIR=$scratch/cache-of-$1 ANYROC_FFT_KERNELS=specialised
    check "$name: read-only and empty" an_empty_read_only_folder_stays_empty
    check "$name: a full disk" a_full_disk_is_left_clean
    check "$name: a kill during a write" a_kill_leaves_only_a_temporary_file
    check "$name: read-only and filled" read_only 0
    check "$name: a cap on the size of files" on "$1" file-size-cap 1000
    check "$name: a folder that others can write to" an_open_folder_is_ignored
    [ "$form" = long ] || return 0
    check "$name: a truncated file" costs_one_compile truncate -s 1000
    check "$name: an altered file" costs_one_compile overwrite_a_byte
    check "$name: 16 processes" processes_share_a_new_folder 16
}

# starved DEVICE JOB...
starved() {
    ANYROC_DEVICE=$1 check "$1: each large host allocation fails in turn (${*:2})" \
        "$programs/starve" "${@:2}"
}

has_stand_in() {
    [ -d "$scratch/stand-in" ] || ctests/stress/stand_in.sh "$STAGE" "$scratch/stand-in"
}

# as_amd DEVICE SCENARIO [COUNT] runs the AMD binding, with that device behind the stand-in.
as_amd() {
    has_stand_in
    LD_LIBRARY_PATH=$scratch/stand-in/hip/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH} \
        ANYROC_BEHIND=$1 on amd "${@:2}"
}

# Fails the first call, then in a new process the second, until the job makes too few. No process
# may end up holding more than one in which nothing fails. It may hold less, since a lack of memory
# frees the work memory that was being kept.
each_call_fails_in_turn() {
    local count=0 outcome held='' failed=''
    while outcome=$(as_amd "$1" failure "$count"); do
        held=${held:-${outcome#* }}
        [ "${outcome#* }" -le "$held" ] || break
        if [ "$count" != 0 ] && [ "${outcome% *}" = none ]; then
            for name in "${@:2}"; do grep -w "$name" <<<"$failed" || return 1; done
            return 0
        fi
        failed+=" ${outcome% *}" count=$((count + 1))
    done
    echo "call $count: \"$outcome\", where at most $held were to be held"
    return 1
}

faults() {
    local calls=(hipMalloc hipModuleLoadData hipModuleLaunchKernel)
    check "AMD binding over $1: each allocation, load and launch fails in turn" \
        each_call_fails_in_turn "$1" "${calls[@]}"
    check "AMD binding over $1: a capture needs no wait and no pool" as_amd "$1" first-use-in-capture
    [ "$form" = long ] || return 0
    ANYROC_CACHE_DIR=:memory: check "AMD binding over $1: each compile fails too" \
        each_call_fails_in_turn "$1" hiprtcCompileProgram
}

# fuzz DEVICE ROUNDS
fuzz() {
    check "$1: the API fuzzer" "$programs/fuzz" --device="$1" --rounds="$2" --jobs="$(nproc)"
}

on_the_cpu() {
    fuzz cpu "$(by_form 1 20)"
    load_and_lifetimes cpu
    check "cpu: 100,000 cycles" on cpu cycles 100000
    check "cpu: 10,000 shapes" on cpu shapes 10000
    check "cpu: a 2 GiB cap on memory" on cpu memory-cap
    starved cpu smooth rader bluestein real odd-real columns discrete poisson sobol directions graph
    [ "$form" = quick ] || starved cpu program
}

on_the_emulator() {
    cache_cases emulated
    check "emulated: an exit does not wait for a compile" exits_leave_a_compile_unfinished emulated
    check "emulated: many shapes" on emulated shapes "$(by_form 3000 10000)"
    faults emulated
    starved emulated archive
    [ "$form" = long ] || return 0
    starved emulated bluestein real sobol
    fuzz emulated 1
}

on_nvidia() {
    load_and_lifetimes nvidia
    cache_cases nvidia
    check "nvidia: an exit does not wait for a compile" exits_leave_a_compile_unfinished nvidia
    faults nvidia
    # No FFT, since a real GPU makes the long tables itself.
    starved nvidia sobol discrete program
    [ "$form" = quick ] || fuzz nvidia 1
    # It measures the GPU's free memory, which any other process would disturb.
    check "nvidia: 100,000 cycles" on nvidia cycles 100000
    check "nvidia: 10,000 shapes" on nvidia shapes 10000
}

check "the stand-in for AMD's runtime builds" has_stand_in
on_the_cpu
on_the_emulator
given nvidia on_nvidia
