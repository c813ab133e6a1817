#include "fft/reference.h"

#include <bit>
#include <limits>
#include <memory>
#include <numbers>

#include "fft/factors.h"

static_assert(std::numeric_limits<long double>::digits >= 64, "the reference must outdo double");

Complex root_of_unity(size_t k, size_t n) {
    return std::polar(1.0L, -2 * std::numbers::pi_v<long double> * (k % n) / n);
}

namespace {

using Line = std::vector<Complex>;

// Each root of order n is the product of two entries of short tables, as sines are slow.
class Roots {
  public:
    explicit Roots(size_t n) : fine_bits_(std::bit_width(n) / 2) {
        const size_t step = size_t{1} << fine_bits_;
        for (size_t k = 0; k < step; ++k) fine_.push_back(root_of_unity(k, n));
        for (size_t k = 0; k < n; k += step) coarse_.push_back(root_of_unity(k, n));
    }

    Complex operator[](size_t k) const {
        return coarse_[k >> fine_bits_] * fine_[k & (fine_.size() - 1)];
    }

  private:
    size_t fine_bits_;
    Line coarse_, fine_;
};

// Recursive decimation in time, for lengths whose prime factors are all small.
class CooleyTukey {
  public:
    static constexpr size_t largest_radix = 13;

    explicit CooleyTukey(size_t length) : roots_(length) {
        const Roots roots(length);
        for (size_t k = 0; k < length; ++k) roots_[k] = roots[k];
    }

    size_t length() const { return roots_.size(); }

    Line operator()(const Line& input) const {
        if (length() == 1) return input;
        Line output(length());
        transform(output.data(), input.data(), length(), 1);
        return output;
    }

  private:
    void transform(Complex* out, const Complex* in, size_t length, size_t stride) const {
        const size_t radix = length % 4 == 0 ? 4 : smallest_factor(length);
        const size_t span = length / radix;
        const auto butterfly = radix == 4 ? &CooleyTukey::four_points : &CooleyTukey::any_points;
        if (span == 1) return (this->*butterfly)(radix, out, 1, in, stride, 0);
        for (size_t r = 0; r < radix; ++r)
            transform(out + r * span, in + r * stride, span, stride * radix);
        for (size_t k = 0; k < span; ++k)
            (this->*butterfly)(radix, out + k, span, out + k, span, k * stride);
    }

    // Both butterflies first multiply point r by root r * turn.
    void four_points(size_t, Complex* out, size_t out_stride, const Complex* in, size_t in_stride,
                     size_t turn) const {
        const Complex a = in[0], c = in[2 * in_stride] * roots_[2 * turn];
        const Complex b = in[in_stride] * roots_[turn], d = in[3 * in_stride] * roots_[3 * turn];
        const Complex quarter_turned{(b - d).imag(), -(b - d).real()};
        out[0] = (a + c) + (b + d);
        out[out_stride] = (a - c) + quarter_turned;
        out[2 * out_stride] = (a + c) - (b + d);
        out[3 * out_stride] = (a - c) - quarter_turned;
    }

    void any_points(size_t radix, Complex* out, size_t out_stride, const Complex* in,
                    size_t in_stride, size_t turn) const {
        for (size_t r = 0; r < radix; ++r) turned_[r] = in[r * in_stride] * roots_[r * turn];
        for (size_t k = 0, step = 0; k < radix; ++k, step += length() / radix) {
            Complex sum = turned_[0];
            for (size_t r = 1, root = step; r < radix; ++r, root += step) {
                if (root >= length()) root -= length();
                sum += turned_[r] * roots_[root];
            }
            out[k * out_stride] = sum;
        }
    }

    Line roots_;
    mutable std::array<Complex, largest_radix> turned_;
};

// The forward transform of any length: directly where it can be, else as Bluestein's convolution.
class Dft {
  public:
    explicit Dft(size_t length) : length_(length), core_(core_length(length)) {
        if (core_.length() == length) return;
        const Roots roots(2 * length);
        Line filter(core_.length());
        for (size_t k = 0; k < length; ++k) {
            chirp_.push_back(roots[k * k % (2 * length)]);
            filter[k] = filter[k == 0 ? 0 : filter.size() - k] =
                conj(chirp_[k]) / static_cast<long double>(filter.size());
        }
        filter_spectrum_ = core_(filter);
    }

