// Buffers that show what was written to them, and around them.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "support/device.h"

// The host's picture of a device buffer and of the guards before and after it.
class Image {
  public:
    // `--unguarded` makes it 0, since a sanitizer would take a guard for part of its buffer.
    static inline size_t guard_bytes = 4096;

    // All poison: NaN in every precision, so that reading it spoils the result, and different from
    // place to place and from salt to salt, so that copying it shows too.
    Image(size_t bytes, size_t salt);

    size_t size() const { return bytes_.size() - 2 * guard_bytes; }
    template <typename T>
    T* as() {
        return reinterpret_cast<T*>(bytes_.data() + guard_bytes);
    }
    template <typename T>
    const T* as() const {
        return reinterpret_cast<const T*>(bytes_.data() + guard_bytes);
    }

    // Throws, naming the buffer and the first byte that differs.
    void require_same_as(const Image& original, const std::string& name) const;

  private:
    friend class GuardedBuffer;
    std::vector<std::byte> bytes_;
};

// An image's copy on the device.
class GuardedBuffer {
  public:
    // Queues the upload, which `image` must outlive.
    explicit GuardedBuffer(const Image& image, Stream stream = {});

    void* data() const { return memory_.get() + Image::guard_bytes; }
    // Queues another upload, of an image of the same size.
    void upload(const Image& image) const;
    // Waits for the stream.
    Image download() const;

  private:
    size_t size_;
    Stream stream_;
    DeviceMemory memory_;
};
