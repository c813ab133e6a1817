// Usage: reload LIBRARY. Opens rocFFT, plans and closes it, many times. Closing must unload no code
// that a thread or an exit handler of the library's still needs.

#include <dlfcn.h>
#include <rocfft/rocfft.h>
#include <stdlib.h>

#define CALL(name, ...) ((__typeof__(name)*)dlsym(library, #name))(__VA_ARGS__)

int main(int argc, char** argv) {
    // Long enough for the CPU to plan it on its threads.
    const size_t length = 100003;
    for (int round = 0; round < 8; ++round) {
        void* library = argc == 2 ? dlopen(argv[1], RTLD_NOW) : NULL;
        rocfft_plan plan = NULL;
        if (!library || CALL(rocfft_setup) != rocfft_status_success ||
            CALL(rocfft_plan_create, &plan, rocfft_placement_inplace,
                 rocfft_transform_type_complex_forward, rocfft_precision_single, 1, &length, 1,
                 NULL) != rocfft_status_success)
            return EXIT_FAILURE;
        // Some programs tidy up first, and some do not.
        if (round % 2 && (CALL(rocfft_plan_destroy, plan) || CALL(rocfft_cleanup)))
            return EXIT_FAILURE;
        if (dlclose(library) != 0) return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
