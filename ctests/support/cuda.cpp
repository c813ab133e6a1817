#include "support/cuda.h"

#include <dlfcn.h>

#include <stdexcept>

#include "support/text.h"

namespace {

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
    hipGraph_t graph = nullptr;
    HIP_OK(hipStreamBeginCapture(stream.get(), hipStreamCaptureModeGlobal));
    try {
        action();
    } catch (...) {
        // A capture left open would fail every later test.
        hipStreamEndCapture(stream.get(), &graph);
        throw;
    }
    HIP_OK(hipStreamEndCapture(stream.get(), &graph));

    hipGraphExec_t executable = nullptr;
    HIP_OK(hipGraphInstantiate(&executable, graph, nullptr, nullptr, 0));
    executable_.reset(executable, hipGraphExecDestroy);
    HIP_OK(hipGraphDestroy(graph));
}

void Graph::replay() const { HIP_OK(hipGraphLaunch(executable_.get(), stream_.get())); }
