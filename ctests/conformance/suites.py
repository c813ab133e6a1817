"""Which of AMD's tests each suite holds. docs/maintainers/conformance.md says what is left out."""

import os
import platform
import re
import shlex
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from outcome import Run, read_tally, read_unittest

HERE = Path(__file__).resolve().parent

ROCRAND_PROGRAMS = [
    "basic",
    "cpp_basic",
    "cpp_wrapper",
    "generate",
    "hipgraphs",
    "host",
    "linkage",
]
ROCRAND_PROGRAMS += [
    f"generate_{law}" for law in ("uniform", "normal", "log_normal", "poisson")
]

HIP_PYTHONS = ["6.4.3.555.40", "7.2.2.562.43", "10.0.0.0.1.2"]

ACCURACY = "*accuracy_test.vs_fftw*"
WITH_CALLBACKS = "*_CB*"
# These launch kernels of their own, which are AMD code objects in Debian's program.
WITH_KERNELS = ["*.default_*_callback_*", "*.hipGraph_execution"]
# These pass a null work buffer unless the plan needs one, and expect success.
CANNOT_PASS = ["*.simple_multistream_*"]
# These expect no plan, where we make one as FFTW does.
ABOVE_RANK_3 = [
    f"*argument_validation*_len_*_*_*_*_{name}_*" for name in ("single", "double")
]
WITHOUT_ROCFFT = ["*.buffer_hashing_*", "*.gpu_symmetrizer"]
FOR_GPU_PLANS = ["*.rtc_cache", "*.rtc_cache_iter_*", "*.workmem_*"]


def make(*targets: str | Path) -> None:
    # The open files include the job slots of `make -j`.
    subprocess.run(["make", "-s", *targets], check=True, close_fds=False)


@dataclass
class Setting:
    # Holds a folder for each release.
    releases: Path
    build: Path
    sample: float
    shards: int
    # Takes the place of a suite's own choice of tests.
    filter: str | None
    flags: list[str]
    release: str = "7.2"

    @property
    def debian(self) -> Path:
        return self.releases / self.release

    @property
    def sources(self) -> Path:
        return self.releases / "6.4/src"

    @property
    def rocm(self) -> Path:
        return self.build.resolve() / "stage/rocm"

    @property
    def libraries(self) -> Path:
        return self.debian / f"usr/lib/{platform.machine()}-linux-gnu"

    def made(self, *names: str) -> list[Path]:
        paths = [self.build / "conformance" / name for name in names]
        make(*paths)
        return [path.resolve() for path in paths]

    def packaged(self, name: str, preload: Path | None = None) -> list[str | Path]:
        """The command that starts one of Debian's programs, under Debian's loader, on our tree."""
        (loader,) = self.libraries.glob("ld-linux*")
        (program,) = self.debian.glob(f"usr/libexec/rocm/*/{name}")
        folders = f"{self.rocm}/lib:{self.libraries}:{self.libraries}/blas"
        start: list[str | Path] = [loader, "--library-path", folders]
        if preload:
            start += ["--preload", preload]
        loaded = subprocess.check_output([*start, "--list", program], text=True)
        for path in re.findall(r"=> (.*/lib(?:amdhip|hip|roc[^m])\S*) \(", loaded):
            if not Path(path).is_relative_to(self.rocm):
                sys.exit(f"{name} would test {path}, which is not ours")
        return [*start, program]

    def gtest(
        self, command: list[str | Path], tests: str = "*", **environment: str
    ) -> list[Run]:
        command = [*command, f"--gtest_filter={self.filter or tests}", *self.flags]
        environment["GTEST_TOTAL_SHARDS"] = str(self.shards)
        if self.shards > 1:
            environment |= {"ANYROC_THREADS": "1", "OMP_NUM_THREADS": "1"}
        return [
            Run(command, environment | {"GTEST_SHARD_INDEX": str(shard)})
            for shard in range(self.shards)
        ]


def fft_flags(sample: float) -> list[str]:
    """Memory is limited, in GiB. By default a failed allocation or copy would be a mere skip."""
    return [
        "--seed=1",
        f"--test_prob={sample}",
        "--R=8",
        "--V=4",
        "--skip_runtime_fails=0",
    ]


def rocfft(on: Setting) -> list[Run]:
    command = on.packaged("rocfft-test") + fft_flags(on.sample)
    command.append(f"--emulation_prob={on.sample}")
    return on.gtest(command, f"{ACCURACY}:-{WITH_CALLBACKS}")


