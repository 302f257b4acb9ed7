// SPDX-License-Identifier: GPL-3.0-only
#include "backends/open/open_backend.h"
#include "backends/slurm/slurm_backend.h"
#include "base/shell_words.h"
#include "history/file/toroid_file.h"
#include "slurmtext/time_text.h"
#include "support/private_slurm.h"
#include "support/qt_test.h"
#include "support/shell_lines.h"

#include <csignal>
#include <filesystem>

namespace toroid::testing::slurm_test {

using namespace std::chrono_literals;

namespace {

const Words& hostileNames()
{
    static const Words names{
        "my run JobState=RUNNING", "<b>x</b>", "=1+1", "'; touch hacked; '", "$(touch hacked) `touch hacked` \\' !! %s",
        "a|b\nc\t\x01\xFF"};
    return names;
}

std::unique_ptr<SlurmBackend> connectTo(SlurmAddress address = {}, const std::string& path = {}, Seconds interval = 1s)
{
    return must(SlurmBackend::connect(std::make_shared<SlurmLink>(std::move(address)), path, interval));
}

/// Repeats one of Toroid's own reports on the recording until it prints the expected text.
std::string awaitReport(SlurmBackend& cluster, const std::string& line, const std::string& expected)
{
    return awaitText(
        [&] {
            must(cluster.refresh());
            return runLine(cluster, line).output;
        },
        expected);
}

const Job& jobOf(const Backend& cluster, const std::string& label)
{
    return *cluster.state().jobsNamed(must(parseJobReference(label))).at(0);
}

} // namespace

class SlurmTest : public QObject {
    Q_OBJECT

    std::unique_ptr<PrivateSlurm> m_slurm;

private slots:
    void initTestCase() { m_slurm = std::make_unique<PrivateSlurm>(); }
    void init() { m_slurm->tidy(); }
    void cleanupTestCase() { m_slurm.reset(); }

