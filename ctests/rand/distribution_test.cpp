// Each distribution has the shape and the range that it promises.
#include <cmath>

#include "rand/fit.h"
#include "rand/generator.h"
#include "support/options.h"
#include "support/text.h"

namespace {

using RandDistributions = WithManyKernels;

constexpr size_t sample_size = 1 << 18;

Generator seeded(const Engine& engine, Place place = Place::device) {
    const Generator generator(engine, place);
    generator.run(text("set_seed(", options().seed, ')'));
    return generator;
}

TEST_F(RandDistributions, EachFitsItsLaw) {
    for_each_engine([](const Engine& engine) {
        const Generator generator = seeded(engine);
        for (const Call& call : every_draw(engine, sample_size))
            EXPECT_LT(misfit(call, generator.run(text(call)).values()), 1) << call;
    });
}

TEST(RandFit, ASampleThatFitsFailsOnceItIsSkewed) {
    const Engine engine = engine_named("threefry4x64_20");
    const Generator generator = seeded(engine, Place::host);
    for (const Call& call : every_draw(engine, sample_size)) {
        const std::vector<double> values = generator.run(text(call)).values();
        EXPECT_LT(misfit(call, values), 1) << call;
        EXPECT_GT(misfit(call, skewed(values)), 1) << call;
    }
}

// So many halves are drawn that both ends occur, but for a chance of 1e-14.
TEST_F(RandDistributions, UniformsLieAboveZeroAndReachOne) {
    for_each_engine([](const Engine& engine) {
        const Generator generator = seeded(engine);
        for (const char* call :
             {"uniform_half:2097152", "uniform:262144", "uniform_double:262144"}) {
            const Sample sample = generator.run(call);
            const auto [least, greatest] = sample.extremes();
            EXPECT_GT(least, 0) << call;
            EXPECT_LE(greatest, 1) << call;
            if (sample.element.is_half()) {
                EXPECT_EQ(least, 0x1p-16);
                EXPECT_EQ(greatest, 1);
            }
        }
    });
}

// Sobol's first word is all zeros, and the word whose number alternates in binary is all ones.
TEST_F(RandDistributions, TheLeastAndGreatestWordsGiveValuesInRange) {
    for (const Engine& engine : {engine_named("sobol32"), engine_named("sobol64")}) {
        const Generator generator(engine);
        const uint64_t of_all_ones = 0xaaaaaaaaaaaaaaaa >> (64 - engine.word_bits);
        const auto value_at = [&](uint64_t offset, const Call& call) {
            return generator.run(text("set_offset(", offset, "),", call)).values().at(0);
        };
        for (const Call& call : every_draw(engine, 1)) {
            SCOPED_TRACE(text(engine.name, ' ', call));
            const double least = value_at(0, call), greatest = value_at(of_all_ones, call);
            EXPECT_TRUE(std::isfinite(least) && std::isfinite(greatest))
                << least << ' ' << greatest;
            if (call.name.starts_with("uniform")) {
                EXPECT_GT(least, 0);
                EXPECT_EQ(greatest, 1);
            }
        }
    }
}

}  // namespace