def rocfft_unit(on: Setting) -> list[Run]:
    others = ":".join(WITH_KERNELS + CANNOT_PASS + WITHOUT_ROCFFT + FOR_GPU_PLANS)
    return on.gtest(
        on.packaged("rocfft-test") + fft_flags(0), f"rocfft_UnitTest.*:-{others}"
    )


def rocfft_emulated(on: Setting) -> list[Run]:
    command = on.packaged("rocfft-test") + fft_flags(0)
    return on.gtest(command, ":".join(FOR_GPU_PLANS), ANYROC_DEVICE="emulated")


def hipfft(on: Setting) -> list[Run]:
    """7.2's accuracy cases make their input with kernels of their own, so 6.4's stand for them."""
    return on.gtest(on.packaged("hipfft-test") + fft_flags(0), "hipfftTest.*")


def hipfft_6(on: Setting, library: Path | None = None) -> list[Run]:
    on = replace(on, release="6.4")
    command = on.packaged("hipfft-test", library) + fft_flags(on.sample)
    return on.gtest(command, f"{ACCURACY}:hipfftTest.*:-{WITH_CALLBACKS}")


def hipfft_debian(on: Setting) -> list[Run]:
    return hipfft_6(on, replace(on, release="6.4").libraries / "libhipfft.so.0")


def hipfftw(on: Setting) -> list[Run]:
    command = on.packaged("hipfft-test") + fft_flags(on.sample)
    command += ["--max_io_gb_for_hipfftw_test=1", "--max_hipfftw_test_len=256"]
    # With the variable set, the tests do not look for AMD's wording in the log.
    return on.gtest(
        command, f"hipfftw_test*:-{':'.join(ABOVE_RANK_3)}", HIPFFTW_LOG_EXCEPTIONS="1"
    )


def on_two_devices(on: Setting, program: str) -> list[Run]:
    command = on.packaged(program) + fft_flags(1)
    return on.gtest(command, f"multi_gpu*:-{WITH_CALLBACKS}", ANYROC_DEVICE_COUNT="2")


def rocfft_multi_gpu(on: Setting) -> list[Run]:
    return on_two_devices(on, "rocfft-test")


def hipfft_multi_gpu(on: Setting) -> list[Run]:
    return on_two_devices(replace(on, release="6.4"), "hipfft-test")


def rocrand(on: Setting) -> list[Run]:
    commands = [on.packaged(f"test_rocrand_{name}") for name in ROCRAND_PROGRAMS]
    return [run for command in commands for run in on.gtest(command)]


def hiprand(on: Setting) -> list[Run]:
    commands = [
        on.packaged(f"test_hiprand_{name}")
        for name in ("api", "cpp_wrapper", "linkage")
    ]
    # The third has one test, which expects the version of its own release.
    commands = commands if on.release == "7.2" else commands[:2]
    return [run for command in commands for run in on.gtest(command)]


def rocblas(on: Setting) -> list[Run]:
    command = on.packaged(
        "rocblas-test", *on.made(f"librocblas-filler-{on.release}.so")
    )
    return on.gtest(
        [*command, "--data", on.debian / "rot.data"],
        "*quick*",
        GTEST_LISTENER="PASS_LINE_IN_LOG",
    )


def rocrand_python(on: Setting) -> list[Run]:
    environment = {
        "PYTHONPATH": str(on.sources / "rocrand/python/rocrand"),
        "ROCM_PATH": str(on.rocm),
        "ROCRAND_PATH": str(on.rocm),
    }
    command: list[str | Path] = [
        sys.executable,
        "-m",
        "unittest",
        "-v",
        "tests.rocrand_test",
    ]
    return [Run(command, environment, read_unittest)]


def rocrand_source(on: Setting) -> list[Run]:
    sources = sorted(on.sources.glob("rocrand/test/test_rocrand_kernel_*.cpp"))
    programs = on.made(*(source.stem for source in sources))
    # These expect the sizes that the states had before ROCm 7.
    tests = "-*.rocrand_state_xorwow_type:*.rocrand_state_mrg32k3a_type"
    return [run for program in programs for run in on.gtest([program], tests)]


