# shellcheck shell=bash disable=SC2154
# The part of ctests/upstream.sh that deals with rocFFT's data_gen_device.h.

# The header finds its siblings as ../shared/NAME.
generators=(-Ictests/kernel/upstream/shared -isystem "$folder" ctests/kernel/upstream/driver.cpp)

build_generators_for_cpu() {
    build_gtest -O0 -Wall -Wextra -Werror "${generators[@]}"
}

build_generators_for_gpu() {
    local rocm options
    rocm=$(realpath "$(dirname "$program")/stage/rocm")
    read -ra options <<<"$NVCCFLAGS"
    "$NVCC" -std=c++17 "${options[@]}" -I"$rocm/include" -x cu "${generators[@]}" -o "$program" \
        -L"$rocm/lib" -Xlinker -rpath,"$rocm/lib" -lrocfft -lamdhip64 \
        -Xlinker -l:libgtest_main.a,-l:libgtest.a
}

run_gtest_file data_gen_device.h build_generators_for_cpu
if [ -n "$HAS_NVIDIA" ]; then
    ANYROC_DEVICE=nvidia run_gtest_file data_gen_device.h build_generators_for_gpu \
        "data_gen_device.h on the GPU"
else
    count_skip "data_gen_device.h on the GPU" "needs nvcc and an NVIDIA GPU"
fi
