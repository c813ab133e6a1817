#include "support/guarded.h"

#include <algorithm>
#include <cstring>
#include <span>

#include "support/random.h"
#include "support/text.h"

// The top 16 bits of a half, a float or a double that is NaN, in a pattern with a prime period.
static std::span<const std::byte> poison() {
    static const std::vector<uint16_t> words = [] {
        std::vector<uint16_t> words(8191);
        Random random(0);
        for (uint16_t& word : words) word = 0x7ff1 | (random.bits() & 0x800e);
        return words;
    }();
    return std::as_bytes(std::span(words));
}

Image::Image(size_t bytes, size_t salt) {
    const size_t total = bytes + 2 * guard_bytes;
    bytes_.reserve(total);
    for (auto run = poison().subspan(2 * salt); bytes_.size() < total; run = poison()) {
        run = run.first(std::min(run.size(), total - bytes_.size()));
        bytes_.insert(bytes_.end(), run.begin(), run.end());
    }
}

void Image::require_same_as(const Image& original, const std::string& name) const {
    if (std::memcmp(bytes_.data(), original.bytes_.data(), bytes_.size()) == 0) return;
    const auto changed = std::ranges::mismatch(bytes_, original.bytes_).in1;
    const ptrdiff_t byte = changed - (bytes_.begin() + guard_bytes);
    throw std::runtime_error(text(name, " changed at byte ", byte, " of ", size()));
}

GuardedBuffer::GuardedBuffer(const Image& image, Stream stream)
    : size_(image.size()), stream_(stream), memory_(allocate_on_device(image.bytes_.size())) {
    upload(image);
}

void GuardedBuffer::upload(const Image& image) const {
    HIP_OK(hipMemcpyAsync(memory_.get(), image.bytes_.data(), image.bytes_.size(),
                          hipMemcpyHostToDevice, stream_.get()));
}

Image GuardedBuffer::download() const {
    Image image(size_, 0);
    copy_bytes(image.bytes_.data(), memory_.get(), image.bytes_.size(), stream_);
    return image;
}
