// Past 2^32 elements, where 32-bit indices wrap. All in half and in place, to fit in memory.
#include <gtest/gtest.h>
#include <sys/mman.h>

#include <bit>
#include <iostream>
#include <system_error>

#include "fft/trial.h"
#include "support/options.h"
#include "support/parallel.h"
#include "support/random.h"
#include "support/text.h"

namespace {

struct Element {
    _Float16 real, imaginary;
};

constexpr size_t wrap = size_t{1} << 32;

// The input is x[i] y[j] z[k], with each factor one of 1, i, -1 and -i at random. That is exact in
// half and has just four different planes, yet its transform, the product of the factors'
// transforms, is dense, and is spoiled by any element that is read from or written to a wrong
// place.
class SeparableVolume {
  public:
    static constexpr std::array<size_t, 3> shape = {2048, 2048, 1040};
    static constexpr size_t plane_elements = shape[0] * shape[1];
    static constexpr size_t elements = plane_elements * shape[2];
    static_assert(elements > wrap);

    // The axes after the problem's own are its batch.
    explicit SeparableVolume(const Problem& problem) : problem_(problem) {
        Random random(options().seed);
        for (size_t axis = 0; axis < 3; ++axis) {
            Signal factor;
            for (size_t i = 0; i < shape[axis]; ++i) {
                const Unit unit = units[turns_[axis].emplace_back(random.between(0, 3))];
                factor.insert(factor.end(), {unit.real(), unit.imag()});
            }
            if (axis < problem.lengths.size())
                factor = reference_transform(problem.transform, {shape[axis]}, factor);
            for (size_t i = 0; i < shape[axis]; ++i)
                answers_[axis].emplace_back(factor[2 * i], factor[2 * i + 1]);
        }
    }

    void write_input(Element* data) const {
        std::vector<Element> plane(plane_elements);
        for (size_t turn = 0; turn < 4; ++turn) {
            for (size_t i = 0; i < plane.size(); ++i) {
                const size_t turns = turn + turns_[0][i % shape[0]] + turns_[1][i / shape[0]];
                plane[i] = {_Float16(units[turns % 4].real()), _Float16(units[turns % 4].imag())};
            }
            // After the first, copies come from the device itself, which is much faster.
            const Element* source = plane.data();
            for (size_t k = 0; k < shape[2]; ++k) {
                if (turns_[2][k] != turn) continue;
                copy_bytes(data + k * plane_elements, source, plane_elements * sizeof(Element));
                source = data + k * plane_elements;
            }
        }
    }

    // The relative L2 error of the worst plane.
    double worst_error(const Element* data) const {
        std::vector<double> errors(shape[2]);
        in_parallel(shape[2], [&](size_t k) { errors[k] = plane_error(data, k); });
        return std::ranges::max(errors);
    }

  private:
    using Unit = std::complex<float>;
    static constexpr Unit units[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};

    // Without F16C a conversion is a library call, too slow for billions.
    static const std::vector<float>& value_of_each_half() {
        static const std::vector<float> values = [] {
            std::vector<float> values(1 << 16);
            for (size_t bits = 0; bits < values.size(); ++bits)
                values[bits] = std::bit_cast<_Float16>(static_cast<uint16_t>(bits));
            return values;
        }();
        return values;
    }

    double plane_error(const Element* data, size_t k) const {
        thread_local std::vector<std::array<uint16_t, 2>> plane(plane_elements);
        thread_local const Stream stream = create_stream();
        copy_bytes(plane.data(), data + k * plane_elements, plane_elements * sizeof(Element),
                   stream);
        const float* value = value_of_each_half().data();
        const auto* element = plane.data();
        double error = 0, size = 0;
        for (const auto& y : answers_[1]) {
            const std::complex<double> row_factor = y * answers_[2][k] * problem_.scale;
            for (const auto& x : answers_[0]) {
                const auto [real, imaginary] = *element++;
                error += norm(std::complex<double>(value[real], value[imaginary]) - x * row_factor);
                size += norm(x * row_factor);
            }
        }
        // A plane whose factor is near 0 is still allowed the rounding of a typical one.
        const double typical = plane_elements * problem_.points() * problem_.scale * problem_.scale;
        return std::isnan(error) ? INFINITY : std::sqrt(error / std::max(size, typical));
    }

