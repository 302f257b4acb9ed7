# SPDX-License-Identifier: GPL-3.0-only
"""Measures Toroid beside its peers, and prints the table of docs/reference/performance.md."""

import argparse
import os
import re
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

import agreement
import backfill
import growth
import imports
import remote_display
import simulations
import submissions
import university
import window
from measuring import Bench, Finding, MissingTrace

ROWS: dict[str, Callable[[Bench], Iterator[Finding]]] = {
    "day": university.day,
    "shared": backfill.shared_race,
    "forecasts": university.forecasts,
    "growth": growth.tenfold,
    "idle": growth.idle,
    "playing": window.playing,
    "backfill": backfill.race,
    "torus": backfill.torus,
    "easy": simulations.easy,
    "mira": simulations.mira,
    "scale": simulations.scale,
    "imports": imports.scale,
    "submissions": submissions.race,
    "window": window.largest,
    "report": window.report,
    "remote": remote_display.playing,
    "agreement": agreement.with_slurm,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench table", description=__doc__)
    parser.add_argument("programs", type=Path, help="the folder with toroidctl and window_bench")
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"any of {', '.join(ROWS)}; all unless given")
    arguments = parser.parse_args()
    if unknown := set(arguments.rows) - set(ROWS):
        parser.error(f"there is no row {min(unknown)}; choose from {', '.join(ROWS)}")

    processor = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    print(f"{os.cpu_count()} cores of {processor[1] if processor else os.uname().machine}\n")
    print("| Work | Toroid | Beside | Result | Goal | Met |\n|---|---|---|---|---|---|", flush=True)
    for name in arguments.rows or ROWS:
        with tempfile.TemporaryDirectory(prefix="toroid-bench-") as scratch:
            try:
                for finding in ROWS[name](Bench(arguments.programs.resolve(), Path(scratch))):
                    print(finding.row(), flush=True)
            except MissingTrace as missing:
                print(f"| {name}: skipped, as TOROID_TRACES has no {missing} | | | | | |", flush=True)


if __name__ == "__main__":
    main()
