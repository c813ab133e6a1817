# CMake's own HIP language.
cmake_minimum_required(VERSION 3.21)
project(language LANGUAGES C CXX)

if(PACKAGE_FIRST)
  find_package(hip REQUIRED PATHS "$ENV{ROCM_PATH}")
endif()
enable_language(HIP)
find_package(hip REQUIRED)
add_library(kernels SHARED ../library.hip)
target_compile_options(kernels PRIVATE -fno-gpu-rdc -munsafe-fp-atomics -Wshorten-64-to-32)
set_target_properties(kernels PROPERTIES HIP_STANDARD 17 HIP_VISIBILITY_PRESET hidden)
add_executable(client ../client.hip)
target_link_libraries(client PRIVATE kernels hip::host)
