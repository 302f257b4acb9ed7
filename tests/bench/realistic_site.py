# SPDX-License-Identifier: GPL-3.0-only
"""A seeded, made-up university cluster where jobs share nodes, with a queue, days of work and a history.

usage: realistic_site.py OUT_DIR --nodes N [--seed S] [--days D] [--waiting W] [--rows R]

  conf/      five kinds of node, overlapping partitions, a tree of switches, accounts, QOS and fair-share
  queue.txt  takes every core with `sbatch -w`, then submits W jobs (1,000), which all wait
  days.txt   begins amid the work of earlier days, then offers 90% load for D days (1), most of it by day
  sacct.txt  R rows (10,000) of `sacct -X -P`, in UTC; a longer history begins with a shorter one

Give queue.txt or days.txt to a new cluster: toroidctl --conf OUT_DIR/conf --db FILE run OUT_DIR/days.txt
"""

import argparse
import itertools
import math
import time
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import NamedTuple

DAY, EPOCH = 86400, 1735718400  # days begin at 08:00
HOURS = {hour: round(130 + 80 * math.cos((hour - 6) * math.pi / 12)) for hour in range(24)}
LIMITS = {30: 8, 60: 14, 120: 11, 240: 15, 480: 12, 720: 10, 1440: 17, 2880: 8, 4320: 5}  # minutes: weight
CORES = {1: 25, 2: 10, 4: 17, 6: 3, 8: 16, 12: 5, 16: 12, 24: 4, 32: 6, 48: 2}
SCARCE = {"batch": "cores", "bigmem": "memory", "gpu": "gpus"}  # what each pool of nodes runs out of first
HEAD = "JobID|JobIDRaw|User|Account|Partition|State|Submit|Start|End|Elapsed|Timelimit|NNodes|NCPUS|AllocTRES|NodeList"
SETTINGS = """ClusterName=university MaxJobCount=200000 MaxArraySize=10001 EnforcePartLimits=ALL GresTypes=gpu
    SelectType=select/cons_tres SelectTypeParameters=CR_Core_Memory DefMemPerCPU=2000 TopologyPlugin=topology/tree
    SchedulerParameters=bf_interval=60,bf_window=4320,bf_resolution=600,bf_max_job_test=1000,bf_max_job_user=50
    PriorityType=priority/multifactor PriorityDecayHalfLife=14-0 PriorityMaxAge=7-0 PriorityWeightFairshare=100000
    PriorityWeightAge=20000 PriorityWeightJobSize=5000 PriorityWeightPartition=5000 PriorityWeightQOS=20000
    AccountingStorageTRES=gres/gpu AccountingStorageEnforce=associations,limits,qos""".split()


class Kind(NamedTuple):
    name: str
    pool: str
    share: float
    cores: int
    memory: int  # gigabytes
    gpus: int
    features: str


KINDS = [Kind("amd", "batch", 0.52, 64, 250, 0, "amd"), Kind("intel", "batch", 0.28, 48, 187, 0, "intel,avx512"),
         Kind("mem", "bigmem", 0.04, 64, 2000, 0, "intel,avx512"),
         Kind("a100", "gpu", 0.10, 64, 500, 4, "amd"), Kind("h100", "gpu", 0.06, 96, 1000, 8, "intel,avx512")]


class Job(NamedTuple):
    pool: str
    options: str
    user: int
    limit: int  # minutes
    run: int  # seconds
    tasks: int  # of an array
    nodes: int
    cores: int  # this and the rest: on each node
    memory: int
    gpus: int

    def line(self, extra: str = "") -> str:
        extra += f" -a 1-{self.tasks}" * (self.tasks > 1) + "%50" * (self.tasks > 100)
        return f"sbatch -Q --uid=u{self.user:03} {self.options}{extra} -t {self.limit} --wrap 'sleep {self.run}'"


def pick(draw: Random, weights: dict[int, int]) -> int:
    return draw.choices(list(weights), list(weights.values()))[0]


