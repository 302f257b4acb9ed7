// SPDX-License-Identifier: GPL-3.0-only
#include "launch/spool.h"
#include "support/local_cluster.h"
#include "support/qt_test.h"
#include "support/stand_ins.h"

#include <fmt/ranges.h>

namespace toroid::testing::step_limits_test {

namespace {

constexpr const char* gpuNodes =
    "SelectType=select/cons_tres\nSelectTypeParameters=CR_CPU\nGresTypes=gpu\nTaskPlugin=task/affinity,task/cgroup\n"
    "NodeName=n[1-2] CPUs=4 Gres=gpu:a:1,gpu:b:1\nPartitionName=main Nodes=ALL Default=YES\n";

/// Has harmless devices stand for the GPUs of `gpuNodes`, and writes a program that says which of them it can open.
void confineToStandInGpus(const LocalCluster& cluster)
{
    cluster.scratch().write("cgroup.conf", "ConstrainDevices=yes\n");
    cluster.scratch().write(
        "gres.conf", "NodeName=n1 Name=gpu Type=a File=/dev/zero\nNodeName=n1 Name=gpu Type=b File=/dev/full\n"
                     "NodeName=n2 Name=gpu Type=a File=/dev/random\nNodeName=n2 Name=gpu Type=b File=/dev/urandom\n");
    writeScript(cluster.scratch(), "bin/gpus", R"sh(
line="$SLURMD_NODENAME <$CUDA_VISIBLE_DEVICES>"
for name in zero full random urandom; do if head -c 0 /dev/$name 2>/dev/null; then line="$line $name"; fi; done
echo "$line"
)sh");
}

bool enforcesLimits(const LocalCluster& cluster)
{
    return cluster.shell("sinfo >/dev/null; cat server.log").find("not enforced") == std::string::npos;
}

} // namespace

/// Tests which part of a real job its steps and tasks get.
class StepLimitsTest : public QObject {
    Q_OBJECT

private slots:
    void jobsGetWholeCoresOrSockets_data()
    {
        addRows({{"CR_CPU", "0 1 "}, {"CR_Core", "0,1 2,3 "}, {"CR_Socket", "0,1,2,3 4,5,6,7 "}});
    }
    void jobsGetWholeCoresOrSockets()
    {
        QFETCH(const std::string, input);
        QFETCH(const std::string, expected);
        LocalCluster cluster("SelectType=select/cons_res\nSelectTypeParameters=" + input
                             + "\nNodeName=n1 Sockets=2 CoresPerSocket=2 ThreadsPerCore=2\n"
                               "PartitionName=main Nodes=ALL Default=YES\n");
        cluster.start();
        QCOMPARE(cluster.shell("salloc -Q --no-shell; salloc -Q --no-shell"), "");
        std::string cpus;
        for (const int run : {1, 2}) {
            const auto spec = must(Spool::of(cluster.file()).runFolder(run).read<RunSpec>(runFiles::spec));
            cpus += fmt::format("{} ", fmt::join(spec.nodes.front().cpus, ","));
        }
        QCOMPARE(cpus, expected);
    }

    void stepsAndTasksGetTheGpusThatTheyAskFor()
    {
        LocalCluster cluster(gpuNodes);
        cluster.start();
        writeScript(cluster.scratch(), "bin/show", R"sh(echo "<$CUDA_VISIBLE_DEVICES> $SLURM_CPUS_ON_NODE")sh");
        QCOMPARE(cluster.shell("salloc -Q --no-shell -N 2 -n 8 --gres=gpu:2"), "");
        const auto step = [&](const std::string& options) {
            return cluster.shell("srun --jobid=1 " + options + " show 2>&1 | sort");
        };
        QCOMPARE(step("-N 2"), "<0,1> 4\n<2,3> 4\n");
        QCOMPARE(step("-n 1 --gres=none --exact"), "<> 1\n");
        QCOMPARE(step("-N 2 -c 3 --gres=gpu:b:1"), "<1> 3\n<3> 3\n");
        QCOMPARE(step("-N 2 --gpus=3"), "<0,1> 4\n<2> 4\n");
        QCOMPARE(step("-N 2 -n 4 --gpus-per-task=1"), "<0> 4\n<1> 4\n<2> 4\n<3> 4\n");
        VERIFY_CONTAINS(step("-n 1 --gres=gpu:a:2"), "job 1 has too few GPUs of type a on n1");
        VERIFY_CONTAINS(step("-N 2 --gpus=5"), "job 1 has too few GPUs on n[1-2]");

        QCOMPARE(cluster.shell("srun --jobid=1 -n 1 --gres=gpu:1 sh -c 'show >first; sleep 600' >/dev/null 2>&1 &"),
                 "");
        QCOMPARE(cluster.await("cat first", "<0> 4\n"), "<0> 4\n");
        QCOMPARE(step("-n 1 --gres=gpu:1"), "<1> 4\n");
    }

