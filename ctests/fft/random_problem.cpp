#include "fft/random_problem.h"

#include <algorithm>
#include <bit>
#include <numeric>

#include "fft/factors.h"
#include "fft/side.h"
#include "support/random.h"

namespace {

// Each class turns a rough size into one of its own lengths.
struct LengthClass {
    size_t least, most;
    size_t (*near)(Random&, size_t);
};

size_t any(Random&, size_t size) { return size; }
size_t power_of_two(Random&, size_t size) { return std::bit_floor(size); }
size_t smooth(Random&, size_t size) { return first_from(size, is_smooth); }
size_t prime(Random&, size_t size) { return first_from(size, is_prime); }
size_t twice_a_prime(Random&, size_t size) { return 2 * first_from(size / 2, is_prime); }

size_t odd_smooth(Random&, size_t size) {
    return first_from(size, [](size_t length) { return length % 2 == 1 && is_smooth(length); });
}

size_t with_middling_factor(Random& random, size_t size) {
    const size_t factor = size > 2000 && random.one_in(3) ? random.pick({127, 257, 1009})
                                                          : prime(random, random.between(17, 61));
    return factor * smooth(random, std::max<size_t>(size / factor, 1));
}

constexpr size_t unlimited = SIZE_MAX;
constexpr LengthClass length_classes[] = {
    {1, 1, any},
    {2, 16, any},
    {16, 8191, power_of_two},
    {17, 5000, smooth},
    {17, 5000, with_middling_factor},
    {17, 5000, prime},
    {17, 5000, any},
    {8192, unlimited, power_of_two},
    {5000, unlimited, smooth},
    {5000, unlimited, odd_smooth},
    {5000, unlimited, with_middling_factor},
    {5000, 20000, prime},
    {20000, unlimited, prime},
    {40000, unlimited, twice_a_prime},
};
constexpr size_t short_classes = 7;

size_t draw_length(Random& random, const LengthClass& kind, size_t room) {
    const size_t most = std::clamp(room, kind.least, kind.most);
    return kind.near(random, random.log_between(kind.least, most));
}

// One axis, in any position, is of the featured class. The others and the batch share what is left.
void draw_shape(Random& random, Problem& problem, const LengthClass& featured, size_t max_points) {
    size_t room = random.one_in(12) ? max_points : std::min<size_t>(max_points, 1 << 16);
    const size_t rank = random.between(1, 3);
    problem.lengths = {draw_length(random, featured, room >> (rank - 1))};
    room = std::max(room, std::min(max_points, 6 * problem.points()));
    while (problem.lengths.size() < rank) {
        const size_t left = room / problem.points();
        const LengthClass* kind = &length_classes[random.between(0, short_classes - 1)];
        if (left < kind->least) kind = &length_classes[left < 2 ? 0 : 1];
        problem.lengths.push_back(draw_length(random, *kind, left));
    }
    random.shuffle(problem.lengths);
    problem.batch = random.log_between(1, std::clamp<size_t>(room / problem.points(), 1, 2000));
}

enum class Order { natural, batch_fastest, permuted, rows_first };

// Strides under which no two elements meet. The last axis is the batch.
Sizes draw_strides(Random& random, const Sizes& shape, Order order) {
    Sizes axes(shape.size());
    std::iota(axes.begin(), axes.end(), 0);
    if (order == Order::batch_fastest) std::rotate(axes.begin(), axes.end() - 1, axes.end());
    if (order == Order::permuted || order == Order::rows_first) random.shuffle(axes);
    if (order == Order::rows_first) std::iter_swap(axes.begin(), std::ranges::find(axes, 0));

    const bool padded = random.one_in(2);
    size_t step = order != Order::rows_first && random.one_in(4) ? random.between(2, 3) : 1;
    Sizes strides(shape.size());
    for (size_t i = 0; i < axes.size(); ++i) {
        const size_t inner = axes[i];
        const bool may_weave = i + 1 < axes.size() && (i > 0 || order != Order::rows_first);
        if (may_weave && random.one_in(8)) {
            // Two axes woven through each other, so that neither nests in the other. They cannot
            // meet, as their steps are coprime and the wide one is no less than the inner length.
            const size_t outer = axes[++i], wide = shape[inner] | 1;
            strides[inner] = 2 * step;
            strides[outer] = wide * step;
            step *= 2 * (shape[inner] - 1) + wide * (shape[outer] - 1) + 1;
        } else {
            strides[inner] = step;
            step *= shape[inner];
        }
        if (padded) step += random.between(0, 5);
    }
    return strides;
}

Layout draw_layout(Random& random, Sizes shape, size_t batch, Order order) {
    shape.push_back(batch);
    Layout layout{.strides = draw_strides(random, shape, order)};
    layout.distance = layout.strides.back();
    layout.strides.pop_back();
    return layout;
}

// Now and then a side is left to the library's defaults.
Layout draw_any_layout(Random& random, const Side& side, size_t batch) {
    if (random.one_in(5)) return {};
    const Order order =
        random.pick({Order::natural, Order::natural, Order::batch_fastest, Order::permuted});
    return draw_layout(random, side.shape(), batch, order);
}

void draw_offsets(Random& random, Layout& layout) {
    if (!random.one_in(3)) return;
    layout.offsets = {random.between(0, 33), layout.planar ? random.between(0, 33) : 0};
}

void overlap_input(Random& random, Problem& problem) {
    problem.input = Side::input_of(problem).layout();
    const size_t axis = random.between(0, problem.lengths.size() - 1);
    size_t& step = random.one_in(3) ? problem.input.strides[axis] : problem.input.distance;
    step = random.log_between(1, step);
}

void draw_independent_layouts(Random& random, Problem& problem) {
    const Side input = Side::input_of(problem), output = Side::output_of(problem);
    problem.input = draw_any_layout(random, input, problem.batch);
    problem.output = draw_any_layout(random, output, problem.batch);
    if (problem.in_place) {
        problem.input.planar = problem.output.planar = !problem.is_real() && random.one_in(4);
    } else {
        problem.input.planar = !input.is_real() && random.one_in(4);
        problem.output.planar = !output.is_real() && random.one_in(4);
        if (random.one_in(6)) overlap_input(random, problem);
    }
    draw_offsets(random, problem.input);
    draw_offsets(random, problem.output);
}

// In place, with each row of the output over the same row of the input.
void draw_coinciding_layouts(Random& random, Problem& problem) {
    if (!problem.is_real()) {
        draw_independent_layouts(random, problem);
        problem.output = problem.input;
        return;
    }
    const Side side = problem.transform == r2c ? Side::output_of(problem) : Side::input_of(problem);
    Layout complex = draw_layout(random, side.shape(), problem.batch, Order::rows_first);
    draw_offsets(random, complex);
    Layout real = complex;
    for (size_t axis = 1; axis < real.strides.size(); ++axis) real.strides[axis] *= 2;
    real.distance *= 2;
    real.offsets[0] *= 2;
    problem.input = problem.transform == r2c ? real : complex;
    problem.output = problem.transform == r2c ? complex : real;
}

void draw_layouts(Random& random, Problem& problem) {
    if (random.one_in(4)) return;
    if (problem.in_place && !random.one_in(3)) return draw_coinciding_layouts(random, problem);
    draw_independent_layouts(random, problem);
}

}  // namespace

Problem random_problem(uint64_t seed, size_t index, size_t max_points) {
    Random random(seed, index);
    Problem problem{.transform = random.pick({forward, inverse, r2c, c2r}),
                    .precision = random.pick({fp16, fp32, fp64}),
                    .in_place = random.one_in(2),
                    .given_work = random.one_in(2),
                    .own_stream = random.one_in(2)};
    draw_shape(random, problem, length_classes[index % std::size(length_classes)], max_points);
    draw_layouts(random, problem);
    if (random.one_in(3))
        problem.scale = random.pick({0.0, -1.0, -0.3, 2.5, 1.0 / problem.points(),
                                     1 / std::sqrt(static_cast<double>(problem.points()))});
    problem.non_hermitian = problem.transform == c2r && random.one_in(2);
    return problem;
}
