"""Counts our FFTs' launches beside rocFFT 7.2's, and judges them. See docs/maintainers/amd.md."""

import argparse
import os
import re
import statistics
import sys
from pathlib import Path

import launches
from launches import Launch

MOST_CONFLICTS = 2
MOST_MEAN_BYTES = 0.7
# Only some blocks run, so equal traffic may not look quite equal.
SAMPLING_ERROR = 0.03


def read_cases(table: Path, pattern: str) -> dict[str, str]:
    """From each FFT's name to its op, type, shape and batch."""
    rows = [line.split() for line in table.read_text().splitlines()]
    return {
        row[0]: " ".join(row[2:])
        for row in rows
        if len(row) == 6
        and row[2].startswith(("c2c", "r2c", "c2r"))
        and re.search(pattern, f"{row[0]} {row[1]}")
    }


def describe(launch: Launch) -> str:
    return (
        f"{launch.blocks:8} x {launch.threads:4} threads, {launch.registers:3} registers, "
        f"{launch.lds_bytes / 1024:5.1f} KiB, {launch.resident:2} resident, "
        f"conflicts {launch.conflicts:5.2f}, {launch.data_bytes / 2**20:5.0f} MiB "
        f"+ {launch.table_bytes / 1024:5.0f} KiB of tables, "
        f"{launch.used_of_line[0]:3.0f}/{launch.used_of_line[1]:3.0f} B a line; a wave runs "
        f"{launch.vector:5.0f} vector, {launch.scalar:4.0f} scalar, {launch.lds:3.0f} LDS, "
        f"{launch.memory:3.0f} memory"
    )


def bytes_ratio(ours: list[Launch], theirs: list[Launch]) -> float:
    return sum(it.data_bytes for it in ours) / sum(it.data_bytes for it in theirs)


def faults(case: str, ours: list[Launch], theirs: list[Launch]) -> list[str]:
    found = {
        "conflicts": any(it.conflicts > MOST_CONFLICTS for it in ours),
        "scratch": any(it.scratch_bytes for it in ours),
        "alone": any(it.resident < 2 for it in ours) and len(ours) >= len(theirs),
        "bytes": bytes_ratio(ours, theirs) > 1 + SAMPLING_ERROR and "f16" not in case,
    }
    return [name for name, is_found in found.items() if is_found]


def compare(gpu: str, library: Path, cases: dict[str, str], verbose: bool) -> bool:
    every_theirs = launches.of_rocfft(gpu, list(cases.values()))
    every_ours = launches.of_ours(gpu, library, list(cases.values()))
    print(f"{gpu + ', ours/rocFFT':36} trips    conflicts  resident  bytes")
    ratios, failed = [], 0
    for ours, theirs, (name, case) in zip(every_ours, every_theirs, cases.items()):
        ratios.append(bytes_ratio(ours, theirs))
        found = faults(case, ours, theirs)
        failed += bool(found)
        conflicts = [max(it.conflicts for it in side) for side in (ours, theirs)]
        resident = [min(it.resident for it in side) for side in (ours, theirs)]
        print(
            f"{name:36} {len(ours):2}/{len(theirs):<2}  {conflicts[0]:5.2f}/{conflicts[1]:<5.2f}"
            f"   {resident[0]:2}/{resident[1]:<2}    {ratios[-1]:5.2f}  {' '.join(found)}",
            flush=True,
        )
        for owner, side in {"ours": ours, "rocFFT": theirs}.items() if verbose else ():
            print(*(f"  {owner:6}{describe(launch)}" for launch in side), sep="\n")
    mean = statistics.geometric_mean(ratios)
    print(
        f"{gpu}: {failed} of {len(cases)} cases are past a limit. The bytes moved are "
        f"{mean:.2f} of rocFFT's in the geometric mean, where {MOST_MEAN_BYTES} is the limit.\n"
    )
    return not failed and mean <= MOST_MEAN_BYTES


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cases", type=Path, default="benches/cases.tsv")
    parser.add_argument("--match", default="", help="picks cases by name or class")
    parser.add_argument("--gpus", nargs="+", default=["gfx942", "gfx1100"])
    parser.add_argument("--launches", action="store_true", help="shows each one")
    asked = parser.parse_args()
    cases = read_cases(asked.cases, asked.match)
    if not cases:
        parser.error("no FFT matches")
    library = Path(
        os.environ.get("BUILD", "build"), "stage/lib/librocfft.so.0"
    ).resolve()
    verdicts = [compare(gpu, library, cases, asked.launches) for gpu in asked.gpus]
    return not all(verdicts)


if __name__ == "__main__":
    sys.exit(main())
