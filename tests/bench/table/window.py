# SPDX-License-Identifier: GPL-3.0-only
"""The window on the largest clusters. window_bench does the measuring, on a display of its own."""

import json
import statistics
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from backfill import flat_conf, flat_jobs
from imports import HUGE
from measuring import Bench, Finding, Word, median_seconds, run
from university import LARGE_SITE

NODES = 10_000
WAITING = 100_000


def crowded_cluster(bench: Bench) -> Path:
    conf = [line for line in flat_conf(NODES, "linear", f"NodeName=n[1-{NODES}] Sockets=2 CoresPerSocket=16")
            if not line.startswith(("MaxJobCount", "SchedulerParameters"))]
    folder, file = bench.write("crowded/slurm.conf", [*conf, "MaxJobCount=200000"]).parent, bench.scratch / "big.toroid"
    jobs = [*flat_jobs(NODES, 3, total=NODES), *islice(flat_jobs(NODES, 4), WAITING)]
    load = [f"sbatch {job} -J job{number} --wrap 'sleep 86400'" for number, job in enumerate(jobs)]
    run(bench.toroidctl, "--conf", folder, "--db", file, "run", bench.write("load", [*load, "advance 60"]))
    return file


def measure(bench: Bench, *arguments: Word) -> dict[str, float]:
    display = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1920x1080x24 -nolisten tcp"]
    figures: dict[str, float] = json.loads(run(*display, bench.programs / "window_bench", *arguments).output)
    return figures


def first_picture(bench: Bench, cluster: Word) -> float:
    return statistics.median(measure(bench, cluster)["first_picture_s"] for _ in range(5))


def playing(bench: Bench) -> Iterator[Finding]:
    """A fork from the first second has the rest of the day's commands ahead of it."""
    site = bench.realistic_site(LARGE_SITE, days=1)
    day, fork = site / "day.toroid", site / "fork.toroid"
    run(bench.toroidctl, "--conf", site / "conf", "--db", day, "run", site / "days.txt")
    run(bench.toroidctl, "--db", day, "--at", "+1", "fork", fork)
    figures = measure(bench, fork, "play")
    yield Finding(f"Window, university site, {LARGE_SITE:,} nodes, an hour a second: longest stall",
                  f"{figures['hours_played']:.1f} hours in {figures['seconds_played']:.1f} s", "",
                  figures["longest_stall_ms"], "ms", most=100)


def report(bench: Bench) -> Iterator[Finding]:
    """The site has so many nodes that its million jobs take about a year."""
    site, file = bench.realistic_site(160, rows=HUGE), bench.scratch / "year.toroid"
    run(bench.toroidctl, "--db", file, "import", site / "sacct.txt", "--zone", "UTC")
    runs = [run(bench.toroidctl, "--db", file, "report", "--json") for _ in range(3)]
    whole = json.loads(runs[0].output)
    days = (whole["until"] - whole["from"]) // 86400
    yield Finding(f"Report by user on {whole['total']['jobs']:,} jobs of {days} days", "", "", median_seconds(runs),
                  "s", most=2)
    yield Finding("longest stall of the window", "", "", measure(bench, file, "report")["longest_stall_ms"], "ms",
                  most=100)


def largest(bench: Bench) -> Iterator[Finding]:
    smallest = first_picture(bench, "rack")
    clusters: dict[str, Word] = {f"{NODES:,} nodes, {WAITING:,} jobs": crowded_cluster(bench), "Sequoia": "sequoia"}
    for name, cluster in clusters.items():
        seconds, tour = first_picture(bench, cluster), measure(bench, cluster, "tour")
        yield Finding(f"Window, {name}: first picture", f"{seconds:.2f} s", f"`rack`: {smallest:.2f} s",
                      seconds / smallest, "times as late", most=2)
        yield Finding("longest stall outside drawing", "", "", tour["longest_stall_ms"], "ms", most=100)
        yield Finding("peak memory", "", "", tour["peak_megabytes"], "MB", most=600)
        yield Finding("CPU when idle", "", "", round(tour["idle_cpu_percent"], 1), "%", most=0)
