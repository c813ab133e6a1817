// The tables of discrete distributions, which kernels read, and the memory that Poisson's take.
#include <unistd.h>

#include <cmath>
#include <fstream>
#include <numeric>

#include "rand/fit.h"
#include "rand/generator.h"
#include "support/options.h"
#include "support/process.h"
#include "support/random.h"

namespace {

template <typename T>
std::vector<T> download(const T* on_device, size_t count) {
    std::vector<T> copy(count);
    copy_bytes(copy.data(), on_device, count * sizeof(T));
    return copy;
}

// The host's copy of a distribution.
struct Table {
    explicit Table(rocrand_discrete_distribution distribution) {
        const auto header = download(distribution, 1)[0];
        offset = header.offset;
        alias = download(header.alias, header.size);
        probability = download(header.probability, header.size);
        cdf = download(header.cdf, header.size);
    }

    bool operator==(const Table&) const = default;

    unsigned by_alias(double fraction) const {
        const double place = fraction * alias.size();
        const size_t cell = place;
        return offset + (place - cell < probability[cell] ? cell : alias[cell]);
    }

    unsigned offset;
    std::vector<unsigned> alias;
    std::vector<double> probability, cdf;
};

Table take_table(rocrand_discrete_distribution distribution) {
    const Table table(distribution);
    RAND_OK(rocrand_destroy_discrete_distribution(distribution));
    return table;
}

Table poisson_table(double lambda) {
    rocrand_discrete_distribution distribution = nullptr;
    RAND_OK(rocrand_create_poisson_distribution(lambda, &distribution));
    return take_table(distribution);
}

// Both ways of reading the table give each value its chance.
void expect_chances(const Table& table, const std::vector<double>& chances, double tolerance) {
    const size_t size = chances.size();
    ASSERT_EQ(table.alias.size(), size);
    std::vector<double> by_alias(size);
    for (size_t cell = 0; cell < size; ++cell) {
        by_alias[cell] += table.probability[cell] / size;
        by_alias.at(table.alias[cell]) += (1 - table.probability[cell]) / size;
    }
    for (size_t i = 0; i < size; ++i) {
        ASSERT_NEAR(by_alias[i], chances[i], tolerance) << "value " << i;
        ASSERT_NEAR(table.cdf[i] - (i ? table.cdf[i - 1] : 0), chances[i], tolerance)
            << "value " << i;
    }
}

TEST(RandDiscrete, TablesGiveEachValueItsShareOfTheWeights) {
    Random random(options().seed);
    for (const unsigned size : {1, 2, 7, 1000}) {
        SCOPED_TRACE(size);
        std::vector<double> weights(size, 3);
        for (size_t i = 1; i < size; ++i)
            weights[i] = random.one_in(4) ? 0 : std::exp(5 * random.fraction());
        rocrand_discrete_distribution distribution = nullptr;
        RAND_OK(rocrand_create_discrete_distribution(weights.data(), size, 1234, &distribution));
        const Table table = take_table(distribution);
        EXPECT_EQ(table.offset, 1234u);
        const double total = std::reduce(weights.begin(), weights.end());
        for (double& weight : weights) weight /= total;
        expect_chances(table, weights, size * 0x1p-52);
    }
}

TEST(RandDiscrete, PoissonTablesLeaveOutOnlyNegligibleTerms) {
    for (const double lambda : {0.001, 0.5, 10.0, 200.5, 4000.0, 1e5}) {
        SCOPED_TRACE(lambda);
        const Table table = poisson_table(lambda);
        std::vector<double> chances;
        for (size_t i = 0; i < table.alias.size(); ++i)
            chances.push_back(poisson_probability(lambda, table.offset + i));
        // Terms under 1e-12 are dropped, and the logarithm of a term rounds by lambda * 1e-15.
        EXPECT_NEAR(std::reduce(chances.begin(), chances.end()), 1, 1e-9);
        expect_chances(table, chances, 1e-11);
    }
}

TEST(RandDiscrete, HiprandMakesTheSameTable) {
    hiprandDiscreteDistribution_t distribution = nullptr;
    RAND_OK(hiprandCreatePoissonDistribution(10, &distribution));
    EXPECT_EQ(Table(distribution), poisson_table(10));
    RAND_OK(hiprandDestroyDistribution(distribution));
}

TEST(RandDiscrete, AGeneratorLooksItsWordsUpInTheSameTable) {
    const Table table = poisson_table(37.5);
    std::vector<double> expected = draw("philox4x32_10", "uint:5000").values();
    for (double& word : expected) word = table.by_alias(word * 0x1p-32);
    EXPECT_EQ(draw("philox4x32_10", "poisson(37.5):5000").values(), expected);
}

TEST(RandDiscrete, BadInputMakesNoTable) {
    constexpr auto refused = ROCRAND_STATUS_OUT_OF_RANGE;
    rocrand_discrete_distribution none = nullptr, destroyed = nullptr;
    const std::vector<std::vector<double>> bad_weights = {{0, 0}, {2, -1}, {1, NAN}, {1, INFINITY}};
    const double weight = 1;
    capture(STDERR_FILENO, [&] {
        for (const double lambda : std::vector<double>{0, -1, NAN, INFINITY, 1e300})
            EXPECT_EQ(rocrand_create_poisson_distribution(lambda, &none), refused) << lambda;
        for (const auto& weights : bad_weights)
            EXPECT_EQ(rocrand_create_discrete_distribution(weights.data(), 2, 0, &none), refused)
                << weights[1];
        EXPECT_EQ(rocrand_create_discrete_distribution(&weight, 0, 0, &none), refused);
        EXPECT_EQ(rocrand_create_discrete_distribution(nullptr, 1, 0, &none), refused);
        EXPECT_EQ(rocrand_create_discrete_distribution(&weight, 1, 0, nullptr), refused);
        EXPECT_EQ(rocrand_create_poisson_distribution(1, nullptr), refused);
        EXPECT_EQ(rocrand_destroy_discrete_distribution(nullptr), refused);

        RAND_OK(rocrand_create_poisson_distribution(1, &destroyed));
        RAND_OK(rocrand_destroy_discrete_distribution(destroyed));
        EXPECT_EQ(rocrand_destroy_discrete_distribution(destroyed), refused);
    });
    EXPECT_EQ(none, nullptr);
}

// What the process holds, on the host and on a GPU.
double mebibytes_in_use() {
    size_t mapped_pages = 0, resident_pages = 0;
    std::ifstream("/proc/self/statm") >> mapped_pages >> resident_pages;
    if (resident_pages == 0) throw std::runtime_error("cannot read /proc/self/statm");
    const size_t on_gpu =
        device_kind() == DeviceKind::gpu ? total_device_bytes() - free_device_bytes() : 0;
    return (resident_pages * getpagesize() + on_gpu) * 0x1p-20;
}

// In a new process, where memory that earlier tests freed cannot hide the growth.
TEST(RandDiscrete, ANewLambdaOnEveryCallDoesNotGrowMemory) {
    if (!options().child) {
        rerun_in_child();
        return;
    }
    for (const Place place : {Place::device, Place::host}) {
        const Generator generator(engine_named("philox4x32_10"), place);
        const DeviceMemory on_device = allocate_on_device(4 * sizeof(unsigned));
        unsigned on_host[4];
        unsigned* const output =
            place == Place::host ? on_host : reinterpret_cast<unsigned*>(on_device.get());
        double lambda = 3000;
        const auto use_after = [&](size_t calls) {
            while (calls--)
                RAND_OK(rocrand_generate_poisson(generator.handle(), output, 4, lambda += 0.25));
            HIP_OK(hipDeviceSynchronize());
            return mebibytes_in_use();
        };
        // A table has over 700 entries of at least 8 bytes, so keeping all would take 10 MiB.
        const double settled = use_after(500);
        EXPECT_LT(use_after(2000) - settled, 4);
    }
}

}  // namespace
