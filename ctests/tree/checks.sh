# shellcheck shell=bash disable=SC2154
# Checks the installed tree that the argument names, as linkers, loaders and packagers meet it. It
# works on a copy with an awkward name, so every check also shows that the tree can be moved.
#
# ANYROC_TEST_AMDHIP may name AMD's libamdhip64.so.6, and ANYROC_TEST_ROCM the prefix of its
# headers, to compare ours with.

source ctests/tree/command.sh
source ctests/tree/packages.sh
source ctests/tree/hip.sh
source ctests/tree/hipcc.sh
source ctests/tree/rand.sh
source ctests/tree/blas.sh
source ctests/tree/cufft.sh

original=$(realpath -- "$1")
tree="$scratch/someone's moved tree"
cp -a "$original" "$tree" || exit
export ANYROC_DEVICE=cpu LC_ALL=C
unset ANYROC_LOG LD_LIBRARY_PATH

# build NAME SOURCE FLAGS... makes $scratch/NAME.
build() {
    ${CC:-cc} -std=c99 -Wall -Wextra -Werror -pedantic -o "$scratch/$1" "${@:2}"
}

# `name@@version` for each name that a library defines, or `name` where it has no version.
versioned_exports() {
    nm -D --defined-only "$1" | awk '$2 != "A" { print $3 }' | sort
}

exports() {
    versioned_exports "$1" | sed 's/@.*//' | sort
}

# declared HEADER PREFIX lists the header's functions that start with the prefix.
declared() {
    ${CC:-cc} -E -I"$tree/rocm/include" "$tree/rocm/include/$1" |
        grep -oP "\\b$2\\w+(?=\\()" | sort -u
}

dynamic_entries() {
    readelf -d "$2" | sed -n "s/.*($1).*\[\(.*\)\]/\1/p"
}

# What only a tree with MPI declares.
undeclared_hipfft() { printf 'hipfft%s\n' MpAttachComm XtSet{Distribution,SubformatDefault}; }

table_names() {
    grep -v '^#' "packaging/$1-names.tsv" | cut -f1 | sort
}

test_rocfft_exports_what_its_header_declares() {
    diff <(declared rocfft/rocfft.h rocfft_) <(exports "$tree/lib/librocfft.so")
    [ "$(exports "$tree/lib/librocfft.so" | wc -l)" = 33 ]
}

test_hipfft_exports_what_its_headers_declare() {
    diff <(sort <(declared hipfftXt.h hipfft) <(undeclared_hipfft)) \
        <(versioned_exports "$tree/lib/libhipfft.so")
    [ "$(exports "$tree/lib/libhipfft.so" | wc -l)" = 55 ]
    [ "$(dynamic_entries SONAME "$tree/lib/libhipfft.so")" = libhipfft.so.0 ]
}

test_hipfftw_exports_what_its_header_declares() {
    diff <(declared hipfftw.h fftw) <(versioned_exports "$tree/lib/libhipfftw.so")
    [ "$(exports "$tree/lib/libhipfftw.so" | wc -l)" = 70 ]
    [ "$(dynamic_entries SONAME "$tree/lib/libhipfftw.so")" = libhipfftw.so.0 ]
}

test_the_hip_runtime_exports_its_headers_and_the_rest_of_the_table() {
    diff <(table_names hip | grep ^hiprtc) <(versioned_exports "$tree/hip/lib/libhiprtc.so")
    diff <({ echo anyroc_hip_runtime && declared hip/hip_runtime_api.h hip && table_names hip; } |
        sort -u) <(exports "$tree/hip/lib/libamdhip64.so")
}

test_the_cdylib_exports_hip_only_under_a_prefix() {
    {
        declared hip/hip_runtime_api.h hip | sed s/^/anyroc_/
        declared hip/hiprtc.h hiprtc | sed s/^/anyroc_/
        printf 'anyroc_%s\n' absent hipCreateChannelDesc
        declared rocfft.h rocfft_
        declared hipfftXt.h hipfft && undeclared_hipfft
        declared hipfftw.h fftw | sed s/^/anyroc_/
        cufft_cdylib_names
        rand_cdylib_names
        blas_cdylib_names
        command_cdylib_names
    } | sort |
        diff - <(exports "$tree/lib/libanyroc.so" | grep -vE '^anyroc(___hip|___gnu|[56]_hip)')
}

