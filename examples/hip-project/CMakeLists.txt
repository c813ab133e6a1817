# With $ROCM_PATH/bin on PATH: cmake -B build && cmake --build build && ctest --test-dir build

cmake_minimum_required(VERSION 3.21)
project(delay LANGUAGES CXX HIP)

find_package(hipfft REQUIRED)

add_executable(delay delay.hip)
target_link_libraries(delay PRIVATE hip::hipfft)

enable_testing()
add_test(NAME delay COMMAND delay)
