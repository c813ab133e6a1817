/* The attribute macros that hipFFT installs. Our own headers need none of them. */

#ifndef ANYROC_HIPFFT_EXPORT_H
#define ANYROC_HIPFFT_EXPORT_H

#define HIPFFT_EXPORT __attribute__((visibility("default")))
#define HIPFFT_NO_EXPORT __attribute__((visibility("hidden")))
#define HIPFFT_DEPRECATED __attribute__((deprecated))
#define HIPFFT_DEPRECATED_EXPORT HIPFFT_EXPORT HIPFFT_DEPRECATED
#define HIPFFT_DEPRECATED_NO_EXPORT HIPFFT_NO_EXPORT HIPFFT_DEPRECATED

#endif
