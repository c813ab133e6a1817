"""Usage: headers.py OURS AMDS. Compares two ROCm-shaped prefixes: their headers' signatures,
constants and layouts, as the compiler sees them, and their libraries' exports."""

import os
import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import dwarf

Facts = dict[str, str]


@dataclass
class Api:
    library: str
    headers: str
    # AMD's headers are not all C, and in C++ HIP's functions have overloads.
    language: str
    # Whether we claim all of AMD's names.
    whole: bool
    pattern: str


APIS = [
    Api("rocfft", "rocfft/rocfft.h rocfft/rocfft-version.h", "c++", True, "rocfft"),
    Api(
        "hipfft",
        "hipfft/hipfftXt.h hipfft/hipfft-version.h",
        "c++",
        True,
        "hipfft|hipLibXt|hipXt",
    ),
    Api("hipfftw", "hipfft/hipfftw.h", "c++", True, "fftw"),
    Api("rocrand", "rocrand/rocrand.h", "c++", True, "rocrand"),
    Api("hiprand", "hiprand/hiprand.h", "c++", True, "hiprand"),
    Api("rocblas", "rocblas/rocblas.h", "c", False, "rocblas"),
    Api(
        "amdhip64",
        "hip/hip_runtime_api.h hip/hip_deprecated.h",
        "c",
        False,
        "hip(?!rtc|Anyroc)|dim3",
    ),
    Api("hiprtc", "hip/hiprtc.h", "c", False, "hiprtc"),
]

# Ours takes a pointer to const, and so accepts every call that AMD's does.
DELIBERATE = {"function hipGraphExecMemcpyNodeSetParams"}
NOT_COMPARED = {
    # AMD's take a plan of the other precision, where FFTW's and ours take their own.
    "function fftwf_cost",
    "function fftwf_flops",
    # ROCm 6.4 has the first two, and ROCm 10 the rest.
    "constant rocblas_datatype_bf8_r",
    "constant rocblas_datatype_f8_r",
    "function hipfftXtSetWorkArea",
    "function hipfftXtSetJITCallback",
    "function rocfft_execution_info_set_load_callback_data",
    "function rocfft_execution_info_set_store_callback_data",
    "function rocfft_plan_description_set_load_callback",
    "function rocfft_plan_description_set_store_callback",
}


def compile_header(api: Api, prefix: Path, text: str, *flags: str) -> str:
    command = [*os.environ.get("CC", "cc").split(), "-x", api.language, "-", *flags]
    command += ["-w", "-D__HIP_PLATFORM_AMD__", f"-I{prefix}/include"]
    source = ""
    for header in ["stddef.h", *api.headers.split()]:
        source += f"#if __has_include(<{header}>)\n#include <{header}>\n#endif\n"
    return subprocess.check_output(command, input=source + text, text=True)


def exports(api: Api, prefix: Path) -> set[str]:
    """Empty for AMD's rocBLAS, which is too large to fetch."""
    names: set[str] = set()
    for path in prefix.glob(f"lib/**/lib{api.library}.so"):
        if path.exists():
            listing = subprocess.check_output(
                ["nm", "-Dj", "--defined-only", path], text=True
            )
            names |= set(re.findall(r"^(?!_Z|hip_\d)\w+", listing, re.MULTILINE))
    return {name for name in names if re.match(api.pattern, name)}


def integer_macros(api: Api, prefix: Path) -> set[str]:
    definitions = compile_header(api, prefix, "", "-E", "-dM")
    integer = rf"^#define ((?:{api.pattern})\w+) (?:\(?-?\d[\dxa-f]*[ul]*\)?|hipJit(?!Option$|InputType$)\w+)$"
    return set(re.findall(integer, definitions, re.MULTILINE | re.IGNORECASE))


def facts(api: Api, prefix: Path, functions: set[str], macros: set[str]) -> Facts:
    words = re.findall(r"\w+", compile_header(api, prefix, "", "-E", "-dD"))
    declared = functions & set(words)
    probes = [f"__typeof__({name})* probe_{name};" for name in declared]
    probes += [
        f"#ifdef {name}\nenum {{ probe_{name} = {name} + 0 }};\n#endif"
        for name in macros
    ]
    with tempfile.NamedTemporaryFile() as unit:
        flags = "-c", "-g", "-fno-eliminate-unused-debug-types", "-o", unit.name
        compile_header(api, prefix, "\n".join(probes), *flags)
        entries = dwarf.read(Path(unit.name))

    found: Facts = {}

    def note(kind: str, entry: dwarf.Entry, fact: str) -> None:
        name = entry.name.removeprefix("probe_")
        if re.match(api.pattern, name, re.IGNORECASE):
            found[f"{kind} {name}"] = fact

    for entry in entries:
        if entry.tag == "variable" and entry.name.startswith("probe_"):
            note("function", entry, dwarf.spell(entry.type).removesuffix("*"))
        elif entry.tag == "typedef" and dwarf.spell(entry) != entry.name:
            note("typedef", entry, dwarf.spell(entry))
        elif entry.tag in dwarf.RECORDS and entry.each("member"):
            note("size of", entry, str(entry.number("byte_size")))
            for member in entry.each("member"):
                note(f"member {member.name} of", entry, dwarf.placed(member))
        for constant in entry.each("enumerator"):
            note("constant", constant, str(constant.number("const_value")))
    return found


def compare(api: Api, ours: Path, amds: Path) -> tuple[int, list[str]]:
    """How many facts were compared, and those that differ."""
    prefixes = ours, amds
    exported = [exports(api, prefix) for prefix in prefixes]
    macros = integer_macros(api, ours) | integer_macros(api, amds)
    mine, theirs = (
        facts(api, prefix, exported[0] | exported[1], macros) for prefix in prefixes
    )
    for side in mine, theirs:
        side |= {
            name: side[name].replace(" const", "") for name in DELIBERATE & side.keys()
        }
    # We export all that AMD does, and what later releases add.
    theirs |= {f"export {name}": "there" for name in exported[1]}
    mine |= {
        f"export {name}": "there" if name in exported[0] else "absent"
        for name in exported[1]
    }
    compared = mine.keys() | theirs.keys() if api.whole else set(mine)
    # The advanced and guru interfaces came after 7.2.
    compared = {
        name for name in compared if not re.search("fftw.*(many|guru|iodim)", name)
    }
    names = sorted(compared - NOT_COMPARED)
    return len(names), [
        f"{name}\n    ours:  {mine.get(name, 'absent')}\n    AMD's: {theirs.get(name, 'absent')}"
        for name in names
        if mine.get(name) != theirs.get(name)
    ]


def main(ours: Path, amds: Path) -> bool:
    failed = False
    for api in APIS:
        if not (amds / "include" / api.headers.split()[0]).exists():
            print(f"skipped  {api.library}: AMD's header is not installed")
            continue
        count, differences = compare(api, ours, amds)
        wrong = bool(differences) or not count
        print(f"{'FAILED' if wrong else 'passed'}   {api.library}, {count} facts")
        for difference in differences:
            print(f"  {difference}")
        failed |= wrong
    return failed


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), Path(sys.argv[2])))
