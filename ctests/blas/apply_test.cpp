// rot, rot_ex and rotm give exactly the reference's numbers, and touch nothing else.
#include <gtest/gtest.h>

#include "blas/exact.h"
#include "blas/routines.h"
#include "support/options.h"

namespace {

struct Case {
    Way way;
    Layout x, y;
    bool edges;
};

Layout draw_layout(Random& random, int length, int increment, int members) {
    const int span = (length - 1) * std::abs(increment) + 1;
    const int gap = random.pick({0, 0, 1, 4, -span & 7});
    const int stride = random.one_in(8) ? -span - gap : span + gap;
    return {length, increment, members, stride, random.pick({0, 0, 1, 2})};
}

Case draw_case(Random& random, Way way) {
    const int n = random.log_between(1, 2500);
    const int members = way.form == Form::plain ? 1 : random.log_between(1, 1 + 5000 / n);
    Case drawn{way, {}, {}, random.one_in(3)};
    const bool contiguous = random.one_in(2), interleaved = !contiguous && random.one_in(5);
    // With one increment for both, several elements may share a vector instruction.
    const int common = contiguous ? 1 : random.one_in(2) ? random.log_between(2, 9) : 0;
    for (Layout* layout : {&drawn.x, &drawn.y}) {
        const int increment = common ? common : random.pick({-3, -1, -1, 0, 1, 2});
        *layout = interleaved ? Layout{n, random.pick({members, members + 1, -members}), members}
                              : draw_layout(random, n, increment, members);
    }
    return drawn;
}

// More members than a grid's second dimension allows, and enough elements for several threads.
std::vector<Case> large_cases(Way way) {
    const int n = PerDevice<int>{600'001, 70'001, 600'001}.here();
    if (way.form == Form::plain) return {{way, {n}, {n}, false}, {way, {n, -1}, {n, 2}, false}};
    return {{way, {3, 1, 66'000, 4}, {3, 1, 66'000, 5}, false},
            {way, {n / 3, 1, 3, n / 2}, {n / 3, 0, 3}, false},
            {way, {n / 3, 1, 3, n / 2}, {n / 3, 1, 3, n / 3}, false}};
}

// `check` runs one case and throws if it fails.
void for_each_case(bool large, void (*check)(const Case&, Random&, const Stream&)) {
    Random random(options().seed);
    const Stream stream = create_stream();
    const size_t count = options().random_cases.value_or(PerDevice<size_t>{25, 8, 12}.here());
    for (Way way : all_ways()) {
        std::vector<Case> cases;
        if (large && way.wide == way.scalars_on_device()) cases = large_cases(way);
        while (!large && cases.size() < count) cases.push_back(draw_case(random, way));
        for (const Case& one : cases)
            ASSERT_NO_THROW(check(one, random, stream))
                << way << "; x: " << one.x << "; y: " << one.y;
    }
}

template <typename T, typename Cosine, typename Sine>
void reference_rot(int n, T* x, int incx, T* y, int incy, Cosine c, Sine s) {
    if constexpr (is_complex<Cosine>) {
        reference::rot(n, x, incx, y, incy, &c.x, &s);
    } else if constexpr (sizeof(T) == 2) {
        const float wide_c = c, wide_s = s;
        x += (1 - n) * std::min(incx, 0), y += (1 - n) * std::min(incy, 0);
        for (int i = 0; i < n; ++i, x += incx, y += incy) {
            float wide_x = *x, wide_y = *y;
            reference::rot(1, &wide_x, 1, &wide_y, 1, &wide_c, &wide_s);
            *x = wide_x, *y = wide_y;
        }
    } else {
        reference::rot(n, x, incx, y, incy, &c, &s);
    }
}

template <typename T>
struct Vectors {
    Batch<T> x, y;

    Vectors(const Case& one, Random& random, const Stream& stream) : x(one.x), y(one.y) {
        for (Batch<T>* batch : {&x, &y}) {
            batch->fill([&] { return draw<T>(random, one.edges); });
            batch->place(true, stream);
        }
    }

    void require_expected() { x.require_expected("x"), y.require_expected("y"); }
};

template <typename Routine>
void check_rot(const Case& one, Random& random, const Stream& stream) {
    using Cosine = typename Routine::Cosine;
    using Sine = typename Routine::Sine;
    Vectors<typename Routine::Element> v(one, random, stream);
    Batch<Cosine> c({});
    Batch<Sine> s({});
    const bool edges = one.edges && random.one_in(2);
    c.fill([&] { return draw<Cosine>(random, edges); });
    s.fill([&] { return draw<Sine>(random, edges); });
    c.place(one.way.scalars_on_device(), stream);
    s.place(one.way.scalars_on_device(), stream);

    const Handle handle = create_handle(one.way.mode, stream);
    BLAS_OK(Routine::call(handle.get(), one.way, v.x, v.y, c.at(), s.at()));
    for (int i = 0; i < one.x.members; ++i) {
        reference_rot(one.x.length, v.x.expected(i), one.x.increment, v.y.expected(i),
                      one.y.increment, *c.expected(0), *s.expected(0));
    }
    v.require_expected();
}

template <typename Routine>
void check_rotm(const Case& one, Random& random, const Stream& stream) {
    using T = typename Routine::Element;
    Vectors<T> v(one, random, stream);
    Batch<T> param({5, 1, one.x.members, random.pick({0, 5, 5, 7, -5})});
    param.fill([&] { return draw<T>(random, one.edges); });
    for (int i = 0; i < one.x.members; ++i) *param.expected(i) = random.pick({-2, -1, 0, 1});
    param.place(one.way.scalars_on_device(), stream);

    const Handle handle = create_handle(one.way.mode, stream);
    BLAS_OK(Routine::call(handle.get(), one.way, v.x, v.y, param));
    for (int i = 0; i < one.x.members; ++i) {
        reference::rotm(one.x.length, v.x.expected(i), one.x.increment, v.y.expected(i),
                        one.y.increment, param.expected(i));
    }
    v.require_expected();
    param.require_expected("param");
}

template <typename Routine>
class BlasRot : public ExactReference {};
using Rots = testing::Types<srot, drot, crot, zrot, csrot, zdrot, rot_ex<Half, Half, float>,
                            rot_ex<Bfloat16, Bfloat16, float>, rot_ex<float>, rot_ex<double>,
                            rot_ex<C32>, rot_ex<C64>, rot_ex<C32, float>, rot_ex<C64, double>>;
TYPED_TEST_SUITE(BlasRot, Rots);

TYPED_TEST(BlasRot, EqualsTheReference) { for_each_case(false, check_rot<TypeParam>); }

template <typename Routine>
class BlasRotm : public ExactReference {};
using Rotms = testing::Types<srotm, drotm>;
TYPED_TEST_SUITE(BlasRotm, Rotms);

TYPED_TEST(BlasRotm, EqualsTheReference) { for_each_case(false, check_rotm<TypeParam>); }

using BlasLarge = ExactReference;
TEST_F(BlasLarge, RotEqualsTheReference) { for_each_case(true, check_rot<crot>); }
TEST_F(BlasLarge, HalfRotEqualsTheReference) {
    for_each_case(true, check_rot<rot_ex<Half, Half, float>>);
}
TEST_F(BlasLarge, RotmEqualsTheReference) { for_each_case(true, check_rotm<drotm>); }

}  // namespace
