#include "fft/side.h"

Side Side::input_of(const Problem& problem) {
    return {problem, problem.input, problem.transform == r2c};
}

Side Side::output_of(const Problem& problem) {
    return {problem, problem.output, problem.transform == c2r};
}

Side::Side(const Problem& problem, const Layout& given, bool real)
    : real_(real), shape_(problem.lengths), batch_(problem.batch), layout_(given) {
    const size_t bins = shape_.at(0) / 2 + 1;
    if (problem.is_real() && !real) shape_[0] = bins;

    Sizes room = shape_;
    if (real && problem.in_place) room[0] = 2 * bins;
    if (layout_.strides.empty()) {
        layout_.strides = {1};
        for (size_t axis = 0; axis + 1 < room.size(); ++axis)
            layout_.strides.push_back(layout_.strides[axis] * room[axis]);
    }
    if (layout_.distance == 0) layout_.distance = room.back() * layout_.strides.back();
}

size_t Side::extent(size_t plane) const {
    size_t last = layout_.offsets[plane] + (batch_ - 1) * layout_.distance;
    for (size_t axis = 0; axis < shape_.size(); ++axis)
        last += (shape_[axis] - 1) * layout_.strides.at(axis);
    return (last + 1) * reals_per_step();
}

size_t Side::row_start(size_t row) const {
    size_t start = 0;
    for (size_t axis = 1; axis < shape_.size(); row /= shape_[axis++])
        start += row % shape_[axis] * layout_.strides[axis];
    return start;
}
