# SPDX-License-Identifier: GPL-3.0-only
"""What all rows of the table need: processes, their cost, and a way to report it."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

TESTS = Path(__file__).resolve().parents[2]
Word = str | Path


class MissingTrace(Exception):
    """Traces belong to others, so a checkout has none."""


@dataclass(frozen=True)
class Finding:
    work: str
    ours: str
    beside: str
    result: float
    unit: str
    least: float | None = None
    most: float | None = None
    decimals: int | None = None

    def row(self) -> str:
        if self.least is not None:
            goal, is_met = f"at least {self.least:,g}", self.result >= self.least
        elif self.most is not None:
            goal, is_met = f"at most {self.most:,g}", self.result <= self.most
        else:
            raise ValueError(f"{self.work} has no goal")
        decimals = self.decimals or (0 if self.result >= 50 else 1)
        result = f"{self.result:,.{decimals}f} {self.unit}"
        return f"| {self.work} | {self.ours} | {self.beside} | {result} | {goal} | {'yes' if is_met else '**no**'} |"


@dataclass(frozen=True)
class Run:
    seconds: float
    cpu_seconds: float
    peak_megabytes: float
    output: str


@dataclass(frozen=True)
class Bench:
    programs: Path
    scratch: Path

    @property
    def toroidctl(self) -> Path:
        return self.programs / "toroidctl"

    def write(self, name: Word, lines: Iterable[str]) -> Path:
        path = self.scratch / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("".join(f"{line}\n" for line in lines))
        return path

    def realistic_site(self, nodes: int, days: int = 0, waiting: int = 0, rows: int = 0) -> Path:
        """TOROID_SEED chooses another site."""
        folder, seed = self.scratch / f"site-{nodes}", os.environ.get("TOROID_SEED", "1")
        run(sys.executable, TESTS / "bench/realistic_site.py", folder, f"--nodes={nodes}", f"--seed={seed}",
            f"--days={days}", f"--waiting={waiting}", f"--rows={rows}")
        return folder


class Dice:
    """Lehmer's generator, which gives the same jobs in every version of Python."""

    def __init__(self, seed: int) -> None:
        self._state = seed

    def below(self, count: int) -> int:
        self._state = self._state * 48271 % 2147483647
        return self._state % count


def run(*command: Word, given: str = "", environment: dict[str, str] | None = None) -> Run:
    """Times the whole process, which must succeed."""
    began = time.perf_counter()
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True,
                          env=environment) as process:
        assert process.stdin and process.stdout
        process.stdin.write(given)
        process.stdin.close()
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - began
        process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != 0:
        raise subprocess.CalledProcessError(process.returncode, command, output)
    return Run(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6, output)


def median_seconds(runs: Iterable[Run]) -> float:
    return statistics.median(one.seconds for one in runs)


def trace(name: str) -> Path:
    path = Path(os.environ.get("TOROID_TRACES", "")) / f"{name}.swf.gz"
    if not path.is_file():
        raise MissingTrace(path.name)
    return path


@contextmanager
def private_slurm(conf: Path, accounting: bool = False) -> Iterator[dict[str, str]]:
    """Starts Debian's Slurm on loopback, and gives the environment in which clients reach it and no other."""
    tool, folder = TESTS / "support/private-slurm", conf.with_name(f"{conf.name}-run")
    steering = ("SLURM_", "SBATCH_", "SALLOC_", "SQUEUE_", "SCANCEL_")
    environment = {name: value for name, value in os.environ.items() if not name.startswith(steering)}
    try:
        run(tool, "start", folder, conf, str(os.getpid()), "accounting" if accounting else "")
        yield environment | {"SLURM_CONF": str(folder / "etc/slurm.conf")}
    finally:
        run(tool, "stop", folder)
