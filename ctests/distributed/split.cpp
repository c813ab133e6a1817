#include "distributed/split.h"

#include <algorithm>
#include <numeric>
#include <ostream>

#include "fft/side.h"

namespace {

Sizes with_batch(Sizes shape, const Problem& problem) {
    shape.push_back(problem.batch);
    return shape;
}

Sizes in_order(size_t count) {
    Sizes order(count);
    std::iota(order.begin(), order.end(), 0);
    return order;
}

Brick whole(const Sizes& shape) { return {.lower = Sizes(shape.size()), .upper = shape}; }

size_t length(const Brick& brick, size_t dim) { return brick.upper[dim] - brick.lower[dim]; }

// `order` is fastest first, and `gap` gives the elements to skip before each dimension.
void lay_out(Brick& brick, const Sizes& order, const auto& gap) {
    brick.strides.resize(order.size());
    size_t stride = 1;
    for (size_t dim : order) {
        brick.strides[dim] = stride += gap();
        stride *= std::max<size_t>(length(brick, dim), 1);
    }
}

Field cut(const Field& field, size_t dim, const Sizes& edges) {
    Field pieces;
    for (const Brick& brick : field) {
        for (size_t i = 0; i + 1 < edges.size(); ++i) {
            Brick& piece = pieces.emplace_back(brick);
            piece.lower[dim] = edges[i];
            piece.upper[dim] = edges[i + 1];
        }
    }
    return pieces;
}

Sizes even_edges(size_t length, size_t count) {
    Sizes edges = in_order(count + 1);
    for (size_t& edge : edges) edge = edge * length / count;
    return edges;
}

// Slabs, pencils or blocks. Short dimensions give empty bricks, which are allowed.
Field random_grid(Random& random, const Sizes& shape, size_t hosts) {
    Sizes dims = in_order(shape.size());
    random.shuffle(dims);
    if (!random.one_in(8))
        std::ranges::stable_partition(dims, [&](size_t d) { return shape[d] > 1; });
    dims.resize(std::min(dims.size(), random.pick<size_t>({1, 1, 2, 2, 3})));
    Field field = {whole(shape)};
    for (size_t dim : dims) {
        const size_t count = dim == dims.back() ? std::max<size_t>(hosts / field.size(), 2) : 2;
        Sizes edges = even_edges(shape[dim], count);
        if (random.one_in(3)) {
            for (size_t i = 1; i < count; ++i) edges[i] = random.between(0, shape[dim]);
            std::ranges::sort(edges);
        }
        field = cut(field, dim, edges);
    }
    return field;
}

// Bricks are cut one at a time, so that their faces need not line up.
Field random_pieces(Random& random, const Sizes& shape, size_t cuts) {
    Field field = {whole(shape)};
    for (size_t i = 0; i < cuts; ++i) {
        Brick& low = field[random.between(0, field.size() - 1)];
        const size_t dim = random.between(0, shape.size() - 1);
        if (length(low, dim) < 2) continue;
        Brick high = low;
        low.upper[dim] = high.lower[dim] = random.between(low.lower[dim] + 1, low.upper[dim] - 1);
        field.push_back(high);
    }
    return field;
}

Field random_field(Random& random, const Sizes& shape, int ranks, int devices) {
    const size_t hosts = ranks * devices;
    Field field = random.one_in(4) ? random_pieces(random, shape, random.between(0, 2 * hosts))
                                   : random_grid(random, shape, hosts);
    const bool scattered = random.one_in(3), strided = random.one_in(2);
    for (size_t i = 0; i < field.size(); ++i) {
        const size_t host = scattered ? random.between(0, hosts - 1) : i % hosts;
        field[i].rank = host / devices;
        field[i].device = host % devices;
        Sizes order = in_order(shape.size());
        if (strided && random.one_in(2)) random.shuffle(order);
        lay_out(field[i], order, [&] { return strided ? random.pick<size_t>({0, 0, 1, 3}) : 0; });
    }
    return field;
}

// The same bricks on both sides, where they leave the rows whole. Rows of reals are padded.
void share_bricks(Split& split) {
    const Problem& problem = split.problem;
    Field& complex = problem.transform == c2r ? split.input : split.output;
    Field& other = problem.transform == c2r ? split.output : split.input;
    const size_t bins = problem.lengths[0] / 2 + 1;
    const auto has_rows = [&](const Brick& it) {
        return length(it, 0) == bins && it.strides[0] == 1;
    };
    if (problem.is_real() && !std::ranges::all_of(complex, has_rows)) return;
    other = complex;
    if (!problem.is_real()) return;
    for (Brick& brick : other) {
        brick.upper[0] = problem.lengths[0];
        for (size_t dim = 1; dim < brick.strides.size(); ++dim) brick.strides[dim] *= 2;
    }
}

// In place, a rank's bricks in the same position have one pointer, and so one device.
void share_devices(Split& split, int ranks) {
    for (int rank = 0; rank < ranks; ++rank) {
        std::vector<int> devices;
        for (const Brick& brick : split.input)
            if (brick.rank == rank) devices.push_back(brick.device);
        size_t position = 0;
        for (Brick& brick : split.output)
            if (brick.rank == rank && position < devices.size()) brick.device = devices[position++];
    }
}

Problem random_problem(Random& random) {
    Problem problem{.transform = random.pick({forward, inverse, r2c, c2r}),
                    .precision = random.pick({fp16, fp32, fp32, fp64, fp64})};
    const size_t rank = random.between(1, 3);
    const size_t longest = std::array{4000, 100, 24}[rank - 1];
    for (size_t axis = 0; axis < rank; ++axis)
        problem.lengths.push_back(random.one_in(3) ? random.log_between(1, longest)
                                                   : random.between(1, longest));
    problem.batch = random.one_in(2) ? 1 : random.between(2, 9);
    problem.in_place = random.one_in(2);
    problem.scale = random.pick({1.0, 1.0, -0.3, 1.0 / problem.points()});
    problem.own_stream = random.one_in(2);
    problem.non_hermitian = problem.transform == c2r && random.one_in(2);
    return problem;
}

void drop_a_field(Random& random, Split& split) {
    Problem& problem = split.problem;
    const bool input = random.one_in(2);
    Layout& layout = input ? problem.input : problem.output;
    (input ? split.input : split.output).clear();
    layout.planar =
        !problem.in_place && problem.transform != (input ? r2c : c2r) && random.one_in(2);
    layout.offsets = {random.between(0, 5), layout.planar ? random.between(0, 5) : 0};
    if (problem.in_place) (input ? split.output : split.input)[0].device = 0;
}

}  // namespace

