"""The race as Markdown tables."""

import math
from collections import Counter

from results import Row, Summary


def number(value: float, digits: int) -> str:
    return "-" if math.isnan(value) else f"{value:.{digits}f}"


def speedup(ratio: float) -> str:
    """Losses are in bold."""
    text = number(ratio, 2)
    return f"**{text}**" if round(ratio, 2) < 1 else text


def table(lines: list[dict[str, str]]) -> str:
    """Lays out the columns that hold anything, padded so that a terminal shows them."""
    if not lines:
        return "None."
    names = [name for name in lines[0] if any(line[name] != "-" for line in lines)]
    columns: list[list[str]] = []
    for name in names:
        cells = [name, *(line[name] for line in lines)]
        width = max(len(cell) for cell in cells)
        if columns:
            padded = [cell.rjust(width) for cell in cells]
            padded.insert(1, ":".rjust(width, "-"))
        else:
            padded = [cell.ljust(width) for cell in cells]
            padded.insert(1, "-" * width)
        columns.append(padded)
    return "\n".join(f"| {' | '.join(cells)} |" for cells in zip(*columns))


def by_class(summaries: list[Summary]) -> str:
    return table(
        [
            {
                "Class": f"**{summary.name}**" if summary.is_group else summary.name,
                "Peer": summary.peer,
                "Cases": f"{len(summary.passed)} of {len(summary.rows)}",
                "Speed-up": speedup(summary.mean("peer_us", "ours_us")),
                "Worst": speedup(min(summary.ratios("peer_us", "ours_us"))),
                "Over dynamic": speedup(summary.mean("dynamic_us", "ours_us")),
                "Over the faster peer": speedup(summary.mean("faster_us", "ours_us")),
                "Floor / ours": number(summary.mean("floor_us", "ours_us"), 2),
                "Floor / peer": number(summary.mean("floor_us", "peer_us"), 2),
            }
            for summary in summaries
        ]
    )


def start_by_group(summaries: list[Summary]) -> str:
    return table(
        [
            {
                "Group": summary.name,
                "First call, ms": number(summary.median("ours_first_ms"), 2),
                "Peer's, ms": number(summary.median("peer_first_ms"), 2),
                "Replan, µs": number(summary.median("ours_replan_us"), 1),
                "Peer's, µs": number(summary.median("peer_replan_us"), 1),
            }
            for summary in summaries
            if summary.is_group
        ]
    )


def by_case(rows: list[Row]) -> str:
    def both(row: Row, column: str, digits: int, unit: float = 1) -> str:
        values = [row.figures[f"{side}_{column}"] / unit for side in ("ours", "peer")]
        if math.isnan(values[0]):
            return "-"
        return " / ".join(number(value, digits) for value in values)

    return table(
        [
            {
                "Case": row.text["case"],
                "Batch": number(row.figures["batch"], 0),
                "Ours, µs": number(row.figures["ours_us"], 2),
                "Peer, µs": number(row.figures["peer_us"], 2),
                "Dynamic, µs": number(row.figures["dynamic_us"], 2),
                "Other peer, µs": number(row.figures["other_us"], 2),
                "Floor, µs": number(row.figures["floor_us"], 2),
                "Speed-up": speedup(row.ratio("peer_us", "ours_us")),
                "Work, MiB": both(row, "work_bytes", 1, 2**20),
                "First call, ms": both(row, "first_ms", 1),
                "Replan, µs": both(row, "replan_us", 1),
            }
            for row in rows
        ]
    )


def not_counted(rows: list[Row]) -> str:
    """Names each case that failed, and counts the skipped by reason."""
    faults = []
    skipped: Counter[str] = Counter()
    for row in rows:
        status = row.text["status"]
        if status.startswith("skipped"):
            skipped[status] += 1
        elif not row.passed:
            faults.append(f"- {row.text['case']}: {status}")
    counts = [f"- {count} {status}" for status, count in skipped.items()]
    return "\n".join(faults + counts) or "None."
