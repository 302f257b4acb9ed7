// SPDX-License-Identifier: GPL-3.0-only
// Tests that a recording agrees with Slurm and its accounting.
#include "backends/open/open_backend.h"
#include "backends/slurm/slurm_backend.h"
#include "base/shell_words.h"
#include "slurmtext/time_text.h"
#include "support/private_slurm.h"
#include "support/qt_test.h"
#include "support/shell_lines.h"

#include <unistd.h>

namespace toroid::testing::slurm_outcomes_test {

using namespace std::chrono_literals;

class SlurmOutcomesTest : public QObject {
    Q_OBJECT

    std::unique_ptr<PrivateSlurm> m_slurm;

    /// Polls once, and returns what toroidctl printed.
    [[nodiscard]] std::string record(const std::string& file, const std::string& folder = "/usr/bin") const
    {
        return m_slurm->shell(
            quotedLine({"toroidctl", "--slurm", "--slurm-bin", folder, "--db", file, "record", "--once"}));
    }

private slots:
    void initTestCase()
    {
        // The short bf_window keeps Slurm from marking nodes as planned for a waiting job, at a moment of its choosing.
        m_slurm = std::make_unique<PrivateSlurm>(
            "SelectType=select/cons_tres\nSelectTypeParameters=CR_Core_Memory\nDefMemPerCPU=100\nKillWait=1\n"
            "SchedulerParameters=batch_sched_delay=0,bf_interval=1,bf_window=60\nPrivateData=jobs\nGresTypes=scratch\n"
            "PreemptType=preempt/partition_prio\nPreemptMode=REQUEUE\n"
            "NodeName=n[1-4] CPUs=4 RealMemory=4000 Gres=scratch:4\n"
            "PartitionName=main Nodes=ALL Default=YES MaxTime=120\nPartitionName=urgent Nodes=n4 PriorityTier=2 "
            "MaxTime=5\n",
            PrivateSlurm::Accounting::With);
    }

    void init() { m_slurm->tidy(); }
    void cleanupTestCase() { m_slurm.reset(); }

    void endsAreThoseOfAccounting()
    {
        const auto& slurm = *m_slurm;
        const Words ids{slurm.submit("--wrap 'kill -KILL $$'"), slurm.submit("--wrap 'kill -TERM $$'"),
                        slurm.submit("--wrap 'exit 3'"), slurm.submit("--hold -t 1 --deadline=now+65 --wrap true")};
        QCOMPARE(record("ends.toroid"), "");
        QCOMPARE(slurm.shell("scontrol update JobId=" + ids.back() + " TimeLimit=5; scontrol release " + ids.back()),
                 "");
        const auto report = "sacct -X -n -P -o State,ExitCode -j " + joined(ids, ",");
        const std::string expected = "FAILED|0:9\nFAILED|0:15\nFAILED|3:0\nDEADLINE|1:0\n";
        QCOMPARE(slurm.await(report, expected), expected);
        QCOMPARE(record("ends.toroid") + record("late.toroid"), "");
        QCOMPARE(slurm.shell("toroidctl --db ends.toroid " + report), expected);
        QCOMPARE(slurm.shell("toroidctl --db late.toroid " + report), expected);
    }

    void aFailedJobShowsItsOutputAndCountsAsInSreport()
    {
        const auto& slurm = *m_slurm;
        const auto id = slurm.submit("-J broken -c 3 -o out.txt --wrap 'sleep 2; echo no such input; exit 7'");
        QCOMPARE(slurm.await("sacct -X -n -P -o State -j " + id, "FAILED\n"), "FAILED\n");
        const auto inspection = slurm.shell("toroidctl --slurm inspect " + id);
        QVERIFY2(inspection.find("exit code 7") != std::string::npos
                     && inspection.find("out.txt:\n  no such input\n") != std::string::npos,
                 inspection.c_str());

        QCOMPARE(slurm.await("squeue -h", ""), "");
        const auto hour = std::chrono::floor<std::chrono::hours>(wallClock());
        const auto from = formatTime(hour - 1h);
        const auto cpuSeconds = slurm.shell(fmt::format(
            R"(toroidctl --slurm report --from {} --json | python3 -c 'import json, sys; print(round(3600 * json.load(sys.stdin)["total"]["cpu_hours"]))')",
            from));
        QVERIFY2(parseInteger(trimmed(cpuSeconds)).value_or(0) >= 6, cpuSeconds.c_str());
        // slurmdbd adds up an hour only when it is over, unless it is told to. sreport rounds an end that lies in the
        // future to the hour nearest to now, but always covers one hour, so each is asked for by itself.
        const auto sreport = fmt::format(
            "sacctmgr -i rollup {0} {2} 2>/dev/null; for hour in 'start={0} end={1}' 'start={1} end={2}'; do "
            "sreport -nP -t seconds cluster utilization $hour format=Allocated; done | awk '{{ sum += $1 }} END {{ "
            "print sum }}'",
            from, formatTime(hour), formatTime(hour + 1h));
        QCOMPARE(slurm.await(sreport, cpuSeconds), cpuSeconds);
    }

