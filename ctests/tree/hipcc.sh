# shellcheck shell=bash disable=SC2154
# The checks of the compiler driver, and of the CMake files that use it.

programs=$PWD/ctests/tree/hipcc
strict=(-Wall -Wextra -Wshadow -Werror -pedantic)

# Moves to a new folder with an awkward name, with our ROCm first on the path.
with_hipcc() {
    export ROCM_PATH=$tree/rocm PATH=$tree/rocm/bin:$PATH ANYROC_CXX=${CXX:-g++}
    unset HIP_PLATFORM HIPCXX
    cd "$(mktemp -d "$scratch/a, b's.XXXX")" || return
}

# refuses PATTERN COMMAND... succeeds if the command fails, and prints the pattern.
refuses() {
    local printed
    ! printed=$("${@:2}" 2>&1) && grep -q -- "$1" <<<"$printed" && return
    printf '%s\nwhere failure and "%s" were expected\n' "$printed" "$1"
    return 1
}

runs_every_form() {
    hipcc "${strict[@]}" "$@" "$programs/syntax.hip"
    ./a.out
    ANYROC_DEVICE=emulated ./a.out
}

test_hipcc_builds_every_form_of_launch_and_shared_memory() {
    with_hipcc
    runs_every_form -std=c++11 -O0
    runs_every_form -std=c++20
}

test_hipcc_builds_them_with_clang_too() {
    needs "${CLANGXX:-clang++}"
    with_hipcc
    ANYROC_CXX=${CLANGXX:-clang++} PATH=$ROCM_PATH/llvm/bin:$PATH runs_every_form
}

test_hipcc_builds_the_example_whatever_amds_flags() {
    local example=$PWD/examples/squares.hip
    with_hipcc
    hipcc --offload-arch=gfx90a:xnack+ --offload-arch gfx942 -mllvm -amdgpu-early-inline-all=true \
        -munsafe-fp-atomics -Xarch_device -ffast-math -Wno-unused-command-line-argument -Werror \
        -Wshorten-64-to-32 -Werror=shadow-field -fcolor-diagnostics --hip-link --rtlib=compiler-rt \
        -D__HIP_PLATFORM_AMD__ -x hip - -o squares <"$example" 2>stderr
    diff /dev/null stderr
    prints 357389824 ./squares
}

test_hipcc_links_kernels_from_archives_and_libraries_in_any_order() {
    with_hipcc
    echo stale >libkernels.a
    hipcc -fgpu-rdc -DRELOCATABLE --emit-static-lib "$programs/library.hip" -o libkernels.a
    hipcc -fgpu-rdc -fvisibility=hidden -c "$programs/client.hip"
    hipcc -fgpu-rdc --hip-link -L. -lkernels client.o
    ./a.out
    hipcc -shared -fPIC -fvisibility=hidden "$programs/library.hip" -o libkernels.so
    hipcc -x hip client.o libkernels.so -rpath "$PWD"
    ./a.out
}

test_hipcc_makes_modules_and_compiles_c() {
    with_hipcc
    hipcc --genco --offload-arch=gfx90a -std=c++14 "$programs/library.hip" -o library.hsaco
    hipcc -std=c++17 "${strict[@]}" "$programs/loader.c"
    ./a.out library.hsaco
}

test_hipcc_adds_the_runtime_only_for_kernels() {
    with_hipcc
    echo 'struct float3 {}; __host__ __device__ int min(float3) { return __HIPCC__; }' >plain.cpp
    echo '__global__ void k() {} int main() { k<<<1, 1>>>(); }' >bare.cpp
    hipcc plain.cpp bare.cpp
    ./a.out
    refuses __host__ amdclang++ -c plain.cpp
}

test_hipcc_reads_response_files_and_lists_the_users_headers() {
    with_hipcc
    mkdir 'my parts' out
    echo 'static_assert(sizeof TEXT == 5, "");' >'my parts/part.h'
    echo '#include "part.h"' >'a b.hip'
    printf '\xef\xbb\xbf-c "a b.hip"\r\n@inner\r\n' >outer
    printf '%s\n' "-I my\\ parts '-DTEXT=\"a, b\"' -MMD -o out/ab.o" >inner
    hipcc @outer
    diff <(printf '%s\n' 'out/ab.o: a\ b.hip my\ parts/part.h') out/ab.d
    hipcc -E -I'my parts' -DTEXT='"text"' 'a b.hip' -o ab.ii
    hipcc -fsyntax-only ab.ii
}

test_errors_and_debuggers_name_the_users_lines() {
    with_hipcc
    printf '%s\n' '#include <hip/hip_runtime.h>' '__global__ void k(int* p) {' '    *p = FIRST;' '}' \
        'void f() { k<<<1,' '    1>>>(' '    SECOND); }' '#ifdef BROKEN' 'void g() { k<<<1, 1>>(0); }' \
        '#endif' >'a b.hip'
    refuses '^a b.hip:3:10: error' hipcc -c -DSECOND=0 'a b.hip'
    refuses '^a b.hip:7:5: error' hipcc -c -DFIRST=0 'a b.hip'
    refuses '^a b.hip:9: error: .<<<. is not followed' hipcc -c -DBROKEN 'a b.hip'
    [ ! -e 'a b.o' ]
    hipcc -g -O0 -c -DFIRST=0 -DSECOND=0 'a b.hip'
    prints '^a b.hip  *3 ' readelf --debug-dump=decodedline 'a b.o'
    prints 'DW_AT_name.*: a b.hip$' readelf --debug-dump=info --dwarf-depth=1 'a b.o'
}

