// A problem's input and output in memory, and one execution of a plan on them.
#pragma once

#include <functional>

#include "fft/handles.h"
#include "fft/reference.h"
#include "fft/side.h"
#include "support/guarded.h"

// Calls `action` with a zero of the type in which the precision is stored.
template <typename Action>
auto with_scalar_type(rocfft_precision precision, const Action& action) {
    if (precision == fp16) return action(_Float16{});
    return precision == fp32 ? action(float{}) : action(double{});
}

// The host's picture of every buffer. Whatever is not written is poison, the output included.
class Buffers {
  public:
    explicit Buffers(const Problem& problem);

    // Rounds to the problem's precision.
    void write_input(size_t batch, const Signal& signal, double factor = 1);
    Signal read_input(size_t batch) const;
    Signal read_output(size_t batch) const;

    // The buffers after running `plan`. Throws if anything but the output has changed: a guard, a
    // gap between elements, an out-of-place input, or the surroundings of a given work buffer.
    Buffers after(const Plan& plan, size_t runs = 1) const;
    // The same for any way to queue the transform. In place, the two lists are one.
    using Queue = std::function<void(void** inputs, void** outputs, const Stream&)>;
    Buffers after(const Queue& queue) const;

    // Throws unless every byte is the same.
    void require_same_as(const Buffers& original) const;

  private:
    Buffers(const Problem& problem, std::vector<Image> images);

    Signal read(const Side& side, size_t first_image, size_t batch) const;
    void copy_elements(const Side& side, size_t first_image, const Buffers& from);

    Problem problem_;
    Side input_, output_;
    // The input's planes, and then, out of place, the output's.
    std::vector<Image> images_;
    size_t first_output_;
};

// Throws if anything around the work buffer differs from the image that it was made from.
void require_guards_intact(const GuardedBuffer& work, const Image& original);
