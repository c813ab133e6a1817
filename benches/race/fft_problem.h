// An FFT case, decoded.
#pragma once

#include <vector>

#include "race/callbacks.h"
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
    std::shared_ptr<const Callbacks> callbacks;  // Or null.

    explicit FftProblem(const Case& c);

    bool has_real_input() const { return direction == Direction::real_to_complex; }
    bool has_real_output() const { return direction == Direction::complex_to_real; }
    size_t points() const;  // Of one transform.
    size_t in_bytes() const;
    size_t out_bytes() const;
    size_t moved_bytes() const;  // With the callbacks' tables.
    Rows out_rows() const;

  private:
    size_t padded_row() const { return 2 * (shape[0] / 2 + 1); }
    size_t real_row() const { return layout == Layout::in_place ? padded_row() : shape[0]; }
    size_t side_bytes(bool is_real) const;
};
