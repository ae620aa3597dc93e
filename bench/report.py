"""Writes the tables in docs/benchmarks.md and the chart in docs/speed.svg from bench/results/."""

import argparse
import csv
import json
import re
import statistics
import sys
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).parent.parent
RESULTS = ROOT / "bench" / "results"
PAGE = ROOT / "docs" / "benchmarks.md"
CHART = ROOT / "docs" / "speed.svg"
GPU = "h100"
WAYS = ("waiting", "queued", "graph")

# A label, the start of a row's op, and whether it is the row of 2^16 elements or the largest.
CHARTED = [
    ("sum, 2^16", "reduce", False),
    ("largest modulus, 2^16", "max_element", False),
    ("sum, large", "reduce", True),
    ("multiply, large", "transform", True),
    ("scan, large", "inclusive_scan", True),
    ("fftshift, large", "fftshift", True),
    ("asin, large", "asin", True),
    ("scatter-add, large", "scatter_add into 2^16 even", True),
]


@dataclass
class Row:
    family: str
    op: str
    way: str
    kind: str
    n: int
    microseconds: float
    peer: str
    speed: float
    over_floor: float | None

    @property
    def work(self) -> str:
        """The op without its shapes."""
        return re.sub(r"( [\dN]+(x[\dN]+)+)+$", "", self.op)


def lines_of(name: str) -> list[dict[str, str]]:
    with (RESULTS / f"{name}.csv").open() as file:
        return list(csv.DictReader(file))


def read(name: str) -> list[Row]:
    families = {} if name == "host" else {line["op"]: line["family"] for line in lines_of(f"{name}_peers")}
    rows = []
    for line in lines_of(name):
        op, _, way = line["op"].removesuffix(")").partition(" (")
        ours = float(line["argand_us"])
        over_floor = ours / float(line["floor_us"]) if line["floor_us"] else None
        speed = float(line["peer_us"]) / ours
        family = families.get(line["op"], name)
        rows.append(
            Row(family, op, way or WAYS[0], line["type"], int(line["n"]), ours, line["peer"], speed, over_floor)
        )
    return rows


def span(values: Iterable[float], form: str = ".2f") -> str:
    ordered = sorted(values)
    return " to ".join(dict.fromkeys(format(value, form) for value in ordered[:1] + ordered[-1:]))


def markdown(header: list[str], lines: Iterable[list[str]]) -> str:
    return "".join(f"| {' | '.join(cells)} |\n" for cells in [header, ["---"] * len(header), *lines])


def grouped(rows: Iterable[Row], key: Callable[[Row], str]) -> dict[str, list[Row]]:
    groups: dict[str, list[Row]] = defaultdict(list)
    for row in rows:
        groups[key(row)].append(row)
    return groups


def line_name(row: Row) -> str:
    if row.family == "interfaces":
        return row.op.partition(" through ")[2]
    if row.family == "math":
        return "all functions"
    if row.family == "exact":
        return "whole range" if "whole" in row.op else "six decades"
    return row.op.split()[0] if row.family in ("scatters", "segments") else row.work


def family_table(rows: list[Row], launch: float) -> str:
    def cells(name: str, group: list[Row]) -> list[str]:
        small = [row for row in group if row.over_floor is None]
        large = [row for row in group if row.over_floor is not None and row.way == WAYS[0]]
        return [
            name,
            span((round(row.microseconds - launch) for row in small if row.way == WAYS[0]), ".0f"),
            *(span(row.speed for row in small if row.way == way) for way in WAYS),
            span(row.speed for row in large),
            span(row.over_floor or 0 for row in large),
        ]

    lines = [cells(*each) for each in grouped(rows, line_name).items()]
    header = ["work", "small: µs over a launch", "speed", "queued", "in a graph", "large: speed", "over the floor"]
    used = [column for column in range(len(header)) if any(line[column] for line in lines)]
    return markdown([header[column] for column in used], ([line[column] for column in used] for line in lines))


def behind_table(rows: list[Row]) -> str:
    def cells(family: str, group: list[Row]) -> list[str]:
        by_way = [[row for row in group if row.way == way] for way in WAYS]
        floors = [row.over_floor for row in by_way[0] if row.over_floor is not None]
        behind = [f"{sum(row.speed < 0.97 for row in each)} of {len(each)}" if each else "" for each in by_way]
        median = f"{statistics.median(floors):.2f}" if floors else ""
        return [family, *behind, f"{sum(ratio > 1.10 for ratio in floors)} of {len(floors)}", median]

    header = [
        "family",
        "under 0.97x of a peer",
        "queued",
        "in a graph",
        "over 1.10x of the floor",
        "median over the floor",
    ]
    return markdown(header, (cells(*each) for each in sorted(grouped(rows, lambda row: row.family).items())))


