// Random numbers, against cuRAND.
#include <curand.h>
#include <rocrand/rocrand.h>

#include "gpu/gpu.h"
#include "race/library.h"
#include "race/timing.h"

namespace {

constexpr unsigned long long seed = 20240229;
constexpr int startups = 5;

struct Engine {
    curandRngType_t curand;
    rocrand_rng_type rocrand;
    bool is_seeded;
};

const std::map<std::string, Engine> engines = {
    {"xorwow", {CURAND_RNG_PSEUDO_XORWOW, ROCRAND_RNG_PSEUDO_XORWOW, true}},
    {"mrg32k3a", {CURAND_RNG_PSEUDO_MRG32K3A, ROCRAND_RNG_PSEUDO_MRG32K3A, true}},
    {"mtgp32", {CURAND_RNG_PSEUDO_MTGP32, ROCRAND_RNG_PSEUDO_MTGP32, true}},
    {"philox", {CURAND_RNG_PSEUDO_PHILOX4_32_10, ROCRAND_RNG_PSEUDO_PHILOX4_32_10, true}},
    {"mt19937", {CURAND_RNG_PSEUDO_MT19937, ROCRAND_RNG_PSEUDO_MT19937, true}},
    {"sobol32", {CURAND_RNG_QUASI_SOBOL32, ROCRAND_RNG_QUASI_SOBOL32, false}},
    {"sobol64", {CURAND_RNG_QUASI_SOBOL64, ROCRAND_RNG_QUASI_SOBOL64, false}},
};

struct Generator {
    Action create, generate, destroy;
};

Figures measure(const Generator& generator, size_t bytes, bool times_startup) {
    const auto start_ms = [&] {
        return wall_ms([&] {
            generator.create();
            generator.generate();
        });
    };
    Figures figures;
    figures.first_ms = start_ms();
    if (times_startup) {
        std::vector<double> times(startups);
        for (double& time : times) {
            generator.destroy();
            time = start_ms() * 1e3;
        }
        figures.us = median(times);
    } else {
        figures.us = time_us(bytes, generator.generate);
    }
    generator.destroy();
    return figures;
}

// Which engines have it depends on cuRAND's version.
bool has_dynamic_ordering(const Engine& engine) {
    curandGenerator_t generator;
    CHECK(curandCreateGenerator(&generator, engine.curand));
    const Defer destroy{[&] { curandDestroyGenerator(generator); }};
    const Buffer word = allocate(sizeof(unsigned));
    return !curandSetGeneratorOrdering(generator, CURAND_ORDERING_PSEUDO_DYNAMIC) &&
           !curandGenerate(generator, static_cast<unsigned*>(word.get()), 1);
}

// The two sequences differ, so only mean and RMS are compared. That catches unwritten output.
template <class T>
void compare_moments(const T* got, const T* want, size_t count, Result& result) {
    const Sums total = sums(got, want, count);
    const double mean_error = std::abs(total.a - total.b) / std::sqrt(total.b_squared * count);
    const double rms_error = std::abs(std::sqrt(total.a_squared / total.b_squared) - 1);
    // Each has a standard deviation of at most sqrt(2 / count).
    result.judge(mean_error + rms_error, 12 / std::sqrt(count));
}

// In both APIs the `parameters` follow the generator, the output and its count.
template <class T, class... Parameters>
Result race_distribution(const Case& c,
                         curandStatus_t (*peer_generate)(curandGenerator_t, T*, size_t,
                                                         Parameters...),
                         const char* our_name, Parameters... parameters) {
    const size_t suffix = c.op.rfind("-startup");
    const bool times_startup = suffix != std::string::npos;
    const Engine engine = lookup(engines, c.op.substr(0, suffix));
    const Entry create("rocrand_create_generator"), set_stream("rocrand_set_stream"),
        set_seed("rocrand_set_seed"), generate(our_name), destroy("rocrand_destroy_generator");

    const size_t count = c.shape[0], bytes = count * sizeof(T);
    const Buffer want_buffer = allocate(bytes), got_buffer = allocate(bytes);
    T *want = static_cast<T*>(want_buffer.get()), *got = static_cast<T*>(got_buffer.get());
    Result result;
    result.peer_name = "cuRAND";
    result.floor_us = fill_floor_us(bytes);

    curandGenerator_t peer_handle = nullptr;
    bool dynamic = false;
    Generator peer;
    peer.create = [&] {
        CHECK(curandCreateGenerator(&peer_handle, engine.curand));
        CHECK(curandSetStream(peer_handle, cuda_stream()));
        if (engine.is_seeded) CHECK(curandSetPseudoRandomGeneratorSeed(peer_handle, seed));
        if (dynamic) CHECK(curandSetGeneratorOrdering(peer_handle, CURAND_ORDERING_PSEUDO_DYNAMIC));
    };
    peer.generate = [&] { CHECK(peer_generate(peer_handle, want, count, parameters...)); };
    peer.destroy = [&] { CHECK(curandDestroyGenerator(peer_handle)); };
    result.peer = measure(peer, bytes, times_startup);

    void* our_handle = nullptr;
    Generator ours;
    ours.create = [&] {
        create(&our_handle, engine.rocrand);
        set_stream(our_handle, work_stream());
        if (engine.is_seeded) set_seed(our_handle, seed);
    };
    ours.generate = [&] { generate(our_handle, got, count, parameters...); };
    ours.destroy = [&] { destroy(our_handle); };
    poison(got, bytes);
    result.ours = measure(ours, bytes, times_startup);
    compare_moments(got, want, count, result);

    dynamic = engine.is_seeded && has_dynamic_ordering(engine);
    if (dynamic) result.dynamic_us = measure(peer, bytes, times_startup).us;
    return result;
}

}  // namespace

Result race_curand(const Case& c) {
    if (c.type == "u32") return race_distribution(c, curandGenerate, "rocrand_generate");
    if (c.type == "u64") {
        return race_distribution(c, curandGenerateLongLong, "rocrand_generate_long_long");
    }
    if (c.type == "uniform-f32") {
        return race_distribution(c, curandGenerateUniform, "rocrand_generate_uniform");
    }
    if (c.type == "uniform-f64") {
        return race_distribution(c, curandGenerateUniformDouble, "rocrand_generate_uniform_double");
    }
    if (c.type == "normal-f32") {
        return race_distribution(c, curandGenerateNormal, "rocrand_generate_normal", 0.0f, 1.0f);
    }
    if (c.type == "normal-f64") {
        return race_distribution(c, curandGenerateNormalDouble, "rocrand_generate_normal_double",
                                 0.0, 1.0);
    }
    if (const std::string prefix = "poisson-"; c.type.rfind(prefix, 0) == 0) {
        const double lambda = std::stod(c.type.substr(prefix.size()));
        return race_distribution(c, curandGeneratePoisson, "rocrand_generate_poisson", lambda);
    }
    fail("unknown distribution '" + c.type + "'");
}
