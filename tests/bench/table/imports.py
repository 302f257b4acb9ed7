# SPDX-License-Identifier: GPL-3.0-only
"""How the cost of `toroidctl import` grows with a dump of sacct, and with the file that a row is added to."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from statistics import median

from measuring import Bench, Finding, Word, run

SMALL, LARGE, HUGE = 20_000, 200_000, 1_000_000
NODES = 1500


@dataclass(frozen=True)
class Cost:
    cpu_seconds: float
    peak_megabytes: float


def copy_rows(dump: Path, first: int, count: int) -> Path:
    """Holds one line at a time, because a child's peak memory is never below that of this process."""
    path = dump.with_name(f"rows-{first}-{count}.txt")
    with open(dump) as source, open(path, "w") as target:
        target.writelines(chain([next(source)], islice(source, first, first + count)))
    return path


def import_rows(bench: Bench, options: list[Word], file: Path, rows: Path, expected: int) -> Cost:
    result = run(bench.toroidctl, *options, "--db", file, "import", rows, "--zone", "UTC", "--json")
    if (added := json.loads(result.output)["added"]) != expected:
        raise RuntimeError(f"{rows.name} added {added} jobs, and not {expected}")
    return Cost(result.cpu_seconds, result.peak_megabytes)


def median_costs(measure: Callable[[int, int], Cost], turns: int) -> list[Cost]:
    """Calls `measure(size, turn)`. The sizes take turns, so that a machine whose speed drifts treats them alike."""
    rounds = [[measure(size, turn) for size in (SMALL, LARGE)] for turn in range(turns)]
    return [Cost(median(cost.cpu_seconds for cost in costs), median(cost.peak_megabytes for cost in costs))
            for costs in zip(*rounds)]


def growth(bench: Bench, dump: Path, machine: str, options: list[Word]) -> Iterator[Finding]:
    files = {size: bench.scratch / f"{size}.toroid" for size in (SMALL, LARGE)}

    def import_anew(size: int, _turn: int) -> Cost:
        files[size].unlink(missing_ok=True)
        return import_rows(bench, options, files[size], copy_rows(dump, 0, size), size)

    def add_next_row(size: int, turn: int) -> Cost:
        return import_rows(bench, options, files[size], copy_rows(dump, size + turn, 1), 1)

    small, large = median_costs(import_anew, turns=3)
    yield Finding(f"Importing {LARGE:,} sacct rows, machine {machine}", f"{large.cpu_seconds:.2f} s",
                  f"{SMALL:,} rows: {small.cpu_seconds:.2f} s", large.cpu_seconds / small.cpu_seconds, "times as long",
                  most=15)
    yield Finding("peak memory", f"{large.peak_megabytes:.0f} MB", f"{SMALL:,} rows: {small.peak_megabytes:.0f} MB",
                  large.peak_megabytes / small.peak_megabytes, "times as much", most=3)
    small, large = median_costs(add_next_row, turns=7)
    yield Finding("adding the next row", f"{large.cpu_seconds:.2f} s", f"{SMALL:,} rows: {small.cpu_seconds:.2f} s",
                  large.cpu_seconds / small.cpu_seconds, "times as long", most=2)


def scale(bench: Bench) -> Iterator[Finding]:
    site = bench.realistic_site(NODES, rows=HUGE)
    dump = site / "sacct.txt"
    yield from growth(bench, dump, "inferred", [])
    yield from growth(bench, dump, "given", ["--conf", site / "conf"])
    huge = import_rows(bench, [], bench.scratch / "huge.toroid", dump, HUGE)
    yield Finding(f"Importing {HUGE:,} sacct rows", f"{huge.cpu_seconds:.1f} s", "", huge.peak_megabytes, "MB",
                  most=1000)
