#pragma once

#include <memory>
#include <vector>

#include "device_properties.h"

// Device memory that starts with every bit set, which is a NaN in each precision.
template <typename T>
class gpubuf_t {
  public:
    explicit gpubuf_t(size_t count) : count_(count) {
        T* memory;
        throw_on_failure(hipMalloc(&memory, count * sizeof(T)));
        memory_.reset(memory, hipFree);
        throw_on_failure(hipMemset(memory, 0xff, count * sizeof(T)));
    }

    T* data() const { return memory_.get(); }

    std::vector<T> to_host() const {
        std::vector<T> copy(count_);
        throw_on_failure(hipMemcpy(copy.data(), data(), count_ * sizeof(T), hipMemcpyDeviceToHost));
        return copy;
    }

  private:
    std::shared_ptr<T> memory_;
    size_t count_;
};
