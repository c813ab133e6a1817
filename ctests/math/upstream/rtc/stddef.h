// hiprtc has size_t built in, and no system headers.
