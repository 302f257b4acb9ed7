# SPDX-License-Identifier: GPL-3.0-only
"""The made-up university site of realistic_site.py: shared nodes, GPUs, fair-share and limits."""

import json
import statistics
from collections.abc import Iterator
from pathlib import Path

from measuring import Bench, Finding, Run, run, trace
from simulations import reference

SMALL_SITE, FULL_SITE, LARGE_SITE = 150, 300, 1500
WAITING = 1500
JOBS_EXPLAINED = 10


def yardstick() -> float:
    """The CPU time of the reference scheduler on SDSC-SP2, so that goals don't depend on the computer."""
    return statistics.median(reference(trace("SDSC-SP2.easy")).cpu_seconds for _ in range(3))


def play(bench: Bench, site: Path, commands: str) -> tuple[Path, Run]:
    file = site / "cluster.toroid"
    file.unlink(missing_ok=True)
    return file, run(bench.toroidctl, "--conf", site / "conf", "--db", file, "run", site / commands)


def one_day(bench: Bench, nodes: int) -> tuple[float, int]:
    """The median CPU time of three runs, and the number of jobs."""
    site = bench.realistic_site(nodes, days=1)
    runs = [play(bench, site, "days.txt") for _ in range(3)]
    file = runs[0][0]
    started = run(bench.toroidctl, "--db", file, "sacct", "-X", "-n", "-s", "R,CD,F,TO", "-o", "JobID").output
    waiting = run(bench.toroidctl, "--db", file, "squeue", "-h", "-r", "-t", "PD", "-o", "%i").output
    return statistics.median(one.cpu_seconds for _, one in runs), len({*started.split(), *waiting.split()})


def day(bench: Bench) -> Iterator[Finding]:
    unit = yardstick()
    (small, few), (large, many) = one_day(bench, SMALL_SITE), one_day(bench, LARGE_SITE)
    yield Finding(f"A day of the university site, {LARGE_SITE:,} nodes", f"{many:,} jobs in {large:.2f} s",
                  f"yardstick: {unit:.2f} s", large / unit, "yardsticks", most=10)
    yield Finding("the cost of a job", f"{large / many * 1e6:.0f} µs",
                  f"{SMALL_SITE} nodes: {small / few * 1e6:.0f} µs", large / many / (small / few),
                  "times as much", most=2)


def forecasts(bench: Bench) -> Iterator[Finding]:
    unit = yardstick()
    file, _ = play(bench, bench.realistic_site(FULL_SITE, waiting=WAITING), "queue.txt")
    run(bench.toroidctl, "--db", file, "advance", "61")

    def last_jobs(order: str) -> list[str]:
        jobs = run(bench.toroidctl, "--db", file, "squeue", "-h", "-t", "PD", "-S", order, "-o", "%i").output.split()
        return jobs[-JOBS_EXPLAINED // 2:]

    # Some jobs fit into a gap at once, so the last one alone could flatter.
    answers = [run(bench.toroidctl, "--db", file, "why", job) for job in last_jobs("i") + last_jobs("-p,i")]
    if vague := [one.output for one in answers if "should start at" not in one.output]:
        raise RuntimeError(f"why gave no expected start: {vague[0]}")
    slowest = max(one.cpu_seconds for one in answers)
    yield Finding(f"`why`, slowest of the last jobs of {WAITING:,} on {FULL_SITE} nodes", f"{slowest:.2f} s",
                  f"yardstick: {unit:.2f} s", slowest / unit, "yardsticks", most=1.3)

    drain = ["scontrol", "update", "NodeName=amd-[0001-0032]", "State=DRAIN", "Reason=test"]
    previews = [run(bench.toroidctl, "--db", file, "preview", "--json", *drain) for _ in range(3)]
    jobs = json.loads(previews[0].output)["jobs"]
    if jobs["undecided"] > 0:
        raise RuntimeError(f"the preview left {jobs['undecided']} jobs undecided")
    yield Finding("The preview of a rack's drain there", f"{len(jobs['later']):,} jobs start later", "",
                  statistics.median(one.seconds for one in previews), "s", most=1)