def host_table() -> str:
    def cells(name: str, group: list[Row]) -> list[str]:
        sizes = [[row.speed for row in group if (row.n >= 1000) == long] for long in (False, True)]
        return [name, *(f"{span(each)} ({statistics.median(each):.2f})" for each in sizes)]

    groups = grouped(
        read("host"), lambda row: row.op.split()[0] if "scatter" in row.op else f"the rest, on {row.op.split()[-1]}"
    )
    return markdown(["work", "1 and 37 elements", "1000 to 2^22"], (cells(*each) for each in groups.items()))


def sections() -> dict[str, str]:
    rows = read(GPU)
    run = json.loads((RESULTS / f"{GPU}_run.json").read_text())
    launches = [float(run[f"gpu_launch_us_{way}"]) for way in WAYS]
    rates = [float(run[f"gpu_{kind}_tb_s"]) for kind in ("read", "write", "copy")]
    made = {
        "run": f"The run had seed {run['seed']}, and took {run['seconds']} s for {len(rows)} rows on an {run['gpu']}. "
        "An empty kernel took\n{:.1f} µs waiting, {:.1f} queued and {:.1f} in a graph. ".format(*launches)
        + "Memory read at {:.2f} TB/s, wrote at {:.2f} and copied at {:.2f}.\n".format(*rates),
        "behind": behind_table(rows),
        "host": host_table(),
    }
    return made | {
        name: family_table(group, launches[0]) for name, group in grouped(rows, lambda row: row.family).items()
    }


def page() -> str:
    made = sections()
    marked = re.compile(r"(<!-- generated: (\w+) -->\n).*?(<!-- end -->)", re.DOTALL)
    return marked.sub(lambda match: match[1] + made[match[2]] + match[3], PAGE.read_text())


def chart() -> str:
    rows = [row for row in read(GPU) if row.way == WAYS[0]]
    left, unit, bottom = 170, 140, 56 + 38 * len(CHARTED)
    shapes = [
        f'<text x="10" y="22" font-weight="bold">Speed on an {GPU.upper()}, as a multiple of the fastest peer\'s</text>'
    ]
    for column, (kind, name, colour) in enumerate(
        [("c64", "cuComplex", "#56a3d9"), ("c128", "cuDoubleComplex", "#1b4f8a")]
    ):
        shapes.append(f'<rect x="{left + 110 * column}" y="32" width="11" height="11" fill="{colour}"/>')
        shapes.append(f'<text x="{left + 110 * column + 16}" y="42">{name}</text>')
        for line, (_, work, is_large) in enumerate(CHARTED):
            sizes = [row for row in rows if (row.work, row.kind) == (work, kind) and (is_large or row.n == 1 << 16)]
            row, y = max(sizes, key=lambda row: row.n), 56 + 38 * line + 15 * column
            width = round(unit * row.speed)
            shapes.append(f'<rect x="{left}" y="{y}" width="{width}" height="14" fill="{colour}"/>')
            shapes.append(f'<text x="{left + max(width, unit) + 6}" y="{y + 12}">{row.speed:.2f}x {row.peer}</text>')
    shapes += [
        f'<text x="{left - 8}" y="{75 + 38 * i}" text-anchor="end">{entry[0]}</text>' for i, entry in enumerate(CHARTED)
    ]
    shapes.append(f'<path d="M{left + unit} 50V{bottom}" stroke="#c33" stroke-dasharray="4"/>')
    style = 'font-family="sans-serif" font-size="12"'
    start = f'<svg xmlns="http://www.w3.org/2000/svg" width="760" height="{bottom + 6}" {style}>'
    return "\n".join([start, '<rect width="100%" height="100%" fill="white"/>', *shapes, "</svg>\n"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="fail if either is out of date, and write nothing")
    check = parser.parse_args().check
    for path, text in ((PAGE, page()), (CHART, chart())):
        if not check:
            path.write_text(text)
        elif path.read_text() != text:
            sys.exit(f"{path} is out of date; run bench/report.py")


if __name__ == "__main__":
    main()
