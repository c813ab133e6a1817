// Constructs a rotation for each member of a batch. These are, step for step, the functions of
// src/blas/{givens,modified}.rs, which give the reasons.

#ifdef __CUDA_ARCH__
INLINE float root(float a) { return __fsqrt_rn(a); }
INLINE double root(double a) { return __dsqrt_rn(a); }
#else
INLINE float root(float a) { return __builtin_sqrtf(a); }
INLINE double root(double a) { return __builtin_sqrt(a); }
#endif

template <typename T>
INLINE T magnitude(T a) {
    return a < 0 ? -a : a;
}

template <typename T>
INLINE T scale_of(T a, T b) {
    const T least = sizeof(T) == 4 ? 0x1p-126 : 0x1p-1022, most = 2 / least;
    T scale = least;
    if (magnitude(a) > scale) scale = magnitude(a);
    if (magnitude(b) > scale) scale = magnitude(b);
    return scale < most ? scale : most;
}

template <typename T>
INLINE T length_of(T a, T b) {
    return root(times(a, a) + times(b, b));
}

template <typename T>
INLINE void givens(T* a_place, T* b_place, T* c_place, T* s_place) {
    const T a = *a_place, b = *b_place;
    T r = a, z = 0, c = 1, s = 0;
    if (b != 0 && a == 0) {
        r = b, z = 1, c = 0, s = 1;
    } else if (b != 0) {
        const bool a_leads = magnitude(a) > magnitude(b);
        const T scale = scale_of(a, b), length = scale * length_of(a / scale, b / scale);
        r = (a_leads ? a : b) < 0 ? -length : length;
        c = a / r, s = b / r;
        z = a_leads ? s : c == 0 ? 1 : 1 / c;
    }
    *a_place = r, *b_place = z, *c_place = c, *s_place = s;
}

template <typename T>
struct Polar {
    T scale, length;
    Parts<T> phase;

    INLINE explicit Polar(Parts<T> z) : scale(scale_of(z.re, z.im)) {
        const T re = z.re / scale, im = z.im / scale;
        length = length_of(re, im);
        phase = {re / length, im / length};
    }
};

template <typename T>
INLINE void givens(Parts<T>* r, const Parts<T>* b_place, T* c, Parts<T>* s) {
    const Polar<T> a(*r), b(*b_place);
    if (a.length == 0) {
        *r = *b_place, *c = 0, *s = {1, 0};
    } else if (b.length == 0) {
        *c = 1, *s = {0, 0};
    } else {
        const T scale = scale_of(a.scale, b.scale);
        const T adjacent = a.length * (a.scale / scale), opposite = b.length * (b.scale / scale);
        const T length = length_of(adjacent, opposite), sine = opposite / length;
        const Parts<T> p = a.phase, q = b.phase;
        *r = {p.re * length * scale, p.im * length * scale};
        *c = adjacent / length;
        *s = {(times(p.re, q.re) + times(p.im, q.im)) * sine,
              (times(p.im, q.re) - times(p.re, q.im)) * sine};
    }
}

template <typename T>
INLINE bool needs_rescaling(T weight) {
    const T low = sizeof(T) == 4 ? 5.96046e-8 : 5.9604645e-8;
    const T high = sizeof(T) == 4 ? 1.67772e7 : 16777216;
    const bool finite = weight - weight == 0;
    return weight != 0 && finite && (magnitude(weight) <= low || magnitude(weight) >= high);
}

template <typename T>
INLINE void modified_givens(T* d1, T* d2, T* x1, const T* y1, T* param) {
    const T x = *x1, y = *y1, p1 = *d1 * x, p2 = *d2 * y, q1 = p1 * x, q2 = p2 * y;
    if (!(*d1 < 0) && p2 == 0) {
        param[0] = -2;
        return;
    }
    T flag = -1, weights[2] = {}, rows[2][2] = {}, new_x = 0;
    if (*d1 < 0) {
        // There is no such rotation, and all stays zero.
    } else if (magnitude(q1) > magnitude(q2)) {
        const T h12 = p2 / p1, h21 = -y / x, u = 1 - times(h12, h21);
        if (u > 0) {
            flag = 0, weights[0] = *d1 / u, weights[1] = *d2 / u, new_x = x * u;
            rows[0][0] = 1, rows[0][1] = h12, rows[1][0] = h21, rows[1][1] = 1;
        }
    } else if (!(q2 < 0)) {
        const T h11 = p1 / p2, h22 = x / y, u = 1 + times(h11, h22);
        flag = 1, weights[0] = *d2 / u, weights[1] = *d1 / u, new_x = y * u;
        rows[0][0] = h11, rows[0][1] = 1, rows[1][0] = -1, rows[1][1] = h22;
    }

    UNROLL for (int i = 0; i < 2; ++i) {
        while (needs_rescaling(weights[i])) {
            const T factor = magnitude(weights[i]) < 1 ? 0x1p-12 : 0x1p12;
            flag = -1, weights[i] /= factor * factor;
            rows[i][0] *= factor, rows[i][1] *= factor;
            if (i == 0) new_x *= factor;
        }
    }

    *d1 = weights[0], *d2 = weights[1], *x1 = new_x, param[0] = flag;
    if (flag != 0) param[1] = rows[0][0], param[4] = rows[1][1];
    if (flag != 1) param[2] = rows[1][0], param[3] = rows[0][1];
}

// The operands are in the order of the routine's arguments. A task is a member.
struct Construction {
    Operand operands[5];
};

template <typename T, typename Element>
INLINE void construct_givens(const Construction& a, u64 i) {
    givens(a.operands[0].of<Element>(i), a.operands[1].of<Element>(i), a.operands[2].of<T>(i),
           a.operands[3].of<Element>(i));
}

template <typename T>
INLINE void construct_modified(const Construction& a, u64 i) {
    modified_givens(a.operands[0].of<T>(i), a.operands[1].of<T>(i), a.operands[2].of<T>(i),
                    a.operands[3].of<T>(i), a.operands[4].of<T>(i));
}