Sizes input_shape(const Problem& problem) {
    return with_batch(Side::input_of(problem).shape(), problem);
}

Sizes output_shape(const Problem& problem) {
    return with_batch(Side::output_of(problem).shape(), problem);
}

Field slabs(const Sizes& shape, size_t dim, int ranks, int devices) {
    Field field = cut({whole(shape)}, dim, even_edges(shape[dim], ranks * devices));
    for (int host = 0; host < ranks * devices; ++host) {
        field[host].rank = host / devices;
        field[host].device = host % devices;
        lay_out(field[host], in_order(shape.size()), [] { return 0; });
    }
    return field;
}

Field on_one_device(Field field) {
    for (Brick& brick : field) brick.device = 0;
    return field;
}

Split random_split(Random& random, int ranks, int devices, bool may_lack_field) {
    const Problem problem = random_problem(random);
    Split split{problem, random_field(random, input_shape(problem), ranks, devices),
                random_field(random, output_shape(problem), ranks, devices)};
    if (random.one_in(3)) share_bricks(split);
    if (problem.in_place) share_devices(split, ranks);
    if (may_lack_field && random.one_in(5)) drop_a_field(random, split);
    return split;
}

std::ostream& operator<<(std::ostream& out, const Split& split) {
    out << split.problem;
    for (auto [name, field] : {std::pair{"in", &split.input}, {"out", &split.output}}) {
        for (const Brick& brick : *field) {
            out << "\n  " << name << " rank " << brick.rank << " device " << brick.device;
            for (size_t dim = 0; dim < brick.lower.size(); ++dim)
                out << ' ' << brick.lower[dim] << ".." << brick.upper[dim] << '/'
                    << brick.strides[dim];
        }
    }
    return out;
}
