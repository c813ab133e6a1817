// Usage: host PLUGIN. Opens it with RTLD_LOCAL, as Python does an extension, and runs its `main`.

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char** argv) {
    void* plugin = argc == 2 ? dlopen(argv[1], RTLD_NOW | RTLD_LOCAL) : NULL;
    if (plugin) return (__extension__(int (*)(void)) dlsym(plugin, "main"))();
    fprintf(stderr, "cannot open the plug-in: %s\n", dlerror());
    return EXIT_FAILURE;
}
