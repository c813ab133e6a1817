// cuRAND's side of the race.
#include <curand.h>

#include "gpu/peers.h"

namespace {

const std::map<std::string, curandRngType_t> engines = {
    {"xorwow", CURAND_RNG_PSEUDO_XORWOW},   {"mrg32k3a", CURAND_RNG_PSEUDO_MRG32K3A},
    {"mtgp32", CURAND_RNG_PSEUDO_MTGP32},   {"philox", CURAND_RNG_PSEUDO_PHILOX4_32_10},
    {"mt19937", CURAND_RNG_PSEUDO_MT19937}, {"sobol32", CURAND_RNG_QUASI_SOBOL32},
    {"sobol64", CURAND_RNG_QUASI_SOBOL64},
};

template <class T, class... Parameters>
Starter generator_of(const Draw& draw,
                     curandStatus_t (*generate)(curandGenerator_t, T*, size_t, Parameters...),
                     Parameters... parameters) {
    return [=, engine = lookup(engines, draw.engine)] {
        curandGenerator_t handle = nullptr;
        CHECK(curandCreateGenerator(&handle, engine));
        const std::shared_ptr<curandGenerator_st> owner(handle, curandDestroyGenerator);
        CHECK(curandSetStream(handle, cuda_stream()));
        if (draw.is_seeded()) CHECK(curandSetPseudoRandomGeneratorSeed(handle, Draw::seed));
        if (draw.dynamic_ordering)
            CHECK(curandSetGeneratorOrdering(handle, CURAND_ORDERING_PSEUDO_DYNAMIC));
        T* const out = static_cast<T*>(draw.out);
        return [=] { CHECK(generate(owner.get(), out, draw.count, parameters...)); };
    };
}

}  // namespace

Starter peer_generator(const Draw& draw) {
    const auto of = [&](auto... arguments) { return generator_of(draw, arguments...); };
    switch (draw.distribution) {
        case Distribution::u32:
            return of(curandGenerate);
        case Distribution::u64:
            return of(curandGenerateLongLong);
        case Distribution::uniform_f32:
            return of(curandGenerateUniform);
        case Distribution::uniform_f64:
            return of(curandGenerateUniformDouble);
        case Distribution::normal_f32:
            return of(curandGenerateNormal, 0.0f, 1.0f);
        case Distribution::normal_f64:
            return of(curandGenerateNormalDouble, 0.0, 1.0);
        default:
            return of(curandGeneratePoisson, draw.lambda);
    }
}
