# shellcheck shell=bash disable=SC2154,SC2034
# Runs ctests and stress under sanitizers. Each argument is memcheck, racecheck, valgrind or kernels,
# or for an instrumented build, families or suites.

ctests=$BUILD/ctests/ctests stress=$BUILD/stress/stress
checks_at_once=$(nproc)
export ANYROC_CACHE_DIR=${ANYROC_CACHE_DIR:-$scratch/kernels}
# ASan guesses the size of a loaded library's thread-local data, and its leak check can crash on that.
export ASAN_OPTIONS=intercept_tls_get_addr=0

# catches REPORT WATCHER... shows that the watcher is watching: it must see a store out of bounds.
catches() {
    grep -q "$1" <<<"$("${@:2}" "$stress" overrun 2>&1)"
}

# A family of FFT kernel, what marks it in the plan for an H100, and a case.
transforms='one tile|lengths \[1001\]|inverse half lengths=1001 batch=9 in-planar out-planar
a volume|lengths \[8, 8, 6\]|forward single lengths=8,8,6 batch=3
columns|kernel 1|forward single lengths=1001,130
real|lengths \[500\]|c2r double lengths=1000 batch=9 in-place
odd real|lengths \[225\]|r2c single lengths=225 batch=7
a cluster|in clusters|forward single lengths=32768 batch=4
a shared axis|lengths \[[0-9]*, [0-9]*\]|r2c single lengths=96,96,96
a relay|relayed|r2c single lengths=1048576 batch=12
Rader|lengths \[337\]|inverse double lengths=337 batch=400
Bluestein|lengths \[1024\]|forward single lengths=509 batch=40
Bluestein in passes|padded|forward single lengths=50021 batch=2'
# Values of `rocrand_rng_type`.
declare -A engines=([XORWOW]=401 [MRG32k3a]=402 [MTGP32]=403 [Philox]=404 [MT19937]=407 [Sobol]=501)

# families LABEL PATTERN WATCHER... runs each family of kernels whose name fits the pattern.
families() {
    local label=$1 pattern=$2 watcher=("${@:3}") name mark case
    # shellcheck disable=SC2053
    family() { [[ $1 != $pattern ]] || check "$label: $1" "${@:2}"; }
    while IFS='|' read -r name mark case; do
        family "$name" prints "$mark" env ROCFFT_LAYER=8 "${watcher[@]}" "$ctests" --unguarded \
            --case="$case"
    done <<<"$transforms"
    for case in Count/Devices.OneLongRealAxisIsFactored/1 BlasRot{,m,g,mg}/0.'*'; do
        family "$case" gtest_passes "${watcher[@]}" "$ctests" --unguarded --gtest_filter="$case"
    done
    for name in "${!engines[@]}"; do
        family "$name, few values" "${watcher[@]}" "$stress" draw-few "${engines[$name]}"
        # For many, MT19937 writes its seed and makes 13 launches of jumps. Racecheck would take
        # minutes over those, and has seen the first four.
        local skip=()
        [ "$label $name" != 'racecheck MT19937' ] || skip=(--launch-skip 14)
        family "$name, many values" "${watcher[@]}" "${skip[@]}" "$stress" draw-many "${engines[$name]}"
    done
}

# scenarios LABEL WATCHER... runs the scenarios that a slow machine can.
scenarios() {
    local scenario
    for scenario in 'threads 1' 'cycles 64' exit-handlers 'reset 2'; do
        # shellcheck disable=SC2086
        check "$1: $scenario" "${@:2}" "$stress" $scenario
    done
}

on_nvidia() {
    # anyroc asks the driver questions whose answer may be an error.
    local watcher=(env ANYROC_DEVICE=nvidia
        compute-sanitizer --tool "$1" --error-exitcode 1 --report-api-errors no)
    [ "$1" != memcheck ] || check "$1 sees an overrun" catches 'Invalid __global__ write' "${watcher[@]}"
    families "$1" '*' "${watcher[@]}"
}

under_valgrind() {
    local suites watcher=(env ANYROC_DEVICE=cpu valgrind -q --error-exitcode=1 --leak-check=full
        --errors-for-leak-kinds=definite --show-leak-kinds=definite)
    check "valgrind sees an overrun" catches 'Invalid write' "${watcher[@]}"
    scenarios valgrind "${watcher[@]}"
    # Each library's contract and refusals. The tests of accuracy would take hours.
    for suites in 'Contract.*:Description.*:Execution.*:Refused*:Bricks.*' 'Hipfft*-*Work*' \
        'BlasContract.*:BlasCopy.*:BlasHandle.*:BlasLibrary.*' 'RandPitfalls.*:RandLibraries.*' \
        'HipDevice.*:HipError.*:HipEvent.*:HipGraph.*:HipMemory.*:HipStream.*'; do
        check "valgrind: $suites" "${watcher[@]}" "$ctests" --gtest_brief=1 --gtest_filter="$suites"
    done
}

# Only the kernels are instrumented, so the programs get the runtimes by preloading.
a_few_kernels() {
    local compiler=${CXX:-c++} runtimes
    runtimes="$($compiler -print-file-name=libasan.so) $($compiler -print-file-name=libubsan.so)"
    local watcher=(env LD_PRELOAD="$runtimes" CXX="env -u LD_PRELOAD $compiler $SANITIZE"
        ANYROC_DEVICE=emulated ANYROC_EMULATE=nvidia)
    check "ASan sees a kernel's overrun" catches heap-buffer-overflow "${watcher[@]}"
    families "ASan and UBSan" '@(odd real|Rader|a cluster|Philox, few*|BlasRot/*)' "${watcher[@]}"
}

instrumented_families() {
    local device
    for device in cpu emulated; do
        check "ASan sees an overrun on $device" catches heap-buffer-overflow env ANYROC_DEVICE=$device
        scenarios "$device" env ANYROC_DEVICE=$device
    done
    # All of MT19937's jumps would take the emulator an hour.
    families emulated '!(MT19937, many*)' env ANYROC_DEVICE=emulated ANYROC_EMULATE=nvidia
}

instrumented_suites() {
    # These cap or measure the process's memory, of which ASan itself takes the most.
    local suites=("$ctests" --gtest_filter='-*.TablesThatCannotBeAllocated:*DoesNotGrowMemory:AddressSpace.*')
    check "cpu: ctests" env ANYROC_DEVICE=cpu "${suites[@]}"
    check "emulated AMD: ctests" env ANYROC_DEVICE=emulated ANYROC_EMULATE=amd "${suites[@]}"
    check "emulated NVIDIA: ctests" env ANYROC_DEVICE=emulated ANYROC_EMULATE=nvidia \
        "${suites[@]}" --seed=2
}

for watch in "$@"; do
    case ${watch,,} in
    memcheck | racecheck) on_nvidia "${watch,,}" ;;
    valgrind) under_valgrind ;;
    kernels) a_few_kernels ;;
    families) instrumented_families ;;
    suites) instrumented_suites ;;
    *) check "there is no watch \"$watch\"" false ;;
    esac
done
