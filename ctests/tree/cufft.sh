# shellcheck shell=bash disable=SC2154
# The checks of cuFFT's ABI in the installed tree.

# What libcufft refuses as not supported, as a pattern.
cufft_lacks='cufft(De(bug|scription|vice)|Xt(ClearCallback|ExecDescriptor|Free|Malloc|Memcpy|QueryPlan|SetGPUs|MakePlanGuru))'

cufft_cdylib_names() {
    table_names cufft | grep -vE "$cufft_lacks" | sed s/^/anyroc_/
    printf 'anyroc11_cufftGet%s\n' Property Version
}

test_libcufft_exports_its_table_under_its_soname() {
    local soname
    for soname in libcufft.so.{11,12}; do
        diff <(table_names cufft | sed "s/\$/@@$soname/" | sort) \
            <(versioned_exports "$tree/cuda/lib/$soname")
        [ "$(dynamic_entries SONAME "$tree/cuda/lib/$soname")" = "$soname" ]
    done
}

test_cufft_is_in_no_prefix() {
    [ -z "$(cd "$tree" && find lib rocm -iname '*cufft*')" ]
}

test_run_cufft_wins_over_a_bundled_cufft() {
    local release ours bundled
    mkdir -p "$scratch/bundle"
    for release in 11:11401 12:12500; do
        ours=${release#*:} bundled=libcufft.so.${release%:*}
        echo "$bundled { global: *; };" >"$scratch/bundle/map"
        build "bundle/$bundled" -x c - -shared -fPIC \
            "-Wl,-soname,$bundled,--version-script=$scratch/bundle/map" \
            <<<'int cufftGetVersion(int* version) { *version = 1; return 0; }'
        bundled=$scratch/bundle/$bundled
        build bundler ctests/cufft/bundler.c "$bundled" -ldl \
            -Wl,--disable-new-dtags,-rpath,"$scratch/bundle"
        [ "$("$scratch/bundler" "$bundled")" = '1 1' ]
        [ "$("$tree/bin/anyroc" run --cufft -- "$scratch/bundler" "$bundled" 2>&1)" = "$ours $ours" ]
    done
}

build_cufft_statuses() {
    build statuses ctests/cufft/statuses.c -L"$tree/cuda/lib" -lcufft -ldl -lm
}

test_cuffts_calls_have_their_documented_outcomes_on_the_emulator() {
    build_cufft_statuses
    "$tree/bin/anyroc" run --cufft -- env ANYROC_DEVICE=emulated ANYROC_EMULATE=nvidia \
        ANYROC_LOG=info "$scratch/statuses" >"$scratch/stdout" 2>"$scratch/stderr" ||
        { grep wrong "$scratch/stdout" && return 1; }
    grep -x 'in a second context: 0, right: 1' "$scratch/stderr"
    grep "served cuFFT's calls: 12 plans, 7 executions" "$scratch/stderr"
}

test_cuffts_calls_never_reach_the_cpu() {
    build creator -x c - -Ictests -L"$tree/cuda/lib" -lcufft <<<'#include "cufft/cufft.h"
        int main(void) { int plan; return cufftCreate(&plan); }'
    local device status devices=(cpu)
    [ -e /dev/nvidiactl ] || devices+=(auto)
    for device in "${devices[@]}"; do
        status=0
        LD_LIBRARY_PATH=$tree/cuda/lib ANYROC_DEVICE=$device "$scratch/creator" || status=$?
        # CUFFT_SETUP_FAILED
        [ "$status" = 7 ]
    done
    answers 0 '^nvidia$' run --cufft -- printenv ANYROC_DEVICE
}

test_cuffts_calls_have_the_same_outcomes_on_nvidias_library() {
    needs nvidia
    # shellcheck disable=SC2086
    $NVCC -o "$scratch/statuses" ctests/cufft/statuses.c -lcufft -ldl -lm
    diff <("$scratch/statuses") <("$tree/bin/anyroc" run --cufft -- "$scratch/statuses")
}

test_cupys_jit_callbacks_run_on_ours() {
    needs nvidia
    python3 -c 'import cupy' || skip "needs CuPy"
    ANYROC_LOG=info prints "served cuFFT's calls: 5 plans" \
        "$tree/bin/anyroc" run --cufft -- python3 ctests/cufft/callbacks.py
}
