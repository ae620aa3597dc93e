"""Profiles each row that is behind a peer or the floor, and writes the busiest unit of its longest kernel as CSV."""

import argparse
import csv
import io
import re
import subprocess
from pathlib import Path

import report

DURATION = "gpu__time_duration.sum"
UNITS = {
    "DRAM": "dram__throughput.avg.pct_of_peak_sustained_elapsed",
    "L2": "lts__throughput.avg.pct_of_peak_sustained_elapsed",
    "L1": "l1tex__throughput.avg.pct_of_peak_sustained_elapsed",
    "SM": "sm__throughput.avg.pct_of_peak_sustained_elapsed",
}


def kernels_of_each(program: Path, rows: list[report.Row]) -> list[list[report.Row]]:
    """Nsight Compute's figures for the kernels of each row. The rows are in the order that the program runs them."""
    names = "|".join(re.sub(r"[\^+.()]", r"\\\g<0>", f"{row['op']}/{row['type']}/{row['n']}/") for row in rows)
    options = "--csv --page raw --print-units base --profile-from-start off --clock-control none --cache-control none"
    options += " --replay-mode application"  # Replaying each kernel would save and restore the GPU's memory.
    metrics = ",".join([DURATION, *UNITS.values()])
    command = [
        "ncu",
        *options.split(),
        "--metrics",
        metrics,
        str(program),
        "--profile",
        f"--benchmark_filter=^({names})",
    ]
    output = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    _units, *launches = csv.DictReader(io.StringIO(output[output.index('"ID"') :]))
    kernels: list[list[report.Row]] = [[]]
    for launch in launches:
        if "empty_kernel" in launch["Kernel Name"]:
            kernels.append([])
        else:
            kernels[-1].append(launch)
    return kernels[:-1]


def figure(kernel: report.Row, metric: str) -> float:
    return float(kernel[metric].replace(",", ""))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path)
    parser.add_argument("--results", type=Path, default=report.RESULTS)
    arguments = parser.parse_args()
    rows = list(filter(report.is_behind, report.read("h100", arguments.results)))
    lines = [["op", "type", "n", "unit", "percent"]]
    for row, kernels in zip(rows, kernels_of_each(arguments.program.resolve(), rows), strict=True):
        longest = max(kernels, key=lambda kernel: figure(kernel, DURATION))
        percent, unit = max((figure(longest, metric), unit) for unit, metric in UNITS.items())
        lines.append([row["op"], row["type"], row["n"], unit, f"{percent:.0f}"])
    with (arguments.results / "h100_units.csv").open("w") as file:
        csv.writer(file, lineterminator="\n").writerows(lines)


if __name__ == "__main__":
    main()
