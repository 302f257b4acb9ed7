# SPDX-License-Identifier: GPL-3.0-only
"""How many jobs a second a controller accepts while its one node is busy."""

import subprocess
import time
from collections.abc import Iterator

from measuring import Bench, Finding, private_slurm, run

JOBS = 5000
CONF = ["MaxJobCount=100000", "SelectType=select/linear", "PriorityType=priority/basic", "NodeName=n1",
        "PartitionName=p Nodes=n1 Default=YES"]
BLOCKER = ["sbatch", "-Q", "-o", "/dev/null", "--wrap", "sleep 600"]
JOB = "-Q -o /dev/null -t 10 --wrap true"


def require_all(queue: str) -> None:
    if len(queue.split()) != JOBS:
        raise RuntimeError(f"{len(queue.split())} of {JOBS} jobs wait")


def toroid_rate(bench: Bench) -> float:
    conf = bench.write("toroid/slurm.conf", CONF).parent
    client = [str(bench.toroidctl), "--db", str(bench.scratch / "local.toroid")]
    with subprocess.Popen([*client, "--conf", conf, "serve"], stdout=subprocess.DEVNULL) as server:
        try:
            while subprocess.run([*client, "sdiag"], capture_output=True).returncode != 0 and server.poll() is None:
                time.sleep(0.1)
            run(*client, *BLOCKER)
            seconds = run(*client, "run", bench.write("jobs", [f"sbatch {JOB}"] * JOBS)).seconds
            require_all(run(*client, "squeue", "-h", "-t", "PENDING", "-o", "%i").output)
        finally:
            for state in ("PENDING", "RUNNING"):
                subprocess.run([*client, "scancel", "-Q", "-t", state])
            server.terminate()
    return JOBS / seconds


def slurm_rate(bench: Bench) -> float:
    with private_slurm(bench.write("slurm/slurm.conf", CONF).parent) as environment:
        run(*BLOCKER, environment=environment)
        seconds = run("xargs", "-P", "8", "-L", "1", "sbatch", given=f"{JOB}\n" * JOBS, environment=environment).seconds
        require_all(run("squeue", "-h", "-t", "PENDING", "-o", "%i", environment=environment).output)
    return JOBS / seconds


def race(bench: Bench) -> Iterator[Finding]:
    ours, theirs = toroid_rate(bench), slurm_rate(bench)
    yield Finding("Durable submissions through `run`", f"{ours:,.0f} a second", f"Slurm: {theirs:,.0f} a second",
                  ours / theirs, "times as many", least=10)
