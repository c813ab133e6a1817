#pragma once

template <typename Real>
struct rocfft_complex {
    Real x, y;
};
