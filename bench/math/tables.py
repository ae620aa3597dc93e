"""Rewrites the tables of docs/math.md from the files in bench/results.

With --run, the program's output first replaces the file that is named after it.
"""

import argparse
import csv
import re
import subprocess
from collections.abc import Callable
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
RESULTS = ROOT / "bench" / "results"
MANUAL = ROOT / "docs" / "math.md"
TYPES = ("c64", "c128")

Row = dict[str, str]


def table(program: str, key: str, columns: list[str], cell: Callable[[Row], str]) -> str:
    """One line for each function, and for each type one column for each listed value of `key`."""
    with (RESULTS / f"{program}.csv").open() as file:
        rows = {(row["function"], row["type"], row[key]): row for row in csv.DictReader(file)}
    pairs = [(kind, column) for kind in TYPES for column in columns]
    lines = [["function", *(f"{kind} {column}" for kind, column in pairs)], ["---", *("---:" for _ in pairs)]]
    for function in dict.fromkeys(name for name, _, _ in rows):
        lines.append([f"`{function}`", *(cell(rows[function, kind, column]) for kind, column in pairs)])
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def error_cell(row: Row) -> str:
    """The worst error, and the share of arguments past 4 ulp if there are any."""
    worst = float(row["worst_ulp"])
    text = "wrong" if worst > 1e6 else f"{worst:.{1 if worst < 100 else 0}f}"
    share = 100 * int(row["past_4_ulp"]) / int(row["arguments"])
    return text if share == 0 else f"{text} (<0.01%)" if share < 0.01 else f"{text} ({share:.2g}%)"


def time_cell(row: Row) -> str:
    """argand's time and then its peers', in bold where a peer is faster."""
    times = [value for name, value in row.items() if name.endswith(("_ps", "_ns"))]
    text = " / ".join(times)
    return f"**{text}**" if float(times[0]) > min(map(float, times)) else text


def tables() -> dict[str, str]:
    ranges = ["uniform", "spread"]
    return {
        "accuracy": table("math_accuracy", "library", ["argand", "thrust::complex", "cuda::std::complex"], error_cell),
        "fast math": table("math_accuracy", "library", ["argand --use_fast_math"], error_cell),
        "in registers": table("math_in_registers", "range", ranges, time_cell),
        "on host": table("math_on_host", "range", ranges, time_cell),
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
