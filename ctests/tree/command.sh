# shellcheck shell=bash disable=SC2154
# The checks of the anyroc command.

command_cdylib_names() {
    printf 'anyroc_command_%s\n' cache compile_general devices rocm_serves
}

# answers STATUS PATTERN ARGUMENTS... checks the command's status, and a line of what it prints.
answers() {
    local status=0
    "$tree/bin/anyroc" "${@:3}" >"$scratch/answer" 2>&1 || status=$?
    cat "$scratch/answer"
    [ "$status" = "$1" ]
    grep -qE -- "$2" "$scratch/answer"
}

test_info_names_the_device_and_the_reason() {
    answers 0 '^Chosen +CPU.*, since ANYROC_DEVICE asks' info
    ANYROC_DEVICE=emulated CXX=g++ answers 0 '^Compiler +g\+\+$' info
    ANYROC_DEVICE=tpu answers 1 '^Chosen +ANYROC_DEVICE is "tpu"' info
    if [ -e /dev/kfd ] || [ -e /dev/nvidiactl ]; then return; fi
    ANYROC_DEVICE=auto answers 0 '^Chosen +CPU.*, since there is no GPU' info
    ANYROC_DEVICE=nvidia answers 1 '^NVIDIA GPUs +none usable: .+' info
}

test_cache_compiles_shapes_so_that_a_job_compiles_nothing() {
    export ANYROC_CACHE_DIR=$scratch/ahead
    answers 1 'is the CPU' cache compile 8
    answers 1 'only compile takes' cache clear 8
    export ANYROC_DEVICE=emulated
    answers 0 ' 8 kernels ' cache compile 8 4x2 -t forward,INVERSE -b 3
    answers 1 '2x2x2x2 in a batch of 1' cache compile 2x2x2x2
    ANYROC_FFT_KERNELS=general answers 0 'general kernel' fft 20011 -N 1
    answers 0 '^Error' fft 4x2 -t inverse -b 3 -N 1
    answers 0 ' 8 kernels ' cache
}

test_cache_counts_kernels_and_clears_nothing_else() {
    export ANYROC_CACHE_DIR=$scratch/kernels
    answers 0 ' 0 kernels ' cache
    ANYROC_DEVICE=emulated answers 0 ^Error fft 8
    touch "$ANYROC_CACHE_DIR/notes"
    answers 0 ' 1 kernel .* in /' cache size
    answers 0 ' 1 kernel .* removed from /' cache CLEAR
    [ "$(ls -A "$ANYROC_CACHE_DIR")" = notes ]
    ANYROC_CACHE_DIR=$ANYROC_CACHE_DIR/notes answers 1 'Not a directory' cache
    ANYROC_CACHE_DIR=:memory: answers 0 'in memory only' cache clear
    answers 2 "invalid value 'purge'" cache purge
}

test_fft_checks_and_times_every_kind_of_transform() {
    local shape flags
    for shape in 1 1009 6x15 '3 5 8'; do
        for flags in -t{0,inverse,R2C,c2r}\ -p{single,double,half}{,\ -o}; do
            # shellcheck disable=SC2086
            answers 0 '^Time .* median of 2;' fft $shape $flags -b 3 -N 2
        done
    done
}

test_fft_says_why_it_refuses() {
    answers 2 '"0" is not a length' fft 8x0
    answers 2 "invalid value 'quad'" fft 8 --precision quad
    answers 1 'rocfft_plan_create: .*4' fft 2x2x2x2
    ANYROC_LOG='' answers 1 'rocfft_plan_create: ' fft 4294967296x4294967296
}

test_run_passes_on_arguments_and_status() {
    answers 0 '^a b[|]--help[|]$' run printf '%s|' 'a b' --help
    answers 7 "^$(realpath "$tree")/rocm$" run -- sh -c 'printenv ROCM_PATH; exit 7'
    answers 127 'cannot run ./absent' run -- ./absent
    ANYROC_DEVICE=tpu answers 1 '"tpu"' run -- true
}

test_run_replaces_another_rocfft_however_it_is_found() {
    local tags
    for tags in enable disable; do
        build_on_another_rocfft "-Wl,--$tags-new-dtags"
        "$tree/bin/anyroc" run -- "$scratch/client" 2>"$scratch/stderr"
        diff /dev/null "$scratch/stderr"
    done
}
