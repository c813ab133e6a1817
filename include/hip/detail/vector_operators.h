// Operators that work lane by lane, for our vectors or for CUDA's.
//
// The includer defines ANYROC_FOR_VECTORS, a template's head that declares the lanes' type T and
// their count `lanes`, and ANYROC_VECTOR, the vector's type in those terms.

#ifdef ANYROC_NVCC
#define ANYROC_TEMPLATE ANYROC_FOR_VECTORS __host__ __device__
#else
#define ANYROC_TEMPLATE ANYROC_FOR_VECTORS
#endif

// The type of a lane. It is not deduced, so that a scalar of another type converts.
#define ANYROC_SCALAR decltype(ANYROC_VECTOR::x)

namespace anyroc {

ANYROC_TEMPLATE T& lane(ANYROC_VECTOR& vector, unsigned index) {
    return *reinterpret_cast<T*>(reinterpret_cast<char*>(&vector) + index * sizeof(T));
}

}  // namespace anyroc

#define ANYROC_EACH_LANE(...)                         \
    for (unsigned i = 0; i < lanes; ++i) __VA_ARGS__; \
    return a

#define ANYROC_OPERATOR(op, assign)                                                     \
    ANYROC_TEMPLATE ANYROC_VECTOR& operator assign(ANYROC_VECTOR& a, ANYROC_VECTOR b) { \
        ANYROC_EACH_LANE(anyroc::lane(a, i) assign anyroc::lane(b, i));                 \
    }                                                                                   \
    ANYROC_TEMPLATE ANYROC_VECTOR& operator assign(ANYROC_VECTOR& a, ANYROC_SCALAR b) { \
        ANYROC_EACH_LANE(anyroc::lane(a, i) assign b);                                  \
    }                                                                                   \
    ANYROC_TEMPLATE ANYROC_VECTOR operator op(ANYROC_VECTOR a, ANYROC_VECTOR b) {       \
        return a assign b;                                                              \
    }                                                                                   \
    ANYROC_TEMPLATE ANYROC_VECTOR operator op(ANYROC_VECTOR a, ANYROC_SCALAR b) {       \
        return a assign b;                                                              \
    }                                                                                   \
    ANYROC_TEMPLATE ANYROC_VECTOR operator op(ANYROC_SCALAR b, ANYROC_VECTOR a) {       \
        ANYROC_EACH_LANE(anyroc::lane(a, i) = T(b op anyroc::lane(a, i)));              \
    }

ANYROC_OPERATOR(+, +=)
ANYROC_OPERATOR(-, -=)
ANYROC_OPERATOR(*, *=)
ANYROC_OPERATOR(/, /=)
ANYROC_OPERATOR(%, %=)
ANYROC_OPERATOR(&, &=)
ANYROC_OPERATOR(|, |=)
ANYROC_OPERATOR(^, ^=)
ANYROC_OPERATOR(<<, <<=)
ANYROC_OPERATOR(>>, >>=)
#undef ANYROC_OPERATOR

#define ANYROC_OPERATOR(op)                                              \
    ANYROC_TEMPLATE ANYROC_VECTOR operator op(ANYROC_VECTOR a) {         \
        ANYROC_EACH_LANE(anyroc::lane(a, i) = T(op anyroc::lane(a, i))); \
    }

ANYROC_OPERATOR(+)
ANYROC_OPERATOR(-)
ANYROC_OPERATOR(~)
#undef ANYROC_OPERATOR

#define ANYROC_OPERATOR(op)                                            \
    ANYROC_TEMPLATE ANYROC_VECTOR& operator op(ANYROC_VECTOR& a) {     \
        ANYROC_EACH_LANE(op anyroc::lane(a, i));                       \
    }                                                                  \
    ANYROC_TEMPLATE ANYROC_VECTOR operator op(ANYROC_VECTOR& a, int) { \
        const ANYROC_VECTOR old = a;                                   \
        return op a, old;                                              \
    }

ANYROC_OPERATOR(++)
ANYROC_OPERATOR(--)
#undef ANYROC_OPERATOR

ANYROC_TEMPLATE bool operator==(ANYROC_VECTOR a, ANYROC_VECTOR b) {
    for (unsigned i = 0; i < lanes; ++i) {
        if (anyroc::lane(a, i) != anyroc::lane(b, i)) return false;
    }
    return true;
}

ANYROC_TEMPLATE bool operator!=(ANYROC_VECTOR a, ANYROC_VECTOR b) { return !(a == b); }

#undef ANYROC_EACH_LANE
#undef ANYROC_SCALAR
#undef ANYROC_TEMPLATE
#undef ANYROC_VECTOR
#undef ANYROC_FOR_VECTORS