test_lib_and_include_hold_nothing_of_hip() {
    [ -z "$(cd "$tree" && find lib include -iname '*hip*' ! -name '*hiprand*' ! -path '*hipfft*' \
        ! -name hiplibxt.h)" ]
}

test_links_stay_inside_the_tree() {
    [ -z "$(find "$tree" -xtype l -o -lname '/*')" ]
    diff <(cd "$tree" && find lib include hip blas ! -type d | sed -E 's,^(hip|blas)/,,' | sort) \
        <(cd "$tree/rocm" && find lib include -type l ! -name llvm | sort)
}

test_sonames_are_rocms() {
    [ "$(dynamic_entries SONAME "$tree/lib/librocfft.so")" = librocfft.so.0 ]
    [ "$(dynamic_entries SONAME "$tree/hip/lib/libamdhip64.so")" = libamdhip64.so.7 ]
}

test_only_hip_names_have_versions() {
    diff <(exports "$tree/lib/librocfft.so") <(versioned_exports "$tree/lib/librocfft.so")
    diff <(exports "$tree/hip/lib/libamdhip64.so") \
        <(versioned_exports "$tree/hip/lib/libamdhip64.so" | sed -n 's/@@hip_.*//p' | sort)
}

test_versions_and_error_names_are_those_of_amds_runtime() {
    needs ANYROC_TEST_AMDHIP
    local ours=$tree/hip/lib/libamdhip64.so.6
    diff /dev/null <(versioned_exports "$ours" | comm -13 - <(versioned_exports "$ANYROC_TEST_AMDHIP"))
    build error_names ctests/tree/error_names.c -ldl
    "$scratch/error_names" "$ANYROC_TEST_AMDHIP" >"$scratch/names"
    "$scratch/error_names" "$ours" | diff "$scratch/names" -
}