    void theFetchedPastKeepsRestartsAndTheIdsOfTasks()
    {
        const auto& slurm = *m_slurm;
        const auto array = slurm.submit("--array=1-2 --wrap 'sleep 500'");
        QCOMPARE(slurm.await("squeue -h -t R | wc -l", "2\n"), "2\n");
        QTest::qSleep(1100);
        QCOMPARE(slurm.shell(fmt::format("scontrol requeue {}_1", array)), "");
        QCOMPARE(slurm.await("squeue -h -t PD | wc -l", "1\n"), "1\n");
        // slurmd refuses a job in the second in which it ended it, and Slurm then puts the job off again.
        QTest::qSleep(2100);
        const auto startNow = fmt::format(
            "(scontrol release {0}_1; scontrol update JobId={0}_1 StartTime=now) >/dev/null 2>&1; sleep 2; ", array);
        const auto runs = "sacct -XDnP -o JobID,JobIDRaw,State,Start -j " + array;
        QCOMPARE(slurm.await(startNow + runs + " | grep -c RUNNING", "2\n"), "2\n");
        QCOMPARE(slurm.shell("toroidctl --slurm --db past.toroid record --once --since now-1hours"), "");
        QCOMPARE(slurm.shell("toroidctl --db past.toroid " + runs + " | sort"), slurm.shell(runs + " | sort"));
    }

    void aRequeueKeepsItsCause()
    {
        const auto& slurm = *m_slurm;
        Words ids;
        for (const std::string node : {"n1", "n2", "n3", "n4"})
            ids.push_back(slurm.submit("--exclusive --wrap 'sleep 500' -w " + node));
        QCOMPARE(slurm.await("squeue -h -t R | wc -l", "4\n"), "4\n");
        const auto withoutAccounting = slurm.standIn("sacct", "exit 1");
        QCOMPARE(record("with.toroid") + record("without.toroid", withoutAccounting), "");
        QTest::qSleep(1100);

        QCOMPARE(
            slurm.shell("scontrol update NodeName=n2 State=DRAIN Reason=fan; scontrol update NodeName=n[1-2] "
                        "State=DOWN Reason=fan; scontrol update NodeName=n3 State=DRAIN Reason=fan; scontrol requeue "
                        + ids[2]),
            "");
        std::ignore = slurm.submit("-p urgent --exclusive --wrap true");
        const auto report = "sacct -X -D -n -P -o State -j " + joined(ids, ",") + " | grep -v PENDING";
        const std::string expected = "NODE_FAIL\nNODE_FAIL\nREQUEUED\nPREEMPTED\n";
        QCOMPARE(slurm.await("squeue -h -p main -t PD | wc -l", "4\n"), "4\n");
        QCOMPARE(slurm.await(report, expected), expected);
        QCOMPARE(record("with.toroid") + record("without.toroid", withoutAccounting), "");
        QCOMPARE(slurm.shell("toroidctl --db with.toroid " + report), expected);
        QCOMPARE(slurm.shell("toroidctl --db without.toroid " + report + " | head -n 3"),
                 "NODE_FAIL\nNODE_FAIL\nREQUEUED\n");
    }

    void aDrainInAGapHasSlurmsTime()
    {
        const auto& slurm = *m_slurm;
        QCOMPARE(record("gap.toroid"), "");
        QTest::qSleep(1100);
        QCOMPARE(slurm.shell("scontrol update NodeName=n2 State=DRAIN Reason=fan"), "");
        const auto drainedAt = must(parseIsoTime(trimmed(slurm.shell("sinfo -h -R -o %H"))));
        QTest::qSleep(1100);
        QCOMPARE(record("gap.toroid"), "");
        const auto reasonAt = [&](Time time) {
            return slurm.shell("toroidctl --db gap.toroid --at " + formatTime(time) + " sinfo -h -R -o %E");
        };
        QCOMPARE(reasonAt(drainedAt - 1s), "");
        QCOMPARE(reasonAt(drainedAt), "fan\n");
    }

