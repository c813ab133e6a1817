// An FFT case, decoded.
#pragma once

#include <vector>

#include "race/cases.h"
#include "race/machine.h"

enum class Direction { forward, inverse, real_to_complex, complex_to_real };

// In place, real rows are padded to the size of their spectra. Columns are interleaved: the
// stride is the batch, and the distance 1.
enum class Layout { out_of_place, in_place, columns };

struct FftProblem {
    Direction direction;
    Layout layout;
    size_t width;  // Of a real number, in bytes.
    std::vector<size_t> shape;
    size_t batch;

    explicit FftProblem(const Case& c);

    size_t points() const;  // Of one transform.
    size_t in_bytes() const;
    size_t out_bytes() const;
    size_t moved_bytes() const { return in_bytes() + out_bytes(); }
    Rows out_rows() const;

  private:
    size_t padded_row() const { return 2 * (shape[0] / 2 + 1); }
    size_t real_row() const { return layout == Layout::in_place ? padded_row() : shape[0]; }
    size_t side_bytes(bool is_real) const;
};
