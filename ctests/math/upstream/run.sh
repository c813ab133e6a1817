# shellcheck shell=bash disable=SC2154
# The part of ctests/upstream.sh that deals with LLVM's HIPMath.cpp.

math=ctests/math/upstream
math_headers=(-Ictests -I"$math" -isystem "$folder")
read -ra math_judge <<<"${MATH_JUDGE:?}"

build_math_for_cpu() {
    build_gtest -Wall -Wextra -Werror "${math_headers[@]}" $math/driver.cpp "${math_judge[@]}"
}

build_math_for_gpu() {
    build_gtest_with_nvcc "${math_headers[@]}" $math/driver.cpp "${math_judge[@]/#/-Xlinker=}"
}

# Each kernel has a descriptor in the code object.
compile_math_for_amd() {
    "$(dirname "$program")/math/rtc" hiprtc "$ANYROC_TEST_HIPRTC" kernels.h "${math_headers[@]}" \
        -I$math/rtc -Iinclude -std=c++17 --offload-arch=gfx942 >"$program.co" &&
        [ "$(nm -D "$program.co" | grep -c 'Kernel\.kd$')" = 66 ]
}

run_gtest_file HIPMath.cpp build_math_for_cpu
run_gtest_file_on_gpu HIPMath.cpp build_math_for_gpu
if [ -n "${ANYROC_TEST_HIPRTC:-}" ]; then
    check "HIPMath.cpp under hiprtc for gfx942" compile_math_for_amd
else
    count_skip "HIPMath.cpp under hiprtc" "needs ANYROC_TEST_HIPRTC"
fi
