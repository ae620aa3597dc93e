"""Runs the benchmark and writes its rows as CSV.

Usage: run.py PROGRAM [--filter REGEX] [--results FOLDER]
"""

import argparse
import csv
import json
import subprocess
import tempfile
from pathlib import Path

Key = tuple[str, str, int]
Times = dict[Key, dict[str, float]]

RESULTS = Path(__file__).parent / "results"


def measure(program: Path, pattern: str) -> Times:
    """The median microseconds of each contender in each row. Fails if any result is wrong."""
    with tempfile.TemporaryDirectory() as folder:
        report = Path(folder) / "report.json"
        subprocess.run([program, f"--benchmark_filter={pattern}", f"--benchmark_out={report}"], check=True)
        rows = json.loads(report.read_text())["benchmarks"]
    times: Times = {}
    for row in rows:
        op, kind, n = row["name"].split("/")[:3]
        times[op, kind, int(n)] = {name[3:]: value for name, value in row.items() if name.startswith("us:")}
    return times


def write(times: Times, folder: Path) -> None:
    """h100.csv has each row's fastest peer, and h100_peers.csv has all of them."""
    with (folder / "h100.csv").open("w") as best_file, (folder / "h100_peers.csv").open("w") as all_file:
        best = csv.writer(best_file, lineterminator="\n")
        every = csv.writer(all_file, lineterminator="\n")
        best.writerow(["op", "type", "n", "argand_us", "peer", "peer_us", "floor_us"])
        every.writerow(["op", "type", "n", "peer", "peer_us"])
        for key, row in times.items():
            peers = {name: time for name, time in row.items() if name not in ("argand", "floor")}
            fastest = min(peers, key=peers.__getitem__)
            best.writerow([*key, f"{row['argand']:.2f}", fastest, f"{peers[fastest]:.2f}", f"{row['floor']:.2f}"])
            every.writerows([*key, name, f"{time:.2f}"] for name, time in peers.items())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path)
    parser.add_argument("--filter", default=".")
    parser.add_argument("--results", type=Path, default=RESULTS)
    arguments = parser.parse_args()
    write(measure(arguments.program.resolve(), arguments.filter), arguments.results)


if __name__ == "__main__":
    main()
