// SPDX-License-Identifier: GPL-3.0-only
#include "support/local_cluster.h"
#include "support/qt_test.h"
#include "support/stand_ins.h"

namespace toroid::testing::real_boots_test {

namespace {

/// Three virtual nodes whose mode programs are all stand-in scripts.
struct ModeCluster : LocalCluster {
    explicit ModeCluster(const std::string& plugin, const std::string& more = "")
        : LocalCluster("")
    {
        const auto& files = scratch();
        writeModeStandIns(files);
        files.write("slurm.conf", fmt::format("NodeFeaturesPlugins={}\nRebootProgram={}\nNodeName=n[1-3]\n"
                                              "PartitionName=main Nodes=ALL Default=YES\n{}",
                                              plugin, files.path("restart"), more));
        files.write("knl_generic.conf", "SyscfgTimeout=30000 SyscfgPath=" + files.path("syscfg"));
        files.write("knl_cray.conf", "CapmcPollFreq=0 CapmcPath=" + files.path("capmc"));
        files.write("helpers.conf", "MutuallyExclusive=nps1,nps4\nFeature=nps1,nps4 Helper=" + files.path("nps"));
    }
};

constexpr const char* showNodes = "sinfo -h -N -o '%N %b %t'";

} // namespace

#define COMPARE_SOON(cluster, line, expected) QCOMPARE((cluster).await(line, expected), expected)

class RealBootsTest : public QObject {
    Q_OBJECT

private slots:
    void modesAreReadAtTheStartAndChangedForAJob()
    {
        ModeCluster cluster("knl_generic");
        cluster.scratch().write("n2.numa", "SNC-2\n");
        cluster.scratch().write("n3.dead", "");
        cluster.start({"--drive-modes"});
        COMPARE_SOON(cluster, showNodes, "n1 cache,quad idle\nn2 cache,snc2 idle\nn3 cache,a2a drain\n");
        VERIFY_CONTAINS(cluster.shell("scontrol show node n3"), "Can't read its modes: syscfg /d");

        QCOMPARE(cluster.shell("srun -Q -w n1 -C flat,hemi cat n1.mcdram n1.numa"), "Flat\nHemisphere\n");
        COMPARE_SOON(cluster, "sinfo -h -n n1 -o %b; grep restart calls", "flat,hemi\nn1 restart n1\n");
    }

    void aFailedNodeIsDrainedWithTheCause()
    {
        ModeCluster cluster("helpers");
        writeScript(cluster.scratch(), "restart", R"(
if [ "$1" = n2 ]; then echo no power >&2; exit 1; fi
mv "$here/$1.next" "$here/$1.nps")");
        cluster.start({"--drive-modes"});
        QCOMPARE(cluster.shell("scontrol reboot Features=nps4 'n[1-2]'"), "");
        COMPARE_SOON(cluster, showNodes, "n1 nps4 idle\nn2 nps1 drain\nn3 nps1 idle\n");
        VERIFY_CONTAINS(cluster.shell("scontrol show node n2"),
                        "Node failed to boot: n2: restart n2 ended with exit code 1: no power");
    }

    void aNewServerReadsABootBackAndDoesNotRepeatIt()
    {
        ModeCluster cluster("helpers");
        cluster.scratch().write("n1.doomed", "");
        cluster.start({"--drive-modes"});
        QCOMPARE(cluster.shell("sbatch -Q -w n1 -C nps4 --wrap true"), "");
        COMPARE_SOON(cluster, "ls n1.dead", "n1.dead\n");
        cluster.killServer();
        cluster.start({"--drive-modes"});
        QCOMPARE(cluster.shell("squeue -h -o %T; rm n1.dead"), "CONFIGURING\n");
        QCOMPARE(cluster.outcomes(), "1|COMPLETED|0:0\n");
        QCOMPARE(cluster.shell("cat calls"), "n1 nps4\nn1 restart n1\n");
    }

    void aLaterBootTakesANodeOver()
    {
        ModeCluster cluster("helpers");
        writeScript(cluster.scratch(), "restart", R"(echo "restart $1" >>"$here/calls")");
        cluster.start({"--drive-modes"});
        QCOMPARE(cluster.shell("sbatch -Q -w n1 -C nps4 --wrap true"), "");
        COMPARE_SOON(cluster, "cat calls", "n1 nps4\nrestart n1\n");
        QCOMPARE(cluster.shell("scancel 1; srun -Q -w n1 -C nps1 tail -n 2 calls"), "n1 nps1\nrestart n1\n");
    }

    void capmcPowersNodesOffAndOn()
    {
        ModeCluster cluster("knl_cray", "SuspendTime=100000");
        cluster.start({"--drive-modes"});
        QCOMPARE(cluster.shell("scontrol update NodeName=n2 State=POWER_DOWN"), "");
        COMPARE_SOON(cluster, "cat calls", "n2 node_off -n 2\n");
        QCOMPARE(cluster.shell("srun -Q -w n2 tail -n 1 calls"), "n2 node_reinit -n 2\n");
    }

    void withoutTheFlagBootsAreEmulated()
    {
        ModeCluster cluster("helpers");
        cluster.scratch().write("toroid.conf", "NodeRebootTime=1");
        cluster.start();
        QCOMPARE(cluster.shell("srun -Q -w n1 -C nps4 cat calls n1.nps; sinfo -h -n n1 -o %b"), "nps1\nnps4\n");
    }
};

TOROID_TEST(RealBootsTest)

} // namespace toroid::testing::real_boots_test

#include "tst_real_boots.moc"
