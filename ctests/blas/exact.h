#pragma once

#include <gtest/gtest.h>

#include "blas/reference.h"

// For tests that expect the reference's very numbers, which it gives only if it rounds its
// products.
class ExactReference : public testing::Test {
    void SetUp() override {
        const float c = 1 + 0x1p-20f;
        float x = c, y = -c;
        reference::rot(1, &x, 1, &y, 1, &c, &c);
        if (x != 0)
            GTEST_SKIP() << "this machine's reference BLAS fuses multiplications and additions";
    }
};
