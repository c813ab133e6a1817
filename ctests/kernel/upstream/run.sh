# shellcheck shell=bash disable=SC2154
# The part of ctests/upstream.sh that deals with rocFFT's data_gen_device.h.

# The header finds its siblings as ../shared/NAME.
generators=(-Ictests/kernel/upstream/shared -isystem "$folder" ctests/kernel/upstream/driver.cpp)

build_generators_for_cpu() {
    build_gtest -O0 -Wall -Wextra -Werror "${generators[@]}"
}

build_generators_for_gpu() {
    build_gtest_with_nvcc "${generators[@]}"
}

run_gtest_file data_gen_device.h build_generators_for_cpu
run_gtest_file_on_gpu data_gen_device.h build_generators_for_gpu
