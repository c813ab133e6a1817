// Runs every generator and symmetriser of rocFFT's data_gen_device.h. Lengths are slowest first.

#include <gtest/gtest.h>
#include <hip/hip_fp16.h>
#include <rocfft/rocfft.h>

#include <array>
#include <cmath>
#include <numeric>

#ifdef __CUDACC__
#define _Float16 __half
#endif
#include <data_gen_device.h>

namespace {

using Sizes = std::vector<size_t>;
using Words = std::array<uint32_t, 4>;

// From the paper of Salmon, Moraes, Dror and Shaw, and independent of the library's.
Words philox(Words counter, uint64_t key) {
    uint32_t low = key, high = key >> 32;
    for (int round = 0; round < 10; ++round, low += 0x9e3779b9, high += 0xbb67ae85) {
        const uint64_t first = 0xd2511f53ull * counter[0], second = 0xcd9e8d57ull * counter[2];
        counter = {uint32_t(second >> 32) ^ counter[1] ^ low, uint32_t(second),
                   uint32_t(first >> 32) ^ counter[3] ^ high, uint32_t(first)};
    }
    return counter;
}

TEST(Philox, GivesRandom123sKnownAnswers) {
    EXPECT_EQ(philox({}, 0), (Words{0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8}));
    EXPECT_EQ(philox({0x243f6a88, 0x85a308d3, 0x13198a2e, 0x03707344}, 0x299f31d0a4093822),
              (Words{0xd16cfe09, 0x94fdcceb, 0x5001e420, 0x24126ea1}));
}

template <typename Real>
constexpr double epsilon = sizeof(Real) == 2   ? 0x1p-10
                           : sizeof(Real) == 4 ? 0x1p-23
                                               : 0x1p-52;

// The real or imaginary part of an element, as rocRAND makes it of the element's words.
template <typename Real>
double random_part(const Words& words, int part) {
    if (sizeof(Real) == 8) {
        return ((uint64_t(words[2 * part + 1] >> 11) << 32 | words[2 * part]) + 1) * 0x1p-53 - 0.5;
    }
    const float uniform = float(words[part]) * 0x1p-32f + 0x1p-32f;
    return double(Real(float(Real(uniform)) - 0.5f));
}

struct Element {
    size_t batch, address;
    // Among the elements of its batch, counting the first axis fastest.
    size_t rank;
};

struct Layout {
    Sizes lengths, strides;
    size_t batch, distance, points = 1;

    // With a gap, elements are not adjacent, and each row, plane and batch is padded.
    Layout(const Sizes& sizes, size_t count, size_t gap)
        : lengths(sizes), strides(sizes), batch(count), distance(1 + gap) {
        for (size_t axis = sizes.size(); axis-- > 0;) {
            strides[axis] = distance;
            distance = distance * sizes[axis] + gap;
            points *= sizes[axis];
        }
    }

    std::vector<Element> elements() const {
        std::vector<Element> all;
        Sizes index(lengths.size());
        do {
            size_t rank = 0;
            for (size_t axis = index.size(); axis-- > 0;) rank = rank * lengths[axis] + index[axis];
            const size_t offset =
                std::inner_product(index.begin(), index.end(), strides.begin(), 0);
            for (size_t i = 0; i < batch; ++i) all.push_back({i, i * distance + offset, rank});
        } while (increment_rowmajor(index, lengths));
        return all;
    }

    // Calls `use(lengths, strides)` with the header's types for this rank.
    template <typename Use>
    void with_tuples(Use use) const {
        const Sizes &n = lengths, &s = strides;
        if (n.size() == 1) use(n[0], s[0]);
        if (n.size() == 2) use(std::tuple(n[0], n[1]), std::tuple(s[0], s[1]));
        if (n.size() == 3) use(std::tuple(n[0], n[1], n[2]), std::tuple(s[0], s[1], s[2]));
    }
};

// Every mixture of odd and even, at and above the least lengths that the symmetrisers take.
template <typename Check>
void for_each_shape(Check check) {
    for (const Sizes& lengths : std::vector<Sizes>{{2},
                                                   {15},
                                                   {700},
                                                   {3, 4},
                                                   {20, 7},
                                                   {21, 9},
                                                   {4, 30},
                                                   {3, 2, 2},
                                                   {3, 3, 3},
                                                   {4, 5, 3},
                                                   {5, 4, 7},
                                                   {19, 11, 4},
                                                   {6, 10, 5},
                                                   {4, 3, 6},
                                                   {20, 12, 6}}) {
        for (const auto& [batch, gap] : {std::pair(1, 0), {3, 0}, {1, 2}, {11, 1}}) {
            SCOPED_TRACE(testing::PrintToString(std::tuple(lengths, batch, gap)));
            check(lengths, batch, gap);
        }
    }
}

enum class Format { interleaved, planar, real };
constexpr Format interleaved = Format::interleaved, planar = Format::planar, real = Format::real;

template <typename Real>
class Data {
  public:
    Data(Format format, const Layout& layout)
        : format_(format),
          layout_(layout),
          count_(layout.batch * layout.distance),
          values_(2 * count_) {}

