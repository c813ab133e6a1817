"""Turns the race's NAME.tsv into the tables NAME.md and the chart NAME.svg."""

import argparse
from pathlib import Path

import chart
import results
import tables

SUMMARY = """\
{machine}

## By class

Geometric means. Speed-up is the peer's time over ours; losses are in bold.

{classes}

## Starting up

Medians.

{start}

## Not counted

{not_counted}
"""

CASES = """
## By case

A pair of figures is ours / the peer's.

{cases}
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tsv", type=Path)
    path: Path = parser.parse_args().tsv
    try:
        machine, rows = results.read(path)
    except (OSError, KeyError, TypeError, ValueError) as error:
        parser.error(f"cannot read {path} as the race's output: {error}")
    if not rows:
        parser.error(f"{path} holds no case")

    summaries = results.summarise(rows)
    summary = SUMMARY.format(
        machine=machine,
        classes=tables.by_class(summaries),
        start=tables.start_by_group(summaries),
        not_counted=tables.not_counted(rows),
    )
    groups = results.split([row for row in rows if row.passed], "group").values()
    cases = CASES.format(cases="\n\n".join(map(tables.by_case, groups)))
    markdown, svg = path.with_suffix(".md"), path.with_suffix(".svg")
    markdown.write_text(summary + cases, encoding="utf-8")
    svg.write_text(chart.draw(machine, summaries), encoding="utf-8")
    print(f"\n{summary}\nEvery case: {markdown}\nChart: {svg}")


if __name__ == "__main__":
    main()
