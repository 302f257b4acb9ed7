# SPDX-License-Identifier: GPL-3.0-only
"""`toroidctl simulate` as a whole process, on public traces."""

import gzip
import json
import sys
from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path

from measuring import TESTS, Bench, Finding, Run, Word, median_seconds, run, trace

MIRA = {
    "slurm.conf": ["SelectType=select/bluegene", "SchedulerType=sched/backfill", "MaxJobCount=100000",
                   "FrontendName=frontend[00-01]", "NodeName=bgq[0000x1233]",
                   "PartitionName=prod Nodes=ALL Default=YES OverSubscribe=FORCE"],
    "bluegene.conf": ["MloaderImage=standard", "LayoutMode=DYNAMIC", "IONodesPerMP=4"],
}


def simulate(bench: Bench, path: Path, policy: str, *options: Word) -> Run:
    return run(bench.toroidctl, *options, "simulate", path, "--policy", policy, "--json")


def reference(path: Path) -> Run:
    return run(sys.executable, TESTS / "bench/reference_easy.py", path)


def side_by_side(*rivals: Callable[[], Run], turns: int = 7) -> list[float]:
    """They take turns, so that a machine whose speed drifts treats them alike."""
    rounds = [[rival() for rival in rivals] for _ in range(turns)]
    return [median_seconds(runs) for runs in zip(*rounds)]


def easy(bench: Bench) -> Iterator[Finding]:
    path, numbers = trace("SDSC-SP2.easy"), count()
    # The reference prints one decimal.
    both = simulate(bench, path, "easy"), reference(path)
    waits = {round(json.loads(one.output)["mean_wait_s"], 1) for one in both}
    if len(waits) > 1:
        raise RuntimeError(f"Toroid and the reference disagree on the mean wait: {waits}")
    theirs, ours, recorded = side_by_side(
        lambda: reference(path),
        lambda: simulate(bench, path, "easy"),
        lambda: simulate(bench, path, "easy", "--db", bench.scratch / f"{next(numbers)}.toroid"))
    for work, seconds, least in (("SDSC-SP2, `easy`", ours, 5), ("The same with `--db`", recorded, 2)):
        yield Finding(work, f"{seconds:.2f} s", f"reference: {theirs:.2f} s", theirs / seconds, "times as fast", least)


def mira(bench: Bench) -> Iterator[Finding]:
    path, conf = trace("mira-2018"), bench.scratch / "mira"
    for name, lines in MIRA.items():
        bench.write(f"mira/{name}", lines)
    theirs, ours, slurm = side_by_side(
        lambda: reference(path),
        lambda: simulate(bench, path, "easy", "--conf", conf),
        lambda: simulate(bench, path, "slurm", "--conf", conf), turns=3)
    yield Finding("Mira on its torus, `easy`", f"{ours:.2f} s", f"reference: {theirs:.2f} s", theirs / ours,
                  "times as fast", least=1)
    yield Finding("Mira, `slurm`", f"{slurm:.2f} s", f"`easy`: {ours:.2f} s", slurm / ours, "times as long", most=10)


def repeated(path: Path, times: int) -> Iterator[str]:
    """The trace again and again, each time where the last one's submissions end."""
    with gzip.open(path, "rt") as file:
        lines = [line for line in file.read().splitlines() if line.strip()]
    yield from (line for line in lines if line.startswith(";"))
    rows = [line.split() for line in lines if not line.startswith(";")]
    last_number, last_time = (max(int(row[field]) for row in rows) for field in (0, 1))
    for turn in range(times):
        for number, submitted, *rest in rows:
            yield " ".join([str(int(number) + turn * last_number), str(int(submitted) + turn * last_time), *rest])


def scale(bench: Bench) -> Iterator[Finding]:
    once, tenfold = (bench.write(f"{times}.swf", repeated(trace("SDSC-SP2.easy"), times)) for times in (1, 10))
    short, long = side_by_side(lambda: simulate(bench, once, "easy"), lambda: simulate(bench, tenfold, "easy"), turns=3)
    yield Finding("SDSC-SP2 ten times over", f"{long:.2f} s", f"once: {short:.2f} s", long / short, "times as long",
                  most=12)
    curie = simulate(bench, trace("CEA-Curie-2011-2.1-cln"), "easy")
    yield Finding("All of Curie, `easy`", f"{json.loads(curie.output)['jobs']:,} jobs in {curie.seconds:.1f} s", "",
                  curie.peak_megabytes, "MB", most=1000)
