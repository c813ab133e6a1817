// Vectors, and batches of them, on the host and on the device.
#pragma once

#include <algorithm>
#include <vector>

#include "rocblas_test.hpp"

template <typename T>
struct host_vector : std::vector<T> {
    using std::vector<T>::vector;
    operator T*() { return this->data(); }
};

template <typename T>
class device_vector {
  public:
    explicit device_vector(size_t size) : status_(hipMalloc(&data_, size * sizeof(T))) {}
    device_vector(const device_vector&) = delete;
    ~device_vector() { EXPECT_EQ(hipFree(data_), hipSuccess); }

    hipError_t memcheck() const { return status_; }
    operator T*() const { return data_; }
    hipError_t transfer_from(const std::vector<T>& host) {
        return hipMemcpy(data_, host.data(), host.size() * sizeof(T), hipMemcpyHostToDevice);
    }

  private:
    T* data_ = nullptr;
    hipError_t status_;
};

inline size_t member_size(int n, int inc) { return size_t(n) * std::max(std::abs(inc), 1); }

// The members lie in one allocation, last to first, so that only the array of pointers finds them.
template <typename T>
class device_batch_vector {
  public:
    device_batch_vector(int n, int inc, int count)
        : elements_(member_size(n, inc) * count), pointers_(count) {
        std::vector<T*> members(count);
        for (int i = 0; i < count; ++i)
            members[count - 1 - i] = elements_ + i * member_size(n, inc);
        status_ = elements_.memcheck() ? elements_.memcheck() : pointers_.transfer_from(members);
    }

    hipError_t memcheck() const { return status_; }
    T** ptr_on_device() const { return pointers_; }
    const T* elements() const { return elements_; }
    hipError_t transfer_from(const auto& host) { return elements_.transfer_from(host.elements); }

  private:
    device_vector<T> elements_;
    device_vector<T*> pointers_;
    hipError_t status_;
};

template <typename T>
struct host_batch_vector {
    size_t size;
    std::vector<T> elements;

    host_batch_vector(int n, int inc, int count)
        : size(member_size(n, inc)), elements(size * count) {}

    T* operator[](size_t member) { return &elements[elements.size() - (member + 1) * size]; }
    void copy_from(const host_batch_vector& other) { elements = other.elements; }
    hipError_t transfer_from(const device_batch_vector<T>& device) {
        return hipMemcpy(elements.data(), device.elements(), elements.size() * sizeof(T),
                         hipMemcpyDeviceToHost);
    }
};
