// The vendor's side of the race on a GPU. nvidia/ and amd/ each define all of it.
#pragma once

#include "gpu/gpu.h"
#include "gpu/jobs.h"
#include "race/fft.h"

struct Vendor {
    const char* device;  // As ANYROC_DEVICE names it.
    const char *rand_library, *rot_library;
};
extern const Vendor vendor;

std::string peer_versions();
FftPeer fft_peer();
Starter peer_generator(const Draw& draw);
Starter peer_rotator(const Rotation& rotation);
