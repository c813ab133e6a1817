# shellcheck shell=bash disable=SC2154,SC2034
# Usage: checks.sh quick|long. Runs our suites and AMD's on the simulator.
# See docs/maintainers/amd.md.

form=$1
seed=${SEED:-1}
simulate=$PWD/ctests/amd/simulate.sh
ours=$STAGE/lib/libanyroc.so
checks_at_once=${CHECKS_AT_ONCE:-$(nproc)}

# ctests GPU FILTER [FLAG...]
ctests() {
    gtest_passes "$simulate" "$1" ctests --seed="$seed" --gtest_filter="$2" "${@:3}"
}

# random_ffts GPU KERNELS COUNT
random_ffts() {
    ANYROC_FFT_KERNELS=$2 check "$1: $3 random FFTs, $2" \
        ctests "$1" Accuracy.HoldsForRandomProblems --random-cases="$3"
}

engines() {
    check "$1: each engine" ctests "$1" RandStreams.DeviceGeneratorsGiveRocrandsAnswers
}

rotations() {
    check "$1: each rotation" ctests "$1" 'BlasRot*'
}

callbacks() {
    check "$1: callbacks" ctests "$1" 'DeviceCallback.*'
}

# linked_callbacks GPU COUNT
linked_callbacks() {
    check "$1: $2 random FFTs with linked callbacks" ctests "$1" 'LinkedCallbacks.*:-*Large*' \
        --random-cases="$2"
}

# launches FLAG... counts those of our FFT kernels in one case of rocfft-test.
launches() {
    local counts
    counts=$(mktemp -p "$scratch")
    ANYROC_FFT_KERNELS=specialised SIMULATOR_COUNTS=$counts gtest_passes \
        preloaded gfx942 rocfft-test --gtest_filter=manual.vs_fftw "$@" >&2 || return
    grep -c '"kernel":"anyroc_' "$counts"
}

callbacks_add_no_launch() {
    local plain called
    plain=$(launches "$@")
    called=$(launches "$@" --callback)
    [ "$called" = "$plain" ]
}

# plans_for GPU PROCESSORS LDS_KIB REGISTER_KIB L2_MIB. These are in src/device/limits.rs too.
plans_for() {
    local limits="processors: $2, .*processor_shared_bytes: $(($3 << 10)), "
    limits+="processor_register_bytes: $(($4 << 10)), .*l2_bytes: $(($5 << 20)),"
    ANYROC_LOG=debug prints "$limits" "$simulate" "$1" ctests --case='forward single lengths=8'
}

# stops_without TEXT REASON GPU COMMAND... blanks some kernel text in a copy of the library, with
# which the simulator must then stop the command.
stops_without() {
    local copy printed status=0
    copy=$(mktemp -d -p "$scratch")/libanyroc.so
    TEXT=$1 perl -0777pe 's/\Q$ENV{TEXT}/" " x length $&/ge or die "no such text"' "$ours" >"$copy"
    printed=$(ANYROC_CACHE_DIR=:memory: LD_PRELOAD=$copy "$simulate" "${@:3}" 2>&1) || status=$?
    echo "$printed"
    [ "$status" = 70 ] && grep -q "^simulator: $2" <<<"$printed"
}

the_simulator_is_strict() {
    check "a missing barrier stops rocfft-test" stops_without '__syncthreads();' "waves race" gfx1100 \
        rocfft-test --gtest_filter=manual.vs_fftw --length 4096
    check "a callback beyond its kernel's registers stops the run" \
        stops_without 'claim_callees_registers();' "the kernel owns only" gfx942 \
        ctests --gtest_filter=DeviceCallback.MayUseTheLastRegisters
}

# Both ways in which a user puts anyroc under a program.
preloaded() {
    LD_PRELOAD=$ours "$simulate" "$@"
}

under_anyroc_run() {
    "$simulate" "$1" "$STAGE/bin/anyroc" run -- "${@:2}"
}

# passes_sample WAY GPU PROGRAM COUNT. No case may be skipped.
passes_sample() {
    local filter flags=(--seed=1 --test_prob=0.3 --callback_prob=1 --skip_runtime_fails=0)
    cd "$scratch" || return
    filter=$("${@:1:3}" "${flags[@]}" --gtest_list_tests | python3 "$OLDPWD/ctests/amd/sample.py" "$4" "$seed")
    prints "PASSED  \] $4 tests" "${@:1:3}" "${flags[@]}" --gtest_filter="$filter"
}

# sample ROCM WAY GPU PROGRAM COUNT
sample() {
    SIMULATOR_ROCM=$1 check "$3: $5 cases of $4 $1, ${2//_/ }" passes_sample "${@:2}"
}

# rocrand ROCM WAY GPU PROGRAM FILTER
rocrand() {
    SIMULATOR_ROCM=$1 check "$3: $4 $1, ${2//_/ }" gtest_passes "${@:2:3}" --gtest_filter="$5"
}