test_each_header_stands_alone_in_c99_and_cxx11() {
    local flags=(-Wall -Wextra -Werror -pedantic -fsyntax-only -I"$tree/rocm/include") header
    local device_api='kernel.*|(xorwow|lfsr113)_precomputed|common|uniform|(log_)?normal|poisson|discrete|xorwow|lfsr113'
    device_api+='|(mrg|philox|threefry|mtgp).*|(scrambled_)?sobol(32|64)'
    # anyroc/ocml.h is C++17, and ctests/math compiles it.
    for header in $(cd "$tree/rocm/include" && find . -name '*.h' | grep -vE '/((amd_)?detail|anyroc|macros)/'); do
        printf '#include <%s>\n#include <%s>\nint unit;\n' "$header" "$header" >"$scratch/unit.c"
        # The random libraries' device API is C++ alone.
        if [[ ! ${header##*/} =~ ^(roc|hip)rand_($device_api)\.h$ ]]; then
            ${CC:-cc} -std=c99 "${flags[@]}" "$scratch/unit.c"
        fi
        ${CXX:-g++} -x c++ -std=c++11 "${flags[@]}" "$scratch/unit.c"
    done
}

test_the_headers_take_any_order_and_everyday_macros() {
    python3 ctests/conformance/includes.py "$tree/rocm"
}

test_the_headers_agree_with_amds() {
    local amds=${ANYROC_TEST_ROCM:-/usr}
    grep -qs 'rocfft_version_patch *36' "$amds/include/rocfft/rocfft-version.h" ||
        skip "$amds has no headers of ROCm 7.2"
    python3 ctests/conformance/headers.py "$tree/rocm" "$amds"
    python3 ctests/conformance/includes.py "$tree/rocm" "$amds"
}

test_hip_runtime_h_brings_the_c_headers_that_amds_does() {
    ${CXX:-g++} -x c++ -fsyntax-only -I"$tree/rocm/include" - <<<'#include <hip/hip_runtime.h>
        void use() { assert(strlen("") < UINT_MAX && sqrt(UINT8_MAX) > abs(printf("."))); }'
}

test_a_program_links_through_rocm() {
    build fft examples/fft.c -I"$tree/rocm/include" -L"$tree/rocm/lib" -lrocfft -lamdhip64 -lm
    diff <(printf '%s\n' libamdhip64.so.7 librocfft.so.0) \
        <(dynamic_entries NEEDED "$scratch/fft" | grep -E 'roc|hip' | sort)
    LD_LIBRARY_PATH=$tree/rocm/lib "$scratch/fft" 2>"$scratch/stderr"
    diff /dev/null "$scratch/stderr"
}

test_the_example_of_callbacks_filters_its_sound() {
    build filter examples/filter.c -I"$tree/rocm/include" -L"$tree/rocm/lib" -lrocfft -lhiprtc \
        -lamdhip64 -lm
    LD_LIBRARY_PATH=$tree/rocm/lib "$scratch/filter"
}

test_a_program_links_through_the_parts() {
    build fft examples/fft.c -I"$tree/include" -I"$tree/hip/include" -L"$tree/lib" \
        -L"$tree/hip/lib" -lrocfft -lamdhip64 -lm -Wl,-rpath,"$tree/lib:$tree/hip/lib"
    "$scratch/fft"
}

test_libraries_open_by_any_path_and_keep_their_names_local() {
    build opener ctests/tree/opener.c -ldl
    cd "$tree" || return
    for folder in "$tree/lib" "$tree/rocm/lib" rocm/lib; do
        "$scratch/opener" "$folder/librocfft.so" rocfft_setup
    done
    for folder in "$tree/hip/lib" "$tree/rocm/lib" rocm/lib; do
        "$scratch/opener" "$folder/libamdhip64.so" hipDeviceSynchronize
    done
}

# Makes $scratch/client, with the flags given, on a librocfft that refuses every call.
build_on_another_rocfft() {
    mkdir -p "$scratch/other"
    exports "$tree/lib/librocfft.so" | sed 's/.*/int &(void) { return 1; }/' >"$scratch/refuser.c"
    build other/librocfft.so "$scratch/refuser.c" -shared -fPIC
    build client ctests/tree/host_client.c -I"$tree/include" -L"$scratch/other" -lrocfft \
        -Wl,-rpath,"$scratch/other" "$@"
    if "$scratch/client"; then return 1; fi
}

test_preloading_replaces_another_rocfft() {
    build_on_another_rocfft
    # The loader splits LD_PRELOAD at spaces.
    cd "$tree" || return
    LD_PRELOAD=lib/libanyroc.so "$scratch/client"
}

test_a_preloaded_cdylib_is_the_only_copy() {
    build fft examples/fft.c -I"$tree/rocm/include" -L"$tree/rocm/lib" -lrocfft -lamdhip64 -lm
    cd "$original" || return
    LD_DEBUG=files LD_PRELOAD=lib/libanyroc.so LD_LIBRARY_PATH=$tree/rocm/lib "$scratch/fft" \
        2>"$scratch/loads"
    [ "$(grep -c 'calling init: .*libanyroc' "$scratch/loads")" = 1 ]
}

test_the_cdylib_is_never_unloaded() {
    prints 'FLAGS_1.*NODELETE' readelf -d "$tree/lib/libanyroc.so"
}

test_a_missing_cdylib_is_named() {
    build opener ctests/tree/opener.c -ldl
    cp "$tree/lib/librocfft.so.0" "$scratch/alone.so"
    "$scratch/opener" "$scratch/alone.so" rocfft_setup 2>"$scratch/stderr" && return 1
    grep -F "$(realpath "$scratch")/libanyroc.so" "$scratch/stderr"
}

test_the_systems_hip_runtime_without_a_gpu_leads_to_the_cpu() {
    local runtime
    runtime=$(${CC:-cc} -print-file-name=libamdhip64.so)
    [ -e "$runtime" ] || skip "the system has no libamdhip64"
    if [ -e /dev/kfd ] || [ -e /dev/nvidiactl ]; then skip "there is a GPU"; fi
    build client ctests/tree/host_client.c -I"$tree/include" -L"$tree/lib" -lrocfft \
        -Wl,--no-as-needed "$runtime" -Wl,-rpath,"$tree/lib"
    ANYROC_DEVICE=auto ANYROC_LOG=info "$scratch/client" 2>"$scratch/stderr"
    grep -w CPU "$scratch/stderr"
}

for test in $(compgen -A function test_); do
    check "${test#test_}" "$test"
done