    void tasksOpenOnlyTheirOwnGpus()
    {
        LocalCluster cluster(gpuNodes);
        confineToStandInGpus(cluster);
        cluster.start();
        if (!enforcesLimits(cluster))
            QSKIP("this user can't confine devices");
        QCOMPARE(cluster.shell("sbatch -Q -W -N 2 -n 4 --gres=gpu:2 -o out --wrap 'gpus; srun -N 2 gpus | sort; "
                               "srun -N 1 -n 2 --gpus-per-task=1 gpus | sort; srun -n 1 --gres=none gpus'; cat out"),
                 "n1 <0,1> zero full random urandom\nn1 <0,1> zero full\nn2 <0,1> random urandom\n"
                 "n1 <0> full\nn1 <0> zero\nn1 <>\n");
    }

    void poesDaemonsCountOnlyTheGpusThatTheyCanOpen()
    {
        LocalCluster cluster(std::string("LaunchType=launch/poe\n") + gpuNodes);
        confineToStandInGpus(cluster);
        writeScript(cluster.scratch(), "bin/poe", "toroidctl pe spawn n1 gpus; toroidctl pe spawn n2 gpus");
        cluster.start();
        if (!enforcesLimits(cluster))
            QSKIP("this user can't confine devices");
        QCOMPARE(cluster.shell("srun -Q -N 2 --gres=gpu:b:1 task"), "n1 <0> full urandom\nn2 <1> full urandom\n");
    }

    void aStepThatExceedsItsOwnMemoryEndsAlone()
    {
        LocalCluster cluster;
        cluster.scratch().write("cgroup.conf", "ConstrainRAMSpace=yes\nConstrainSwapSpace=yes\n");
        writeScript(cluster.scratch(), "bin/hog", "head -c 100M /dev/zero | tail -c 100M | wc -c");
        cluster.start();
        if (!enforcesLimits(cluster))
            QSKIP("this user can't limit memory");
        QCOMPARE(cluster.shell("sbatch -Q --mem=400 --wrap 'srun --mem=40 hog; srun hog'\n"
                               "sbatch -Q --mem=40 --wrap 'srun hog; sleep 600'"),
                 "");
        QCOMPARE(cluster.outcomes("JobID,State"), "1|COMPLETED\n2|OUT_OF_MEMORY\n");
        QCOMPARE(cluster.shell("sacct -n -P -o JobID,State | grep '^1.[01]'"), "1.0|OUT_OF_MEMORY\n1.1|COMPLETED\n");
        VERIFY_CONTAINS(cluster.shell("cat slurm-1.out"), "srun: error: step 1.0: Out Of Memory\n104857600\n");
    }

    void aTaskCannotLeaveItsCpus()
    {
        LocalCluster cluster;
        cluster.scratch().write("cgroup.conf", "ConstrainCores=yes\n");
        writeScript(cluster.scratch(), "bin/escape", "taskset -p ffffffffffffffff $$ >/dev/null; nproc");
        cluster.start();
        if (!enforcesLimits(cluster) || cluster.shell("nproc") == "1\n")
            QSKIP("this takes two CPUs and the cpuset controller");
        QCOMPARE(cluster.shell("sbatch -Q -W -N 1 -n 2 -o out --wrap 'escape; srun escape; srun -n 1 escape; "
                               "srun -n 1 --exact --cpu-bind=none escape'; cat out"),
                 "2\n1\n1\n2\n1\n");
    }

    void aSuspendedJobKeepsItsMemory()
    {
        LocalCluster cluster(
            "SelectType=select/cons_tres\nPreemptType=preempt/partition_prio\nPreemptMode=SUSPEND,GANG\n"
            "NodeName=n1 CPUs=1 RealMemory=1000\nPartitionName=low Nodes=ALL Default=YES\n"
            "PartitionName=high Nodes=ALL PriorityTier=2\n");
        cluster.start();
        const auto statesAfter = [&](const std::string& line) {
            return cluster.shell(line + "; squeue -h -S i -o %i%t | xargs");
        };
        const std::string submit = "sbatch -Q --wrap 'sleep 600' ";
        QCOMPARE(statesAfter(submit + "--mem=600; scontrol suspend 1; " + submit + "--mem=600"), "1S 2PD\n");
        VERIFY_CONTAINS(cluster.shell("scontrol show node n1"), "AllocMem=600");
        QCOMPARE(statesAfter("scontrol resume 1; scancel 2"), "1R\n");
        QCOMPARE(statesAfter(submit + "-p high --mem=600"), "1R 3PD\n");
        QCOMPARE(statesAfter("scancel 3; " + submit + "-p high --mem=400"), "1S 4R\n");
        QCOMPARE(statesAfter("scancel 4"), "1R\n");
    }

    void aProgramThatHandlesSigtstpIsWarnedOfASuspension()
    {
        LocalCluster cluster;
        cluster.start();
        QCOMPARE(cluster.shell("sbatch -Q --wrap 'trap \"echo warned\" TSTP; echo $$ >pid; "
                               "while :; do sleep 0.05; done'"),
                 "");
        QCOMPARE(cluster.await("test -s pid", ""), "");
        QCOMPARE(cluster.shell("scontrol suspend 1"), "");
        QCOMPARE(cluster.await("grep -c '^State:.T' /proc/$(cat pid)/status", "1\n"), "1\n");
        QCOMPARE(cluster.shell("scontrol resume 1"), "");
        QCOMPARE(cluster.await("cat slurm-1.out", "warned\n"), "warned\n");
    }
};

TOROID_TEST(StepLimitsTest)

} // namespace toroid::testing::step_limits_test

#include "tst_step_limits.moc"
