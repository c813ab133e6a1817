// Usage: opener LIBRARY FUNCTION. Opens the library as Python would and calls the function, which
// takes nothing and returns 0. Twice, since a closed library must open again.

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

static void require(int holds, const char* what) {
    if (holds) return;
    fprintf(stderr, "not so: %s\n", what);
    exit(EXIT_FAILURE);
}

int main(int argc, char** argv) {
    require(argc == 3, "there are two arguments");
    void* global_scope = dlopen(NULL, RTLD_NOW);
    for (int round = 0; round < 2; ++round) {
        // Even a library that is opened globally must not bring the cdylib's names with it.
        void* library = dlopen(argv[1], RTLD_NOW | (round == 0 ? RTLD_LOCAL : RTLD_GLOBAL));
        require(library != NULL, "the library opens");
        int (*function)(void) = __extension__(int (*)(void)) dlsym(library, argv[2]);
        require(function && function() == 0, "the function succeeds");
        require(!dlsym(global_scope, "anyroc_hipMalloc"), "the cdylib's names are local");
        require(dlclose(library) == 0, "the library closes");
    }
    return EXIT_SUCCESS;
}
