// By this name the device layer tells our libamdhip64 from AMD's.
const char anyroc_hip_runtime = 1;
