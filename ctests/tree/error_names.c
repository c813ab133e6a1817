// Usage: error_names LIBRARY. Prints the name that a HIP runtime gives to each code.

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

typedef const char* (*Namer)(int);

int main(int argc, char** argv) {
    void* library = argc == 2 ? dlopen(argv[1], RTLD_NOW) : NULL;
    const Namer name_of = library ? __extension__(Namer) dlsym(library, "hipGetErrorName") : NULL;
    if (!name_of) return EXIT_FAILURE;
    for (int code = -1; code < 2000; ++code) printf("%d %s\n", code, name_of(code));
    return EXIT_SUCCESS;
}