test_hipcc_refuses_what_it_cannot_do() {
    with_hipcc
    touch a.hip b.hip
    echo @loop >loop
    refuses 'includes itself' hipcc @loop
    refuses 'absent.*No such file' hipcc @absent
    refuses 'absent.hip: No such file' hipcc absent.hip
    refuses 'lacks its value' hipcc a.hip -I
    refuses 'several sources' hipcc -c a.hip b.hip -o a.o
    refuses 'source' hipcc -c a.hip -o ./a.hip
    refuses 'source' hipcc a.hip -o a.hip
    refuses fnonsense hipcc -c a.hip -fnonsense
    refuses 'neither amd nor nvidia' env HIP_PLATFORM=intel hipcc -c a.hip
    refuses 'cannot run "absent"' env ANYROC_CXX=absent hipcc -c a.hip
    [ ! -s a.hip ]
}

test_hipconfig_describes_the_tree() {
    with_hipcc
    [ "$(hipconfig --rocmpath)" = "$(realpath "$ROCM_PATH")" ]
    [ "$(hipconfig -P)" = amd ]
    [ -x "$(hipconfig --hipclangpath)/clang++" ]
    prints "^HIP version: $(hipconfig --version)\$" hipcc --version
    [ "$(hipcc --short-version)" = "$(hipconfig --version)" ]
    prints '/rocm/include -L.* -lamdhip64$' hipcc --cxxflags --ldflags
    prints "^Version: $(hipconfig --version | cut -d- -f1)\$" cat "$ROCM_PATH/lib/pkgconfig/hip.pc"
    prints '^gfx' rocm_agent_enumerator -t GPU
    printf '%s\n' '#include <rocm-core/rocm_version.h>' ROCM_VERSION_{MAJOR,MINOR,PATCH} |
        hipcc -E -P -x c - | paste -sd. | diff "$ROCM_PATH/.info/version" -
}

test_cmake_enables_the_hip_language() {
    with_hipcc
    cmake_run "$programs/language" client
}

test_cmake_needs_no_path_once_it_has_found_the_package() {
    local path=$PATH
    with_hipcc
    PATH=$path prints 'HIP compiler: .*/rocm/llvm/bin/clang++' cmake -S "$programs/language" -B "$scratch/first" -DPACKAGE_FIRST=ON
}

test_cmake_has_hip_add_executable() {
    with_hipcc
    cmake_run "$programs/find" client
}

test_hip_device_makes_cxx_hip() {
    with_hipcc
    cmake_run "$programs/cxx" client -DCMAKE_CXX_COMPILER=amdclang++
}

# on_nvidia PROGRAM... checks that a program holds NVIDIA's code, and runs it if there is a GPU.
on_nvidia() {
    prints 'nv_fatbin' readelf -SW "$1"
    [ -z "${HAS_NVIDIA:-}" ] || ANYROC_DEVICE=nvidia "$@"
}

with_hipcc_for_nvidia() {
    needs nvcc
    with_hipcc
    export HIP_PLATFORM=nvidia
}

# shellcheck disable=SC2016
test_hipcc_builds_for_nvidia() {
    with_hipcc_for_nvidia
    local flags=(--offload-arch=gfx90a -fgpu-rdc -fPIC -O3 -std=gnu++17 "${strict[@]}")
    hipcc "${flags[@]}" -DRELOCATABLE -MD -c "$programs/library.hip"
    prints '^library.o *: ' cat library.d
    # nvcc runs its steps through a shell.
    echo 'static_assert(sizeof TEXT == 12);' >text.hip
    hipcc -c text.hip '-DTEXT="a, $b `c` \\"'
    refuses 'as code' hipcc -c text.hip -o '`c`.o'
    hipcc "${flags[@]}" "$programs/client.hip" library.o
    on_nvidia ./a.out
    hipcc --genco "$programs/library.hip" -o library.co
    hipcc "$programs/loader.c"
    [ -z "${HAS_NVIDIA:-}" ] || ANYROC_DEVICE=nvidia ./a.out library.co
}

test_functions_that_take_hips_types_link_between_nvcc_and_the_host() {
    with_hipcc_for_nvidia
    printf '%s\n' '#include <hip/hip_complex.h>' '#include <hip/hip_runtime.h>' \
        'double f(hipStream_t, hipEvent_t, hipError_t, dim3, char3, hipComplex, double2 a)' >f.h
    echo '#include "f.h"'$'\n''{ return a.y; }' >f.hip
    echo '#include "f.h"'$'\n''; int main() { return f(0, 0, {}, 1, {}, {}, 2 * double2{1, 3}) != 6; }' \
        >main.cpp
    hipcc f.hip -x c++ main.cpp "${strict[@]}"
    ./a.out
}

test_cmake_builds_for_nvidia() {
    with_hipcc_for_nvidia
    for project in find language; do
        cmake -S "$programs/$project" -B "$scratch/$project"
        MAKEFLAGS='' cmake --build "$scratch/$project"
        on_nvidia "$scratch/$project/client"
    done
}
