"""Runs the benchmark. A whole run replaces the machine's files in bench/results, and a part is only printed."""

import argparse
import csv
import json
import random
import re
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import frameworks

Times = dict[frameworks.Key, dict[str, float]]

RESULTS = Path(__file__).parent / "results"
COLUMNS = ["op", "type", "n", "argand_us", "peer", "peer_us", "floor_us"]


def report_of(command: list[str]) -> dict[str, Any]:
    """Google Benchmark's report. The run fails if any result is wrong."""
    with tempfile.NamedTemporaryFile(mode="r") as file:
        status = subprocess.run([*command, f"--benchmark_out={file.name}"], stdout=subprocess.DEVNULL, check=False)
        report: dict[str, Any] = json.load(file)
    if status.returncode != 0:
        sys.exit(
            "\n".join(
                f"{row['name']}: {row['error_message']}" for row in report["benchmarks"] if "error_message" in row
            )
        )
    return report


def times_in(report: dict[str, Any]) -> Times:
    """Rows are named FAMILY/OP/TYPE/N, and counters us:WAY:CONTENDER."""
    times: Times = defaultdict(dict)
    for row in report["benchmarks"]:
        family, op, kind, n = row["name"].split("/")[:4]
        for counter in sorted((name for name in row if name.startswith("us:")), reverse=True):
            _, way, contender = counter.split(":", 2)
            times[frameworks.Key(family, op, kind, int(n), way)][contender] = row[counter]
    return times


def named(key: frameworks.Key) -> list[Any]:
    return [key.op if key.way == "waiting" else f"{key.op} ({key.way})", key.kind, key.n]


def peers_in(row: dict[str, float]) -> dict[str, float]:
    return {name: value for name, value in row.items() if name not in ("argand", "floor")}


def beside_fastest(key: frameworks.Key, row: dict[str, float]) -> list[Any]:
    peer = min(peers_in(row), key=row.__getitem__)
    return [
        *named(key),
        f"{row['argand']:.5g}",
        peer,
        f"{row[peer]:.5g}",
        f"{row['floor']:.5g}" if "floor" in row else "",
    ]


def write(path: Path, lines: Iterable[list[Any]]) -> None:
    with path.open("w") as file:
        csv.writer(file, lineterminator="\n").writerows(lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path)
    parser.add_argument("--filter", help="a regular expression for FAMILY/OP/TYPE/N, such as ^scans/")
    parser.add_argument("--seed", type=int, default=random.randrange(10000))
    parser.add_argument("--results", type=Path, default=RESULTS)
    parser.add_argument("--host", action="store_true", help="the program is host_bench")
    arguments = parser.parse_args()
    print(f"seed {arguments.seed}", file=sys.stderr)
    start = time.monotonic()
    command = [str(arguments.program.resolve()), f"--benchmark_filter={arguments.filter or '.'}"]
    report = report_of(command if arguments.host else [*command, f"--seed={arguments.seed}"])
    times = times_in(report)
    for key, peers in frameworks.measure(times).items():
        if key in times:
            times[key].update(peers)
    best = [COLUMNS, *(beside_fastest(key, row) for key, row in times.items())]
    if arguments.filter:
        csv.writer(sys.stdout, lineterminator="\n").writerows(best)
    elif arguments.host:
        write(arguments.results / "host.csv", best)
    else:
        run = {name: value for name, value in report["context"].items() if name.startswith(("gpu", "seed"))}
        name = re.findall(r"[A-Z]+\d+", run["gpu"])[0].lower()
        every = [
            [key.family, *named(key), peer, f"{us:.5g}"]
            for key, row in times.items()
            for peer, us in peers_in(row).items()
        ]
        write(arguments.results / f"{name}.csv", best)
        write(arguments.results / f"{name}_peers.csv", [["family", "op", "type", "n", "peer", "peer_us"], *every])
        run["seconds"] = round(time.monotonic() - start)
        (arguments.results / f"{name}_run.json").write_text(json.dumps(run, indent=2) + "\n")
    print(f"{len(times)} rows in {time.monotonic() - start:.0f} s", file=sys.stderr)


if __name__ == "__main__":
    main()