    size_t length() const { return length_; }

    Line operator()(Line line) const {
        if (chirp_.empty()) return core_(line);
        for (size_t k = 0; k < length_; ++k) line[k] *= chirp_[k];
        line.resize(core_.length());
        line = core_(line);
        for (size_t k = 0; k < line.size(); ++k) line[k] = conj(line[k] * filter_spectrum_[k]);
        line = core_(line);
        line.resize(length_);
        for (size_t k = 0; k < length_; ++k) line[k] = conj(line[k]) * chirp_[k];
        return line;
    }

  private:
    static size_t core_length(size_t length) {
        if (has_no_factor_above(CooleyTukey::largest_radix, length)) return length;
        const size_t power = std::bit_ceil(2 * length - 1);
        return power / 4 * 3 >= 2 * length - 1 ? power / 4 * 3 : power;
    }

    size_t length_;
    CooleyTukey core_;
    Line chirp_, filter_spectrum_;
};

// Neighbouring cases often have the same length, so each thread keeps its last tables.
const Dft& dft_of(size_t length) {
    thread_local std::unique_ptr<Dft> last;
    if (!last || last->length() != length) last = std::make_unique<Dft>(length);
    return *last;
}

void transform_axes(Line& data, const Sizes& shape, size_t first_axis) {
    for (size_t axis = 0, stride = 1; axis < shape.size(); stride *= shape[axis++]) {
        if (axis < first_axis) continue;
        const Dft& dft = dft_of(shape[axis]);
        Line line(dft.length());
        for (size_t index = 0; index < data.size() / line.size(); ++index) {
            Complex* start = &data[index / stride * stride * line.size() + index % stride];
            for (size_t k = 0; k < line.size(); ++k) line[k] = start[k * stride];
            line = dft(std::move(line));
            for (size_t k = 0; k < line.size(); ++k) start[k * stride] = line[k];
        }
    }
}

// An inverse transform is a forward one between two conjugations, which `sign` = -1 makes.
Line as_complex(const Signal& pairs, int sign) {
    Line values(pairs.size() / 2);
    for (size_t i = 0; i < values.size(); ++i) values[i] = {pairs[2 * i], sign * pairs[2 * i + 1]};
    return values;
}

Signal as_pairs(const Line& values, int sign) {
    Signal pairs(2 * values.size());
    for (size_t i = 0; i < values.size(); ++i) {
        pairs[2 * i] = values[i].real();
        pairs[2 * i + 1] = sign * values[i].imag();
    }
    return pairs;
}

Sizes hermitian_shape(Sizes lengths) {
    lengths[0] = lengths[0] / 2 + 1;
    return lengths;
}

Signal real_forward(const Sizes& lengths, const Signal& input) {
    const Sizes shape = hermitian_shape(lengths);
    Line spectrum;
    for (auto row = input.begin(); row != input.end(); row += lengths[0]) {
        const Line bins = dft_of(lengths[0])(Line(row, row + lengths[0]));
        spectrum.insert(spectrum.end(), bins.begin(), bins.begin() + shape[0]);
    }
    transform_axes(spectrum, shape, 1);
    return as_pairs(spectrum, 1);
}

Signal real_inverse(const Sizes& lengths, const Signal& input) {
    const Sizes shape = hermitian_shape(lengths);
    Line spectrum = as_complex(input, -1);
    transform_axes(spectrum, shape, 1);
    Signal output;
    for (auto row = spectrum.begin(); row != spectrum.end(); row += shape[0]) {
        Line bins(row, row + shape[0]);
        while (bins.size() < lengths[0]) bins.push_back(conj(row[lengths[0] - bins.size()]));
        for (const Complex& value : dft_of(lengths[0])(bins)) output.push_back(value.real());
    }
    return output;
}

}  // namespace

Signal reference_transform(rocfft_transform_type transform, const Sizes& lengths,
                           const Signal& input) {
    if (transform == r2c) return real_forward(lengths, input);
    if (transform == c2r) return real_inverse(lengths, input);
    const int sign = transform == forward ? 1 : -1;
    Line data = as_complex(input, sign);
    transform_axes(data, lengths, 0);
    return as_pairs(data, sign);
}