# Without one of our options, its compiler gets Philox wrong.
under_hip_6() {
    needs ANYROC_TEST_AMDHIP
    local prefix=${ANYROC_TEST_AMDHIP%/lib/*}
    SIMULATOR_ROCM=$prefix gtest_passes "$simulate" gfx90a "$MAKE" -s -o stage ctests-amd \
        ROCM_PATH="$prefix" ROCM_LIB="$prefix/lib" CTESTS_FLAGS="--gtest_filter=$1"
}

# A ROCm with a rocBLAS, whose kernels we replace only in part.
with_rocblas() {
    local folder
    folder=$(mktemp -d -p "$scratch")
    ln -s "$DEBIAN_RELEASES"/rocblas/7.2/usr/lib/*/{librocblas.so.5,libroctx64.so.4,rocblas} "$folder"
    ln -s librocblas.so.5 "$folder/librocblas.so"
    ln -s "$DEBIAN_RELEASES"/7.2/usr/lib/*/lib{amdhip64,hiprtc,rocfft,rocrand}.so "$folder"
    ROCM_LIB=$folder LD_LIBRARY_PATH=$folder "$@"
}

rocblas_test() {
    SIMULATOR_COUNTS=$scratch/rot.jsonl GTEST_LISTENER=PASS_LINE_IN_LOG gtest_passes \
        preloaded gfx942 rocblas-test --data "$DEBIAN_RELEASES/7.2/rot.data" --gtest_filter="$1"
    # rocBLAS's own kernels have C++ names.
    if grep '"kernel":"_Z[^"]*rocblas_rot' "$scratch/rot.jsonl"; then return 1; fi
}

# With a few tests and small cases. The peers' kernels need leniency.
amd_report() {
    printf '%s\t' fft fft r2c f32 100x6 2 | sed 's/\t$/\n/' >"$scratch/cases.tsv"
    printf '%s\t%s\t%s\t%s\t2000\t1\n' rand rand philox uniform-f32 rot rot rot f32 >>"$scratch/cases.tsv"
    CHECKS=. SIMULATOR_LENIENT=1 HIP_PLATFORM=amd prints '^3 passed, 0 failed' "$simulate" gfx90a \
        "$MAKE" -s amd-report ROCM_LIB="$ROCM_LIB" HIPCC='hipcc --offload-arch=gfx90a' \
        CASES="$scratch/cases.tsv" CTESTS_FLAGS='--gtest_filter=FftGraph.*Small*:BlasRot/0.*'
}

# Each GPU gets a part.
quick() {
    engines gfx1201
    sample 7.2 preloaded gfx942 rocfft-test 100
    sample 7.2 under_anyroc_run gfx1100 hipfft-test 50
    rocrand 7.2 preloaded gfx942 test_rocrand_generate '*.int_test/0'
    random_ffts gfx950 specialised 8
    random_ffts gfx1201 specialised 6
    rotations gfx1100
    callbacks gfx90a
    check "gfx942: linked callbacks" ctests gfx942 'LinkedCallbacks.*Random*' --random-cases=2
    check "gfx942: graphs and work memory" ctests gfx942 'FftGraph.*Prime*:HipfftSharedPlan.*'
    check "gfx90a: HIP 6.3" under_hip_6 'RandStreams.Philox*:FftGraph.*Prime*'
}

long() {
    local gpu program shape
    # They take hundreds of megabytes or of kernels.
    local too_slow='Accuracy.*:LargeBatch.*:*Huge.*:*256MiB:BlasLarge.*:Count/*'
    for gpu in gfx90a gfx942 gfx950 gfx1030 gfx1100 gfx1201; do
        random_ffts $gpu specialised 12
        random_ffts $gpu general 24
        engines $gpu
        rotations $gpu
        callbacks $gpu
        linked_callbacks $gpu 7
    done
    for shape in 4096 65536 10007 '1000 -t 3' '96 80 -t 2' '32 32 32'; do
        # shellcheck disable=SC2086
        check "gfx942: callbacks add no launch to $shape" callbacks_add_no_launch --length $shape
    done
    check "gfx1100: the other suites" ctests gfx1100 "-$too_slow"
    SIMULATOR_GPUS=2 check "gfx942: two GPUs" ctests gfx942 'Count/*.RandomSplits*/2'
    check "gfx90a: HIP 6.3" under_hip_6 'RandStreams.Philox*:FftGraph.*Prime*:DeviceCallback.*'

    sample 7.2 preloaded gfx942 rocfft-test 300
    sample 7.2 under_anyroc_run gfx1100 hipfft-test 300
    sample 6.4 under_anyroc_run gfx90a rocfft-test 20
    sample 6.4 preloaded gfx1100 hipfft-test 20
    for program in basic generate generate_{uniform,normal,log_normal,poisson} hipgraphs; do
        rocrand 7.2 preloaded gfx942 "test_rocrand_$program" '*'
    done
    rocrand 6.4 under_anyroc_run gfx1100 test_rocrand_generate '*int_test*'
    check "gfx942: rocblas-test 7.2, on rocBLAS's handles" with_rocblas rocblas_test '*quick*'
    given hipcc check "gfx90a: make amd-report" with_rocblas amd_report
}

check "gfx90a: its limits" plans_for gfx90a 110 64 512 8
check "gfx942: its limits" plans_for gfx942 304 64 512 4
check "gfx950: its limits" plans_for gfx950 256 160 512 4
check "gfx1100: its limits" plans_for gfx1100 48 128 768 6
check "gfx1100: anyroc fft" "$simulate" gfx1100 "$STAGE/bin/anyroc" fft 60
the_simulator_is_strict
"$form"
