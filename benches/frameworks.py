"""Races everyday calls of PyTorch, CuPy or JAX on cuFFT against the same under `anyroc run --cufft`.

Each side is a process of its own, and they take turns. A time is end to end: Python, the framework's
other kernels and the wait for the result. It fails if results differ, or if anyroc served no call.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from importlib import import_module
from math import prod
from pathlib import Path
from statistics import geometric_mean, median
from typing import Any

import numpy

TURNS = 2
SAMPLES = 15
# Of the relative L2 distance between the two sides' results.
TOLERANCE = 1e-4
HALF_TOLERANCE = 1e-2

Call = Callable[[], Any]
# For each call, its seconds and a sample of its result as reals.
Measured = dict[str, tuple[float, list[float]]]


@dataclass(frozen=True)
class Framework:
    # The module that has `fft`. All three take NumPy's arguments by position.
    arrays: Any
    upload: Callable[[Any], Any]
    download: Callable[[Any], Any]
    wait: Callable[[Any], Any]

    def noise(self, *shape: int, dtype: str = "float32") -> Any:
        parts = 2 if dtype == "complex64" else 1
        values = numpy.random.default_rng(1).random(parts * prod(shape), "float32")
        values -= 0.5
        typed = values.view(dtype) if parts == 2 else values.astype(dtype, copy=False)
        return self.upload(typed.reshape(shape))


def open_framework(name: str) -> Framework:
    module = import_module(name)
    if name == "torch":
        return Framework(
            module,
            lambda array: module.from_numpy(array).cuda(),
            lambda array: array.to(module.complex128).cpu().numpy(),
            lambda _: module.cuda.synchronize(),
        )
    if name == "cupy":
        wait = module.cuda.runtime.deviceSynchronize
        return Framework(module, module.asarray, module.asnumpy, lambda _: wait())
    module.config.update("jax_enable_x64", True)
    return Framework(
        module.numpy, module.device_put, numpy.asarray, module.block_until_ready
    )


def calls(on: Framework) -> Iterator[tuple[str, Call]]:
    """Each call is run before the next is made, so the names of its arrays can be used again."""
    fft, noise = on.arrays.fft, on.noise

    x, window = noise(64, 160_000), noise(400)
    frames = on.upload(numpy.arange(0, 159_600, 160)[:, None] + numpy.arange(400))
    yield "STFT of speech, 400 points", lambda: fft.rfft(x[:, frames] * window)
    # Libraries disagree on input that is not the spectrum of real data.
    x, window = fft.rfft(noise(16, 1024, 2048)), noise(2048)
    yield "inverse STFT's frames, 2048 points", lambda: fft.irfft(x) * window

    x, taps = noise(256, 48_000), noise(2001)
    yield (
        "convolution of 48000 by 2001",
        lambda: fft.irfft(fft.rfft(x, 50_000) * fft.rfft(taps, 50_000), 50_000),
    )
    x, taps = noise(8, 768, 4096), noise(768, 4096)
    yield (
        "long convolution layer, 4096",
        lambda: fft.irfft(fft.rfft(x, 8192) * fft.rfft(taps, 8192)),
    )

    x, blur = noise(24, 1080, 1920), fft.rfft2(noise(1080, 1920))
    yield "rfft2 of 1080 x 1920", lambda: fft.rfft2(x)
    yield "filter of 1080 x 1920", lambda: fft.irfft2(fft.rfft2(x) * blur)
    x, weights = noise(32, 64, 85, 85), fft.rfft2(noise(64, 85, 85))
    yield "Fourier layer, 85 x 85", lambda: fft.irfft2(fft.rfft2(x) * weights, (85, 85))
    x = noise(64, 512, 512, dtype="complex64")
    yield "ifft2 of 512 x 512", lambda: fft.ifft2(x)

    x = noise(320, 320, 320)
    yield "rfftn of 320 cubed", lambda: fft.rfftn(x)
    x = noise(256, 256, 256, dtype="float64")
    green = abs(fft.rfftn(noise(256, 256, 256)))
    yield "Poisson solve of 256 cubed, double", lambda: fft.irfftn(fft.rfftn(x) * green)

    x = noise(4096, 4096, dtype="complex64")
    yield "fft of columns, 4096", lambda: fft.fft(x, None, 0)
    x = noise(1024, 10_007, dtype="complex64")
    yield "fft of a prime, 10007", lambda: fft.fft(x)
    x = noise(1024, dtype="complex64")
    yield "one fft of 1024", lambda: fft.fft(x)

    # Every call meets lengths that the process has not seen, so planning counts.
    x, lengths = noise(8, 100_000), iter(range(20_000, 100_000, 37))
    yield (
        "changing lengths, 8 new",
        lambda: sum(fft.rfft(x[:, : next(lengths)])[:, :1000] for _ in range(8)),
    )

    # The others compute these in single precision.
    if on.arrays.__name__ == "torch":
        x = noise(16_384, 2048, dtype="float16")
        yield "half rfft of 2048", lambda: fft.rfft(x)
        x = noise(512, 256, 256, dtype="float16")
        yield "half rfft2 of 256 x 256", lambda: fft.rfft2(x)


def measure(on: Framework) -> Measured:
    def seconds(call: Call) -> float:
        start = time.perf_counter()
        on.wait(call())
        return time.perf_counter() - start

    measured: Measured = {}
    for name, call in calls(on):
        result = call().reshape(-1)
        sample = on.download(result[:: len(result) // 1000 | 1])
        reals = numpy.asarray(sample, "complex128").view("float64").tolist()
        measured[name] = median(seconds(call) for _ in range(SAMPLES)), reals
    return measured


def run_side(prefix: list[str], framework: str) -> tuple[Measured, int]:
    """Also gives the executions that anyroc served."""
    done = subprocess.run(
        [*prefix, sys.executable, __file__, framework],
        env=os.environ | {"ANYROC_LOG": "info"},
        capture_output=True,
        text=True,
        check=False,
    )
    if done.returncode:
        sys.exit(done.stderr)
    served = re.search(r"served cuFFT's calls: .* (\d+) executions", done.stderr)
    return json.loads(done.stdout), int(served[1]) if served else 0


def race(framework: str, anyroc: Path) -> bool:
    prefixes: list[list[str]] = [[], [str(anyroc), "run", "--cufft", "--"]]
    turns = [[run_side(prefix, framework) for prefix in prefixes] for _ in range(TURNS)]
    (theirs, _), (ours, served) = turns[-1]
    ratios, agree = [], True
    print(f"{'Call':40}{'cuFFT, us':>12}{'Ours, us':>12}{'Ratio':>8}")
    for name in theirs:
        peer, own = (min(turn[side][0][name][0] for turn in turns) for side in (0, 1))
        expected, found = (numpy.array(side[name][1]) for side in (theirs, ours))
        distance = numpy.linalg.norm(found - expected) / numpy.linalg.norm(expected)
        is_right = distance <= (HALF_TOLERANCE if "half" in name else TOLERANCE)
        agree &= bool(is_right)
        ratios.append(peer / own)
        line = f"{name:40}{peer * 1e6:12.1f}{own * 1e6:12.1f}{peer / own:8.2f}"
        print(line if is_right else f"{line}  results differ by {distance:.1e}")
    print(f"Geometric mean {geometric_mean(ratios):.2f}, least {min(ratios):.2f}.")
    print(f"anyroc served {served} executions in a run.")
    return agree and served > 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("framework", choices=["torch", "cupy", "jax"])
    parser.add_argument(
        "--anyroc", type=Path, help="the command; without it, one side prints JSON"
    )
    asked = parser.parse_args()
    if asked.anyroc:
        return not race(asked.framework, asked.anyroc)
    json.dump(measure(open_framework(asked.framework)), sys.stdout)
    return 0


if __name__ == "__main__":
    sys.exit(main())
