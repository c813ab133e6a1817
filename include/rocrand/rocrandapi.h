/* The attribute macro that rocRAND installs. Our own headers do not need it. */

#ifndef ROCRANDAPI
#define ROCRANDAPI __attribute__((visibility("default")))
#endif
