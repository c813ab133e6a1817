"""Turns a race's NAME.tsv into the tables NAME.md and the chart NAME.svg, or compares two builds."""

import argparse
import sys
from pathlib import Path

import chart
import results
import tables
from results import Row


def section(title: str, remark: str, body: str) -> str:
    """A section with nothing to show is left out."""
    return f"\n## {title}\n\n{remark}\n\n{body}\n" if body else ""


def not_counted(rows: list[Row]) -> str:
    return section(
        "Not counted", "These cases are in no mean.", tables.not_counted(rows)
    ) + section(
        "The other peer's faults",
        "A plan that fails or disagrees has no time.",
        tables.other_faults(rows),
    )


def read(path: Path) -> tuple[str, list[Row]]:
    try:
        machine, rows = results.read(path)
    except (OSError, KeyError, TypeError, ValueError) as error:
        sys.exit(f"cannot read {path} as a race's output: {error}")
    if not rows:
        sys.exit(f"{path} holds no case")
    return machine, rows


def report(path: Path) -> None:
    machine, rows = read(path)
    summaries = results.summarise(rows)
    remark = (
        "Geometric means. Speed-up is the peer's time over ours; losses are in bold."
    )
    summary = (
        f"{machine}\n"
        + section("By class", remark, tables.by_class(summaries))
        + section("Starting up", "Medians.", tables.start_by_group(summaries))
        + not_counted(rows)
    )
    groups = results.split([row for row in rows if row.passed], "group").values()
    remark = "Figures with slashes are ours / the peer's / the floor's."
    cases = section("By case", remark, "\n\n".join(map(tables.by_case, groups)))
    markdown, svg = path.with_suffix(".md"), path.with_suffix(".svg")
    markdown.write_text(summary + cases, encoding="utf-8")
    print(f"\n{summary}\nEvery case: {markdown}")

    if charted := [each for each in summaries if each.ratios("floor_us", "peer_us")]:
        svg.write_text(chart.draw(machine, charted), encoding="utf-8")
        print(f"Chart: {svg}")


def compare(news: list[Path], olds: list[Path]) -> None:
    new, old = ([read(path)[1] for path in paths] for paths in (news, olds))
    rows = results.beside(new, old)
    remark = (
        "Geometric means of the old time over the new; losses are in bold. "
        "The peer and the floor show how far the machine itself moved."
    )
    changes = tables.change_by_class(results.summarise(rows))
    print(section("By class", remark, changes) + not_counted(rows))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tsv", type=Path, nargs="+")
    parser.add_argument(
        "--against", type=Path, nargs="+", metavar="OLD", help="runs of an older build"
    )
    asked = parser.parse_args()
    if asked.against:
        compare(asked.tsv, asked.against)
    else:
        for path in asked.tsv:
            report(path)


if __name__ == "__main__":
    main()
