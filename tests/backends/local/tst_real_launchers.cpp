// SPDX-License-Identifier: GPL-3.0-only
#include "support/local_cluster.h"
#include "support/qt_test.h"
#include "support/stand_ins.h"

namespace toroid::testing::real_launchers_test {

namespace {

/// A stand-in for poe. It takes a program without arguments, and starts its daemons two nodes at a time.
constexpr const char* poe = R"sh(
if [ -z "$TOROID_STEP_CREDENTIAL" ]; then exec toroidctl pe run "$1"; fi
echo "$*" >"$here/poe.arguments"
toroidctl pe hosts | cut -d' ' -f1 | xargs -n 2 | tr ' ' , >"$here/batches"
for nodes in $(cat "$here/batches"); do toroidctl pe spawn "$nodes" pmd "$1" || exit; done
)sh";

constexpr const char* pmd = R"sh(
for task in $(echo "$SLURM_GTIDS" | tr , ' '); do
    if [ -n "$MP_CMDFILE" ]; then program=$(sed -n "$((task + 1))p" "$MP_CMDFILE"); else program=$1; fi
    MP_CHILD=$task sh -c "$program" || exit
done
)sh";

constexpr const char* runjob = R"sh(
echo "$*"
tasks=$4
while [ "$1" != : ]; do shift; done
shift
for task in $(seq "$tasks"); do RANK=$((task - 1)) "$@" || exit; done
)sh";

struct LauncherCluster : LocalCluster {
    explicit LauncherCluster(const std::string& launcher)
        : LocalCluster("LaunchType=launch/" + launcher
                       + "\nSelectType=select/cons_tres\nSelectTypeParameters=CR_CPU\nNodeName=n[1-3] CPUs=2\n"
                         "PartitionName=main Nodes=ALL Default=YES\nSwitchType=switch/nrt\n")
    {
        scratch().write("toroid.conf", "NodeName=n[1-3] Adapters=ib0:ib:8,ib1:ib:8");
        writeScript(scratch(), "bin/poe", poe);
        writeScript(scratch(), "bin/pmd", pmd);
        writeScript(scratch(), "bin/runjob", runjob);
        writeScript(scratch(), "bin/task",
                    R"(echo "$MP_CHILD$RANK on $SLURMD_NODENAME in $SLURM_JOB_ID.$SLURM_STEP_ID")");
        start();
    }

    /// That poe sends the program's name to each daemon through the daemon's socket.
    void usePoeThatLoadsTheLibrary() const
    {
        writeScript(scratch(), "bin/poe", R"sh(exec "$TOROID_BIN/../tests/poe_stand_in" "$@")sh");
        writeScript(scratch(), "bin/pmd", std::string("read -r name; set -- \"$name\"") + pmd);
    }
};

} // namespace

class RealLaunchersTest : public QObject {
    Q_OBJECT

private slots:
    void poeStartsItsDaemonsAFewAtATime()
    {
        const LauncherCluster cluster("poe");
        QCOMPARE(cluster.shell("srun -Q -N 3 --ntasks-per-node=2 task | sort; cat batches poe.arguments"),
                 "0 on n1 in 1.0\n1 on n1 in 1.0\n2 on n2 in 1.0\n3 on n2 in 1.0\n4 on n3 in 1.0\n5 on n3 in 1.0\n"
                 "n1,n2\nn3\ntask -nodes 3 -procs 6 -tasks_per_node 2 -rmpool SLURM\n");
        cluster.scratch().write("programs", "1 echo one\n* echo other %t\n");
        QCOMPARE(cluster.shell("srun -Q -n 2 --multi-prog programs | sort"), "one\nother 0\n");
        QCOMPARE(cluster.shell("srun -Q 'exit 3' 2>/dev/null"), "[3]");
        QCOMPARE(cluster.outcomes(), "1|COMPLETED|0:0\n2|COMPLETED|0:0\n3|FAILED|3:0\n");
    }

