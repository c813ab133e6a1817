"""CuPy's JIT callbacks against NumPy, on whichever cuFFT the process finds."""

import cupy
import numpy as np

TYPES = {"f": "float", "d": "double", "F": "cufftComplex", "D": "cufftDoubleComplex"}


def weigh(dtype):
    """Statements that multiply `x` by the entry of `table` at `offset`."""
    real = TYPES[np.dtype(dtype).char.lower()]
    parts = ["x.x", "x.y"] if np.dtype(dtype).kind == "c" else ["x"]
    return "".join(f"{part} *= (({real}*)table)[offset];" for part in parts)


def check(name, shape, dtype):
    random = np.random.default_rng(1)
    noise = random.standard_normal(shape) + 1j * random.standard_normal(shape)
    signal = (noise if np.dtype(dtype).kind == "c" else noise.real).astype(dtype)
    if name == "irfft":
        signal[..., [0, -1]] = signal[..., [0, -1]].real
    window = random.random(shape).astype(signal.real.dtype)
    spectrum = getattr(np.fft, name)(signal * window)
    gains = random.random(spectrum.shape).astype(window.dtype)

    loaded, stored = (TYPES[side.dtype.char] for side in (signal, spectrum))
    load = f"""#include <cufftXt.h>
        __device__ {loaded} load(void* from, unsigned long long offset, void* table, void*) {{
            {loaded} x = (({loaded}*)from)[offset]; {weigh(signal.dtype)} return x;
        }}"""
    store = f"""#include <cufftXt.h>
        __device__ void store(void* to, unsigned long long offset, {stored} x, void* table, void*) {{
            {weigh(spectrum.dtype)} (({stored}*)to)[offset] = x;
        }}"""
    tables = [cupy.asarray(window), cupy.asarray(gains)]
    with cupy.fft.config.set_cufft_callbacks(
        cb_load=load,
        cb_store=store,
        cb_load_name="load",
        cb_store_name="store",
        cb_load_data=tables[0].data,
        cb_store_data=tables[1].data,
        cb_ver="jit",
    ):
        got = getattr(cupy.fft, name)(cupy.asarray(signal)).get()
    error = np.linalg.norm(got - spectrum * gains) / np.linalg.norm(spectrum * gains)
    print(f"{name} {shape} {np.dtype(dtype)}: error {error:.1e}", flush=True)
    assert error < 20 * np.finfo(window.dtype).eps


check("fft", (30, 1000), np.complex64)
check("ifft", (3, 100_000), np.complex128)
check("rfft", (50, 4096), np.float32)
check("irfft", (7, 513), np.complex128)
check("fftn", (24, 60, 50), np.complex64)
