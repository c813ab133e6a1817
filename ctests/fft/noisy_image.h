// Input that is quick to make in any amount, for tests that compare runs with each other.
#pragma once

#include <algorithm>
#include <vector>

#include "support/guarded.h"
#include "support/options.h"
#include "support/random.h"

// The noise repeats, but with a prime period, so neighbouring transforms differ.
inline Image noisy_image(size_t floats, size_t variant) {
    Random random(options().seed, variant);
    std::vector<float> period(100003);
    for (float& value : period) value = random.fraction() - 0.5;
    Image image(floats * sizeof(float), 1);
    for (size_t done = 0; done < floats; done += period.size())
        std::copy_n(period.data(), std::min(period.size(), floats - done),
                    image.as<float>() + done);
    return image;
}
