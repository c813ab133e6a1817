// The arguments that random ones would never hit.

#include <cmath>
#include <limits>
#include <numbers>

#include "math/plan.h"

namespace {

class Edges {
  public:
    explicit Edges(int width) : width_(width) {}

    void add(double x, double y = 0) { list.push_back({bits_of(x, width_), bits_of(y, width_)}); }

    // With both signs, and the `reach` numbers on either side.
    void add_around(double x, int reach) {
        const uint64_t sign = uint64_t{1} << (width_ - 1), size = bits_of(std::abs(x), width_);
        for (int step = -reach; step <= reach; ++step) {
            const uint64_t neighbour = (size + step) & (sign - 1);
            list.insert(list.end(), {{neighbour, 0}, {neighbour | sign, 0}});
        }
    }

    std::vector<Arguments> list;

  private:
    int width_;
};

// The neighbours of infinity are NaNs of both kinds, and those of 0 wrap round to them.
template <typename T>
void add_special_values(Edges& edges) {
    using Limits = std::numeric_limits<T>;
    for (double x : {T(0), Limits::min(), Limits::infinity(), T(0.5), T(1), T(1.5), T(2), T(3),
                     1 / Limits::epsilon(), 2 / Limits::epsilon()})
        edges.add_around(x, 2);
}

template <typename T>
void add_one_argument_edges(Edges& edges) {
    using Limits = std::numeric_limits<T>;
    const int least = Limits::min_exponent - Limits::digits;
    for (int exponent = least - 1; exponent <= Limits::max_exponent; ++exponent) {
        edges.add_around(std::ldexp(1, exponent), 1);
        // Where each exponential passes a power of two, from underflow to overflow.
        for (double rate : {1.0, std::numbers::ln2, std::log10(2)})
            edges.add_around(exponent * rate, 1);
    }
    for (int n = 1; n <= 1024; ++n)
        for (double x : {n / 4.0, n * std::numbers::pi / 2, 1.0 * n * n * n, std::pow(10, n % 32)})
            edges.add_around(x, 1);
    // The numbers nearest to a multiple of pi / 2, found from its continued fraction.
    edges.add_around(sizeof(T) == 4 ? std::ldexp(16367173, 72) : std::ldexp(6381956970095103, 797),
                     1);
}

// x^y has few bits only if x is 2^e m^(2^k) and y is n / 2^k. With an odd m > 1, m^n has the 25
// bits of a halfway case or fewer only for n < 16. Small e make fewer bits enough.
void add_exact_powers(Edges& edges) {
    for (int root = 1; root <= 8; root *= 2)
        for (int n = 2; n < 16; ++n)
            for (double m = 3; std::pow(m, root) < 0x1p24 && std::pow(m, n) < 0x1p26; m += 2)
                for (int e : {0, 100 / n, -100 / n, -150 / n, -150 / n - 1})
                    for (double sign : {1, -1})
                        edges.add(sign * std::ldexp(std::pow(m, root), e * root), 1.0 * n / root);
    for (int e = -149; e < 128; ++e)
        for (int result = -152; result <= 129; ++result)
            edges.add(std::ldexp(1, e), 1.0 * result / e);
}

// Right triangles whose legs fit in T, and whose hypotenuse does too or needs one bit more.
template <typename T>
void add_exact_hypotenuses(Edges& edges) {
    using Limits = std::numeric_limits<T>;
    const uint64_t fits = uint64_t{1} << Limits::digits, reach = std::sqrt(2 * fits);
    for (uint64_t draw = 0; draw < 1 << 16; ++draw) {
        const uint64_t m = scramble(2 * draw) % reach, n = scramble(2 * draw + 1) % reach;
        if (n >= m || m * m - n * n > fits || m * n > fits) continue;
        for (int e :
             {0, Limits::min_exponent - Limits::digits, Limits::max_exponent - Limits::digits - 1})
            edges.add(std::ldexp(m * m - n * n, e), std::ldexp(2 * m * n, e));
    }
}

// Slopes halfway between two subnormal floats. The angle is smaller by less than 2^-250 of itself.
void add_halfway_slopes(Edges& edges) {
    for (double odd = 1; odd < 0x1p24; odd = odd < 1000 ? odd + 2 : 3 * odd)
        for (double run : {1, 3, 7, -1})
            for (double sign : {1, -1}) edges.add(sign * odd * run * 0x1p-100, run * 0x1p50);
}

template <typename T>
std::vector<Arguments> edges_in(int arity) {
    Edges edges(8 * sizeof(T));
    add_special_values<T>(edges);
    if (arity == 1) {
        add_one_argument_edges<T>(edges);
        return edges.list;
    }
    const std::vector<Arguments> specials = edges.list;
    for (Arguments first : specials)
        for (Arguments second : specials) edges.list.push_back({first.x, second.x});
    add_exact_hypotenuses<T>(edges);
    add_exact_powers(edges);
    add_halfway_slopes(edges);
    return edges.list;
}

}  // namespace

std::vector<Arguments> edges_of(const Function& function) {
    if (function.width == 16) return {};
    return function.width == 32 ? edges_in<float>(function.arity)
                                : edges_in<double>(function.arity);
}
