/* The attribute macros that rocFFT installs. Our own headers need none of them. */

#ifndef ANYROC_ROCFFT_EXPORT_H
#define ANYROC_ROCFFT_EXPORT_H

#define ROCFFT_EXPORT __attribute__((visibility("default")))
#define ROCFFT_NO_EXPORT __attribute__((visibility("hidden")))
#define ROCFFT_DEPRECATED __attribute__((deprecated))
#define ROCFFT_DEPRECATED_EXPORT ROCFFT_EXPORT ROCFFT_DEPRECATED
#define ROCFFT_DEPRECATED_NO_EXPORT ROCFFT_NO_EXPORT ROCFFT_DEPRECATED

#endif
