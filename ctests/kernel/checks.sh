# shellcheck shell=bash disable=SC2154
# Builds and runs the kernel language's tests with each compiler. They are programs of their own,
# since one that has kernels for the CPU never takes a GPU.

here=ctests/kernel
read -ra cxx <<<"${CXX:-g++}"
read -ra clang <<<"${CLANGXX:-clang++}"
read -ra nvcc <<<"${NVCC:-nvcc} ${NVCCFLAGS:-}"
export ANYROC_DEVICE=auto LD_LIBRARY_PATH=$STAGE/rocm/lib:$scratch${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
unset ANYROC_LOG

ours=(-I"$STAGE/rocm/include" -L"$STAGE/rocm/lib" -lamdhip64)
warnings=(-Wall -Wextra -Werror -pedantic -Wno-psabi)

# Each takes a program's name, then sources and flags. Between them they cover the old and the new
# form of the launch macro, and both sizes of warp.
build_with_cxx() {
    "${cxx[@]}" -std=c++17 -O2 "${warnings[@]}" -o "$scratch/$1" "${@:2}" "${ours[@]}" -pthread
}

build_with_clang() {
    "${clang[@]}" -std=c++11 -O1 -DANYROC_WARP_SIZE=32 "${warnings[@]}" -o "$scratch/$1" "${@:2}" \
        "${ours[@]}" -pthread
}

build_with_nvcc() {
    "${nvcc[@]}" -x cu -Werror all-warnings -Xcompiler -Wall,-Wextra,-Werror,-Wno-psabi \
        -o "$scratch/$1" "${@:2}" "${ours[@]}"
}

# build_and_run COMPILER NAME SOURCES...
build_and_run() {
    local name=$2-$1
    "build_with_$1" "$name" "${@:3}"
    "$scratch/$name"
    [ "$1" = nvcc ] || ANYROC_DEVICE=emulated "$scratch/$name"
}

check_compiler() {
    check "the suite under $2" build_and_run "$1" suite $here/harness.cpp $here/*_test.cpp
    for program in "$here"/programs/*.cpp; do
        check "${program##*/} under $2" build_and_run "$1" "$(basename "$program" .cpp)" "$program"
    done
}

# AMD's HIP headers and our rocRAND's.
compile_for_amd() {
    hipcc --offload-arch=gfx90a -Wall -Werror -I"$STAGE/include" -MD -c "$1" -o "$scratch/amd.o" &&
        ! grep /usr/include/...rand "$scratch/amd.d"
}

says() {
    diff <(echo "$1") <("${@:2}" 2>&1 || true)
}

spans_libraries() {
    build_with_cxx libreverse.so -shared -fPIC $here/linking/{library,second_unit}.cpp &&
        build_with_cxx client -DLAUNCH -fvisibility=hidden $here/linking/client.cpp -L"$scratch" -lreverse &&
        says "99 90 hipSuccess" "$scratch/client"
}

looks_for_a_gpu() {
    [[ $(ANYROC_LOG=debug "$1" 2>&1) == *"no AMD GPU"* ]]
}

takes_the_cpu_only_if_it_launches() {
    build_with_cxx bystander $here/linking/client.cpp && looks_for_a_gpu "$scratch/bystander" &&
        [ -e "$scratch/client" ] && ! looks_for_a_gpu "$scratch/client"
}

is_refused_by_a_gpu() {
    says "anyroc error: kernel reverse was compiled for the CPU, and the device is a GPU:\
 set ANYROC_DEVICE=cpu, or build it with nvcc
hipErrorInvalidDeviceFunction" env ANYROC_DEVICE=nvidia "$scratch/client"
}

is_caught_straying() {
    build_with_cxx stray $here/stray.cpp &&
        says "anyroc error: kernel stray: wrote outside its 256 bytes of shared memory
hipErrorLaunchFailure" env ANYROC_DEVICE=emulated "$scratch/stray"
}

# with_hipcc COMPILER NAME ARGUMENT...
with_hipcc() {
    ANYROC_CXX=$1 "$STAGE/rocm/bin/hipcc" "${warnings[@]}" -Wno-unknown-pragmas -I$here/lockstep \
        -o "$scratch/$2" "${@:3}" $here/harness.cpp
}

# keeps_lockstep COMPILER LEVEL LANES. Each level has other random kernels.
keeps_lockstep() {
    python3 $here/lockstep/random_kernels.py "$2" 16 "$3" >"$scratch/random.cpp"
    with_hipcc "$1" lockstep "-O$2" "-DANYROC_WARP_SIZE=$3" $here/lockstep/idiom_test.cpp "$scratch/random.cpp"
    "$scratch/lockstep"
}

# is_right_or_fails COMPILER LEVEL LANES
is_right_or_fails() {
    $1 "-O$2" "-DANYROC_WARP_SIZE=$3" "${warnings[@]}" -Wno-unknown-pragmas -o "$scratch/idioms" \
        $here/{harness,lockstep/idiom_test}.cpp "${ours[@]}"
    "$scratch/idioms"
}

needs_single_steps() {
    [ "$(uname -m)" = x86_64 ] || skip "only x86-64 can watch shared memory"
    "$@"
}

check_lockstep() {
    check "hipcc keeps lockstep with $1 -O$2 and $3 lanes" keeps_lockstep "$@"
    check "$1 -O$2 with $3 lanes is right or fails" needs_single_steps is_right_or_fails "$@"
}

reports_races() {
    build_with_cxx plain_races $here/{harness,lockstep/race_test}.cpp
    with_hipcc "${cxx[*]}" races $here/lockstep/race_test.cpp
    ANYROC_DEVICE=emulated "$scratch/plain_races"
    ANYROC_DEVICE=emulated "$scratch/races"
}

passes_under_hipcc() {
    with_hipcc "${cxx[*]}" rewritten -O1 $here/{bfloat16,block,group,warp}_test.cpp $here/lockstep/{module,stack}_test.cpp
    "$scratch/rewritten"
}

spares_default_stacks() {
    build_with_cxx stacks -O0 $here/{harness,lockstep/stack_test}.cpp
    "$scratch/stacks"
}

serves_version_1() {
    build_with_cxx version_1 $here/version_1.cpp
    says "14 3 14 3 hipSuccess" "$scratch/version_1"
}

check_compiler cxx "${cxx[0]}"
check "kernels span files and libraries" spans_libraries
check "only a program that launches takes the CPU" takes_the_cpu_only_if_it_launches
check "the emulated device catches a stray write" is_caught_straying
check "a launch from version 1 of the header still runs" serves_version_1
check "the suite's warps and blocks, modules and small stacks under hipcc" passes_under_hipcc
check "default stacks keep their size without hipcc" spares_default_stacks
check "the emulated device reports races" needs_single_steps reports_races
check_lockstep "${cxx[*]}" 0 32
check_lockstep "${cxx[*]}" 3 64
given "${clang[0]}" check_lockstep "${clang[*]}" 1 64
given "${clang[0]}" check_lockstep "${clang[*]}" 2 32
given "${clang[0]}" check_compiler clang "${clang[0]}"
given nvidia check_compiler nvcc nvcc
given nvidia check "a GPU refuses a kernel for the CPU, and says so once" is_refused_by_a_gpu
for program in "$here"/programs/*.cpp; do
    given hipcc check "${program##*/} compiles under hipcc" compile_for_amd "$program"
done