    void poeStartedDirectlyGetsAJobOrAStep()
    {
        const LauncherCluster cluster("poe");
        QCOMPARE(cluster.shell("MP_NODES=2 MP_PROCS=2 poe task | sort"), "0 on n1 in 1.0\n1 on n2 in 1.0\n");
        QCOMPARE(cluster.shell("MP_NODES=1 MP_PROCS=1 salloc -Q -N 3 sh -c 'poe task; poe task'"),
                 "0 on n1 in 2.0\n0 on n1 in 2.1\n");
        VERIFY_CONTAINS(cluster.shell("MP_PROCS=x poe task"), "pe: error: MP_PROCS: ");
    }

    void daemonsNeedTheStepsCredential()
    {
        const LauncherCluster cluster("poe");
        writeScript(cluster.scratch(), "bin/poe", R"sh(
echo "$TOROID_STEP_CREDENTIAL" >"$here/credential"
toroidctl pe tasks
toroidctl pe spawn n1 echo first
toroidctl pe spawn 'n[1-2]' echo again
toroidctl pe spawn n3 echo outside
TOROID_STEP_CREDENTIAL=${TOROID_STEP_CREDENTIAL}00 toroidctl pe spawn n2 echo damaged
toroidctl pe spawn n2 echo second
)sh");
        QCOMPARE(cluster.shell("srun -Q -N 2 task"),
                 "0 n1 -\n1 n2 -\nfirst\n"
                 "pe: error: Job credential replayed: n1 may have only one daemon\n"
                 "pe: error: Invalid job credential: n3 is not one of the step's nodes\n"
                 "pe: error: Invalid job credential: it wasn't signed by this cluster\nsecond\n");
        QCOMPARE(cluster.shell("TOROID_STEP_CREDENTIAL=$(cat credential) toroidctl pe hosts"),
                 "pe: error: Job credential revoked: its step has ended\n[1]");
        VERIFY_CONTAINS(cluster.shell("toroidctl pe hosts"), "not within a step");
    }

    void eachTaskIsToldItsWindows()
    {
        const LauncherCluster cluster("poe");
        writeScript(cluster.scratch(), "bin/poe", "echo $MP_EUILIB; toroidctl pe tasks");
        QCOMPARE(cluster.shell("srun -Q -N 2 -n 3 --network=us,instances=2 task"),
                 "us\n0 n1 ib0:0,ib0:2,ib1:0,ib1:2\n1 n1 ib0:1,ib0:3,ib1:1,ib1:3\n2 n2 ib0:0,ib0:1,ib1:0,ib1:1\n");
    }

    void aFailureIsBlamedOnItsDaemonOrElseOnTheLauncher()
    {
        const LauncherCluster cluster("poe");
        writeScript(cluster.scratch(), "bin/second", "[ $MP_CHILD != 1 ] || exit 3; echo fine");
        QCOMPARE(cluster.shell("srun -Q -N 3 second >/dev/null"), "srun: error: n2: pmd: Exited with exit code 3\n[3]");
        writeScript(cluster.scratch(), "bin/poe", "toroidctl pe spawn n1 true; exit 5");
        QCOMPARE(cluster.shell("srun -Q -N 3 task"), "srun: error: poe: Exited with exit code 5\n[5]");
    }

    void aSignalIsLeftToTheDaemons()
    {
        const LauncherCluster cluster("poe");
        writeScript(cluster.scratch(), "bin/poe", "exec toroidctl pe spawn n1 pmd");
        writeScript(cluster.scratch(), "bin/pmd", R"sh(
trap 'echo caught; exit 0' USR1
kill -USR1 $PPID $$
)sh");
        QCOMPARE(cluster.shell("srun -Q task"), "caught\n");
    }

    void poeLoadsTheLibrary()
    {
        const LauncherCluster cluster("poe");
        cluster.usePoeThatLoadsTheLibrary();
        QCOMPARE(cluster.shell("srun -Q -N 2 -n 3 --network=us,instances=2 task"),
                 "step 1.0 has 3 tasks\nmpi US ib0 0\nmpi US ib0 1\nmpi US ib1 0\nmpi US ib1 1\n"
                 "n1 127.0.0.1 0 1\n0 on n1 in 1.0\n1 on n1 in 1.0\nn2 127.0.0.2 2\n2 on n2 in 1.0\n");
        writeScript(cluster.scratch(), "bin/second", "[ $MP_CHILD != 1 ] || exit 3; echo fine");
        QCOMPARE(cluster.shell("srun -Q -N 3 second >/dev/null"), "srun: error: n2: pmd: Exited with exit code 3\n[3]");
        QCOMPARE(cluster.shell("rm bin/pmd; srun -Q task >/dev/null"),
                 "poe: n1: cannot run pmd: No such file or directory\nsrun: error: poe: Exited with exit code 1\n[1]");
    }

