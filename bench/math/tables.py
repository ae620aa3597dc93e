"""Rewrites the tables of docs/math.md from the files in bench/results.

With --run, the program's output first replaces the file that is named after it.
"""

import argparse
import csv
import re
import subprocess
from collections.abc import Callable
from functools import partial
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
RESULTS = ROOT / "bench" / "results"
MANUAL = ROOT / "docs" / "math.md"
GROUPS = {
    "division": "divide.*",
    "`abs`, `arg`, `sign`, `polar`": "abs|arg|sign|polar",
    "`exp`, `log`, `log10`, `sqrt`": "exp|log|log10|sqrt",
    "`expm1`, `log1p`": "expm1|log1p",
    "`sin`, `cos`, `sinh`, `cosh`": "(sin|cos)h?",
    "`tan`, `tanh`": "tanh?",
    "their inverses": "a(sin|cos|tan)h?",
    "`pow`": "pow.*",
}

Row = dict[str, str]


def rows_of(program: str) -> list[Row]:
    with (RESULTS / f"{program}.csv").open() as file:
        return list(csv.DictReader(file))


def table(rows: list[Row], columns: dict[str, Callable[[list[Row]], str]]) -> str:
    """A line for each group of functions, with a cell from its rows for each column."""
    lines = [["functions", *columns], ["---"] * (len(columns) + 1)]
    for name, pattern in GROUPS.items():
        group = [row for row in rows if re.fullmatch(pattern, row["function"])]
        lines.append([name, *(cell(group) for cell in columns.values())])
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def error_cell(library: str, rows: list[Row]) -> str:
    """The worst error, and the largest share of arguments past 4 ulp if there are any."""
    own = [row for row in rows if row["library"] == library]
    worst = max(float(row["worst_ulp"]) for row in own)
    text = "wrong" if worst > 1e6 else f"{worst:.{1 if worst < 100 else 0}f}"
    share = max(100 * int(row["past_4_ulp"]) / int(row["arguments"]) for row in own)
    return text if share == 0 else f"{text} (<0.01%)" if share < 0.01 else f"{text} ({share:.2g}%)"


def speed_cell(kind: str, rows: list[Row]) -> str:
    """The least and the greatest speed over the fastest peer."""
    times = [
        [float(value) for name, value in row.items() if name.endswith(("_ps", "_ns"))]
        for row in rows
        if row["type"] == kind
    ]
    speeds = sorted(min(peers) / ours for ours, *peers in times)
    return f"{speeds[0]:.2f} to {speeds[-1]:.2f}"


def tables() -> dict[str, str]:
    libraries = ("argand", "argand --use_fast_math", "thrust::complex", "cuda::std::complex")
    speeds: dict[str, Callable[[list[Row]], str]] = {
        f"{kind} {place}": partial(
            lambda kind, unit, rows: speed_cell(kind, [row for row in rows if unit in row]), kind, unit
        )
        for place, unit in (("on the GPU", "argand_ps"), ("on the host", "argand_ns"))
        for kind in ("c64", "c128")
    }
    return {
        "accuracy": table(rows_of("math_accuracy"), {name: partial(error_cell, name) for name in libraries}),
        "speed": table(rows_of("math_in_registers") + rows_of("math_on_host"), speeds),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--run", type=Path, metavar="PROGRAM")
    program = parser.parse_args().run
    if program is not None:
        output = subprocess.run([program.resolve()], check=True, stdout=subprocess.PIPE, text=True).stdout
        (RESULTS / f"{program.name}.csv").write_text(output)
    text = MANUAL.read_text()
    for name, body in tables().items():
        text, found = re.subn(f"(<!-- table: {name} -->\n).*?(<!-- end -->)", rf"\1\n{body}\n\2", text, flags=re.DOTALL)
        if found != 1:
            raise SystemExit(f"{MANUAL} needs one place for the table '{name}'")
    MANUAL.write_text(text)


if __name__ == "__main__":
    main()
