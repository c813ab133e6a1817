// The C++ classes draw what the C API draws.
#include <unistd.h>

#include <hiprand.hpp>
#include <rng/generators.hpp>
#include <rocrand.hpp>

#include "rand/generator.h"
#include "support/process.h"
#include "support/text.h"

namespace {

namespace roc = rocrand_cpp;
namespace hip = hiprand_cpp;

constexpr size_t count = 99;
const std::string philox = "philox4x32_10";

// `fill` must write what the script's last call draws from a new generator.
void expect_fills(const std::string& engine, const std::string& script,
                  const std::function<void(void*)>& fill) {
    const std::string whole = text(script, ':', count);
    const Output output(parse_calls(whole).back());
    fill(output.data());
    EXPECT_EQ(output.read(), draw(engine, whole)) << engine << ' ' << whole;
}

template <typename Wrapper>
void expect_engine(Wrapper&& wrapper, const std::string& engine, const std::string& setup) {
    using Word = typename std::remove_reference_t<Wrapper>::result_type;
    EXPECT_EQ(8 * sizeof(Word), size_t(engine_named(engine).word_bits)) << engine;
    EXPECT_EQ(wrapper.max(), Word(-1)) << engine;
    EXPECT_EQ(wrapper.min(), engine.starts_with("mrg") ? 1u : 0u) << engine;
    expect_fills(engine, setup + (sizeof(Word) == 8 ? ",long_long" : ",uint"),
                 [&](void* output) { wrapper(static_cast<Word*>(output), count); });
}

template <typename Wrapper, typename Distribution>
void expect_distribution(Distribution distribution, const std::string& call) {
    Wrapper wrapper(3, 5);
    expect_fills("sobol64", "set_dimensions(3),set_offset(5)," + call, [&](void* output) {
        distribution(wrapper, static_cast<typename Distribution::result_type*>(output), count);
    });
}

template <typename Error>
int status_thrown_by(const std::function<void()>& action) {
    int status = 0;
    capture(STDERR_FILENO, [&] {
        try {
            action();
        } catch (const Error& error) {
            if constexpr (std::is_enum_v<Error>)
                status = error;
            else
                status = error.error_code();
        }
    });
    return status;
}

using RandWrappers = WithManyKernels;

TEST_F(RandWrappers, RocrandsEnginesTakeTheirSettingsInOrder) {
    const std::string seek = "set_seed(3),set_offset(5)", quasi = "set_dimensions(3),set_offset(5)";
    expect_engine(roc::xorwow(3, 5, ROCRAND_ORDERING_PSEUDO_SEEDED), "xorwow", seek);
    expect_engine(roc::mrg31k3p(3, 5), "mrg31k3p", seek);
    expect_engine(roc::mrg32k3a(3, 5), "mrg32k3a", seek);
    expect_engine(roc::philox4x32_10(3, 5), philox, seek);
    expect_engine(roc::threefry2x32(3, 5), "threefry2x32_20", seek);
    expect_engine(roc::threefry2x64(3, 5), "threefry2x64_20", seek);
    expect_engine(roc::threefry4x32(3, 5), "threefry4x32_20", seek);
    expect_engine(roc::threefry4x64(3, 5), "threefry4x64_20", seek);
    expect_engine(roc::mtgp32(3, ROCRAND_ORDERING_PSEUDO_LEGACY), "mtgp32", "set_seed(3)");
    expect_engine(roc::mt19937(3), "mt19937", "set_seed(3)");
    expect_engine(roc::lfsr113(3), "lfsr113", "set_seed(3)");
    expect_engine(roc::lfsr113({3, 4, 50, 600}), "lfsr113", "set_seed_uint4(3,4,50,600)");
    expect_engine(roc::sobol32(3, 5, ROCRAND_ORDERING_QUASI_DEFAULT), "sobol32", quasi);
    expect_engine(roc::sobol64(3, 5), "sobol64", quasi);
    expect_engine(roc::scrambled_sobol32(3, 5), "scrambled_sobol32", quasi);
    expect_engine(roc::scrambled_sobol64(3, 5), "scrambled_sobol64", quasi);
}

TEST_F(RandWrappers, HiprandsEnginesTakeTheirSettingsInOrder) {
    const std::string seek = "set_seed(3),set_offset(5)", quasi = "set_dimensions(3),set_offset(5)";
    expect_engine(hip::xorwow(3, 5), "xorwow", seek);
    expect_engine(hip::mrg32k3a(3, 5), "mrg32k3a", seek);
    expect_engine(hip::philox4x32_10(3, 5), philox, seek);
    expect_engine(hip::mtgp32(3), "mtgp32", "set_seed(3)");
    expect_engine(hip::mt19937(3), "mt19937", "set_seed(3)");
    expect_engine(hip::sobol32(3, 5), "sobol32", quasi);
    expect_engine(hip::sobol64(3, 5), "sobol64", quasi);
    expect_engine(hip::scrambled_sobol32(3, 5), "scrambled_sobol32", quasi);
    expect_engine(hip::scrambled_sobol64(3, 5), "scrambled_sobol64", quasi);
}

TEST_F(RandWrappers, DefaultsAreRocms) {
    expect_engine(roc::default_random_engine(), "xorwow", "set_seed(0)");
    expect_engine(hip::default_random_engine(), "xorwow", "set_seed(0)");
    expect_engine(roc::philox4x32_10(), philox, "set_seed(0xdeadbeefdeadbeef)");
    expect_engine(hip::philox4x32_10(), philox, "set_seed(0)");
    expect_engine(roc::lfsr113(), "lfsr113", "set_seed_uint4(2,8,16,128)");
    expect_engine(roc::mrg32k3a_engine<9>(), "mrg32k3a", "set_seed(9)");
    expect_engine(roc::sobol32_engine<3>(), "sobol32", "set_dimensions(3)");
    EXPECT_EQ(roc::mrg31k3p::default_seed, ROCRAND_MRG31K3P_DEFAULT_SEED);
    EXPECT_EQ(roc::mrg32k3a::default_seed, ROCRAND_MRG32K3A_DEFAULT_SEED);
    EXPECT_EQ(hip::mrg32k3a::default_seed, HIPRAND_MRG32K3A_DEFAULT_SEED);
    EXPECT_EQ(roc::lfsr113::default_seed.w, 128u);
    EXPECT_EQ(hip::sobol64::default_num_dimensions, 1u);
    EXPECT_EQ(roc::version(), ROCRAND_VERSION);
    EXPECT_EQ(hip::version(), ROCRAND_VERSION);
}

template <typename Wrapper, template <typename> typename Bits, template <typename> typename Uniform,
          template <typename> typename Normal, template <typename> typename LogNormal,
          typename Poisson>
void expect_every_distribution() {
    expect_distribution<Wrapper>(Bits<unsigned char>(), "char");
    expect_distribution<Wrapper>(Bits<unsigned short>(), "short");
    expect_distribution<Wrapper>(Bits<unsigned int>(), "uint");
    expect_distribution<Wrapper>(Bits<unsigned long long>(), "long_long");
    expect_distribution<Wrapper>(Uniform<half>(), "uniform_half");
    expect_distribution<Wrapper>(Uniform<float>(), "uniform");
    expect_distribution<Wrapper>(Uniform<double>(), "uniform_double");
    expect_distribution<Wrapper>(Normal<half>(2.0f, 5.0f), "normal_half(2,5)");
    expect_distribution<Wrapper>(Normal<float>(), "normal(0,1)");
    expect_distribution<Wrapper>(Normal<double>(2, 5), "normal_double(2,5)");
    expect_distribution<Wrapper>(LogNormal<half>(), "log_normal_half(0,1)");
    expect_distribution<Wrapper>(LogNormal<float>(1, 0.5), "log_normal(1,0.5)");
    expect_distribution<Wrapper>(LogNormal<double>(1, 0.5), "log_normal_double(1,0.5)");
    expect_distribution<Wrapper>(Poisson(7.5), "poisson(7.5)");
}

TEST_F(RandWrappers, DistributionsPassOnTheirParameters) {
    expect_every_distribution<roc::sobol64, roc::uniform_int_distribution,
                              roc::uniform_real_distribution, roc::normal_distribution,
                              roc::lognormal_distribution, roc::poisson_distribution<>>();
    expect_every_distribution<hip::sobol64, hip::uniform_int_distribution,
                              hip::uniform_real_distribution, hip::normal_distribution,
                              hip::lognormal_distribution, hip::poisson_distribution<>>();
}

template <typename Distribution>
void expect_value_semantics(const Distribution& given) {
    static_assert(
        std::is_same_v<typename Distribution::param_type::distribution_type, Distribution>);
    Distribution changed;
    EXPECT_TRUE(changed != given && changed.param() != given.param());
    changed.param(given.param());
    changed.reset();
    EXPECT_TRUE(changed == given && Distribution(given.param()) == given);
}

TEST(RandClasses, DistributionsAreValues) {
    expect_value_semantics(roc::normal_distribution(0.0, 2.0));
    expect_value_semantics(roc::normal_distribution<half>(2.0f, 1.0f));
    expect_value_semantics(hip::lognormal_distribution(2.0f, 1.0f));
    expect_value_semantics(roc::poisson_distribution<>(2));
    EXPECT_TRUE(roc::uniform_int_distribution<>() == roc::uniform_int_distribution<>());
    EXPECT_EQ(roc::lognormal_distribution<>(2, 3).param().s(), 3);
    EXPECT_EQ(roc::uniform_int_distribution<unsigned short>::max(), 65535);
    EXPECT_EQ(roc::uniform_real_distribution<>::min(), 0x1p-32);
    EXPECT_EQ(hip::normal_distribution<>::min(), std::numeric_limits<float>::lowest());
    EXPECT_EQ(float(roc::lognormal_distribution<half>::max()), 65504);
}

TEST(RandClasses, AnEngineOwnsItsGeneratorAndMovesWithItsPosition) {
    rocrand_generator given = nullptr;
    RAND_OK(rocrand_create_generator(&given, roc::philox4x32_10::type()));
    const rocrand_generator handle = given;
    {
        roc::philox4x32_10 first(given), last;
        EXPECT_EQ(given, nullptr);
        first.seed(3);
        first.offset(5);
        first.stream(nullptr);
        expect_engine(first, philox, "set_seed(3),set_offset(5)");
        roc::philox4x32_10 second(std::move(first));
        last = std::move(second);
        expect_engine(last, philox, text("set_seed(3),set_offset(5),uint:", count));
        EXPECT_EQ(status_thrown_by<roc::error>([&] { first.seed(1); }), ROCRAND_STATUS_NOT_CREATED);
    }
    EXPECT_EQ(status_thrown_by<roc::error>([&] { throw roc::error(rocrand_set_seed(handle, 1)); }),
              ROCRAND_STATUS_NOT_CREATED);
}

TEST(RandClasses, AFailureThrowsItsStatus) {
    rocrand_generator null = nullptr;
    EXPECT_EQ(status_thrown_by<roc::error>([&] { roc::xorwow{null}; }), ROCRAND_STATUS_NOT_CREATED);
    EXPECT_EQ(status_thrown_by<hip::error>([] { hip::sobol32(20001); }),
              HIPRAND_STATUS_OUT_OF_RANGE);
    EXPECT_EQ(
        status_thrown_by<roc::error>([] { roc::mt19937(0, ROCRAND_ORDERING_PSEUDO_DYNAMIC); }),
        ROCRAND_STATUS_OUT_OF_RANGE);
    roc::xorwow engine;
    const roc::uniform_int_distribution<unsigned long long> too_wide;
    EXPECT_EQ(status_thrown_by<roc::error>([&] { too_wide(engine, nullptr, 0); }),
              ROCRAND_STATUS_TYPE_ERROR);

    const roc::error error(ROCRAND_STATUS_ALLOCATION_FAILED);
    EXPECT_STREQ(error.what(), "rocRAND status 102: out of memory");
    EXPECT_EQ(hip::error(HIPRAND_STATUS_ALLOCATION_FAILED).error_string(),
              "hipRAND status 102: out of memory");
    EXPECT_TRUE(error == roc::error(error.error_code()) &&
                error != roc::error(ROCRAND_STATUS_SUCCESS));
}

void expect_old_class(auto&& generator, const std::string& engine, const std::string& setup) {
    expect_fills(engine, setup + ",uint", [&](void* output) {
        RAND_OK(generator.generate(static_cast<unsigned*>(output), count));
    });
}

TEST_F(RandWrappers, TheOldClassesTakeTheirSettingsInOrder) {
    const std::string seek = "set_seed(3),set_offset(5)";
    expect_old_class(rocrand_xorwow(3, 5), "xorwow", seek);
    expect_old_class(rocrand_mrg31k3p(3, 5, nullptr), "mrg31k3p", seek);
    expect_old_class(rocrand_mrg32k3a(3, 5, ROCRAND_ORDERING_PSEUDO_LEGACY), "mrg32k3a", seek);
    expect_old_class(rocrand_philox4x32_10(), philox, "set_seed(0)");
    expect_old_class(rocrand_threefry2x32_20(3, 5), "threefry2x32_20", seek);
    expect_old_class(rocrand_threefry2x64_20(3, 5), "threefry2x64_20", seek);
    expect_old_class(rocrand_threefry4x32_20(3, 5), "threefry4x32_20", seek);
    expect_old_class(rocrand_threefry4x64_20(3, 5), "threefry4x64_20", seek);
    expect_old_class(rocrand_mtgp32(3), "mtgp32", "set_seed(3)");
    expect_old_class(rocrand_mt19937(3), "mt19937", "set_seed(3)");
    expect_old_class(rocrand_lfsr113(), "lfsr113", "set_seed_uint4(2,8,16,128)");
    expect_old_class(rocrand_sobol32(5), "sobol32", "set_offset(5)");
    expect_old_class(rocrand_sobol64(5), "sobol64", "set_offset(5)");
    expect_old_class(rocrand_scrambled_sobol32(5), "scrambled_sobol32", "set_offset(5)");
    expect_old_class(rocrand_scrambled_sobol64(5), "scrambled_sobol64", "set_offset(5)");
}

TEST_F(RandWrappers, TheOldClassesRewindAndKeepOnlyWhatWasAccepted) {
    rocrand_sobol32 sobol(5);
    RAND_OK(sobol.set_dimensions(3));
    RAND_OK(sobol.init());
    expect_old_class(sobol, "sobol32", "set_dimensions(3),set_offset(5)");
    RAND_OK(sobol.reset());
    expect_fills("sobol32", "set_dimensions(3),set_offset(5),log_normal(1,0.5)", [&](void* output) {
        RAND_OK(sobol.generate_log_normal(static_cast<float*>(output), count, 1.0f, 0.5f));
    });

    rocrand_lfsr113 lfsr113;
    RAND_OK(lfsr113.set_seed(0x500000003));
    EXPECT_EQ(lfsr113.get_seed().z, 5u);
    expect_old_class(lfsr113, "lfsr113", "set_seed(0x500000003)");

    rocrand_mtgp32 mtgp32;
    EXPECT_EQ(status_thrown_by<rocrand_status>([&] { throw mtgp32.set_offset(5); }),
              ROCRAND_STATUS_TYPE_ERROR);
    EXPECT_EQ(mtgp32.get_offset(), 0u);
    EXPECT_EQ(status_thrown_by<rocrand_status>([] { rocrand_mtgp32(0, 5); }),
              ROCRAND_STATUS_TYPE_ERROR);
}

}  // namespace
