# SPDX-License-Identifier: GPL-3.0-only
"""One backfill pass over a deep queue on a full cluster, as sdiag reports it."""

import re
import shutil
import time
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from measuring import TESTS, Bench, Dice, Finding, private_slurm, run

WAITING = 5000
WAITING_ON_TORUS = 1000
SHARED_NODES, WAITING_ON_SHARED_NODES = 300, 1000
# Slurm is stopped then. It only slows as it goes deeper, so its cost for each job tested is flattered.
SLURM_SECONDS = 30
PARAMETERS = [
    "MaxJobCount=100000",
    "SchedulerType=sched/backfill",
    "PriorityType=priority/basic",
    f"SchedulerParameters=bf_interval=3,bf_max_job_test=10000,bf_max_time={SLURM_SECONDS},bf_window=1440,"
    "bf_resolution=60,bf_continue,bf_yield_sleep=1000,sched_interval=2",
]


@dataclass(frozen=True)
class Pass:
    microseconds: int
    tested: int

    @staticmethod
    def last_in(sdiag: str) -> "Pass":
        found = re.search(r"Backfilling.*?Last cycle: (\d+).*?Last depth cycle: (\d+)", sdiag, re.DOTALL)
        return Pass(int(found[1]), int(found[2])) if found else Pass(0, 0)

    @property
    def cost(self) -> float:
        return self.microseconds / self.tested

    def __str__(self) -> str:
        return f"{self.tested:,} jobs in {self.microseconds / 1000:,.{1 if self.microseconds < 1e6 else 0}f} ms"


def flat_jobs(nodes: int, seed: int, total: int | None = None) -> Iterator[str]:
    """Sizes of 0.1 to 6.4% of the cluster and limits of 10 to 720 minutes, until they add up to `total` nodes."""
    dice = Dice(seed)
    while total != 0:
        size = nodes // 1000 << dice.below(7)
        if total is not None:
            size = min(size, total)
            total -= size
        yield f"-Q --exclusive -N {size} -t {10 + dice.below(711)}"


def torus_jobs(seed: int) -> Iterator[str]:
    """32 c-nodes to 32 midplanes; a third of those above a midplane want a torus, and the rest a mesh."""
    dice = Dice(seed)
    while True:
        size = 32 << dice.below(10)
        wiring = f" --conn-type={'torus' if dice.below(3) == 0 else 'mesh'}" if size > 512 else ""
        yield f"-Q -N {size}{wiring} -t {10 + dice.below(711)}"


def flat_conf(nodes: int, select: str, *node_lines: str) -> list[str]:
    shared = [] if select == "linear" else ["SelectTypeParameters=CR_Core"]
    return [f"SelectType=select/{select}", *shared, *PARAMETERS, *node_lines,
            f"PartitionName=p Nodes=n[1-{nodes}] Default=YES"]


def partition_updates(conf: Path, state: str) -> list[str]:
    names = re.findall(r"^PartitionName=(?!DEFAULT)(\S+)", (conf / "slurm.conf").read_text(), re.MULTILINE)
    return [f"scontrol update PartitionName={name} State={state}" for name in names]


def toroid_pass(bench: Bench, conf: Path, running: list[str], waiting: list[str], least_planned: int = 150) -> Pass:
    """The median of five, each in a process of its own."""
    loaded, file = conf / "loaded.toroid", conf / "pass.toroid"
    load = [f"sbatch {job} --wrap 'sleep 86400'" for job in running]
    load += ["advance 5", "scancel -Q -t PENDING", *partition_updates(conf, "DOWN")]
    load += [f"sbatch {job} --wrap 'sleep 600'" for job in waiting]
    run(bench.toroidctl, "--conf", conf, "--db", loaded, "--user", "root", "run", bench.write("load", load))
    commands = bench.write("pass", [*partition_updates(conf, "UP"), "advance 3", "sdiag"])
    passes = []
    for _ in range(5):
        shutil.copy(loaded, file)
        passes.append(Pass.last_in(run(bench.toroidctl, "--db", file, "--user", "root", "run", commands).output))
    starts = run(bench.toroidctl, "--db", file, "squeue", "-h", "--start", "-o", "%S").output.split()
    planned = sum(start[0].isdigit() for start in starts)
    if passes[0].tested != len(waiting) or planned < least_planned:
        raise RuntimeError(f"Toroid tested {passes[0].tested} of {len(waiting)} jobs, and planned {planned}")
    return sorted(passes, key=lambda one: one.microseconds)[2]


def flat_work(bench: Bench, nodes: int, select: str) -> tuple[Path, list[str], list[str]]:
    """The configuration's folder, and the options of the running and the waiting jobs."""
    conf = flat_conf(nodes, select, f"NodeName=n[1-{nodes}] Sockets=2 CoresPerSocket=16")
    return (bench.write(f"flat-{nodes}-{select}/slurm.conf", conf).parent, list(flat_jobs(nodes, 3, total=nodes)),
            list(islice(flat_jobs(nodes, 4), WAITING)))


