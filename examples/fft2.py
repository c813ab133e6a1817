"""A 2D transform through ctypes: on CuPy's arrays if it has a GPU, else on NumPy's.

ROCM_PATH=$HOME/anyroc/rocm python3 fft2.py
"""

import ctypes
import importlib
import os
import sys
from ctypes import byref, c_size_t, c_void_p
from typing import Any

import numpy

OUT_OF_PLACE, COMPLEX_FORWARD, SINGLE = 1, 0, 0

try:
    xp: Any = importlib.import_module("cupy")
    xp.cuda.runtime.getDeviceCount()
except (ImportError, RuntimeError):
    xp = numpy
    # NumPy's memory is the host's, which a GPU could not read.
    os.environ["ANYROC_DEVICE"] = "cpu"

rocfft = ctypes.CDLL(os.path.join(os.environ["ROCM_PATH"], "lib/librocfft.so"))


def call(name: str, *arguments: object) -> None:
    if status := getattr(rocfft, f"rocfft_{name}")(*arguments):
        raise RuntimeError(f"rocfft_{name} failed with status {status}")


def address(array: Any) -> object:
    return byref(c_void_p(array.ctypes.data if xp is numpy else array.data.ptr))


def fft2(image: Any) -> Any:
    image = xp.ascontiguousarray(image, dtype=xp.complex64)
    spectrum = xp.empty_like(image)
    # rocFFT takes the fastest axis first.
    lengths = (c_size_t * 2)(*reversed(image.shape))
    plan, rank, batch = c_void_p(), c_size_t(2), c_size_t(1)
    kind = OUT_OF_PLACE, COMPLEX_FORWARD, SINGLE
    call("plan_create", byref(plan), *kind, rank, lengths, batch, None)
    # This uses the default stream, as CuPy does, so nothing needs to wait.
    call("execute", plan, address(image), address(spectrum), None)
    call("plan_destroy", plan)
    return spectrum


image = numpy.random.default_rng(1).standard_normal((480, 640))
expected = xp.asarray(numpy.fft.fft2(image))
error = xp.linalg.norm(fft2(xp.asarray(image)) - expected) / xp.linalg.norm(expected)
print(f"On {xp.__name__} arrays, the result is within {float(error):.1e} of NumPy's.")
sys.exit(0 if error < 1e-6 else 1)
