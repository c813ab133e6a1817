# shellcheck shell=bash disable=SC2154
# The part of ctests/upstream.sh that deals with LLVM's HIPMath.cpp.

math=ctests/math/upstream
math_headers=(-Ictests -I"$math" -isystem "$folder")
read -ra math_judge <<<"${MATH_JUDGE:?}"

build_math_for_cpu() {
    build_gtest -Wall -Wextra -Werror "${math_headers[@]}" $math/driver.cpp "${math_judge[@]}"
}

build_math_for_gpu() {
    local rocm options
    rocm=$(realpath "$(dirname "$program")/stage/rocm")
    read -ra options <<<"$NVCCFLAGS"
    "$NVCC" -std=c++17 "${options[@]}" "${math_headers[@]}" -I"$rocm/include" \
        -x cu -c $math/driver.cpp -o "$program.o" &&
        "$NVCC" "${options[@]}" "$program.o" "${math_judge[@]}" -o "$program" -L"$rocm/lib" \
            -Xlinker -rpath,"$rocm/lib" -lamdhip64 -Xlinker -l:libgtest_main.a,-l:libgtest.a
}

# Each kernel has a descriptor in the code object.
compile_math_for_amd() {
    "$(dirname "$program")/math/rtc" hiprtc "$ANYROC_TEST_HIPRTC" kernels.h "${math_headers[@]}" \
        -I$math/rtc -Iinclude -std=c++17 --offload-arch=gfx942 >"$program.co" &&
        [ "$(nm -D "$program.co" | grep -c 'Kernel\.kd$')" = 66 ]
}

run_gtest_file HIPMath.cpp build_math_for_cpu
if [ -n "$HAS_NVIDIA" ]; then
    ANYROC_DEVICE=nvidia run_gtest_file HIPMath.cpp build_math_for_gpu "HIPMath.cpp on the GPU"
else
    count_skip "HIPMath.cpp on the GPU" "needs nvcc and an NVIDIA GPU"
fi
if [ -n "${ANYROC_TEST_HIPRTC:-}" ]; then
    check "HIPMath.cpp under hiprtc for gfx942" compile_math_for_amd
else
    count_skip "HIPMath.cpp under hiprtc" "needs ANYROC_TEST_HIPRTC"
fi
