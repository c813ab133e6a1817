// Linked callbacks that negate their element, and count their calls at each offset.
#pragma once

#include <string>
#include <vector>

#include "fft/handles.h"
#include "fft/side.h"
#include "support/device.h"

class Negator {
  public:
    // Has functions such as `load_real_4` and `store_complex_8`, by the bytes of a real number.
    static const std::string& bitcode();
    // Also sets the scale that makes up for a lone negation.
    static void link(const Description& description, const Problem& problem, bool loads,
                     bool stores);

    // `calls` has, for each offset, how often it is to be called.
    explicit Negator(std::vector<unsigned> calls);
    Negator(const Problem& problem, const Side& side);

    void* data() const { return state_.get(); }
    // Has the callback use this memory, and returns what to give the library in its place.
    void* hide(void* buffer) const;
    bool saw_each_element_once() const;

  private:
    std::vector<unsigned> expected_;
    DeviceMemory state_;
};
