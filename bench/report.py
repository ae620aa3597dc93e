"""Writes the tables in docs/benchmarks.md and the chart in docs/speed.svg from bench/results/."""

import argparse
import csv
import re
import sys
from collections import defaultdict
from collections.abc import Callable, Iterable
from pathlib import Path

Row = dict[str, str]

ROOT = Path(__file__).parent.parent
RESULTS = ROOT / "bench" / "results"
PAGE = ROOT / "docs" / "benchmarks.md"
CHART = ROOT / "docs" / "speed.svg"

# Each table takes the rows whose op matches, and that no earlier table took.
TABLES = {
    "math": r".* (uniform|spread)$",
    "workloads": r"workload|CG ",
    "exact": r"exact",
    "scatter": r"scatter",
    "drawn": r"\w+ [\dx]+$",
    "tensors": r".*_axis|multiply_by|crop|transpose|reverse_axes|kron",
    "scans": r".*scan",
    "reductions": r".*reduce|inner_product|dot|nrm2|asum|max_element",
    "elementwise": r"",
}

CHARTED = [
    ("sum, 2^16", "reduce", 1 << 16),
    ("dotc, 2^16", "dotc", 1 << 16),
    ("largest modulus, 2^16", "max_element", 1 << 16),
    ("sum, 2^27", "reduce", 1 << 27),
    ("multiply, 2^27", "transform", 1 << 27),
    ("scan, 2^27", "inclusive_scan", 1 << 27),
    ("asin, 2^27", "asin uniform", 1 << 27),
    ("scatter-add, 2^27", "scatter_add into 2^16 even", 1 << 27),
    ("CG iteration as a graph, 2^20", "CG iteration against a graph", 1 << 20),
]


def read(name: str, folder: Path = RESULTS) -> list[Row]:
    with (folder / f"{name}.csv").open() as file:
        return list(csv.DictReader(file))


def size(row: Row) -> str:
    n = int(row["n"])
    return f"2^{n.bit_length() - 1}" if n > 1 and n.bit_count() == 1 else str(n)


def speedup(row: Row) -> float:
    return float(row["peer_us"]) / float(row["argand_us"])


def over_floor(row: Row) -> float:
    return float(row["argand_us"]) / float(row["floor_us"])


def is_behind(row: Row) -> bool:
    return speedup(row) < 0.97 or over_floor(row) > 1.10


def markdown(header: list[str], lines: list[list[str]]) -> str:
    return "".join(f"| {' | '.join(cells)} |\n" for cells in [header, ["---"] * len(header), *lines])


def table(rows: list[Row], cell: Callable[[Row], str]) -> str:
    """A line for each op and type, and a column for each size. Where few rows share a size, a line for each row."""
    sizes = {int(row["n"]): size(row) for row in sorted(rows, key=lambda row: int(row["n"]))}
    lines: dict[tuple[str, str], dict[int, Row]] = defaultdict(dict)
    for row in rows:
        lines[row["op"], row["type"]][int(row["n"])] = row
    if len(lines) * len(sizes) > 2 * len(rows):
        return markdown(
            ["op", "type", "n", "result", "peer"], [[r["op"], r["type"], size(r), cell(r), r["peer"]] for r in rows]
        )
    return markdown(
        ["op", "type", *sizes.values(), "fastest peers"],
        [
            [
                *key,
                *(cell(line[n]) if n in line else "" for n in sizes),
                ", ".join(sorted({row["peer"] for row in line.values()})),
            ]
            for key, line in sorted(lines.items(), key=lambda item: item[0][1], reverse=True)
        ],
    )


def interfaces(rows: list[Row]) -> str:
    """A line for each way of calling, a column for each algorithm, and in each cell the worst over the sizes."""
    lines: dict[tuple[str, str], dict[str, list[Row]]] = defaultdict(lambda: defaultdict(list))
    for row in rows:
        op, way = row["op"].split(" through ")
        lines[way, row["type"]][op].append(row)
    ops = list(next(iter(lines.values())))
    return markdown(
        ["through", "type", *ops],
        [
            [*key, *(f"{min(map(speedup, line[op])):.2f}x, {max(map(over_floor, line[op])):.2f}" for op in ops)]
            for key, line in lines.items()
        ],
    )


