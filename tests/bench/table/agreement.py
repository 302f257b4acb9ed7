# SPDX-License-Identifier: GPL-3.0-only
"""Gives the same random requests to Toroid and to a real Slurm, and counts the answers that agree."""

import getpass
import os
import re
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from measuring import Bench, Dice, Finding, private_slurm
from random_requests import GENERAL_SETTINGS, Site

SITES = 20
ROUNDS = 50
READINGS = 5
PATIENCE_SECONDS = 120


@dataclass(frozen=True)
class Answer:
    """`verdict` is `refused`, `runs` with the resources, or `waits` with the reason."""

    verdict: str
    job_id: str = ""
    detail: str = ""


@dataclass(frozen=True)
class Cluster:
    prefix: list[str]
    environment: dict[str, str] | None
    wait_for_passes: Callable[["Cluster"], object]

    def attempt(self, *words: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run([*self.prefix, *words], env=self.environment, capture_output=True, text=True,
                              stdin=subprocess.DEVNULL)

    def output(self, *words: str) -> str:
        result = self.attempt(*words)
        if result.returncode != 0:
            raise RuntimeError(f"{' '.join(words)}: {result.stdout}{result.stderr}")
        return result.stdout

    def table(self, *command: str, columns: str) -> list[list[str]]:
        text = self.output(*command, "-h", "-O", ",".join(f"{column}:|" for column in columns.split()))
        return [line.split("|")[:-1] for line in text.splitlines()]

    def answer(self, requests: list[list[str]]) -> list[Answer]:
        results = [self.attempt("sbatch", "--parsable", "-D", "/", "-o", "/dev/null", *options, "--wrap", "sleep 3600")
                   for options in requests]
        # Backfill clears a reason that it finds out of date, and the main scheduler gives the new one a second later.
        for _ in range(READINGS):
            self.wait_for_passes(self)
            rows = self.table("squeue", columns="JobID State Reason tres-alloc NodeList")
            if ["PENDING", "None"] not in (row[1:3] for row in rows):
                break
        jobs = {}
        for job_id, state, reason, tres, nodes in rows:
            verdict = f"runs {','.join(sorted(tres.split(',')))}" if state == "RUNNING" else f"waits {reason}"
            jobs[job_id] = Answer(verdict, job_id, nodes)
        return [jobs.get(result.stdout.strip(), Answer("ended")) if result.returncode == 0
                else Answer("refused", detail=" ".join(result.stderr.split())) for result in results]

    def use_of(self, sites: list[Site]) -> list[list[list[str]]]:
        """Returns what is taken of each node, by site."""
        rows = self.table("sinfo", "-N", columns="PartitionName NodeList CPUsState AllocMem GresUsed")
        return [sorted([*row[1:-1], row[-1].split("(")[0].split(":")[-1]] for row in rows if row[0] == site.name)
                for site in sites]

    def cancel(self, job_ids: list[str]) -> None:
        if job_ids:
            self.output("scancel", *job_ids)
        wait_until(lambda: not set(job_ids) & set(self.output("squeue", "-h", "-o", "%i").split()), "jobs to end")


def wait_until(is_done: Callable[[], bool], what: str) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not is_done():
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited {PATIENCE_SECONDS} s for {what}")
        time.sleep(0.25)


def wait_for_slurm(slurm: Cluster) -> None:
    """Counts passes rather than seconds, so that a slow computer gives the same answers."""
    def passes() -> list[int]:
        return [int(count) for count in re.findall(r"Total cycles: *(\d+)", slurm.output("sdiag"))]

    # Each pass holds the lock on the jobs, so one that is counted from now on has seen them all.
    main, backfill = passes()
    wait_until(lambda: passes()[0] > main, "a pass of the main scheduler")
    if slurm.output("squeue", "-h", "-t", "PENDING"):
        # Backfill counts no pass if limits hold back every job, so two more seconds of the main one stand in for it.
        wait_until(lambda: (now := passes())[1] > backfill or now[0] > main + 3, "a pass of backfill")
        main = passes()[0]
        wait_until(lambda: passes()[0] > main, "a pass of the main scheduler")


def count_agreements(toroid: Cluster, slurm: Cluster, sites: list[Site], dice: Dice) -> dict[str, int]:
    """Each round gives one request to each site. A job stays only if it runs on the same share of the same nodes in
    both, so that one difference doesn't cause others."""
    counts = dict.fromkeys(("refused", "runs", "waits", "differ"), 0)
    running: list[list[tuple[Answer, Answer]]] = [[] for _ in sites]
    for _ in range(ROUNDS):
        requests = [site.request(dice) for site in sites]
        pairs = list(zip(toroid.answer(requests), slurm.answer(requests)))
        uses = zip(toroid.use_of(sites), slurm.use_of(sites))
        leaving: list[tuple[Answer, Answer]] = []
        for options, (ours, theirs), (our_use, their_use), jobs in zip(requests, pairs, uses, running):
            agrees = ours.verdict == theirs.verdict
            counts[ours.verdict.split()[0] if agrees else "differ"] += 1
            if not agrees:
                print(f"sbatch {' '.join(options)}\n  Toroid: {ours.verdict} {ours.detail}\n"
                      f"  Slurm:  {theirs.verdict} {theirs.detail}\n  Then:   {their_use}", file=sys.stderr)
            stays = agrees and ours.verdict.startswith("runs") and our_use == their_use
            (jobs if stays else leaving).append((ours, theirs))
            if dice.below(10) < len(jobs):
                leaving.append(jobs.pop(0))
        for side, cluster in enumerate((toroid, slurm)):
            cluster.cancel([pair[side].job_id for pair in leaving if pair[side].job_id])
    return counts


def with_slurm(bench: Bench) -> Iterator[Finding]:
    """TOROID_SEED chooses other sites and requests. Each difference is printed on standard error."""
    dice = Dice(int(os.environ.get("TOROID_SEED", "1")))
    # Only root can submit for others, whose jobs must be able to reach their scripts.
    users = ["daemon", "bin", "sys"] if os.geteuid() == 0 else [getpass.getuser()]
    bench.scratch.chmod(0o755)
    sites = [Site(f"s{number:02}", users) for number in range(SITES)]
    configurations = [site.configuration(dice) for site in sites]
    bench.write("site/gres.conf", (line for _, lines in configurations for line in lines))
    conf = bench.write("site/slurm.conf", [*GENERAL_SETTINGS, *(line for lines, _ in configurations for line in lines)])

    with private_slurm(conf.parent, accounting=True) as environment:
        slurm = Cluster([], environment, wait_for_slurm)
        version = slurm.output("sinfo", "--version").split()[-1]
        bench.write("site/toroid.conf", [f"SlurmVersion={version}"])
        toroid = Cluster([str(bench.toroidctl), "--conf", str(conf.parent), "--db", str(bench.scratch / "site.toroid")],
                         None, lambda cluster: cluster.output("advance", "3"))
        for arguments in (arguments for site in sites for arguments in site.accounts(dice)):
            for cluster in (toroid, slurm):
                cluster.output("sacctmgr", "-i", *arguments)
        # slurmdbd passes changes on in order, but after sacctmgr has returned.
        last = f"Account={sites[-1].name}y UserName={users[-1]}("
        wait_until(lambda: last in slurm.output("scontrol", "-o", "show", "assoc_mgr", "flags=assoc"), "the accounts")
        counts = count_agreements(toroid, slurm, sites, dice)

    total = SITES * ROUNDS
    yield Finding(f"{total:,} random requests with GPUs and limits",
                  f"{counts['runs']} run, {counts['waits']} wait and {counts['refused']} are refused alike",
                  f"Slurm {version}: {counts['differ']} differ", 100 * (total - counts["differ"]) / total, "% agree",
                  least=99, decimals=1)
