// Statistical tests of the quirks that docs/maintainers/random-numbers.md lists: which are
// harmless, and how large the flaws of the others are. They take host generators, whose streams are
// those of every device.
#include <algorithm>
#include <cmath>
#include <numeric>

#include "rand/bits.h"
#include "rand/generator.h"
#include "support/text.h"
#include "support/threads.h"

namespace {

using RandQuirks = OnTheCpu;

// A fair bit strays so many standard deviations by a chance of 1e-10.
constexpr double limit = 6.5;

// MT19937's engines are slow to seed, so fewer are used.
Words stream(const Engine& engine, const std::string& settings, size_t count = 1 << 18) {
    if (engine.family == Family::mt19937) count = 1 << 12;
    return words_of(Generator(engine, Place::host).run(text(settings, ",uint:", count)));
}

// The lowest bit of MRG31k3p has a test of its own.
double worst_bias(const Engine& engine, const Words& words) {
    return ::worst_bias(words, engine.name == "mrg31k3p");
}

void for_each_pseudo_engine(const std::function<void(const Engine&)>& job) {
    for_each_engine([&](const Engine& engine) {
        if (engine.family != Family::sobol) job(engine);
    });
}

// These leave parts of LFSR113 or of an MRG at zero, and in rocRAND the last leaves all of an MRG.
TEST_F(RandQuirks, AwkwardSeedsGiveFairBitsThatDoNotFollowEachOther) {
    for_each_pseudo_engine([](const Engine& engine) {
        for (const char* seed : {"0", "42", "2147483647", "4294967087", "0xaaaaaaaa55555555"}) {
            const Words words = stream(engine, text("set_seed(", seed, ')'));
            EXPECT_LT(worst_bias(engine, words), limit) << seed;
            for (const size_t lag : {1, 2, 8, 256, 131072}) {
                if (lag >= words.size()) continue;
                EXPECT_LT(worst_bias(engine, difference(words, words, lag)), limit)
                    << seed << ", lag " << lag;
            }
        }
    });
}

// ThreeFry's keys overlap, the MRGs' seed products wrap, and MTGP32's engines take nearby seeds.
TEST_F(RandQuirks, SeedsThatDifferInOneBitGiveUnrelatedStreams) {
    for_each_pseudo_engine([](const Engine& engine) {
        if (engine.name == "lfsr113") return;
        const auto seeded = [&](uint64_t seed) {
            return stream(engine, text("set_seed(", seed, ')'), 1 << 16);
        };
        const Words words = seeded(42);
        for (const int bit : {0, 16, 32, 63})
            EXPECT_LT(worst_bias(engine, difference(words, seeded(42 ^ 1ull << bit))), limit)
                << bit;
    });
}

// ThreeFry 4x32 and 4x64 mix their words less often than Random123's do.
TEST_F(RandQuirks, OneBitOfTheCounterChangesEveryBitOfABlockByChance) {
    for_each_pseudo_engine([](const Engine& engine) {
        if (engine.family != Family::counter) return;
        const Words words = stream(engine, "set_offset(0)");
        for (size_t lag = 2; lag < words.size(); lag *= 2)
            EXPECT_LT(worst_bias(engine, difference(words, words, lag)), limit) << lag;
        for (const int bit : {20, 33, 34, 63}) {
            const Words far = stream(engine, text("set_offset(", 1ull << bit, ')'));
            EXPECT_LT(worst_bias(engine, difference(words, far)), limit) << bit;
        }
    });
}

// Heads and tails are drawn apart, MTGP32 starts again at engine 0, and MT19937 drops rows.
TEST_F(RandQuirks, ShortCallsOfChangingKindsGiveFairWordsThatDoNotRepeat) {
    for_each_pseudo_engine([](const Engine& engine) {
        const Generator generator(engine, Place::host);
        Words words;
        for (size_t round = 0; words.size() < 4096; ++round) {
            ASSERT_EQ(generator.attempt({"normal", {"0", "1"}, 1 + round % 3, round % 2}).status,
                      0);
            for (const uint32_t word : words_of(generator.run(text("uint:", 1 + round % 7))))
                words.push_back(word);
        }
        EXPECT_LT(worst_bias(engine, words), limit);
        std::ranges::sort(words);
        // Chance alone repeats 0.004 of so many words.
        EXPECT_LT(std::ranges::unique(words).size(), 4u);
    });
}

// Its 31 bits are stretched to 32.
TEST_F(RandQuirks, TheLowestBitOfMrg31k3pIsSetOnceInThree) {
    EXPECT_NEAR(share_of_ones(stream(engine_named("mrg31k3p"), "set_seed(42)"), 0), 1.0 / 3, 0.006);
}

TEST_F(RandQuirks, Lfsr113IgnoresTheLowestBitOfItsSeed) {
    const Engine engine = engine_named("lfsr113");
    EXPECT_EQ(stream(engine, "set_seed(42)", 999), stream(engine, "set_seed(43)", 999));
    EXPECT_NE(stream(engine, "set_seed(42)", 999), stream(engine, "set_seed(44)", 999));
}

// A step leads the first component to where it is 128 engines on, and the second 8 engines on.
TEST_F(RandQuirks, FourWordsOfLfsr113CancelIfItsSeedIsSmall) {
    constexpr size_t engines = 131072;
    const Engine engine = engine_named("lfsr113");
    const auto bias_of_sums = [&](const std::string& seed) {
        const Words words = stream(engine, seed, 3 * engines);
        const Words pairs = difference(words, words, engines - 128);
        Words sums = difference(pairs, pairs, engines - 8);
        return worst_bias(engine, {sums.begin() + 136, sums.begin() + engines});
    };
    EXPECT_GT(bias_of_sums("set_seed(42)"), 300);
    EXPECT_LT(bias_of_sums("set_seed(0x9e3779b97f4a7c15)"), limit);
    EXPECT_LT(bias_of_sums("set_seed_uint4(42,43,44,145)"), limit);
}

// So many of Sobol's points leave no error of sampling to speak of.
TEST_F(RandQuirks, WinitzkisNormalsAreSlightlyNarrow) {
    const std::vector<double> normals =
        Generator(engine_named("sobol64"), Place::host).run("normal_double(0,1):1048576").values();
    const double squares = std::inner_product(normals.begin(), normals.end(), normals.begin(), 0.0);
    EXPECT_NEAR(std::sqrt(squares / normals.size()), 0.99973, 0.00001);
}

}  // namespace