    void make_random() {
        const size_t distance = layout_.distance, size = layout_.batch * layout_.points;
        layout_.with_tuples([&](auto n, auto s) {
            if (format_ == interleaved)
                generate_random_interleaved_data(n, distance, size, s, pairs(), device_);
            if (format_ == planar)
                generate_random_planar_data(n, distance, size, s, first(), second(), device_);
            if (format_ == real) generate_random_real_data(n, distance, size, s, first(), device_);
        });
    }

    void make_ramp() {
        const size_t distance = layout_.distance, batch = layout_.batch,
                     size = batch * layout_.points;
        layout_.with_tuples([&](auto n, auto s) {
            if (format_ == interleaved)
                generate_interleaved_data(n, distance, size, s, batch, pairs(), device_);
            if (format_ == planar)
                generate_planar_data(n, distance, size, s, batch, first(), second(), device_);
            if (format_ == real) generate_real_data(n, distance, size, s, batch, first(), device_);
        });
    }

    void make_hermitian(const Sizes& real_lengths) {
        const auto& [lengths, strides, batch, distance, points] = layout_;
        if (format_ == planar) {
            impose_hermitian_symmetry_planar(real_lengths, lengths, strides, distance, batch,
                                             first(), second(), device_);
        } else {
            impose_hermitian_symmetry_interleaved(real_lengths, lengths, strides, distance, batch,
                                                  pairs(), device_);
        }
    }

    // Each element's parts are within the tolerance of `expected(element, part)`, and nothing else
    // has been written.
    template <typename Expected>
    void expect(Expected expected, double tolerance) const {
        const std::vector<double> values = read();
        size_t parts = 0;
        for (const Element& element : layout_.elements()) {
            for (int part = 0; part < (format_ == real ? 1 : 2); ++part, ++parts) {
                const size_t at = format_ == interleaved ? 2 * element.address + part
                                                         : element.address + part * count_;
                ASSERT_NEAR(values[at], expected(element, part), tolerance) << "at " << at;
            }
        }
        EXPECT_EQ(parts, size_t(std::count_if(values.begin(), values.end(),
                                              [](double x) { return x == x; })));
    }

    // The relative L2 distance to what comes back from c2r and r2c.
    double round_trip_error(const Sizes& real_lengths) {
        Data signal(real, Layout(real_lengths, layout_.batch, 0)), back(format_, layout_);
        const std::vector<double> before = read();
        transform(rocfft_transform_type_real_inverse, signal.layout_, *this, signal);
        transform(rocfft_transform_type_real_forward, signal.layout_, signal, back);
        const std::vector<double> after = back.read();
        double error = 0, size = 0;
        for (size_t i = 0; i < before.size(); ++i) {
            if (std::isnan(before[i])) continue;
            error += std::pow(after[i] / double(signal.layout_.points) - before[i], 2);
            size += before[i] * before[i];
        }
        return std::sqrt(error / size);
    }

  private:
    Real* first() const { return values_.data(); }
    Real* second() const { return first() + count_; }
    rocfft_complex<Real>* pairs() const { return reinterpret_cast<rocfft_complex<Real>*>(first()); }

    std::vector<double> read() const {
        std::vector<double> values;
        for (Real value : values_.to_host()) values.push_back(double(value));
        return values;
    }

    rocfft_array_type array_type() const {
        if (format_ == real) return rocfft_array_type_real;
        return format_ == planar ? rocfft_array_type_hermitian_planar
                                 : rocfft_array_type_hermitian_interleaved;
    }

