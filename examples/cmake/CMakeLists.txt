# cmake -B build -DCMAKE_PREFIX_PATH=$ROCM_PATH && cmake --build build && build/noise

cmake_minimum_required(VERSION 3.16)
project(noise LANGUAGES CXX)

find_package(hip REQUIRED)
find_package(rocfft REQUIRED)
find_package(rocrand REQUIRED)

add_executable(noise noise.cpp)
target_compile_features(noise PRIVATE cxx_std_17)
target_link_libraries(noise PRIVATE hip::host roc::rocfft roc::rocrand)
