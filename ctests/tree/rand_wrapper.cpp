// Uses the C++ wrapper HEADER, whose namespace is WRAPPER, as a C++11 program does.
#include HEADER

int main() {
    // Before C++17, a reference to a constant links only if the header also defines it.
    const unsigned long long& seed = WRAPPER::xorwow::default_seed;
    const unsigned int& dimensions = WRAPPER::sobol32::default_num_dimensions;
    WRAPPER::xorwow pseudo(seed);
    WRAPPER::sobol32 quasi(dimensions);
    try {
        WRAPPER::normal_distribution<half>()(pseudo, nullptr, 0);
        WRAPPER::poisson_distribution<>(-1.0)(quasi, nullptr, 0);
    } catch (const WRAPPER::error& error) {
        return error.error_code() == 104 ? 0 : 1;
    }
    return 1;
}
