// Random layouts of any rank, in any memory, give FFTW's results and leave all else alone.
#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

#include "hipfftw/library.h"
#include "support/device.h"
#include "support/options.h"
#include "support/random.h"
#include "support/text.h"

namespace {

enum Type { forward, backward, r2c, c2r };
enum Place { on_host, on_device };
using Reals = std::vector<double>;

struct Layout {
    Type type = forward;
    bool in_place = false;
    // The transform's axes, then its loops.
    std::vector<fftw_iodim64> dims;
    int rank = 0;
    // For each side, in reals: where its pointer is in its buffer, and how long that is.
    ptrdiff_t origin[2] = {}, size[2] = {};

    bool is_real(int side) const { return type == (side == 0 ? r2c : c2r); }

    ptrdiff_t length(int side, int dim) const {
        const bool is_halved = type >= r2c && !is_real(side) && dim == rank - 1;
        return is_halved ? dims[dim].n / 2 + 1 : dims[dim].n;
    }
};

std::string describe(const Layout& layout) {
    std::string words = text("type ", layout.type, layout.in_place ? " in place" : "", ", rank ",
                             layout.rank, ", n:is:os");
    for (const auto& dim : layout.dims) words += text(' ', dim.n, ':', dim.is, ':', dim.os);
    return words;
}

// Nests the side's dimensions in a random order, with gaps. Some descend.
void draw_side(Layout& layout, int side, Random& random) {
    std::vector<int> order(layout.dims.size());
    std::iota(order.rbegin(), order.rend(), 0);
    if (random.one_in(2)) random.shuffle(order);
    const bool may_descend = random.one_in(2);
    ptrdiff_t stride = random.pick({1, 1, 2}), origin = 0;
    for (const int dim : order) {
        const bool descends = may_descend && random.one_in(3);
        (side == 0 ? layout.dims[dim].is : layout.dims[dim].os) = descends ? -stride : stride;
        if (descends) origin += stride * (layout.length(side, dim) - 1);
        stride *= layout.length(side, dim) + random.pick({0, 0, 1});
    }
    const int reals = layout.is_real(side) ? 1 : 2;
    layout.origin[side] = (reals * origin + 1) / 2 * 2;
    layout.size[side] = reals * stride + 2;
}

// A GPU compiles for each layout, so its ranks are few.
Layout draw_layout(int most_axes, Random& random) {
    Layout layout;
    layout.type = random.pick({forward, backward, r2c, c2r});
    layout.rank = random.between(0, most_axes);
    for (int dim = 0, loops = random.between(0, 3); dim < layout.rank + loops; ++dim)
        layout.dims.push_back({ptrdiff_t(random.log_between(1, layout.rank > 2 ? 4 : 9)), 0, 0});
    for (const int side : {0, 1}) draw_side(layout, side, random);
    layout.in_place = random.one_in(3);
    if (!layout.in_place) return layout;

    if (layout.type < r2c && random.one_in(2)) {
        for (auto& dim : layout.dims) dim.os = dim.is;
        layout.origin[1] = layout.origin[0];
        layout.size[1] = layout.size[0];
    }
    const ptrdiff_t origin = std::max(layout.origin[0], layout.origin[1]);
    const ptrdiff_t size = origin + std::max(layout.size[0], layout.size[1]);
    for (const int side : {0, 1})
        std::tie(layout.origin[side], layout.size[side]) = std::pair(origin, size);
    return layout;
}

// Where each real of a side is in its buffer, in packed order: loops outermost, then the axes.
std::vector<ptrdiff_t> positions(const Layout& layout, int side) {
    const int count = layout.dims.size(), reals = layout.is_real(side) ? 1 : 2;
    std::vector<ptrdiff_t> found = {layout.origin[side]};
    const auto nest = [&](ptrdiff_t length, ptrdiff_t stride) {
        for (const ptrdiff_t start : std::exchange(found, {}))
            for (ptrdiff_t index = 0; index < length; ++index)
                found.push_back(start + index * stride);
    };
    for (int step = 0; step < count; ++step) {
        const int dim = (layout.rank + step) % count;
        nest(layout.length(side, dim),
             reals * (side == 0 ? layout.dims[dim].is : layout.dims[dim].os));
    }
    nest(reals, 1);
    return found;
}

int sign_of(Type type) { return type == forward ? FFTW_FORWARD : FFTW_BACKWARD; }

// On packed copies, since FFTW 3.3.10's planner recurses without end on some of these layouts.
void run_fftw(const Layout& layout, const Reals& input, Reals& output) {
    const auto from = positions(layout, 0), to = positions(layout, 1);
    Reals x(from.size()), y(to.size());
    std::ranges::transform(from, x.begin(), [&](ptrdiff_t at) { return input[at]; });
    std::vector<int> n;
    int count = 1;
    for (const auto& dim : layout.dims)
        std::ssize(n) < layout.rank ? n.push_back(dim.n) : void(count *= dim.n);
    auto *X = (fftw_complex*)x.data(), *Y = (fftw_complex*)y.data();
    const int in = x.size() / count, out = y.size() / count, rank = layout.rank;
    const fftw_plan plan =
        layout.type == r2c ? fftw_plan_many_dft_r2c(rank, n.data(), count, x.data(), nullptr, 1, in,
                                                    Y, nullptr, 1, out / 2, FFTW_ESTIMATE)
        : layout.type == c2r
            ? fftw_plan_many_dft_c2r(rank, n.data(), count, X, nullptr, 1, in / 2, y.data(),
                                     nullptr, 1, out, FFTW_ESTIMATE)
            : fftw_plan_many_dft(rank, n.data(), count, X, nullptr, 1, in / 2, Y, nullptr, 1,
                                 out / 2, sign_of(layout.type), FFTW_ESTIMATE);
    fftw_execute(plan);
    fftw_destroy_plan(plan);
    for (size_t index = 0; index < to.size(); ++index) output[to[index]] = y[index];
}

void run_ours(const Layout& layout, double* x, double* y) {
    const auto *axes = layout.dims.data(), *loops = axes + layout.rank;
    const int rank = layout.rank, depth = layout.dims.size() - rank;
    x += layout.origin[0];
    y += layout.origin[1];
    auto *X = (fftw_complex*)x, *Y = (fftw_complex*)y;
    const fftw_plan plan =
        layout.type == r2c ? OURS(fftw_plan_guru64_dft_r2c)(rank, axes, depth, loops, x, Y, 0)
        : layout.type == c2r
            ? OURS(fftw_plan_guru64_dft_c2r)(rank, axes, depth, loops, X, y, 0)
            : OURS(fftw_plan_guru64_dft)(rank, axes, depth, loops, X, Y, sign_of(layout.type), 0);
    ASSERT_NE(plan, nullptr);
    OURS(fftw_execute)(plan);
    OURS(fftw_destroy_plan)(plan);
}

// A copy of some reals, in either place.
class Buffer {
  public:
    Buffer(Reals reals, Place place) : reals_(std::move(reals)) {
        if (place == on_host) return;
        device_ = allocate_on_device(bytes());
        copy_bytes(device_.get(), reals_.data(), bytes());
    }

