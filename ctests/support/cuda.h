// Graphs, and what tests take from NVIDIA's driver. A call that fails throws.
#pragma once

#include <functional>

#include "support/device.h"

bool on_nvidia();

// Destroys all that the process has on the GPU, as cudaDeviceReset does.
void reset_nvidia_device();

// The work that `action` queues on a stream, recorded and not yet run.
class Graph {
  public:
    // The strictest mode is used, in which an allocation or a wait on any thread spoils the
    // capture.
    Graph(Stream stream, const std::function<void()>& action);

    // Queues the work on the same stream.
    void replay() const;

  private:
    Stream stream_;
    std::shared_ptr<hipGraphExec> executable_;
};