def rocfft_source(on: Setting) -> list[Run]:
    # The client aborts if it runs checkstride's cases with callbacks, and not those between them.
    tests = ":".join([WITH_CALLBACKS, "checkstride/*", "*change_type*", *WITH_KERNELS])
    return on.gtest([*on.made("rocfft-test"), *fft_flags(1)], tests)


def hip_python(on: Setting) -> list[Run]:
    runs = []
    for version in HIP_PYTHONS:
        package = on.releases / f"hip-python-{version}"
        make(package / "complete")
        command: list[str | Path] = [
            on.rocm / "bin/anyroc",
            "run",
            "--",
            sys.executable,
        ]
        command += ["-B", "-m", "unittest", "-v", "hip_python"]
        runs.append(Run(command, {"PYTHONPATH": f"{package}:{HERE}"}, read_unittest))
    return runs


def hipfft_source(on: Setting) -> list[Run]:
    tests = f"{WITH_CALLBACKS}:hipfftTest.*"
    return on.gtest([*on.made("hipfft-test"), *fft_flags(1)], tests)


def spfft(on: Setting) -> list[Run]:
    """Its other tests use FFTW. Every rank runs the same tests, and the first reports."""
    (folder,) = on.made(f"spfft-{os.environ.get('HIP_PLATFORM') or 'amd'}")
    on_ranks = [*shlex.split(os.environ["ON_RANKS"]), "2"]
    return on.gtest([folder / "tests/run_local_tests"], "*GPU*") + on.gtest(
        [*on_ranks, folder / "tests/run_mpi_tests", "--gtest_color=no"], "*GPU*"
    )


def headers(on: Setting) -> list[Run]:
    return [
        Run(
            [sys.executable, HERE / script, on.rocm, on.debian / "usr"],
            read=read_tally,
        )
        for script in ("headers.py", "includes.py")
    ]


def installs(on: Setting) -> list[Run]:
    make("dist")
    dist = on.build.resolve() / "dist"
    return [
        Run(
            [HERE / "../run.sh", HERE / "installs.sh", on.debian, dist],
            read=read_tally,
        )
    ]


Suite = Callable[[Setting], list[Run]]


def of_rocm_6(suite: Suite) -> Suite:
    return lambda on: suite(replace(on, release="6.4", sample=on.sample / 5))


SUITES: dict[str, Suite] = {
    suite.__name__.replace("_", "-"): suite
    for suite in (
        rocfft,
        rocfft_unit,
        rocfft_emulated,
        hipfft,
        hipfft_6,
        hipfft_debian,
        hipfftw,
        rocfft_multi_gpu,
        hipfft_multi_gpu,
        rocrand,
        hiprand,
        rocblas,
        rocrand_python,
        rocrand_source,
        rocfft_source,
        hip_python,
        hipfft_source,
        spfft,
        headers,
        installs,
    )
}
SUITES |= {
    f"{suite.__name__}-6": of_rocm_6(suite) for suite in (rocfft, hiprand, rocblas)
}

# The fewest cases that a suite must pass: a fixed number, and one for a sample of 1. A test program
# succeeds when it skips every case, so its status is not enough. Other suites must pass one.
LEAST: dict[str, tuple[int, int]] = {
    "rocfft": (0, 110_000),
    "rocfft-6": (0, 18_000),
    "rocfft-unit": (8, 0),
    "rocfft-emulated": (6, 0),
    "hipfft": (15, 0),
    "hipfft-6": (13, 36_000),
    "hipfft-debian": (13, 36_000),
    "hipfftw": (49, 3000),
    "rocfft-multi-gpu": (180, 0),
    "hipfft-multi-gpu": (12, 0),
    "rocrand": (1081, 0),
    "hiprand": (238, 0),
    "hiprand-6": (237, 0),
    "rocblas": (3654, 0),
    "rocblas-6": (3600, 0),
    "rocrand-python": (304, 0),
    "hip-python": (15, 0),
    "rocrand-source": (214, 0),
    "rocfft-source": (218, 0),
    "hipfft-source": (62, 0),
    "spfft": (7339, 0),
    "headers": (8, 0),
}


def least_to_pass(name: str, on: Setting) -> int:
    fixed, whole = LEAST.get(name, (1, 0))
    if on.filter or on.flags:
        return 1
    # A sample's size is binomial, and this is four standard deviations short of its mean.
    mean = whole * on.sample
    return max(1, fixed + max(0, round(mean - 4 * (mean * (1 - on.sample)) ** 0.5)))
