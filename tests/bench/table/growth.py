# SPDX-License-Identifier: GPL-3.0-only
"""Work whose cost must not grow faster than its size, on the university site's machine and accounts."""

from collections.abc import Callable, Iterator
from pathlib import Path

from measuring import Bench, Dice, Finding, run
from university import SMALL_SITE

SIZE = 1000
JOB = "sbatch -Q --uid=u001 -c 4 -t 10 --wrap 'sleep 300'"
Work = Callable[[int], list[str]]


def array_after_array(dependency: str) -> Work:
    return lambda size: [f"{JOB} -a 1-{size}", f"{JOB} -a 1-{size} -d {dependency}:1", "advance 30d"]


def chain(size: int) -> list[str]:
    return [JOB, *(f"{JOB} -d afterok:{job}" for job in range(1, size)), "advance 60d"]


def submissions(size: int) -> list[str]:
    """Many users submit jobs. The machine fills up, and then the queue grows."""
    dice = Dice(1)
    return [f"sbatch -Q --uid=u{dice.below(200):03} -c {8 << dice.below(3)} -t 1-0 --wrap 'sleep 86400'"
            for _ in range(size)]


def submissions_over_time(size: int) -> list[str]:
    """The periodic passes then also run ten times as often, each over ten times the queue."""
    return [line for job in submissions(size) for line in (job, "advance 1")]


def cpu_seconds(bench: Bench, conf: Path, commands: list[str], must_finish: bool) -> float:
    """The least of three runs, each on a new cluster."""
    file, script = bench.scratch / "growth.toroid", bench.write("growth.txt", commands)
    times = []
    for _ in range(3):
        file.unlink(missing_ok=True)
        times.append(run(bench.toroidctl, "--conf", conf, "--db", file, "run", script).cpu_seconds)
    if must_finish and run(bench.toroidctl, "--db", file, "squeue", "-h").output:
        raise RuntimeError(f"jobs are left after: {commands[-2]}")
    return min(times)


def tenfold(bench: Bench) -> Iterator[Finding]:
    conf = bench.realistic_site(SMALL_SITE) / "conf"
    works: dict[str, Work] = {
        "tasks after as many, `afterok`": array_after_array("afterok"),
        "tasks after as many, `aftercorr`": array_after_array("aftercorr"),
        "jobs in a chain": chain,
        "submissions under fair-share": submissions,
        "such submissions, one a second": submissions_over_time,
    }
    for name, work in works.items():
        must_finish = work not in (submissions, submissions_over_time)
        small, large = (cpu_seconds(bench, conf, work(size), must_finish) for size in (SIZE, 10 * SIZE))
        yield Finding(f"{10 * SIZE:,} {name}", f"{large:.2f} s", f"{SIZE:,}: {small:.2f} s", large / small,
                      "times as long", most=15)


def idle(bench: Bench) -> Iterator[Finding]:
    """A month goes by after a day's work, while one job is held and one can never start."""
    site = bench.realistic_site(SMALL_SITE, days=1)
    file, work = site / "idle.toroid", (site / "days.txt").read_text().splitlines()
    work += [f"{JOB} --hold", f"{JOB} -N 40 --exclusive -C amd", "advance 7d"]
    run(bench.toroidctl, "--conf", site / "conf", "--db", file, "run", bench.write("idle.txt", work))
    month = run(bench.toroidctl, "--db", file, "advance", "30d")
    yield Finding("`advance 30d` with nothing to do", "", "", month.cpu_seconds * 1000, "ms", most=100)