class Site:
    def __init__(self, nodes: int) -> None:
        self.count = {kind: round(nodes * kind.share) for kind in KINDS}
        self.count[KINDS[0]] += nodes - sum(self.count.values())
        self.nodes = [(f"{kind.name}-{n + 1:04}", kind) for kind in KINDS for n in range(self.count[kind])]
        self.labs = max(40, nodes // 10)
        self.users = range(5 * self.labs)
        self.activity = list(itertools.accumulate(1 / (user + 10) for user in self.users))
        self.capacity = {pool: sum(getattr(kind, unit) for _, kind in self.nodes if kind.pool == pool)
                         for pool, unit in SCARCE.items()}

    def configuration(self) -> dict[str, list[str]]:
        amd, intel, mem, a100, h100 = hosts = [f"{k.name}-[0001-{self.count[k]:04}]" for k in KINDS]
        nodes = [f"NodeName={names} Sockets=2 CoresPerSocket={k.cores // 2} RealMemory={k.memory * 1024} "
                 f"Features={k.features} Weight={k.memory}" + f" Gres=gpu:{k.name}:{k.gpus}" * bool(k.gpus)
                 for names, k in zip(hosts, KINDS)]
        partitions = ["DEFAULT DefaultTime=1:00:00 MaxTime=3-0", f"batch Nodes={amd},{intel} Default=YES",
                      f"short Nodes={amd},{intel},{mem} MaxTime=4:00:00 PriorityJobFactor=2",
                      f"bigmem Nodes={mem} TRESBillingWeights=CPU=1,Mem=0.03G",
                      f"gpu Nodes={a100},{h100} TRESBillingWeights=CPU=1,GRES/gpu=16"]
        racks = [f"{k.name}-[{n + 1:04}-{min(n + 32, c):04}]" for k, c in self.count.items() for n in range(0, c, 32)]
        most = f"cpu={max(1024, self.capacity['batch'] // 8)},gres/gpu={max(32, self.capacity['gpu'] // 8)}"
        dump = [f"QOS - 'normal':MaxJobsPerUser=500:MaxTRESPerUser={most}",
                "QOS - 'high':Priority=100:UsageFactor=2:MaxJobsPerUser=4",
                "Cluster - 'university':QOS='normal,high':DefaultQOS='normal'", "Parent - 'root'",
                *(f"Account - 'faculty{n}':Fairshare={10 + 5 * n}" for n in range(6))]
        for n in range(self.labs):
            dump += [f"Parent - 'faculty{n % 6}'", f"Account - 'lab{n}':Fairshare={1 + n % 5}", f"Parent - 'lab{n}'",
                     *(f"User - 'u{user:03}':DefaultAccount='lab{n}'" for user in self.users[n::self.labs])]
        return {"slurm.conf": [*SETTINGS, *nodes, *(f"PartitionName={line}" for line in partitions)],
                "gres.conf": [f"NodeName={names} Name=gpu Type={k.name} File=/dev/nvidia[0-{k.gpus - 1}]"
                              for names, k in zip(hosts, KINDS) if k.gpus],
                "topology.conf": [*(f"SwitchName=leaf{n} Nodes={rack}" for n, rack in enumerate(racks)),
                                  f"SwitchName=spine Switches=leaf[0-{len(racks) - 1}]"],
                "accounts.cfg": dump, "toroid.conf": ["Accounts=accounts.cfg"]}

    def job(self, draw: Random, pool: str, arrays: bool = False) -> Job:
        limit, tasks = pick(draw, LIMITS), int(4 * 50 ** draw.random()) if arrays and draw.random() < 0.015 else 1
        run = draw.randint(1, 120) if draw.random() < 0.1 else 60 + int(limit * 60 * draw.betavariate(1, 2.2))
        nodes, gpus, style = 1, 0, draw.random() if tasks == 1 else 1
        cores = pick(draw, CORES if tasks == 1 else {1: 5, 2: 2, 4: 2, 8: 1})
        memory = min(180, math.ceil(cores * draw.choice((0.5, 1, 2, 2, 2, 3, 4, 4, 6))))
        if pool == "gpu":
            nodes, gpus = (2, 4) if style < 0.02 else (1, pick(draw, {1: 75, 2: 15, 4: 10}))
            cores, memory = gpus * draw.choice((2, 4, 6, 8, 12)), gpus * draw.choice((16, 24, 32, 48, 64, 100))
            shape = f"-N {nodes} -c {cores} --mem={memory}G --gres=gpu:{draw.choice(('', '', 'a100:', 'h100:'))}{gpus}"
        elif pool == "bigmem":
            memory = draw.choice((200, 256, 300, 400, 500, 750, 1000, 1500))
            shape = f"-c {cores} --mem={memory}G"
        elif style < 0.02:
            nodes, cores, memory = pick(draw, {2: 8, 4: 6, 8: 3, 16: 1}), 64, 250
            shape = f"-N {nodes} --ntasks-per-node=64 -C amd --exclusive --mem=0"
        elif style < 0.06:
            nodes, cores, memory = pick(draw, {2: 4, 3: 2, 4: 3, 8: 1}), 16, 32
            shape = f"-n {nodes * cores} --mem-per-cpu=2G"
        else:
            shape = f"-c {cores} --mem={memory}G" + " -C avx512" * (style < 0.1)
        where = "short" if pool == "batch" and limit <= 240 and draw.random() < 0.6 else pool
        options = f"-p {where} {shape}" + " -q high" * (tasks == 1 and draw.random() < 0.02)
        user = draw.choices(self.users, cum_weights=self.activity)[0]
        return Job(pool, options, user, limit, run, tasks, nodes, cores, memory, gpus)

    def day(self, draw: Random, number: int, load: float) -> list[tuple[int, list[Job]]]:
        """A day's submissions in order of time: each a job, or a chain in which each job needs the one before."""
        arrivals = []
        for pool, capacity in self.capacity.items():
            left = load * capacity * DAY
            while left > 0:
                chain = [self.job(draw, pool, arrays=True)]
                while draw.random() < (0.03 if len(chain) == chain[0].tasks == 1 else 0.4):
                    chain.append(self.job(draw, pool)._replace(user=chain[0].user))
                work = sum(job.tasks * job.nodes * getattr(job, SCARCE[pool]) * job.run for job in chain)
                if work < capacity * DAY / 10:
                    left -= work
                    arrivals.append((number * DAY + pick(draw, HOURS) * 3600 + draw.randrange(3600), chain))
        return sorted(arrivals)

    def queue(self, draw: Random, waiting: int) -> Iterator[str]:
        users = itertools.cycle(self.users)
        for name, kind in self.nodes:
            free = [kind.cores, kind.memory, kind.gpus]
            while free[0]:
                job = self.job(draw, kind.pool)
                cores, memory, gpus = min(job.cores, free[0]), min(job.memory, free[1]), min(job.gpus, free[2])
                cores = free[0] if memory == free[1] or gpus == free[2] > 0 else cores
                free = [free[0] - cores, free[1] - memory, free[2] - gpus]
                options = f"-p {kind.pool} -w {name} -c {cores} --mem={memory}G"
                options += f" --gres=gpu:{kind.name}:{gpus}" * bool(gpus)
                yield job._replace(options=options, user=next(users), limit=draw.randint(20, job.limit)).line()
        yield "# The machine is full."
        yield from (self.job(draw, pool).line() for pool in draw.choices(list(SCARCE), (83, 2, 15), k=waiting))

    def days(self, draw: Random, days: int) -> Iterator[str]:
        """Chains are made with `singleton`: a job's id depends on how many tasks of arrays have started before it."""
        now = 0
        for number, (at, chain) in enumerate(each for day in range(-3, days) for each in self.day(draw, day, 0.9)):
            while chain and at + chain[0].run <= 0:  # over before the clock starts
                at += chain.pop(0).run
            if chain and at < 0:
                chain[0] = chain[0]._replace(run=chain[0].run + at, limit=max(1, chain[0].limit + at // 60 + 1))
            if at > now:
                yield f"advance {at - now}"
                now = at
            for step, job in enumerate(chain):
                yield job.line(f" -J chain{number}" * (len(chain) > 1) + " -d singleton" * (step > 0))
        yield f"advance {days * DAY - now}"

    def history(self, draw: Random) -> Iterator[str]:
        """Each job takes the soonest of a few nodes, and blocks as many cores there as its largest part of the node."""
        yield HEAD
        pools = {pool: [(name, k, [0] * k.cores) for name, k in self.nodes if k.pool == pool] for pool in SCARCE}
        ids = itertools.count(1)
        for at, job in ((at, job) for n in itertools.count() for at, chain in self.day(draw, n, 0.6) for job in chain):
            nodes, run = pools[job.pool], min(job.run, job.limit * 60)
            state = "TIMEOUT" if run < job.run else "FAILED" if run <= 60 else "COMPLETED"
            part = {k: math.ceil(max(job.cores, k.cores * job.memory / k.memory, k.cores * job.gpus / (k.gpus or 1)))
                    for k in KINDS}
            for task, number in zip(range(job.tasks), ids):
                few = [n for n in draw.sample(nodes, min(len(nodes), 3 * job.nodes + 5)) if part[n[1]] <= n[1].cores]
                few = sorted(few, key=lambda node: node[2][part[node[1]] - 1])[:job.nodes] or nodes[:1]
                start, count = max(at, *(ends[part[kind] - 1] for _, kind, ends in few)), len(few)
                for _, kind, ends in few:
                    ends[:] = sorted([start + run] * part[kind] + ends[part[kind]:])
                yield "|".join(map(str, (
                    f"{number - task}_{task + 1}" if job.tasks > 1 else number, number, f"u{job.user:03}",
                    f"lab{job.user % self.labs}", job.pool, state,
                    *(time.strftime("%Y-%m-%dT%H:%M:%S", time.gmtime(EPOCH + t)) for t in (at, start, start + run)),
                    *(time.strftime(f"{t // DAY}-" * (t >= DAY) + "%T", time.gmtime(t)) for t in (run, job.limit * 60)),
                    count, count * job.cores, f"cpu={count * job.cores},mem={count * job.memory}G,node={count}"
                    + f",gres/gpu={count * job.gpus}" * bool(job.gpus), ",".join(sorted(name for name, _, _ in few)))))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", metavar="OUT_DIR", type=Path)
    for name, default in (("--nodes", None), ("--seed", 1), ("--days", 1), ("--waiting", 1000), ("--rows", 10000)):
        parser.add_argument(name, type=int, default=default, required=default is None)
    given = parser.parse_args()
    if not 50 <= given.nodes <= 15000 or min(given.days, given.waiting, given.rows) < 0:
        parser.error("--nodes must be from 50 to 15,000, and no count may be negative")
    site = Site(given.nodes)
    (given.folder / "conf").mkdir(parents=True, exist_ok=True)
    for name, lines in (*((f"conf/{name}", lines) for name, lines in site.configuration().items()),
                        ("queue.txt", site.queue(Random(given.seed), given.waiting)),
                        ("days.txt", site.days(Random(given.seed), given.days)),
                        ("sacct.txt", itertools.islice(site.history(Random(given.seed)), given.rows + 1))):
        with open(given.folder / name, "w") as file:
            file.writelines(line + "\n" for line in lines)


if __name__ == "__main__":
    main()