    Problem problem_;
    std::array<Sizes, 3> turns_;
    std::array<std::vector<std::complex<double>>, 3> answers_;
};

void check_volume(Problem problem) {
    if (device_kind() != DeviceKind::gpu && !options().heavy)
        GTEST_SKIP() << "slow without a GPU: pass --heavy";
    problem.precision = fp16;
    problem.in_place = true;
    problem.batch = SeparableVolume::elements / problem.points();
    const Plan plan = create_plan(problem);
    const size_t bytes = SeparableVolume::elements * sizeof(Element);
    EXPECT_LE(work_bytes(plan), 2 * bytes + (1 << 20));
    const size_t needed = bytes + work_bytes(plan) + (1 << 29);
    if (needed > free_device_bytes())
        GTEST_SKIP() << "needs " << (needed >> 20) << " MiB, and " << (free_device_bytes() >> 20)
                     << " are free";

    const SeparableVolume volume(problem);
    const DeviceMemory memory = allocate_on_device(bytes);
    void* data = memory.get();
    volume.write_input(static_cast<Element*>(data));
    ROCFFT_OK(rocfft_execute(plan.get(), &data, nullptr, nullptr));
    HIP_OK(hipDeviceSynchronize());
    const double ratio = volume.worst_error(static_cast<Element*>(data)) / error_bound(problem);
    EXPECT_LE(ratio, 1) << problem;
    std::cout << "[ ACCURACY ] error/bound " << ratio << ": " << problem << '\n';
}

TEST(Huge, Batch) { check_volume({.lengths = {SeparableVolume::shape[0]}}); }

TEST(Huge, SingleTransform) {
    const auto& shape = SeparableVolume::shape;
    check_volume({.transform = inverse, .lengths = {shape.begin(), shape.end()}, .scale = 0x1p-12});
}

// Where device memory is the host's, pages that are never touched cost nothing.
DeviceMemory allocate_sparse(size_t bytes) {
    if (device_kind() == DeviceKind::gpu) return allocate_on_device(bytes);
    void* start = mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (start == MAP_FAILED) throw std::system_error(errno, std::system_category(), "mmap");
    madvise(start, bytes, MADV_NOHUGEPAGE);
    return {static_cast<std::byte*>(start), [bytes](void* mapped) { munmap(mapped, bytes); }};
}

// Few elements, far apart, so they are copied one by one.
void check_sparse(const Problem& problem, _Float16* data) {
    std::vector<Signal> expected;
    for (size_t batch = 0; batch < problem.batch; ++batch) {
        Signal input = noise(problem, batch);
        Side::input_of(problem).for_each_scalar(batch, [&](size_t number, size_t, size_t position) {
            const _Float16 rounded = input[number];
            input[number] = rounded;
            copy_bytes(data + position, &rounded, sizeof rounded);
        });
        expected.push_back(expected_output(problem, input));
    }
    void* pointer = data;
    const Plan plan = create_plan(problem);
    ROCFFT_OK(rocfft_execute(plan.get(), &pointer, nullptr, nullptr));

    const Side side = Side::output_of(problem);
    for (size_t batch = 0; batch < problem.batch; ++batch) {
        Signal output(side.scalars());
        side.for_each_scalar(batch, [&](size_t number, size_t, size_t position) {
            _Float16 value;
            copy_bytes(&value, data + position, sizeof value);
            output[number] = value;
        });
        RelativeError error;
        error.add(output, expected[batch]);
        error.require_within_bound(problem, batch);
    }
}

Problem sparse(const Sizes& lengths, size_t batch, const Layout& layout) {
    return {.precision = fp16,
            .lengths = lengths,
            .batch = batch,
            .in_place = true,
            .input = layout,
            .output = layout};
}

TEST(Huge, StridesDistancesAndOffsets) {
    const size_t bytes = (wrap + wrap / 8) * sizeof(Element);
    if (device_kind() == DeviceKind::gpu && bytes + (1 << 29) > free_device_bytes())
        GTEST_SKIP() << "needs " << (bytes >> 20) << " MiB of free memory";

    const Problem problems[] = {
        sparse({64}, 3, {.strides = {wrap / 60}, .distance = 1}),
        sparse({2}, 1, {.strides = {wrap + 5}}),
        sparse({64}, 2, {.distance = wrap + 3}),
        sparse({64}, 2, {.offsets = {wrap + 1, 0}}),
        sparse({8, 5}, 1, {.strides = {1, wrap / 4 + 1}}),
        sparse({1009}, 1, {.strides = {wrap / 1000}}),
        sparse({32768}, 1, {.strides = {wrap / 32000}}),
        parse_problem(text("r2c half in-place lengths=30 batch=2 in-distance=", 2 * (wrap + 3),
                           " out-distance=", wrap + 3)),
    };
    const DeviceMemory memory = allocate_sparse(bytes);
    for (const Problem& problem : problems) {
        const size_t reals = Side::output_of(problem).extent(0);
        ASSERT_TRUE(reals > 2 * wrap && reals * sizeof(_Float16) <= bytes) << problem;
        EXPECT_NO_THROW(check_sparse(problem, reinterpret_cast<_Float16*>(memory.get())))
            << problem;
    }
}

}  // namespace