    double* data() { return device_ ? reinterpret_cast<double*>(device_.get()) : reals_.data(); }

    const Reals& read() {
        if (device_) copy_bytes(reals_.data(), device_.get(), bytes());
        return reals_;
    }

  private:
    size_t bytes() const { return reals_.size() * sizeof(double); }

    Reals reals_;
    DeviceMemory device_;
};

void check(const Layout& layout, Place from, Place to, Random& random) {
    SCOPED_TRACE(text(describe(layout), ", from place ", from, " to ", to));
    constexpr double untouched = 1e9;
    Reals signal(layout.size[0]), expected(layout.size[1], untouched);
    std::ranges::generate(signal, [&] { return random.fraction() - 0.5; });
    run_fftw(layout, signal, expected);

    Buffer input(signal, from), apart(Reals(layout.size[1], untouched), to);
    Buffer& output = layout.in_place ? input : apart;
    run_ours(layout, input.data(), output.data());
    const Reals& result = output.read();
    for (size_t at = 0; at < result.size(); ++at) {
        if (layout.in_place && expected[at] == untouched) continue;
        // A sum of at most 1024 values below 1.
        ASSERT_NEAR(result[at], expected[at], 1e-12) << "at real " << at;
    }
    EXPECT_TRUE(layout.in_place || input.read() == signal);
}

TEST(Hipfftw, AnyLayoutOnTheHostGivesFftwsResult) {
    Random random(options().seed);
    for (size_t count = options().random_cases.value_or(2000); count-- && !HasFailure();)
        check(draw_layout(5, random), on_host, on_host, random);
}

TEST(Hipfftw, EitherArrayMayBeOnTheDevice) {
    Random random(options().seed);
    const size_t usual = PerDevice<size_t>{.cpu = 90, .emulated = 6, .gpu = 30}.here();
    const std::pair<Place, Place> places[] = {
        {on_device, on_device}, {on_host, on_device}, {on_device, on_host}};
    for (size_t count = options().random_cases.value_or(usual); count-- && !HasFailure();)
        check(draw_layout(2, random), places[count % 3].first, places[count % 3].second, random);
}

}  // namespace
