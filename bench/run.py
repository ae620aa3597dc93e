"""Runs the benchmark and writes its rows as CSV."""

import argparse
import csv
import json
import subprocess
import tempfile
from pathlib import Path

import frameworks

Times = dict[frameworks.Key, dict[str, float]]

RESULTS = Path(__file__).parent / "results"


def measure(program: Path, pattern: str, with_frameworks: bool) -> Times:
    """The median microseconds of each contender in each row. Fails if any result is wrong."""
    with tempfile.TemporaryDirectory() as folder:
        report = Path(folder) / "report.json"
        subprocess.run([program, f"--benchmark_filter={pattern}", f"--benchmark_out={report}"], check=True)
        rows = json.loads(report.read_text())["benchmarks"]
    times: Times = {}
    for row in rows:
        op, kind, n = row["name"].split("/")[:3]
        times[op, kind, int(n)] = {name[3:]: value for name, value in row.items() if name.startswith("us:")}
    for key, peers in frameworks.measure(times if with_frameworks else []).items():
        times[key].update(peers)
    return times


def write(times: Times, folder: Path, name: str) -> None:
    """NAME.csv has each row's fastest peer, and NAME_peers.csv has all of them. Host rows have no floor."""
    with (folder / f"{name}.csv").open("w") as best_file, (folder / f"{name}_peers.csv").open("w") as all_file:
        best = csv.writer(best_file, lineterminator="\n")
        every = csv.writer(all_file, lineterminator="\n")
        best.writerow(["op", "type", "n", "argand_us", "peer", "peer_us", "floor_us"])
        every.writerow(["op", "type", "n", "peer", "peer_us"])
        for key, row in times.items():
            peers = {peer: time for peer, time in row.items() if peer not in ("argand", "floor")}
            fastest = min(peers, key=peers.__getitem__)
            floor = f"{row['floor']:.2f}" if "floor" in row else ""
            best.writerow([*key, f"{row['argand']:.5g}", fastest, f"{peers[fastest]:.5g}", floor])
            every.writerows([*key, peer, f"{time:.5g}"] for peer, time in peers.items())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path)
    parser.add_argument("--filter", default=".")
    parser.add_argument("--results", type=Path, default=RESULTS)
    parser.add_argument("--name", default="h100")
    parser.add_argument("--no-frameworks", action="store_true", help="leave out PyTorch, CuPy and JAX")
    arguments = parser.parse_args()
    times = measure(arguments.program.resolve(), arguments.filter, not arguments.no_frameworks)
    write(times, arguments.results, arguments.name)


if __name__ == "__main__":
    main()
