// One argument of a batched call: a vector for each member, among guards and poisoned gaps.
#pragma once

#include <iomanip>
#include <optional>

#include "blas/calls.h"
#include "blas/numbers.h"
#include "support/guarded.h"
#include "support/text.h"

inline namespace blas {

// In elements. A member's vector starts at offset + member * stride.
struct Layout {
    int length = 1, increment = 1, members = 1;
    int64_t stride = 1, offset = 0;
};

inline std::ostream& operator<<(std::ostream& out, const Layout& layout) {
    return out << layout.members << " of " << layout.length << " at increment " << layout.increment
               << ", stride " << layout.stride << ", offset " << layout.offset;
}

// It has two copies: `expected` is for the reference to change, and the rest is for the library.
template <typename T>
class Batch {
  public:
    const Layout layout;

    explicit Batch(const Layout& layout) : layout(layout), expected_(bytes(layout), 0) {}

    T* expected(int member) { return expected_.template as<T>() + start(member); }

    template <typename Make>
    void fill(Make make) {
        for_each_index([&](size_t i) { expected_.template as<T>()[i] = make(); });
    }

    // Gives the library its copy of what `expected` holds now.
    void place(bool on_device, const Stream& stream = {}) {
        given_ = expected_;
        if (on_device) buffer_.emplace(*given_, stream);
        data_ = on_device ? static_cast<T*>(buffer_->data()) : given_->template as<T>();
        for (int member = 0; member < layout.members; ++member) pointers_.push_back(at(member));
        if (!on_device) return;
        list_ = allocate_on_device(pointers_.size() * sizeof(T*));
        copy_bytes(list_.get(), pointers_.data(), pointers_.size() * sizeof(T*), stream);
    }

    T* at(int member = 0) const { return data_ + start(member); }
    T** list() { return list_ ? reinterpret_cast<T**>(list_.get()) : pointers_.data(); }

    // Waits for the library's copy, and returns one member of it.
    const T* result(int member) {
        if (buffer_ && !fetched_) given_ = buffer_->download();
        fetched_ = true;
        return given_->template as<T>() + start(member);
    }

    // Throws unless the elements are as expected, and all around them is bit for bit as it was.
    void require_expected(const std::string& name) {
        const T* found = result(0) - start(0);
        for_each_index([&](size_t i) {
            T& wanted = expected_.template as<T>()[i];
            if (!same(found[i], wanted))
                throw std::runtime_error(
                    text(std::setprecision(17), name, '[', i, "] is ", found[i], ", not ", wanted));
            wanted = found[i];
        });
        given_->require_same_as(expected_, name);
    }

  private:
    static size_t bytes(const Layout& layout) {
        const size_t span = size_t(layout.length - 1) * std::abs(layout.increment) + 1;
        return (layout.offset + (layout.members - 1) * std::abs(layout.stride) + span) * sizeof(T);
    }

    // With a negative stride the first member comes last.
    size_t start(int member) const {
        return layout.offset +
               (member - (layout.stride < 0 ? layout.members - 1 : 0)) * layout.stride;
    }

    template <typename Visit>
    void for_each_index(Visit visit) const {
        for (int member = 0; member < layout.members; ++member)
            for (size_t i = 0; i < size_t(layout.length); ++i)
                visit(start(member) + i * std::abs(layout.increment));
    }

    Image expected_;
    std::optional<Image> given_;
    std::optional<GuardedBuffer> buffer_;
    bool fetched_ = false;
    T* data_ = nullptr;
    std::vector<T*> pointers_;
    DeviceMemory list_;
};

// The two arguments that describe a batch of scalars in the strided form.
#define STRIDED(batch) (batch).at(), (batch).layout.stride

}  // namespace blas
