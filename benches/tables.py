"""A race as Markdown tables."""

import math
from collections import Counter

from results import Row, Summary, measured


def number(value: float, digits: int) -> str:
    return "-" if math.isnan(value) else f"{value:.{digits}f}"


def speedup(ratio: float, digits: int = 2) -> str:
    """Losses are in bold."""
    text = number(ratio, digits)
    return f"**{text}**" if round(ratio, digits) < 1 else text


def table(lines: list[dict[str, str]]) -> str:
    """Lays out the columns that hold anything, padded so that a terminal shows them."""
    names = [
        name
        for name in next(iter(lines), {})
        if any(line[name] != "-" for line in lines)
    ]
    if len(names) < 2:
        return ""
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


def class_name(summary: Summary) -> str:
    return f"**{summary.name}**" if summary.is_group else summary.name


def counted(summary: Summary) -> str:
    return f"{len(summary.passed)} of {len(summary.rows)}"


def by_class(summaries: list[Summary]) -> str:
    return table(
        [
            {
                "Class": class_name(summary),
                "Peer": summary.peer,
                "Cases": counted(summary),
                "Speed-up": speedup(summary.mean("peer_us", "ours_us")),
                "Worst": speedup(summary.worst("peer_us", "ours_us")),
                "Over dynamic": speedup(summary.mean("dynamic_us", "ours_us")),
                "Over the other peer": speedup(summary.mean("other_us", "ours_us")),
                "Over the faster peer": speedup(summary.mean("faster_us", "ours_us")),
                "Worst over it": speedup(summary.worst("faster_us", "ours_us")),
                "Ours / without callbacks": number(
                    summary.mean("ours_us", "plain_us"), 2
                ),
                "Floor / ours": number(summary.mean("floor_us", "ours_us"), 2),
                "Floor / peer": number(summary.mean("floor_us", "peer_us"), 2),
            }
            for summary in summaries
        ]
    )


def change_by_class(summaries: list[Summary]) -> str:
    def change(summary: Summary, column: str) -> float:
        return summary.mean(f"old_{column}", f"new_{column}")

    def worst_case(summary: Summary) -> str:
        row = min(
            summary.passed, key=lambda row: row.ratio("old_ours_us", "new_ours_us")
        )
        return row.text["case"]

    return table(
        [
            {
                "Class": class_name(summary),
                "Cases": counted(summary),
                "Speed-up": speedup(change(summary, "ours_us"), 3),
                "Worst": speedup(summary.worst("old_ours_us", "new_ours_us"), 3),
                "Worst case": worst_case(summary),
                "First call": speedup(change(summary, "ours_first_ms")),
                "Peer": number(change(summary, "peer_us"), 3),
                "Floor": number(change(summary, "floor_us"), 3),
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

    def speed(row: Row) -> str:
        sides = ("ours_us", "peer_us", "floor_us")
        speeds = measured(row.ratio("elements", side) / 1e3 for side in sides)
        return " / ".join(f"{value:.4g}" for value in speeds) or "-"

    return table(
        [
            {
                "Case": row.text["case"],
                "Batch": number(row.figures["batch"], 0),
                "Ours, µs": number(row.figures["ours_us"], 2),
                "Peer, µs": number(row.figures["peer_us"], 2),
                "Dynamic, µs": number(row.figures["dynamic_us"], 2),
                "Other peer, µs": number(row.figures["other_us"], 2),
                "Without callbacks, µs": number(row.figures["plain_us"], 2),
                "Floor, µs": number(row.figures["floor_us"], 2),
                "Speed-up": speedup(row.ratio("peer_us", "ours_us")),
                "Over the other peer": speedup(row.ratio("other_us", "ours_us")),
                "ns an element": number(1e3 * row.ratio("ours_us", "elements"), 3),
                "Elements a ns": speed(row),
                "Work / data": number(row.ratio("ours_work_bytes", "data_bytes"), 2),
                "Work, MiB": both(row, "work_bytes", 1, 2**20),
                "First call, ms": both(row, "first_ms", 1),
                "Replan, µs": both(row, "replan_us", 1),
            }
            for row in rows
        ]
    )


def other_faults(rows: list[Row]) -> str:
    faulty = [row.text for row in rows if row.text["other_fault"]]
    return "\n".join(f"- {text['case']}: {text['other_fault']}" for text in faulty)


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
    return "\n".join(faults + counts)