def family(row: Row) -> str:
    """The algorithm, whatever its shape, interface or data."""
    if "counting_iterator" in row["op"]:
        return "through a counting_iterator"
    return "scans" if "scan" in row["op"] else row["op"].split()[0]


def span(values: Iterable[float], form: str) -> str:
    ordered = sorted(values)
    return " to ".join(dict.fromkeys(format(value, form) for value in (ordered[0], ordered[-1])))


def limits(rows: list[Row]) -> str:
    """The rows that are behind, by family and by the unit that they keep above 85% of its peak, if there is one."""
    units = {(row["op"], row["type"], row["n"]): row for row in read("h100_units")}
    groups: dict[tuple[str, str], list[Row]] = defaultdict(list)
    for row in filter(is_behind, rows):
        busiest = units[row["op"], row["type"], row["n"]]
        groups[family(row), busiest["unit"] if int(busiest["percent"]) > 85 else "none"].append(row | busiest)
    return markdown(
        ["family", "unit above 85%", "rows", "n", "speed over the peer", "time over the floor", "busiest unit, %"],
        [
            [
                *key,
                str(len(group)),
                span((int(row["n"]) for row in group), "d"),
                span(map(speedup, group), ".2f"),
                span(map(over_floor, group), ".2f"),
                span((int(row["percent"]) for row in group), "d"),
            ]
            for key, group in sorted(groups.items(), key=lambda item: (item[0][0].lower(), item[0][1]))
        ],
    )


def host_cell(row: Row) -> str:
    three_digits = float(format(float(row["argand_us"]), ".3g"))
    return f"{three_digits:g} ({speedup(row):.2f}x)"


def sections() -> dict[str, str]:
    rows = read("h100")
    behind = sum(speedup(row) < 0.97 for row in rows)
    ahead = sum(speedup(row) >= 2 for row in rows)
    near = sum(over_floor(row) <= 1.10 for row in rows)
    made = {
        "summary": f"Of {len(rows)} rows, {near} are within 1.10x of the floor, {ahead} are at least 2x as fast as the "
        f"fastest peer,\nand {behind} are slower than 0.97x of it.\n",
        "limits": limits(rows),
        "host": table(read("host"), host_cell),
        "interfaces": interfaces([row for row in rows if " through " in row["op"]]),
    }
    rows = [row for row in rows if " through " not in row["op"]]
    for name, pattern in TABLES.items():
        taken = [row for row in rows if re.match(pattern, row["op"])]
        rows = [row for row in rows if row not in taken]
        made[name] = table(taken, lambda r: f"{float(r['argand_us']):.1f} ({speedup(r):.2f}x, {over_floor(r):.2f})")
    return made


def page() -> str:
    made = sections()
    marked = re.compile(r"(<!-- generated: (\w+) -->\n).*?(<!-- end -->)", re.DOTALL)
    return marked.sub(lambda match: match[1] + made[match[2]] + match[3], PAGE.read_text())


def chart() -> str:
    rows = {(row["op"], row["type"], int(row["n"])): row for row in read("h100")}
    left, unit, bottom = 210, 140, 56 + 38 * len(CHARTED)
    shapes = ['<text x="10" y="22" font-weight="bold">Speed on an H100, as a multiple of the fastest peer\'s</text>']
    for column, (kind, name, colour) in enumerate(
        [("c64", "cuComplex", "#56a3d9"), ("c128", "cuDoubleComplex", "#1b4f8a")]
    ):
        shapes.append(f'<rect x="{left + 110 * column}" y="32" width="11" height="11" fill="{colour}"/>')
        shapes.append(f'<text x="{left + 110 * column + 16}" y="42">{name}</text>')
        for line, (_, op, n) in enumerate(CHARTED):
            row, y = rows[op, kind, n], 56 + 38 * line + 15 * column
            width = round(unit * speedup(row))
            shapes.append(f'<rect x="{left}" y="{y}" width="{width}" height="14" fill="{colour}"/>')
            shapes.append(
                f'<text x="{left + max(width, unit) + 6}" y="{y + 12}">{speedup(row):.2f}x {row["peer"]}</text>'
            )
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
