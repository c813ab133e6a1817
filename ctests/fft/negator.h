// Linked callbacks that negate their element, and count their calls at each offset.
#pragma once

#include <string>
#include <vector>

#include "fft/side.h"
#include "support/device.h"

class Negator {
  public:
    // Has `load_` and `store_` and each `suffix()`.
    static const std::string& bitcode();

    // `calls` has, for each offset, how often it is to be called.
    Negator(rocfft_precision precision, bool is_real, std::vector<unsigned> calls);
    Negator(const Problem& problem, const Side& side);

    const std::string& suffix() const { return suffix_; }
    void* data() const { return state_.get(); }
    // Has the callback use this memory, and returns what to give the library in its place.
    void* hide(void* buffer) const;
    bool saw_each_element_once() const;

  private:
    std::string suffix_;
    std::vector<unsigned> expected_;
    DeviceMemory state_;
};
