"""Reads a race's TSV and sums it up by class."""

import csv
import math
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from statistics import geometric_mean, median

TEXT_COLUMNS = {"case", "class", "group", "peer", "other_fault", "status"}


@dataclass(frozen=True)
class Row:
    """One case. A figure that was not measured is NaN."""

    text: dict[str, str]
    figures: dict[str, float]

    @property
    def passed(self) -> bool:
        return self.text["status"] == "ok"

    def ratio(self, above: str, below: str) -> float:
        return self.figures[above] / self.figures[below]


@dataclass(frozen=True)
class Summary:
    """The cases of one class, or of all the classes of a group."""

    name: str
    rows: list[Row]
    is_group: bool

    @property
    def passed(self) -> list[Row]:
        return [row for row in self.rows if row.passed]

    @property
    def peer(self) -> str:
        return self.passed[0].text["peer"]

    def ratios(self, above: str, below: str) -> list[float]:
        return measured(row.ratio(above, below) for row in self.passed)

    def mean(self, above: str, below: str) -> float:
        ratios = self.ratios(above, below)
        return geometric_mean(ratios) if ratios else math.nan

    def worst(self, above: str, below: str) -> float:
        return min(self.ratios(above, below), default=math.nan)

    def median(self, column: str) -> float:
        values = measured(row.figures[column] for row in self.passed)
        return median(values) if values else math.nan


def measured(values: Iterable[float]) -> list[float]:
    return [value for value in values if not math.isnan(value)]


def read(path: Path) -> tuple[str, list[Row]]:
    """Returns the machine's description and the rows."""
    machine, _, table = path.read_text(encoding="utf-8").partition("\n")
    lines = csv.DictReader(table.splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE)
    rows = [
        Row(
            {name: line[name] for name in TEXT_COLUMNS},
            {name: float(line[name]) for name in line.keys() - TEXT_COLUMNS},
        )
        for line in lines
    ]
    has_other = measured(row.figures["other_us"] for row in rows)
    for row in rows:
        peers = measured([row.figures["peer_us"], row.figures["other_us"]])
        row.figures["faster_us"] = min(peers) if peers and has_other else math.nan
    return machine.removeprefix("# "), rows


def beside(news: list[list[Row]], olds: list[list[Row]]) -> list[Row]:
    """Pairs the cases of two builds. A time is the least of the build's runs."""

    def least(rows: list[Row], column: str) -> float:
        return min(measured(row.figures[column] for row in rows), default=math.nan)

    new, old = (split(list(chain(*runs)), "case") for runs in (news, olds))
    pairs = []
    for case, rows in (old | new).items():
        sides = {"new": new.get(case, []), "old": old.get(case, [])}
        faults = [
            row.text["status"] for row in chain(*sides.values()) if not row.passed
        ]
        faults += [f"absent from the {side} runs" for side in sides if not sides[side]]
        figures = {
            f"{side}_{column}": least(sides[side], column)
            for side in sides
            for column in ("ours_us", "peer_us", "floor_us", "ours_first_ms")
        }
        pairs.append(Row(rows[0].text | {"status": [*faults, "ok"][0]}, figures))
    return pairs


def split(rows: list[Row], column: str) -> dict[str, list[Row]]:
    parts: dict[str, list[Row]] = {}
    for row in rows:
        parts.setdefault(row.text[column], []).append(row)
    return parts


def summarise(rows: list[Row]) -> list[Summary]:
    """Each group, followed by its classes, except those in which no case passed."""
    summaries = []
    for group, members in split(rows, "group").items():
        summaries.append(Summary(f"all {group}", members, is_group=True))
        for name, cases in split(members, "class").items():
            summaries.append(Summary(name, cases, is_group=False))
    return [summary for summary in summaries if summary.passed]
