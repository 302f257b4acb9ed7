# SPDX-License-Identifier: GPL-3.0-only
"""Small GPU sites with random limits, and random requests for them."""

from dataclasses import dataclass
from typing import TypeVar

from measuring import Dice

T = TypeVar("T")
# slurmd wants a device file for each GPU, and takes any.
DEVICES = ["/dev/null", "/dev/zero", "/dev/random", "/dev/urandom"]

GENERAL_SETTINGS = [
    "SelectType=select/cons_tres", "SelectTypeParameters=CR_Core_Memory", "DefMemPerCPU=1000", "GresTypes=gpu",
    "PriorityType=priority/basic", "KillWait=1", "AccountingStorageEnforce=associations,limits,qos",
    "AccountingStorageTRES=gres/gpu,gres/gpu:a100,gres/gpu:v100",
    "SchedulerParameters=batch_sched_delay=0,sched_min_interval=0,sched_interval=1,bf_interval=1",
]
PARTITION_SETTINGS = ["", "", "", "DefCpuPerGPU=2", "DefMemPerGPU=6000", "DefCpuPerGPU=4 DefMemPerGPU=4000",
                      "DefMemPerCPU=2000", "MaxMemPerCPU=4000", "MaxNodes=2", "MaxTime=180"]
QOS_LIMITS = [
    "GrpTRES=gres/gpu=6", "GrpTRES=cpu=40", "GrpTRES=mem=96G", "GrpTRES=node=3", "GrpJobs=4", "GrpSubmitJobs=5",
    "GrpTRESRunMins=cpu=4000", "MaxTRESPerUser=gres/gpu=4", "MaxTRESPerUser=cpu=24", "MaxTRESPerUser=node=2",
    "MaxTRESPerUser=gres/gpu:a100=3", "MaxTRESPerAccount=gres/gpu=5", "MaxTRESPerAccount=cpu=32",
    "MaxJobsPerUser=2", "MaxJobsPerAccount=3", "MaxSubmitJobsPerUser=3", "MaxTRESPerJob=gres/gpu=3",
    "MaxTRESPerJob=cpu=16,mem=48G", "MaxTRESPerJob=node=2", "MaxTRESPerNode=gres/gpu=2", "MaxTRESPerNode=cpu=12",
    "MinTRESPerJob=gres/gpu=1", "MaxWall=120", "MaxTRESMinsPerJob=cpu=1500", "Flags=DenyOnLimit",
]
ASSOCIATION_LIMITS = [
    "GrpTRES=gres/gpu=6", "GrpTRES=cpu=48", "GrpJobs=5", "GrpTRESRunMins=gres/gpu=900", "MaxJobs=3",
    "MaxSubmitJobs=4", "MaxTRESPerJob=gres/gpu=4", "MaxTRESPerJob=cpu=24", "MaxTRESPerNode=gres/gpu=3", "MaxWall=200",
]


def pick(dice: Dice, choices: list[T]) -> T:
    return choices[dice.below(len(choices))]


def pick_weighted(dice: Dice, weights: dict[str, int]) -> str:
    return pick(dice, [choice for choice, weight in weights.items() for _ in range(weight)])


def some_limits(dice: Dice, choices: list[str], most: int) -> list[str]:
    """Has at most one setting for each key."""
    chosen = [pick(dice, choices) for _ in range(dice.below(most + 1))]
    return list({limit.split("=")[0]: limit for limit in chosen}.values())