def shared_work(bench: Bench) -> tuple[Path, list[str], list[str]]:
    """The university site without its accounts, for which Slurm would need a database."""
    site = bench.realistic_site(SHARED_NODES, waiting=WAITING_ON_SHARED_NODES)
    conf = site / "conf"
    (conf / "toroid.conf").unlink()
    lines = [re.sub(r" TRESBillingWeights=.*", "", line) for line in (conf / "slurm.conf").read_text().splitlines()
             if not line.startswith(("Priority", "Accounting", "SchedulerParameters", "MaxJobCount"))]
    parameters = [line.replace("bf_window=1440,bf_resolution=60", "bf_window=4320,bf_resolution=600")
                  for line in PARAMETERS]
    bench.write(conf / "slurm.conf", [*lines, *parameters])
    options = re.sub(r"sbatch | --uid=\S*| -q high| --wrap .*", "", (site / "queue.txt").read_text())
    running, waiting = re.split(r"#.*\n", options)
    return conf, running.splitlines(), waiting.splitlines()


def slurm_pass(bench: Bench, conf: Path, running: list[str], waiting: list[str]) -> Pass:
    """The nodes have no slurmd: they begin as FUTURE, are set IDLE and are filled by salloc."""
    lines = (conf / "slurm.conf").read_text().splitlines()
    hosts = ",".join(line.split()[0].removeprefix("NodeName=") for line in lines if line.startswith("NodeName="))
    conf = Path(shutil.copytree(conf, conf.with_name(f"{conf.name}-slurm"), ignore=shutil.ignore_patterns("*.toroid*")))
    bench.write(conf / "slurm.conf",
                ["SlurmdTimeout=0", "NodeName=real",
                 *(line + " State=FUTURE" * line.startswith("NodeName=") for line in lines)])
    with private_slurm(conf) as environment:
        def client(*command: str, given: str = "") -> str:
            return run(*command, given=given, environment=environment).output

        time.sleep(5)  # The one round of pings at the start must pass first.
        client("scontrol", "update", f"NodeName={hosts}", "State=DOWN", "Reason=set-up")
        client("scontrol", "update", f"NodeName={hosts}", "State=IDLE")
        client("timeout", "240", "xargs", "-L", "1", "salloc", "--no-shell", given="\n".join(running))
        for line in partition_updates(conf, "DOWN"):
            client(*line.split())
        client("xargs", "-P", "4", "-L", "1", "sbatch", "-o", "/dev/null", "--wrap", "sleep 600",
               given="\n".join(waiting))
        client("sdiag", "-r")
        for line in partition_updates(conf, "UP"):
            client(*line.split())
        end = time.monotonic() + SLURM_SECONDS + 60
        while (last := Pass.last_in(client("sdiag"))).microseconds == 0 and time.monotonic() < end:
            time.sleep(1)
        # There are no real jobs to cancel.
        run(TESTS / "support/private-slurm", "stop-controller", Path(environment["SLURM_CONF"]).parents[1])
    if last.tested == 0:
        raise RuntimeError("Slurm finished no pass")
    return last


def race(bench: Bench) -> Iterator[Finding]:
    for nodes in (1000, 10_000):
        for select in ("linear", "cons_tres"):
            work = flat_work(bench, nodes, select)
            ours, theirs = toroid_pass(bench, *work), slurm_pass(bench, *work)
            yield Finding(f"Backfill, {nodes:,} nodes, `{select}`", str(ours), f"Slurm: {theirs}",
                          theirs.cost / ours.cost, "times as fast a job", least=2000)


def shared_race(bench: Bench) -> Iterator[Finding]:
    work = shared_work(bench)
    ours = toroid_pass(bench, *work, least_planned=WAITING_ON_SHARED_NODES * 8 // 10)
    theirs = slurm_pass(bench, *work)
    yield Finding(f"Backfill, university site, {SHARED_NODES} nodes", str(ours), f"Slurm: {theirs}",
                  theirs.cost / ours.cost, "times as fast a job", least=100)


def torus(bench: Bench) -> Iterator[Finding]:
    bench.write("sequoia/bluegene.conf", ["MloaderImage=standard", "LayoutMode=DYNAMIC", "IONodesPerMP=4",
                                          "AllowSubBlockAllocations=YES"])
    conf = bench.write("sequoia/slurm.conf", ["SelectType=select/bluegene", *PARAMETERS, "NodeName=bgq[0000x3233]",
                                              "PartitionName=p Nodes=ALL Default=YES"]).parent
    ours = toroid_pass(bench, conf, list(islice(torus_jobs(3), 300)), list(islice(torus_jobs(4), WAITING_ON_TORUS)))
    flat = toroid_pass(bench, *flat_work(bench, 1000, "linear"))
    yield Finding("Backfill, Sequoia's torus", str(ours), f"1,000 nodes: {flat}", ours.cost / flat.cost,
                  "times the cost a job", most=10)
