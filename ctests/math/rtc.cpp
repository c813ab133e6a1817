// Usage: rtc hiprtc|nvrtc LIBRARY FILE OPTIONS... Compiles the file, and prints its machine code.

#include <dlfcn.h>

#include <iostream>
#include <stdexcept>
#include <string>

int main(int argc, char** argv) {
    if (argc < 4) throw std::invalid_argument("too few arguments");
    const std::string prefix = argv[1];
    void* const library = dlopen(argv[2], RTLD_NOW);
    if (!library) throw std::runtime_error(dlerror());
    const auto call = [&]<typename... Arguments>(const std::string& name, Arguments... arguments) {
        void* const function = dlsym(library, (prefix + name).c_str());
        if (!function) throw std::runtime_error(dlerror());
        return reinterpret_cast<int (*)(Arguments...)>(function)(arguments...) == 0;
    };

    void* program = nullptr;
    const auto fetch = [&](const std::string& what) {
        size_t size = 0;
        call("Get" + what + "Size", program, &size);
        std::string bytes(size, 0);
        call("Get" + what, program, bytes.data());
        return bytes;
    };
    const std::string source = std::string("#include <") + argv[3] + ">\n";
    const bool compiled =
        call("CreateProgram", &program, source.c_str(), "main", 0, nullptr, nullptr) &&
        call("CompileProgram", program, argc - 4, argv + 4);
    std::cerr << fetch("ProgramLog").c_str();
    if (compiled) std::cout << fetch(prefix == "nvrtc" ? "CUBIN" : "Code");
    return !compiled;
}
