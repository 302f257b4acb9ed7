// SPDX-License-Identifier: GPL-3.0-only
#include "backends/slurm/slurm_backend.h"
#include "slurmtext/time_text.h"
#include "support/private_slurm.h"
#include "support/qt_test.h"
#include "support/shell_lines.h"

namespace toroid::testing::slurm_nodes_test {

/// Tests that recordings of a real Slurm, and their twins, keep temporary disks and failing nodes.
class SlurmNodesTest : public QObject {
    Q_OBJECT

private slots:
    void disksAndFailingNodesAreRecorded()
    {
        const PrivateSlurm slurm("SchedulerParameters=batch_sched_delay=0\nKillWait=1\nNodeName=n1 CPUs=1\n"
                                 "NodeName=n[2-3] CPUs=1 TmpDisk=2048\nPartitionName=main Nodes=ALL Default=YES\n");
        auto cluster = must(SlurmBackend::connect(std::make_shared<SlurmLink>(SlurmAddress()),
                                                  slurm.scratch().path("recording.toroid"), Seconds(1)));
        const auto begin = cluster->state().now;
        const auto awaitReport = [&](const std::string& line, const std::string& expected) {
            return awaitText(
                [&] {
                    must(cluster->refresh());
                    return runLine(*cluster, line).output;
                },
                expected);
        };
        const std::string jobs = "squeue -h -o '%d %N'";
        std::ignore = slurm.submit("--tmp=2G -t 60 --wrap 'sleep 500'");
        QCOMPARE(awaitReport(jobs, "2G n2\n"), "2G n2\n");
        QCOMPARE(slurm.shell("scontrol update NodeName=n[2-3] State=FAIL Reason=fan"), "");

        const std::string nodes = "sinfo -h -N -o '%N %d %T'";
        const std::string expected = "n1 0 idle\nn2 2048 failing\nn3 2048 fail\n";
        QCOMPARE(slurm.await(nodes, expected), expected);
        QCOMPARE(awaitReport(nodes, expected), expected);
        cluster.reset();

        std::ignore = slurm.shell("toroidctl --slurm fork now.toroid");
        QCOMPARE(slurm.shell("toroidctl --db now.toroid " + nodes), expected);
        QCOMPARE(slurm.shell("toroidctl --db now.toroid " + jobs), "2G n2\n");
        std::ignore =
            slurm.shell("toroidctl --db recording.toroid --at " + formatTime(begin) + " fork twin.toroid --run");
        QCOMPARE(slurm.shell("toroidctl --db twin.toroid sinfo -h -t fail -o %N"), "n[2-3]\n");
    }
};

TOROID_TEST(SlurmNodesTest)

} // namespace toroid::testing::slurm_nodes_test

#include "tst_slurm_nodes.moc"