@dataclass(frozen=True)
class Site:
    """A partition of four nodes with accounts and QOS of its own, so that many sites can share one Slurm."""

    name: str
    users: list[str]

    def configuration(self, dice: Dice) -> tuple[list[str], list[str]]:
        """Returns the lines of slurm.conf and of gres.conf."""
        name, threads, binds_gpus = self.name, pick(dice, [1, 2]), dice.below(2) == 0
        shape = f"Sockets=2 CoresPerSocket=8 ThreadsPerCore={threads}"
        slurm_conf = [
            f"NodeName={name}a[1-2] {shape} RealMemory=64000 Gres=gpu:a100:4 Features=ib",
            f"NodeName={name}c1 {shape} RealMemory=96000 Features=ib",
            f"NodeName={name}v1 {shape} RealMemory=48000 Gres=gpu:v100:2",
            f"PartitionName={name} Nodes={name}a[1-2],{name}c1,{name}v1 DefaultTime=60 "
            + pick(dice, PARTITION_SETTINGS)]
        gres_conf = []
        for nodes, model, per_socket in ((f"{name}a[1-2]", "a100", 2), (f"{name}v1", "v100", 1)):
            for socket, cores in enumerate(("0-7", "8-15")):
                files = ",".join(DEVICES[socket * per_socket:(socket + 1) * per_socket])
                gres_conf.append(f"NodeName={nodes} Name=gpu Type={model} File={files}"
                                 + (f" Cores={cores}" if binds_gpus else ""))
        return slurm_conf, gres_conf

    def accounts(self, dice: Dice) -> list[list[str]]:
        """Returns the arguments of sacctmgr."""
        name = self.name
        commands = [["add", "qos", f"{name}q{number}", *some_limits(dice, QOS_LIMITS, 3)] for number in (1, 2)]
        for account in (f"{name}x", f"{name}y"):
            commands.append(["add", "account", account, f"QOS={name}q1,{name}q2", f"DefaultQOS={name}q1",
                             *some_limits(dice, ASSOCIATION_LIMITS, 2)])
            commands.append(["add", "user", ",".join(self.users), f"Account={account}"])
        return commands

    def request(self, dice: Dice) -> list[str]:
        """Returns options of sbatch. They are chosen independently, so some combinations are invalid."""
        def gpus() -> str:
            return pick(dice, ["", "", "", "a100:", "v100:"]) + str(pick(dice, [1, 1, 1, 1, 2, 2, 3, 4]))

        tasks, nodes = pick(dice, [1, 2, 2, 3, 4, 4, 6, 8, 12]), pick(dice, [1, 1, 1, 2, 2, 3])
        groups = [
            {"": 20, f"--gres=gpu:{gpus()}": 30, f"--gpus={gpus()}": 18, f"--gpus-per-node={gpus()}": 12,
             f"--gpus-per-task={pick(dice, ['1', '1', '2', 'a100:1'])}": 12, "--tres-per-task=gres/gpu=1": 2,
             "--gpus-per-socket=1 --sockets-per-node=2": 2, f"--gpus={gpus()} --gpus-per-node={gpus()}": 2,
             f"--gpus={gpus()} --ntasks-per-gpu={pick(dice, [1, 2, 4])}": 2},
            {"": 25, f"-n {tasks}": 25, f"-N {nodes}": 10, f"-N {nodes} -n {max(tasks, nodes)}": 18,
             f"-N {nodes} --ntasks-per-node={pick(dice, [1, 2, 4])}": 20, f"-N 1-{nodes} -n {tasks}": 2},
            {"": 45, f"-c {pick(dice, [1, 2, 2, 3, 4, 4, 6, 8])}": 42, f"--cpus-per-gpu={pick(dice, [2, 3, 4])}": 13},
            {"": 35, f"--mem={pick(dice, [2, 4, 8, 16, 32, 60])}G": 32, "--mem=0": 2,
             f"--mem-per-cpu={pick(dice, [500, 2000, 4000, 6000])}": 20,
             f"--mem-per-gpu={pick(dice, [4, 8, 20])}G": 11},
            {"": 84, "--exclusive": 4, "--hint=nomultithread": 4, "-C ib": 4, "--gres-flags=enforce-binding": 2,
             "--ntasks-per-core=1": 2},
            {"": 20, f"-t {pick(dice, [15, 30, 60, 120, 240])}": 80},
            {"": 50, f"-q {self.name}q2": 48, "-q normal": 2},
        ]
        options = " ".join(pick_weighted(dice, group) for group in groups).split()
        return ["-p", self.name, "-A", self.name + pick(dice, ["x", "y"]), f"--uid={pick(dice, self.users)}", *options]
