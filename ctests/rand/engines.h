// The 15 engines, and tests that visit them all.
#pragma once

#include <gtest/gtest.h>
#include <hiprand/hiprand.h>
#include <rocrand/rocrand.h>

#include <functional>
#include <string>
#include <vector>

// The engines of a family share one rule for which word becomes which output.
enum class Family { interleaved, counter, mtgp32, mt19937, sobol };

struct Engine {
    std::string name;
    Family family;
    int word_bits;
    rocrand_rng_type type;
    // The test type, which is no engine, where hipRAND lacks it.
    hiprandRngType_t hiprand_type = HIPRAND_RNG_TEST;

    bool in_hiprand() const { return hiprand_type != HIPRAND_RNG_TEST; }
};

const std::vector<Engine>& engines();
// It also knows the two defaults, and takes a number as a type, valid or not.
Engine engine_named(const std::string& name);

// Runs `job` for each engine, on all cores. An exception fails that engine alone. The emulated
// device, where each kernel costs a run of g++, gets only Philox without --heavy.
void for_each_engine(const std::function<void(const Engine&)>& job);

// For tests that need dozens of kernels.
class WithManyKernels : public testing::Test {
    void SetUp() override;
};

bool kernels_are_costly();
