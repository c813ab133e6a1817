#!/usr/bin/env python3
"""Stands as the emulator's C++ compiler, and gives it kernels that the real hiprtc has compiled.

hiprtc's bitcode is optimised for AMD, turned into code for the host, and linked with the emulator's
own prelude and with retarget.h. See docs/amd.md.
"""

import ctypes
import os
import re
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
HIPRTC = Path(os.environ["ANYROC_TEST_HIPRTC"])
ARCHITECTURE = os.environ["ANYROC_TEST_ARCHITECTURE"]
PRELUDE = HERE / "../../kernels/rtc/prelude.hip"
OPTIONS = HERE / "../../kernels/rtc/hiprtc-options.txt"

# What is AMD's alone in the text of a module, and what takes its place.
EDITS = [
    (r"^(target|attributes #) ?.*|^!llvm\..*", ""),
    (r" #\d+\b| amdgpu_kernel| protected| syncscope\(\"[\w-]+\"\)", ""),
    # The kernel's argument becomes a pointer to it.
    (r" byref\([^)]*\)", ""),
    # A block stays on one host thread, so what its threads share is that thread's.
    (r"(\w*unnamed_addr )?addrspace\(3\) global", "thread_local global"),
    (r",? addrspace\(\d\)", ""),
    (r"addrspacecast", "bitcast"),
    (r"@llvm\.amdgcn\.([\w.]+)", lambda name: "@amdgcn_" + name[1].replace(".", "_")),
]


def bitcode_of(source):
    hiprtc = ctypes.CDLL(HIPRTC)
    program, size = ctypes.c_void_p(), ctypes.c_size_t()
    hiprtc.hiprtcCreateProgram(
        ctypes.byref(program), source.encode(), None, 0, None, None
    )

    def read(what):
        getattr(hiprtc, f"hiprtcGet{what}Size")(program, ctypes.byref(size))
        contents = ctypes.create_string_buffer(size.value)
        getattr(hiprtc, f"hiprtcGet{what}")(program, contents)
        return contents.raw

    target = f" -std=c++17 -fgpu-rdc --offload-arch={ARCHITECTURE}"
    words = (OPTIONS.read_text() + target).encode().split()
    if hiprtc.hiprtcCompileProgram(
        program, len(words), (ctypes.c_char_p * len(words))(*words)
    ):
        sys.exit(read("ProgramLog").decode())
    return read("Bitcode")


def llvm(tool, *options, given):
    """The tools that lie beside hiprtc are sure to read its bitcode."""
    command = [HIPRTC.parent.parent / "bin" / tool, *options]
    return subprocess.run(
        command, input=given, stdout=subprocess.PIPE, check=True
    ).stdout


def host_object(bitcode, entry):
    # The device library has only been linked, and is still to be inlined.
    passes = ["-passes=internalize,default<O3>", "-vectorize-slp=false"]
    keep = f"-internalize-public-api-list={entry}"
    module = llvm("opt", "-S", keep, *passes, given=bitcode).decode()
    for pattern, replacement in EDITS:
        module = re.sub(pattern, replacement, module, flags=re.MULTILINE)
    options = ["-O1", "-mcpu=native", "-relocation-model=pic", "-filetype=obj"]
    return llvm("llc", *options, given=module.encode())


def main(source, *options):
    if source == "--version":
        # The kernel cache tells compilers apart by this.
        files = [HIPRTC, PRELUDE, OPTIONS, HERE / "retarget.py", HERE / "retarget.h"]
        print(ARCHITECTURE, [file.stat().st_mtime for file in files])
        return
    prelude, rest = Path(source).read_text().split('#line 1 "kernel.hip"\n')
    kernel, mark, epilogue = rest.rpartition('extern "C"')
    entry = re.search(r"-DANYROC_ENTRY=(\w+)", " ".join(options))[1]

    compiled = Path(source).with_suffix(".o")
    compiled.write_bytes(host_object(bitcode_of(PRELUDE.read_text() + kernel), entry))
    glue = f'{prelude}#include "{HERE}/retarget.h"\n{mark}{epilogue}'
    command = ["g++", compiled, "-x", "c++", "-", *options, "-Wl,--no-undefined"]
    subprocess.run(command, input=glue.encode(), check=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
