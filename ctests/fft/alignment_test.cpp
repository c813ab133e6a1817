// Complex data may start at any real number, as heFFTe's does in its cosine transforms.
#include <gtest/gtest.h>
#include <rocfft/rocfft.h>

#include <vector>

#include "support/device.h"

namespace {

// In floats. It holds either side of the transform.
constexpr size_t ROOM = 128;

// The output, when the sides start so many floats past an aligned address.
std::vector<float> result_of(rocfft_plan plan, bool in_place, size_t from, size_t to) {
    std::vector<float> all(2 * ROOM + 2);
    for (size_t i = 0; i < ROOM; ++i) all[from + i] = float(i * i % 17);
    const size_t bytes = all.size() * sizeof(float), start = in_place ? from : ROOM + 2 + to;
    const DeviceMemory memory = allocate_on_device(bytes + sizeof(float));
    copy_bytes(memory.get(), all.data(), bytes);
    void *input = (float*)memory.get() + from, *output = (float*)memory.get() + start;
    EXPECT_EQ(rocfft_execute(plan, &input, &output, nullptr), rocfft_status_success);
    copy_bytes(all.data(), memory.get(), bytes);
    return {all.begin() + start, all.begin() + start + ROOM - 1};
}

TEST(Alignment, ComplexDataMayStartAtAnyReal) {
    const size_t lengths[] = {6, 4}, batch = 2;
    for (const auto type :
         {rocfft_transform_type_complex_forward, rocfft_transform_type_real_forward,
          rocfft_transform_type_real_inverse}) {
        for (const bool in_place : {false, true}) {
            rocfft_plan plan;
            ASSERT_EQ(rocfft_plan_create(
                          &plan, in_place ? rocfft_placement_inplace : rocfft_placement_notinplace,
                          type, rocfft_precision_single, 2, lengths, batch, nullptr),
                      rocfft_status_success);
            const auto expected = result_of(plan, in_place, 0, 0);
            for (size_t from : {0, 1}) {
                const auto actual = result_of(plan, in_place, from, 1);
                for (size_t i = 0; i < actual.size(); ++i) {
                    // In place, the padding of real rows may hold anything.
                    if (in_place && type == rocfft_transform_type_real_inverse && i % 8 >= 6)
                        continue;
                    ASSERT_NEAR(actual[i], expected[i], 1e-3)
                        << type << ' ' << in_place << ' ' << from << ' ' << i;
                }
            }
            rocfft_plan_destroy(plan);
        }
    }
}

}  // namespace