    void theStateMatchesSlurm()
    {
        const auto& slurm = *m_slurm;
        const auto first = slurm.submit("-N 2 -n 6 -L matlab:2 --mem=1G -t 5 --wrap 'sleep 500'");
        const auto array = slurm.submit("--array=1-9:2%2 -N 1 -n 4 --wrap 'sleep 500'");
        const auto waiting = slurm.submit("-N 3 --exclusive -C old --mem-per-cpu=50 --wrap true");
        std::ignore = slurm.submit("-d afterok:" + first + " --wrap true");
        std::ignore = slurm.submit("--begin=now+1hour --wrap true");
        std::ignore = slurm.submit("--hold --wrap true");
        QCOMPARE(slurm.await("squeue -h -t R | wc -l", "3\n"), "3\n");
        QCOMPARE(
            slurm.shell(
                "scontrol update NodeName=n4 State=DRAIN Reason='a|b, c'; scontrol create reservation "
                "ReservationName=works StartTime=now+5hours Duration=60 Nodes=n1 Users=root Flags=MAINT,DAILY,FLEX"),
            "Reservation created: works\n");

        // The user's SQUEUE_* variables must not affect polling.
        qputenv("SQUEUE_STATES", "CD");
        qputenv("SQUEUE_PARTITION", "none");
        const auto cluster = connectTo();
        qunsetenv("SQUEUE_STATES");
        qunsetenv("SQUEUE_PARTITION");
        for (const std::string line : {"squeue -h -r -S i -t PD,R -o '%i %T %r %l %N %C %u %P'",
                                       "sinfo -h -N -o '%N %T %C %m %f %E'", "sinfo -h -o '%P %l %a %F'"}) {
            const auto sorted = [](const std::string& text) {
                auto lines = splitLines(text);
                std::ranges::sort(lines);
                return joined(Words(lines.begin(), lines.end()), "\n");
            };
            QTRY_COMPARE_WITH_TIMEOUT((must(cluster->refresh()), sorted(outputOf(*cluster, line))),
                                      sorted(slurm.shell(line)), 30'000);
        }
        QCOMPARE(jobOf(*cluster, first).request->memoryPerNodeMb, 1024);
        QCOMPARE(cluster->state().index.busy.licences["matlab"], 2);
        QCOMPARE(std::to_string(jobOf(*cluster, array + "_1").userFacingId().id), array);
        QCOMPARE(fmt::format("{}\n", jobOf(*cluster, array + "_3").arrayTask.value_or(ArrayTask()).rawId),
                 slurm.shell("squeue -h -o %A -j " + array + "_3"));
        const auto& request = *jobOf(*cluster, waiting).request;
        QVERIFY(request.exclusive && request.minNodes == 3 && request.constraint == "old");
        QCOMPARE(formatReservationFlags(cluster->state().reservations.at(0).flags), "MAINT,FLEX,DAILY");
        VERIFY_CONTAINS(outputOf(*cluster, "sdiag"), "Jobs submitted");

        VERIFY_CONTAINS(slurm.shell("toroidctl --slurm why " + waiting), "It needs");
        const auto warnings = slurm.shell("toroidctl --slurm fork now.toroid");
        QVERIFY2(warnings.find("the twin doesn't model") == std::string::npos, warnings.c_str());
        VERIFY_CONTAINS(warnings, "have no recorded run time");
        const std::string queue = "squeue -h -r -S i -o '%i %T %N %Q'";
        QCOMPARE(slurm.shell("toroidctl --db now.toroid " + queue + " -t R | sort"),
                 slurm.shell(queue + " -t R | sort"));
        QCOMPARE(slurm.shell("toroidctl --db now.toroid squeue -h -o %Q -j " + waiting),
                 slurm.shell("squeue -h -o %Q -j " + waiting));
    }

    void anEditedTaskDiffersFromItsArray()
    {
        const auto array = m_slurm->submit("--array=1-5%2 --begin=now+1hour -t 10 --wrap true");
        QCOMPARE(m_slurm->shell("scontrol update TimeLimit=5 JobId=" + array + "_3"), "");
        const auto cluster = connectTo();
        QCOMPARE(outputOf(*cluster, "squeue -h -r -S K -o %K=%l"), "1=10:00\n2=10:00\n3=5:00\n4=10:00\n5=10:00\n");
        QCOMPARE(jobOf(*cluster, array + "_4").arrayTask.value_or(ArrayTask()).throttle, 2);
    }

    void jobNamesAreNotInterpreted_data()
    {
        QTest::addColumn<std::string>("host");
        QTest::newRow("here") << std::string();
        QTest::newRow("over ssh") << std::string("cluster");
    }

    void jobNamesAreNotInterpreted()
    {
        QFETCH(const std::string, host);
        const auto& slurm = *m_slurm;
        if (!host.empty())
            slurm.control("start-sshd");
        const auto cluster = connectTo({host});
        const Caller caller{.workDirectory = slurm.scratch().folder(),
                            .readInput = [] { return "#!/bin/sh\necho '$x'\n"; }};
        for (const auto& name : hostileNames()) {
            const auto answer =
                cluster->run({"sbatch", "--parsable", "--hold", "--job-name=" + name, "--comment=" + name}, caller);
            QVERIFY2(answer.succeeded, answer.messages.c_str());
            const std::string id(trimmed(answer.output));
            QCOMPARE(slurm.shell("squeue -h -o %j -j " + id), name + '\n');
            QCOMPARE(slurm.shell("scontrol write batch_script " + id + " -"), *caller.readInput());
            QCOMPARE(awaitReport(*cluster, "squeue -h -o %T -j " + id, "PENDING\n"), "PENDING\n");
            QCOMPARE(jobOf(*cluster, id).request->name, name);
            QCOMPARE(jobOf(*cluster, id).request->comment, name);
        }
        QCOMPARE(slurm.shell("ls hacked ~/hacked 2>/dev/null"), "[2]");
        if (host.empty())
            return;

        // The ssh server's time zone is Tokyo.
        cluster->connection()->setUnlocked(true);
        QVERIFY(cluster
                    ->run(must(splitWords("scontrol create reservation ReservationName=r StartTime=2090-01-01T12:00:00 "
                                          "Duration=60 Nodes=n1 Users=root")),
                          caller)
                    .succeeded);
        VERIFY_CONTAINS(slurm.shell("scontrol show reservation"), "StartTime=2090-01-01T12:00:00");
        QCOMPARE(slurm.shell("grep -c 'Accepted publickey' run/log/sshd.log"), "1\n");
        QCOMPARE(
            slurm.shell(
                "toroidctl --slurm=cluster sinfo -h -o '%P $x'; toroidctl --slurm=cluster scontrol show job 99999"),
            "main* $x\nslurm_load_jobs error: Invalid job id specified\n[1]");

        // After the shared ssh connection is closed, polling opens a new one.
        QCOMPARE(slurm.shell("ssh -q -o $(grep -m 1 -o 'ControlPath=[^ ]*' ssh.log) -O exit cluster"), "");
        const auto id = slurm.submit("--hold --wrap true");
        QCOMPARE(awaitReport(*cluster, "squeue -h -o %T -j " + id, "PENDING\n"), "PENDING\n");
    }

    void theLockAndSlurmBothRefuse()
    {
        const auto cluster = connectTo();
        const auto messagesOf = [&](const char* line) { return cluster->run(must(splitWords(line)), {}).messages; };
        VERIFY_CONTAINS(messagesOf("scontrol update NodeName=n1 State=DRAIN Reason=x"), "is locked");
        QCOMPARE(m_slurm->shell("sinfo -h -o %T"), "idle\n");
        cluster->connection()->setUnlocked(true);
        VERIFY_CONTAINS(messagesOf("scontrol update NodeName=n1 State=DRAIN"), "You must specify a reason");
        VERIFY_CONTAINS(messagesOf("scontrol reboot n1"), "no RebootProgram");
        VERIFY_CONTAINS(messagesOf("advance 1h"), "is real");
        QCOMPARE(messagesOf("scontrol update NodeName=n1 State=DRAIN Reason=fan"), "");
        QCOMPARE(awaitReport(*cluster, "sinfo -h -R -o %E", "fan\n"), "fan\n");
        QCOMPARE(must(readAuditEntries(cluster->history(), {})).at(0).text,
                 "scontrol update NodeName=n1 State=DRAIN Reason=fan");
    }

    void anUnknownOutcomeIsNotRetried()
    {
        const auto folder = m_slurm->standIn("sbatch", "/usr/bin/sbatch \"$@\" >/dev/null; kill -KILL $PPID");
        const auto cluster = connectTo({.commandFolder = folder});
        const auto answer = cluster->run({"sbatch", "--hold", "--wrap=true"}, {});
        QVERIFY(!answer.succeeded);
        VERIFY_CONTAINS(answer.messages, "it is not known whether this took effect");
        QCOMPARE(awaitReport(*cluster, "squeue -h -o %T", "PENDING\n"), "PENDING\n");
        VERIFY_CONTAINS(must(readAuditEntries(cluster->history(), {})).at(0).text, "(outcome unknown)");
        QCOMPARE(m_slurm->shell("squeue -h | wc -l"), "1\n");
    }

    void aRecordingMarksItsGapAndGoesOn()
    {
        const auto& slurm = *m_slurm;
        const auto recorder =
            must(startProcess({{"sh", "-c", "exec toroidctl --slurm --db r.toroid record --interval 1 2>record.log"},
                               ownEnvironment(),
                               slurm.scratch().folder()}));
        const auto stop = qScopeGuard([&] { kill(recorder, SIGKILL); });
        const auto id = slurm.submit("--wrap 'until [ -e go ]; do sleep 0.1; done; exit 3'");
        QCOMPARE(slurm.await("toroidctl --db r.toroid squeue -h -o %T", "RUNNING\n"), "RUNNING\n");
        VERIFY_CONTAINS(slurm.shell("toroidctl --slurm --db r.toroid record --once"), "it is being recorded already");

        const std::string gaps = "toroidctl --db r.toroid events --search connection | cut -d ' ' -f 4 | tr -d :";
        slurm.control("stop-controller");
        const auto whileStopped = slurm.await(gaps, "lost\n");
        slurm.control("start-controller");
        QCOMPARE(whileStopped, "lost\n");
        QCOMPARE(slurm.await(gaps, "lost\nrestored\n"), "lost\nrestored\n");
        QCOMPARE(slurm.shell("touch go"), "");
        QCOMPARE(slurm.await("toroidctl --db r.toroid sacct -X -n -P -o State,ExitCode -j " + id, "FAILED|3:0\n"),
                 "FAILED|3:0\n");
        kill(recorder, SIGTERM);
        QVERIFY(waitFor(recorder).isSuccess());
        VERIFY_CONTAINS(bytesOf(slurm.scratch().path("record.log")), "the cluster answers again");

        // The recording replays without Slurm, refuses commands, and can be continued.
        const auto offline = must(openBackend(slurm.scratch().path("r.toroid")));
        const auto gap = must(readContactGaps(offline->history())).at(0);
        QVERIFY(gap.from < gap.until && gap.until < endOfTime);
        QCOMPARE(slurm.shell("toroidctl --db r.toroid --at " + formatTime(gap.from) + " squeue -h -o %T"), "RUNNING\n");
        VERIFY_CONTAINS(runLine(*offline, "sbatch --wrap x").messages, "read-only");
        const auto later = slurm.submit("--hold --wrap true");
        QCOMPARE(
            slurm.shell("toroidctl --slurm --db r.toroid record --once && toroidctl --db r.toroid squeue -h -o %i"),
            later + '\n');
    }

    void aTwinRepeatsWhatWasRecorded()
    {
        const auto& slurm = *m_slurm;
        const auto path = slurm.scratch().path("t.toroid");
        auto cluster = connectTo({}, path);
        const auto begin = cluster->state().now;
        QTest::qSleep(1100);
        const auto first = slurm.submit("-N 4 --exclusive -t 1 --wrap 'sleep 3'");
        const auto second = slurm.submit("-N 4 --exclusive -t 1 --wrap 'sleep 1; exit 2'");
        const auto held = slurm.submit("--hold --wrap true");
        const auto report = "sacct -X -n -P -o JobID,State,Elapsed -j " + joined(Words{first, second, held}, ",");
        QCOMPARE(awaitReport(*cluster, "squeue -h -o %i", held + '\n'), held + '\n');
        QCOMPARE(slurm.shell("scancel " + held + "; scontrol update NodeName=n2 State=DRAIN Reason=fan"), "");
        QCOMPARE(awaitReport(*cluster, "sinfo -h -R -o %E", "fan\n"), "fan\n");
        QCOMPARE(awaitReport(*cluster, "squeue -h", ""), "");
        const auto recorded = outputOf(*cluster, report);
        cluster.reset();

        std::ignore = slurm.shell("toroidctl --db t.toroid --at " + formatTime(begin) + " fork twin.toroid --run");
        VERIFY_CONTAINS(recorded, "FAILED");
        QCOMPARE(slurm.shell("toroidctl --db twin.toroid " + report), recorded);
        QCOMPARE(slurm.shell("toroidctl --db twin.toroid sinfo -h -R -o %E"), "fan\n");
    }

    void aTwinFollowsWhatHappenedBetweenPolls()
    {
        const auto& slurm = *m_slurm;
        const auto poll = [&] { return slurm.shell("toroidctl --slurm --db between.toroid record --once"); };
        const auto suspended = slurm.submit("-t 5 --wrap 'sleep 500'");
        QCOMPARE(slurm.await("squeue -h -o %T", "RUNNING\n"), "RUNNING\n");
        QCOMPARE(slurm.shell("scontrol suspend " + suspended), "");
        const auto killed = slurm.submit("--hold -t 1 --wrap 'sleep 1; kill -9 $$'");
        const auto rescuer = slurm.submit("-t 1 --wrap true -d afternotok:" + killed);
        const auto deferred = slurm.submit("--begin=now+1hour -t 1 --wrap true");
        const auto array = slurm.submit("--hold --array=1-3 --wrap true");
        QCOMPARE(poll(), "");
        const auto begin = must(openBackend(slurm.scratch().path("between.toroid")))->state().now;
        QTest::qSleep(1100);
        QCOMPARE(poll(), "");

        QCOMPARE(slurm.shell(fmt::format("scancel {} {}_2; scontrol release {}; scontrol update JobId={} StartTime=now",
                                         suspended, array, killed, deferred)),
                 "");
        QCOMPARE(slurm.await("squeue -h -o %r", "JobHeldUser\n"), "JobHeldUser\n");
        QCOMPARE(poll(), "");
        std::ignore =
            slurm.shell("toroidctl --db between.toroid --at " + formatTime(begin) + " fork after.toroid --run");
        const auto report = ".toroid sacct -X -n -P -o State -j "
                            + joined(Words{suspended, killed, rescuer, deferred, array + "_2"}, ",");
        for (const std::string file : {"between", "after"})
            QCOMPARE(slurm.shell(fmt::format("toroidctl --db {}{}", file, report)),
                     "CANCELLED\nFAILED\nCOMPLETED\nCOMPLETED\nCANCELLED\n");
        QVERIFY(slurm.shell("toroidctl --db after.toroid sacct -X -n -P -o Start -j " + deferred)
                < formatTime(begin + 10min));
    }

    void badAddressesAndFilesAreExplained()
    {
        const auto& slurm = *m_slurm;
        VERIFY_CONTAINS(slurm.shell("toroidctl --slurm=-oProxyCommand=x sinfo"), "is not a host");
        VERIFY_CONTAINS(slurm.shell("toroidctl --slurm record"), "give the cluster and the file");
        VERIFY_CONTAINS(slurm.shell("toroidctl --slurm --at +0 squeue"), "leave out --slurm");
        VERIFY_CONTAINS(
            slurm.shell("toroidctl --conf conf --db e.toroid sinfo; toroidctl --slurm --db e.toroid record --once"),
            "it is no recording of a Slurm cluster");
        const auto folder = slurm.standIn("sinfo", "echo 'sinfo: error: no luck' >&2; exit 1");
        QCOMPARE(slurm.shell(quotedLine({"toroidctl", "--slurm", "--slurm-bin", folder, "--db=none.toroid", "record"})
                             + "; ls | grep none"),
                 "record: error: sinfo: error: no luck\n[1]");
    }

    /// This test comes last, because it replaces the shared cluster.
    void accountingFillsInWhatPollsMissed()
    {
        m_slurm.reset();
        m_slurm = std::make_unique<PrivateSlurm>(
            std::string(fourSharedNodes)
                + "PriorityType=priority/multifactor\nPriorityWeightFairshare=1000\nMinJobAge=2\n",
            PrivateSlurm::Accounting::With);
        const auto& slurm = *m_slurm;
        std::ignore = slurm.shell("sacctmgr -i add account physics fairshare=10; sacctmgr -i add user $(id -un) "
                                  "account=physics maxjobs=5; sacctmgr -i add qos high priority=7 maxwall=60 "
                                  "maxsubmitjobsperuser=4 flags=DenyOnLimit; sacctmgr -i add account chem; "
                                  "sacctmgr -i add user daemon account=chem,physics defaultaccount=physics; "
                                  "sacctmgr -i add coordinator account=chem names=daemon");
        QCOMPARE(slurm.shell("toroidctl --slurm --db a.toroid record --once"), "");
        const auto id = slurm.submit("-A physics -J 'a|b' -N 2 --wrap 'sleep 1; exit 4'");
        const auto report = "sacct -X -n -P -o JobName,Account,State,ExitCode,Submit,Start,End,NodeList -j " + id;
        // slurmdbd can store a short job's end before the rest of its record, and calls the job "allocation" until
        // then.
        QCOMPARE(slurm.await("sacct -X -n -P -o JobName,State -j " + id, "a|b|FAILED\n"), "a|b|FAILED\n");

        // An empty squeue imitates a controller that has dropped the job, which would take up to a minute.
        const auto folder = slurm.standIn("squeue", "true");
        QCOMPARE(slurm.shell(
                     quotedLine({"toroidctl", "--slurm", "--slurm-bin", folder, "--db=a.toroid", "record", "--once"})),
                 "");
        QCOMPARE(slurm.shell("toroidctl --db a.toroid " + report), slurm.shell(report));

        const auto cluster = connectTo();
        const auto& accounting = cluster->state().config->accounting;
        const auto* association = accounting.find("physics", cluster->connection()->status().site.user);
        QVERIFY(association != nullptr && association->limits.perUser.runningJobs == 5);
        QCOMPARE(accounting.find("physics", "")->shares, 10);
        QVERIFY(accounting.findQos("high") != nullptr && accounting.findQos("high")->limits.wallPerJob == 1h);
        QCOMPARE(accounting.findQos("high")->limits.perUser.submittedJobs, 4);
        QVERIFY(accounting.findQos("high")->denyOnLimit);
        QVERIFY(accounting.isCoordinator("daemon", "chem"));
        const auto* usualAssociation = accounting.find("physics", "daemon");
        QVERIFY(usualAssociation != nullptr && usualAssociation->isDefaultAccount);
        QCOMPARE(joined(cluster->state().config->unmodelled, "; "), "");
    }

    /// This test goes on with the cluster of the one before.
    void aNewRecordingBeginsWithThePast()
    {
        const auto& slurm = *m_slurm;
        std::ignore =
            slurm.shell("scontrol update NodeName=n4 State=DRAIN Reason='fan|noise'; scontrol create reservation "
                        "ReservationName=course StartTime=now Duration=60 Nodes=n3 Users=$(id -un)");
        const auto finished = slurm.submit("-A physics -C old -J past --wrap 'srun sleep 1'");
        const auto running = slurm.submit("-A physics --reservation=course --wrap 'sleep 600'");
        const auto states = fmt::format("sacct -X -n -P -o State -j {},{}", finished, running);
        QCOMPARE(slurm.await(states, "COMPLETED\nRUNNING\n"), "COMPLETED\nRUNNING\n");
        QCOMPARE(slurm.shell("toroidctl --slurm --db past.toroid record --once --since now-2days"), "");

        const auto report =
            "sacct -X -n -P -o JobName,State,Submit,Start,End,NodeList,Constraints,SubmitLine -j " + finished;
        QCOMPARE(slurm.shell("toroidctl --db past.toroid " + report), slurm.shell(report));
        QCOMPARE(slurm.shell("toroidctl --db past.toroid sacct -X -D -n -P -o State -j " + running), "RUNNING\n");
        const auto past = fmt::format("toroidctl --db past.toroid --at $(sacct -X -n -P -o End -j {})", finished);
        QCOMPARE(slurm.shell(past + " sinfo -h -R -o '%N %E'"), "n4 fan|noise\n");
        QVERIFY(slurm.shell(past + " scontrol show reservation").starts_with("ReservationName=course "));

        // The recording goes on in the same file, and a fork of the past has the job's whole run.
        std::ignore = slurm.shell("scancel " + running);
        QCOMPARE(slurm.await("squeue -h", ""), "");
        QCOMPARE(slurm.shell("toroidctl --slurm --db past.toroid record --once"), "");
        QVERIFY(slurm.shell("toroidctl --db past.toroid --at +0 fork twin.toroid --until +3600")
                    .starts_with("fork: note: the twin is good"));
        QCOMPARE(slurm.shell("toroidctl --db twin.toroid sacct -X -n -P -o NodeList,Reservation -j " + running),
                 "n3|course\n");
        QCOMPARE(slurm.shell("toroidctl --db twin.toroid squeue -h"), "");
    }
};

TOROID_TEST(SlurmTest)

} // namespace toroid::testing::slurm_test

#include "tst_slurm.moc"