    static void transform(rocfft_transform_type type, const Layout& shape, Data& in, Data& out) {
        const auto succeed = [](rocfft_status status) { ASSERT_EQ(status, rocfft_status_success); };
        const auto reversed = [](const Sizes& sizes) {
            return Sizes(sizes.rbegin(), sizes.rend());
        };
        const auto precision = sizeof(Real) == 2   ? rocfft_precision_half
                               : sizeof(Real) == 4 ? rocfft_precision_single
                                                   : rocfft_precision_double;
        const size_t rank = shape.lengths.size();
        rocfft_plan_description description;
        rocfft_plan plan;
        succeed(rocfft_plan_description_create(&description));
        succeed(rocfft_plan_description_set_data_layout(
            description, in.array_type(), out.array_type(), nullptr, nullptr, rank,
            reversed(in.layout_.strides).data(), in.layout_.distance, rank,
            reversed(out.layout_.strides).data(), out.layout_.distance));
        succeed(rocfft_plan_create(&plan, rocfft_placement_notinplace, type, precision, rank,
                                   reversed(shape.lengths).data(), shape.batch, description));
        void *from[] = {in.first(), in.second()}, *to[] = {out.first(), out.second()};
        succeed(rocfft_execute(plan, from, to, nullptr));
        throw_on_failure(hipDeviceSynchronize());
        succeed(rocfft_plan_destroy(plan));
        succeed(rocfft_plan_description_destroy(description));
    }

    Format format_;
    Layout layout_;
    size_t count_;
    gpubuf_t<Real> values_;
    hipDeviceProp_t device_ = get_curr_device_prop();
};

template <typename Real>
void check_random_data(Format format) {
    for_each_shape([&](const Sizes& lengths, size_t batch, size_t gap) {
        const Layout layout(lengths, batch, gap);
        Data<Real> data(format, layout);
        data.make_random();
        // The seed is the batch's offset, and the subsequence is the element's.
        const auto known = [&](const Element& element, int part) {
            const Words counter = {0, 0, uint32_t(element.address), 0};
            return random_part<Real>(philox(counter, element.batch * layout.distance), part);
        };
        data.expect(known, 0);
    });
}

template <typename Real>
void check_ramp(Format format) {
    for_each_shape([&](const Sizes& lengths, size_t batch, size_t gap) {
        const Layout layout(lengths, batch, gap);
        Data<Real> data(format, layout);
        data.make_ramp();
        const auto ramp = [&](const Element& at, int) {
            return at.rank / (layout.points - 1.) - 0.5;
        };
        data.expect(ramp, 2 * epsilon<Real>);
    });
}

template <typename Real>
void check_symmetry(Format format) {
    for_each_shape([&](const Sizes& lengths, size_t batch, size_t gap) {
        Sizes stored = lengths;
        stored.back() = stored.back() / 2 + 1;
        const Layout layout(stored, batch, gap);
        // Each of the two transforms is allowed 1.5 * epsilon * sqrt(log2 of the points).
        const double bound = 3 * epsilon<Real> * std::sqrt(std::log2(2 * layout.points));
        Data<Real> data(format, layout);
        data.make_random();
        EXPECT_GT(data.round_trip_error(lengths), bound) << "before it is symmetric";
        data.make_hermitian(lengths);
        EXPECT_LE(data.round_trip_error(lengths), bound);
    });
}

#define TEST_PRECISION(Suite, Real)                                          \
    TEST(Suite, RandomInterleaved) { check_random_data<Real>(interleaved); } \
    TEST(Suite, RandomPlanar) { check_random_data<Real>(planar); }           \
    TEST(Suite, RandomReal) { check_random_data<Real>(real); }               \
    TEST(Suite, RampInterleaved) { check_ramp<Real>(interleaved); }          \
    TEST(Suite, RampPlanar) { check_ramp<Real>(planar); }                    \
    TEST(Suite, RampReal) { check_ramp<Real>(real); }                        \
    TEST(Suite, HermitianInterleaved) { check_symmetry<Real>(interleaved); } \
    TEST(Suite, HermitianPlanar) { check_symmetry<Real>(planar); }

TEST_PRECISION(Half, _Float16)
TEST_PRECISION(Single, float)
TEST_PRECISION(Double, double)

}  // namespace
