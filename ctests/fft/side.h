// Where a problem's input or output lies in memory. The default layouts are worked out here from
// the contract, so the library's own are tested whenever a case leaves them out.
#pragma once

#include "fft/problem.h"

class Side {
  public:
    static Side input_of(const Problem& problem);
    static Side output_of(const Problem& problem);

    bool is_real() const { return real_; }
    const Layout& layout() const { return layout_; }
    // Elements along each axis of one transform.
    const Sizes& shape() const { return shape_; }
    size_t planes() const { return layout_.planar ? 2 : 1; }
    // Real numbers in one transform.
    size_t scalars() const { return product(shape_) * (real_ ? 1 : 2); }
    // Real numbers from a plane's pointer to the end of its last element.
    size_t extent(size_t plane) const;

    // Calls visit(number, plane, position) for each real number of one transform. `number` counts
    // them as if packed and interleaved; `position` counts reals from the plane's pointer.
    template <typename Visit>
    void for_each_scalar(size_t batch, const Visit& visit) const {
        const size_t width = reals_per_step(), length = shape_[0], stride = layout_.strides[0];
        const size_t imaginary_plane = planes() - 1;
        const size_t real_start = layout_.offsets[0] * width;
        const size_t imaginary_start = layout_.planar ? layout_.offsets[1] : real_start + 1;
        size_t number = 0;
        for (size_t row = 0, rows = product(shape_) / length; row < rows; ++row) {
            size_t position = (batch * layout_.distance + row_start(row)) * width;
            for (size_t i = 0; i < length; ++i, position += stride * width) {
                visit(number++, 0, real_start + position);
                if (!real_) visit(number++, imaginary_plane, imaginary_start + position);
            }
        }
    }

  private:
    Side(const Problem& problem, const Layout& given, bool real);

    size_t reals_per_step() const { return real_ || layout_.planar ? 1 : 2; }
    size_t row_start(size_t row) const;

    bool real_;
    Sizes shape_;
    size_t batch_;
    Layout layout_;
};
