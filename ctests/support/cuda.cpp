#include "support/cuda.h"

#include <dlfcn.h>

#include <stdexcept>

#include "support/text.h"

namespace {

constexpr int global_capture_mode = 0;

// Each argument has the size that the driver's function declares.
template <typename... Arguments>
int try_driver(const char* name, Arguments... arguments) {
    static void* const driver = dlopen("libcuda.so.1", RTLD_NOW);
    void* const function = driver ? dlsym(driver, name) : nullptr;
    if (!function) throw std::runtime_error(text("NVIDIA's driver has no ", name));
    return reinterpret_cast<int (*)(Arguments...)>(function)(arguments...);
}

template <typename... Arguments>
void call_driver(const char* name, Arguments... arguments) {
    if (const int status = try_driver(name, arguments...))
        throw std::runtime_error(text(name, " returned ", status));
}

}  // namespace

bool on_nvidia() { return device_architecture() == "nvidia"; }

void reset_nvidia_device() { call_driver("cuDevicePrimaryCtxReset_v2", 0); }

Graph::Graph(Stream stream, const std::function<void()>& action) : stream_(stream) {
    void* graph = nullptr;
    call_driver("cuStreamBeginCapture_v2", stream.get(), global_capture_mode);
    try {
        action();
    } catch (...) {
        // A capture left open would fail every later test.
        try_driver("cuStreamEndCapture", stream.get(), &graph);
        throw;
    }
    call_driver("cuStreamEndCapture", stream.get(), &graph);

    void* executable = nullptr;
    call_driver("cuGraphInstantiateWithFlags", &executable, graph, 0ULL);
    executable_.reset(executable, [](void* done) { try_driver("cuGraphExecDestroy", done); });
    call_driver("cuGraphDestroy", graph);
}

void Graph::replay() const { call_driver("cuGraphLaunch", executable_.get(), stream_.get()); }
