// Writes what every engine draws, in calls that are long enough for threads, and start and end
// between aligned addresses.

#include <rocrand/rocrand.h>
#include <stdio.h>

enum { COUNT = 300003 };

static float buffer[COUNT + 1] __attribute__((aligned(64)));

static int draw(rocrand_rng_type engine) {
    rocrand_generator generator;
    float* const floats = buffer + 1;
    unsigned char* const bytes = (unsigned char*)buffer + 1;
    return rocrand_create_generator_host_blocking(&generator, engine) ||
           rocrand_generate_log_normal(generator, floats, COUNT, 1, 2) ||
           fwrite(floats, sizeof *floats, COUNT, stdout) != COUNT ||
           rocrand_generate_char(generator, bytes, 4 * COUNT) ||
           fwrite(bytes, 4, COUNT, stdout) != COUNT || rocrand_destroy_generator(generator);
}

int main(void) {
    int engine;
    for (engine = ROCRAND_RNG_PSEUDO_XORWOW; engine <= ROCRAND_RNG_PSEUDO_THREEFRY4_64_20;
         ++engine) {
        if (draw((rocrand_rng_type)engine)) return 1;
    }
    return draw(ROCRAND_RNG_QUASI_SOBOL32) || draw(ROCRAND_RNG_QUASI_SCRAMBLED_SOBOL64);
}