    void aPollOnRequestReadsTheLimits()
    {
        const auto cluster = must(SlurmBackend::connect(std::make_shared<SlurmLink>(SlurmAddress()), {}, 1h));
        std::ignore = m_slurm->shell("sacctmgr -i modify qos normal set maxwall=90");
        cluster->connection()->pollNow();
        QTRY_VERIFY_WITH_TIMEOUT(cluster->connection()->hasUpdates(), 60'000);
        must(cluster->refresh());
        QVERIFY(cluster->state().config->accounting.findQos("normal")->limits.wallPerJob == 90min);
    }

    void aJobKeepsANodeThatLeavesItsPartition()
    {
        const auto& slurm = *m_slurm;
        const auto id = slurm.submit("-w n[1-2] --wrap 'sleep 500'");
        QCOMPARE(slurm.await("squeue -h -o %T", "RUNNING\n"), "RUNNING\n");
        const auto cluster = must(SlurmBackend::connect(std::make_shared<SlurmLink>(SlurmAddress()), {}, 1h));
        cluster->connection()->setUnlocked(true);
        for (const std::string nodes : {"n[2-4]", "n[1-4]"}) {
            QCOMPARE(cluster->run({"scontrol", "update", "PartitionName=main", "Nodes=" + nodes}, {}).messages, "");
            QTRY_COMPARE_WITH_TIMEOUT((must(cluster->refresh()), outputOf(*cluster, "sinfo -h -p main -o %N")),
                                      nodes + '\n', 60'000);
        }
        QCOMPARE(outputOf(*cluster, "squeue -h -o %N -j " + id), "n[1-2]\n");
    }

    void aFloatingReservationIsRecordedOnce()
    {
        const auto& slurm = *m_slurm;
        QCOMPARE(record("float.toroid"), "");
        QCOMPARE(
            slurm.shell("scontrol create reservation ReservationName=ahead StartTime=now+1hour Duration=60 Nodes=n1 "
                        "Users=root Flags=TIME_FLOAT"),
            "Reservation created: ahead\n");
        for (int poll = 0; poll < 3; ++poll) {
            QTest::qSleep(1100);
            QCOMPARE(record("float.toroid"), "");
        }
        int changes = 0;
        must(must(openBackend(slurm.scratch().path("float.toroid")))
                 ->readJournal([&](const Event& event, const ClusterState& /*state*/) {
                     changes += std::holds_alternative<ReservationChanged>(event.fact) ? 1 : 0;
                 }));
        QCOMPARE(changes, 1);

        // In a twin, the floating reservation always keeps long jobs off its node, and never begins.
        std::ignore = slurm.shell("toroidctl --db float.toroid fork floating.toroid");
        QCOMPARE(slurm.shell(
                     "t='toroidctl --db floating.toroid'; $t advance 90m; $t sbatch -w n1 -t 80 --wrap x >/dev/null; "
                     "$t sbatch -w n1 -t 30 --wrap x >/dev/null; $t advance 1m; $t squeue -h -S l -o '%l %T'"),
                 "30:00 RUNNING\n1:20:00 PENDING\n");
    }

    void hiddenJobsKeepTheirNodesBusy()
    {
        if (geteuid() != 0)
            QSKIP("only root can look as someone else");
        const auto& slurm = *m_slurm;
        const auto folder = slurm.standIn(
            "squeue", R"(exec setpriv --reuid=daemon --regid=daemon --clear-groups /usr/bin/squeue "$@")");
        QCOMPARE(slurm.shell("chmod go+x ."), "");
        const auto large = slurm.submit("-w n[1-3] -n 12 --mem=1000 --gres=scratch:2 --wrap 'sleep 500'");
        std::ignore = slurm.submit("-w n4 -n 2 --wrap 'sleep 500'");
        std::ignore = slurm.submit("--uid=daemon -D / -w n4 --wrap 'sleep 500'");
        const auto waiting = slurm.submit("--uid=daemon -D / -w n1 -t 5 --wrap 'sleep 500'");
        QCOMPARE(slurm.await("squeue -h -t R | wc -l", "3\n"), "3\n");
        QCOMPARE(record("hidden.toroid", folder), "");

        const std::string nodes = "sinfo -h -N -p main -o '%N %T %C'";
        QCOMPARE(slurm.shell("toroidctl --db hidden.toroid " + nodes), slurm.shell(nodes));
        QCOMPARE(slurm.shell("toroidctl --db hidden.toroid squeue -h -S i -o '%u %T'"),
                 "daemon RUNNING\ndaemon PENDING\n");

        VERIFY_CONTAINS(slurm.shell("toroidctl --db hidden.toroid why " + waiting),
                        "waits for jobs that the cluster doesn't list");
        const auto state = must(openBackend(slurm.scratch().path("hidden.toroid")))->state();
        QCOMPARE(state.index.load.busyUnits, 15);
        QCOMPARE(state.usedOn(0).memoryMb, 1000);
        QCOMPARE(state.usedOn(0).gres["scratch"], 2);

        VERIFY_CONTAINS(slurm.shell("toroidctl --db hidden.toroid fork twin.toroid"), "doesn't list");
        const auto inTwin = "toroidctl --db twin.toroid squeue -h -o %T -j " + waiting;
        QCOMPARE(slurm.shell("toroidctl --db twin.toroid advance 119m; " + inTwin), "PENDING\n");
        QCOMPARE(slurm.shell("toroidctl --db twin.toroid advance 3m; " + inTwin), "RUNNING\n");

        QCOMPARE(slurm.shell("scancel " + large), "");
        QCOMPARE(slurm.await("squeue -h -o %T", "RUNNING\nRUNNING\nRUNNING\n"), "RUNNING\nRUNNING\nRUNNING\n");
        QCOMPARE(record("hidden.toroid", folder), "");
        QCOMPARE(slurm.shell("toroidctl --db hidden.toroid " + nodes), slurm.shell(nodes));
    }
};

TOROID_TEST(SlurmOutcomesTest)

} // namespace toroid::testing::slurm_outcomes_test

#include "tst_slurm_outcomes.moc"