    void poeHearsOfASuspensionAndOfItsEnd()
    {
        const LauncherCluster cluster("poe");
        cluster.usePoeThatLoadsTheLibrary();
        QCOMPARE(cluster.shell("sbatch -Q -o out --network=us --wrap 'srun events'"), "");
        QCOMPARE(cluster.await("grep -c running out", "1\n"), "1\n");
        QCOMPARE(cluster.shell("scontrol suspend 1"), "");
        QCOMPARE(cluster.await("grep -c '^State:.T' /proc/$(sed -n 's/running //p' out)/status", "1\n"), "1\n");
        VERIFY_CONTAINS(cluster.shell("scontrol show network n1"), "PREEMPTED");
        QCOMPARE(cluster.shell("scontrol resume 1"), "");
        QCOMPARE(cluster.outcomes(), "1|COMPLETED|0:0\n");
        QCOMPARE(cluster.shell("tail -n +2 out"), "preempted\nresumed\n");
    }

    void theLibraryAllocatesForAPoeStartedDirectly()
    {
        const LauncherCluster cluster("poe");
        cluster.usePoeThatLoadsTheLibrary();
        const std::string poeLine = "MP_RMLIB=$TOROID_BIN/../lib/toroid/libpermapi.so poe task ";
        QCOMPARE(cluster.shell(poeLine + "-nodes 2 -procs 2"),
                 "step 1.0 has 2 tasks\nmpi IP  0\nn1 127.0.0.1 0\n0 on n1 in 1.0\nn2 127.0.0.2 1\n1 on n2 in 1.0\n");
        QCOMPARE(cluster.shell(poeLine + "-host n3"),
                 "step 2.0 has 1 tasks\nmpi IP  0\nn3 127.0.0.1 0\n0 on n3 in 2.0\n");
        QCOMPARE(cluster.outcomes("JobID,State,NodeList"), "1|COMPLETED|n[1-2]\n2|COMPLETED|n3\n");
    }

    void runjobIsToldItsBlock()
    {
        LocalCluster cluster("LaunchType=launch/runjob\n" + torusConf("bgq[0000x0001]"));
        cluster.scratch().write("bluegene.conf", dynamicLayout);
        writeScript(cluster.scratch(), "bin/runjob", R"sh(echo "$*" | sed "s/$MPIRUN_PARTITION/BLOCK/"; exit 4)sh");
        cluster.start();
        QCOMPARE(cluster.shell("salloc -Q -N 512 sh -c 'srun task; srun -N 2 task'"),
                 "-p 1 --np 512 --block BLOCK --env-all : task\nsrun: error: runjob: Exited with exit code 4\n"
                 "-p 1 --np 2 --block BLOCK --corner R00-M0-N00-J00 --shape 1x1x1x1x2 --env-all : task\n"
                 "srun: error: runjob: Exited with exit code 4\n[4]");
    }

    void runjobStartsTheTasks()
    {
        const LauncherCluster cluster("runjob");
        QCOMPARE(cluster.shell("srun -Q -N 1 -n 2 --launcher-opts='--mapping TEDCBA' task"),
                 "-p 2 --np 2 --verbose OFF --mapping TEDCBA --env-all : task\n0 on n1 in 1.0\n1 on n1 in 1.0\n");
        QCOMPARE(cluster.shell("srun --launch-cmd task"), "runjob -p 1 --np 1 --env-all : task\n");
        QCOMPARE(cluster.outcomes(), "1|COMPLETED|0:0\n");
    }
};

TOROID_TEST(RealLaunchersTest)

} // namespace toroid::testing::real_launchers_test

#include "tst_real_launchers.moc"
