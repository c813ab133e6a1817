#include "race/fft_problem.h"

#include <numeric>
#include <tuple>

FftProblem::FftProblem(const Case& c) : shape(c.shape), batch(c.batch) {
    std::tie(direction, layout) = lookup<std::pair<Direction, Layout>>(
        {{"c2c", {Direction::forward, Layout::out_of_place}},
         {"c2c-inverse", {Direction::inverse, Layout::out_of_place}},
         {"c2c-inplace", {Direction::forward, Layout::in_place}},
         {"c2c-columns", {Direction::forward, Layout::columns}},
         {"r2c", {Direction::real_to_complex, Layout::out_of_place}},
         {"r2c-inplace", {Direction::real_to_complex, Layout::in_place}},
         {"c2r", {Direction::complex_to_real, Layout::out_of_place}},
         {"c2r-inplace", {Direction::complex_to_real, Layout::in_place}}},
        c.op.substr(0, c.op.find('+')));
    width = lookup<size_t>({{"f16", 2}, {"f32", 4}, {"f64", 8}}, c.type);
    if (layout == Layout::columns && shape.size() != 1) fail("a column has one dimension");
    if (c.has_callbacks()) callbacks = std::make_shared<Callbacks>(*this);
}

size_t FftProblem::points() const {
    return std::accumulate(shape.begin(), shape.end(), size_t{1}, std::multiplies<>());
}

size_t FftProblem::in_bytes() const { return side_bytes(has_real_input()); }

size_t FftProblem::out_bytes() const { return side_bytes(has_real_output()); }

size_t FftProblem::moved_bytes() const {
    const size_t tables = callbacks ? callbacks->window_bytes + callbacks->filter_bytes : 0;
    return in_bytes() + out_bytes() + tables;
}

Rows FftProblem::out_rows() const {
    return direction == Direction::complex_to_real ? Rows{shape[0], real_row()} : Rows{};
}

size_t FftProblem::side_bytes(bool is_real) const {
    const bool is_complex = direction == Direction::forward || direction == Direction::inverse;
    const size_t row = is_complex ? 2 * shape[0] : is_real ? real_row() : padded_row();
    return points() / shape[0] * batch * row * width;
}
