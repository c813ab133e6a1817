// Seeded draws. The standard distributions differ between libraries; these give a seed one meaning.
#pragma once

#include <cmath>
#include <cstdint>
#include <initializer_list>
#include <utility>
#include <vector>

// SplitMix64. Each (seed, stream) pair starts somewhere else.
class Random {
  public:
    explicit Random(uint64_t seed, uint64_t stream = 0) : state_(mix(mix(seed) + stream)) {}

    uint64_t bits() { return mix(state_ += 0x9e3779b97f4a7c15); }
    // In [0, 1).
    double fraction() { return static_cast<double>(bits() >> 11) * 0x1p-53; }
    bool one_in(size_t odds) { return bits() % odds == 0; }
    // Both ends included, here and below.
    size_t between(size_t low, size_t high) { return low + bits() % (high - low + 1); }
    // Every octave is as likely as any other.
    size_t log_between(size_t low, size_t high) {
        return static_cast<size_t>(low * std::pow((high + 1.0) / low, fraction()));
    }

    template <typename T>
    T pick(std::initializer_list<T> choices) {
        return choices.begin()[bits() % choices.size()];
    }

    template <typename T>
    void shuffle(std::vector<T>& items) {
        for (size_t i = 1; i < items.size(); ++i) std::swap(items[i], items[between(0, i)]);
    }

  private:
    static uint64_t mix(uint64_t z) {
        z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
        z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
        return z ^ (z >> 31);
    }

    uint64_t state_;
};
