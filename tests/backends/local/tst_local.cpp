// SPDX-License-Identifier: GPL-3.0-only
#include "backends/local/local_client.h"
#include "backends/local/local_clock.h"
#include "backends/open/open_backend.h"
#include "config/slurm_conf.h"
#include "launch/channel.h"
#include "launch/credential.h"
#include "launch/process_tree.h"
#include "support/local_cluster.h"
#include "support/qt_test.h"

#include <thread>

namespace toroid::testing::local_test {

namespace {

/// Returns shell code that waits until the test creates the file.
std::string untilFile(const std::string& name)
{
    return fmt::format("while [ ! -e {} ]; do sleep 0.05; done", name);
}

RunSpec specOf(const LocalCluster& cluster, int run)
{
    return must(Spool::of(cluster.file()).runFolder(run).read<RunSpec>(runFiles::spec));
}

/// Counts the job's processes by their environment, independently of the job supervisor.
std::size_t processesOf(const LocalCluster& cluster)
{
    return processesWith("TOROID_TEST=" + cluster.scratch().folder()).size();
}

/// A new server accepts connections before it has caught up, but it answers requests only afterwards.
void awaitStartupCommit(const LocalCluster& cluster)
{
    must(must(LocalClient::open(cluster.file()))->statistics());
}

std::string markedSubmission(const std::string& arguments)
{
    return "sbatch -Q --export=ALL,TOROID_TEST=$PWD " + arguments;
}

} // namespace

/// Runs real jobs through toroidctl.
class LocalTest : public QObject {
    Q_OBJECT

private slots:
    void theClockGoesOnWhenTheSystemsIsSetBack()
    {
        using namespace std::chrono_literals;
        const auto reading = [](Seconds system, Seconds steady) {
            return LocalClock::Reading{newYear + system, std::chrono::steady_clock::time_point(steady)};
        };
        LocalClock clock(newYear, reading(0s, 0s));
        QVERIFY(clock.read(reading(1h, 1s), false) == newYear + 1h);
        QVERIFY(clock.read(reading(2s, 2s), false) == newYear + 1h + 1s);
        QVERIFY(clock.read(reading(62s, 62s), false) == newYear + 1h + 61s);
        QVERIFY(clock.lead() == 1h - 1s);
        // While the cluster is idle, the clock waits for the system clock.
        QVERIFY(clock.read(reading(1h, 1h), true) == newYear + 1h + 61s);
        QVERIFY(clock.read(reading(2h, 2h), true) == newYear + 2h);
        QVERIFY(clock.lead() == 0s);
    }

    void jobsRunAfterTheSystemClockWasAhead()
    {
        LocalCluster cluster(std::string(twoVirtualNodes) + "SchedulerParameters=batch_sched_delay=1\n");
        auto config = std::make_shared<ClusterConfig>(*must(loadConfig(cluster.scratch().folder())).config);
        config->execution.isReal = true;
        must(EmulatedBackend::create({config, wallClock() + std::chrono::days(365)}, cluster.file()));
        cluster.start();
        QCOMPARE(cluster.shell("sbatch -Q --wrap 'sleep 2'; sbatch -Q --begin now+2 --wrap true"), "");
        QCOMPARE(cluster.outcomes(), "1|COMPLETED|0:0\n2|COMPLETED|0:0\n");
        QCOMPARE(cluster.shell("test $(sacct -XnP -j 1 -o ElapsedRaw) -ge 2"), "");
        VERIFY_CONTAINS(bytesOf(cluster.scratch().path("server.log")), "ahead of the system clock");
    }

    void exportedValuesReachTheJobButNotTheHistory()
    {
        LocalCluster cluster;
        cluster.start();
        QCOMPARE(cluster.shell("export B=b; sbatch -Q -H -o one --export=A=hunter2 --wrap 'echo $A-$B'; "
                               "sbatch -Q -H -o two --export=ALL,A=other --wrap 'echo $A-$B'"),
                 "");
        cluster.killServer();
        cluster.start();
        QCOMPARE(cluster.shell("scontrol release 1,2"), "");
        QCOMPARE(cluster.outcomes("State"), "COMPLETED\nCOMPLETED\n");
        QCOMPARE(cluster.shell("cat one two"), "hunter2-\nother-b\n");
        const auto reader = must(openBackend(cluster.file()));
        QCOMPARE(reader->state().job(1).request->exports + reader->state().job(2).request->exports, "NONEALL");
    }

    void needsNoConfiguration()
    {
        LocalCluster cluster("");
        cluster.start();
        cluster.scratch().write("job", "#!/bin/sh\n#SBATCH -e %x.%3j.err -i in\necho $1 $SECRET $(cat); echo bad >&2\n"
                                       "i=0; while [ $i -lt 50000 ]; do i=$((i + 1)); done; exit 3\n");
        QCOMPARE(cluster.shell("echo fed > in; SECRET=hush sbatch --wait job 'an argument'"),
                 "Submitted batch job 1\n[3]");
        QCOMPARE(cluster.shell("cat slurm-1.out job.001.err"), "an argument hush fed\nbad\n");
        QCOMPARE(cluster.outcomes(), "1|FAILED|3:0\n");
        QVERIFY(cluster.shell("sacct -X -n -P -o TotalCPU").starts_with("00:0"));
        QVERIFY(cluster.shell("sacct -X -n -P -o TotalCPU") != "00:00:00\n");
        VERIFY_CONTAINS(cluster.shell("toroidctl advance 5"), "its clock is the real one");
        VERIFY_CONTAINS(cluster.shell("toroidctl serve"), "another process runs this cluster already");
        QCOMPARE(cluster.shell("stat -c %a cluster.toroid.run"), "700\n");
        QCOMPARE(cluster.await("ls cluster.toroid.run | grep environment", "[1]"), "[1]");
    }

    void arraysAndDependenciesRun()
    {
        LocalCluster cluster;
        cluster.start();
        QCOMPARE(
            cluster.shell(
                "sbatch -Q -a 1-5:2 --wrap 'echo $SLURM_ARRAY_TASK_ID/$SLURM_ARRAY_TASK_COUNT/$SLURM_ARRAY_TASK_STEP'\n"
                "sbatch -Q -W -d afterok:1 -o all --export=NONE --wrap 'cat slurm-1_*.out; echo \"<$TZ>\"'; cat all"),
            "1/3/2\n3/3/2\n5/3/2\n<>\n");
    }

    void jobsOfOneRunFileShareACommitAndLoseNothing()
    {
        LocalCluster cluster;
        cluster.start();
        cluster.scratch().write("jobs", "sbatch --wrap 'echo first $SECRET'\n"
                                        "sbatch -d afterok:1 --wrap 'echo second $SECRET'\n"
                                        "sbatch -H --wrap true\n"
                                        "scancel 3\n"
                                        "sbatch --wrap 'echo fourth $SECRET'\n"
                                        "sbatch -p nowhere --wrap true\n"
                                        "sbatch --wrap true\n");
        const auto output = cluster.shell("SECRET=hush toroidctl run jobs");
        VERIFY_CONTAINS(output, "Submitted batch job 4\n");
        VERIFY_CONTAINS(output, "jobs:6: stopped here");
        cluster.killServer();
        cluster.start();
        QCOMPARE(cluster.outcomes("JobID,ExitCode"), "1|0:0\n2|0:0\n3|0:0\n4|0:0\n");
        QCOMPARE(cluster.shell("cat slurm-*.out"), "first hush\nsecond hush\nfourth hush\n");
    }

    void stepsSpanVirtualNodes()
    {
        LocalCluster cluster;
        cluster.start();
        cluster.scratch().write("programs", "0,2 echo even %t %o\n* echo odd\n");
        QCOMPARE(cluster.shell("srun -n 4 -l sh -c 'echo $SLURMD_NODENAME $SLURM_LOCALID $SLURM_NTASKS' | sort"),
                 "0: n1 0 4\n1: n1 1 4\n2: n2 0 4\n3: n2 1 4\n");
        QCOMPARE(cluster.shell("sbatch -Q -W -n 3 -o out --wrap 'srun -l --multi-prog programs | sort; srun -n 2 -o "
                               "task%t echo x'; cat out task0 task1"),
                 "0: even 0 0\n1: odd\n2: even 2 1\nx\nx\n");
        QCOMPARE(cluster.shell("echo piped | salloc -Q -N 2 sh -c 'echo $SLURM_JOB_NODELIST; srun -n 1 cat; exit 4'"),
                 "n[1-2]\npiped\n[4]");
        QCOMPARE(cluster.shell("srun -n 2 -K sh -c '[ $SLURM_PROCID = 1 ] && exit 7; sleep 600'"),
                 "srun: error: n1: task 1: Exited with exit code 7\n[7]");
        std::ignore = cluster.outcomes();
        QCOMPARE(cluster.shell("sacct -n -P -o JobID,State,ExitCode"),
                 "1|COMPLETED|0:0\n1.0|COMPLETED|0:0\n2|COMPLETED|0:0\n2.batch|COMPLETED|0:0\n2.0|COMPLETED|0:0\n2.1|"
                 "COMPLETED|0:0\n"
                 "3|FAILED|4:0\n3.0|COMPLETED|0:0\n4|FAILED|7:0\n4.0|FAILED|7:0\n");
    }

    void gpusAreHandedOutOnce()
    {
        LocalCluster cluster("SelectType=select/cons_tres\nSelectTypeParameters=CR_CPU\nGresTypes=gpu\n"
                             "NodeName=n1 CPUs=3 Gres=gpu:3\nPartitionName=main Nodes=ALL Default=YES\n");
        cluster.start();
        const auto job = " --wrap 'echo \"<$CUDA_VISIBLE_DEVICES>\"; " + untilFile("go") + "'\n";
        QCOMPARE(cluster.shell("sbatch -Q --gres=gpu:1" + job + "sbatch -Q --gres=gpu:2" + job + "sbatch -Q" + job),
                 "");
        QCOMPARE(cluster.await("cat slurm-[123].out", "<0>\n<1,2>\n<>\n"), "<0>\n<1,2>\n<>\n");
    }

    void aFaultFailsOnlyItsJob()
    {
        LocalCluster cluster;
        cluster.start();
        cluster.scratch().write("odd", "#!/no/such/shell\n");
        QCOMPARE(cluster.shell(
                     "sbatch -Q -o /no/such/file --wrap true; sbatch -Q -D /no/such/folder -o none --wrap true\n"
                     "sbatch -Q odd; sbatch -Q --wrap 'kill -USR1 $$'; srun -Q no-such-program; sbatch -Q --wrap true"),
                 "srun: error: cannot run no-such-program: No such file or directory\n");
        QCOMPARE(cluster.outcomes("State,ExitCode,Failure"),
                 "FAILED|1:0|cannot open the output file: /no/such/file: No such file or directory\n"
                 "FAILED|1:0|cannot go to the working directory: /no/such/folder: No such file or directory\n"
                 "FAILED|1:0|cannot run the script with '#!/no/such/shell': No such file or directory\n"
                 "FAILED|0:10|\nFAILED|1:0|cannot run no-such-program: No such file or directory\nCOMPLETED|0:0|\n");
    }

    void prologAndEpilogFrameAJob()
    {
        LocalCluster cluster("");
        const auto& scratch = cluster.scratch();
        scratch.write("slurm.conf", fmt::format("{0}Prolog={1}\nEpilog={1}\n", twoVirtualNodes, scratch.path("frame")));
        scratch.write("frame", "#!/bin/sh\necho $SLURM_SCRIPT_CONTEXT $SLURM_JOB_ID >> $SLURM_SUBMIT_DIR/log\n"
                               "[ $SLURM_JOB_NAME != bad ] || { echo no room >&2; exit 2; }\n");
        cluster.start();
        QCOMPARE(cluster.shell("chmod +x frame; sbatch -Q -W --wrap 'echo job >> log'; sbatch -Q -W -J bad --wrap "
                               "'echo never >> log'; cat log"),
                 "prolog_slurmd 1\njob\nepilog_slurmd 1\nprolog_slurmd 2\nepilog_slurmd 2\n");
        VERIFY_CONTAINS(cluster.outcomes("Failure"), "frame failed with exit code 2: no room");
    }

    void cancellingLeavesNoDaemon_data()
    {
        addRows({{"", "with cgroups, where they can be used"}, {"CgroupPlugin=disabled", "without"}});
    }
    void cancellingLeavesNoDaemon()
    {
        QFETCH(const std::string, input);
        LocalCluster cluster;
        cluster.scratch().write("cgroup.conf", input);
        cluster.start();
        cluster.scratch().write(
            "job",
            "#!/bin/sh\ntrap '' TERM\n(setsid sleep 600 &)\nsrun sh -c '(setsid sleep 600 &); echo up; sleep 600'\n");
        QCOMPARE(cluster.shell(markedSubmission("job")), "");
        QCOMPARE(cluster.await("cat slurm-1.out", "up\n"), "up\n");
        QVERIFY(processesOf(cluster) >= 5);
        QCOMPARE(cluster.shell("scancel 1"), "");
        QCOMPARE(cluster.outcomes(), "1|CANCELLED|0:0\n");
        QCOMPARE(processesOf(cluster), 0U);
        QVERIFY(cluster.shell("sacct -X -n -P -o MaxRSS").ends_with("K\n"));
    }

    /// The shortest time limit is one minute, so this test takes that long.
    void aStepsLimitLeavesOutSuspendedTime()
    {
        LocalCluster cluster;
        cluster.start();
        cluster.scratch().write("job", "#!/bin/sh\nsrun -t 1 sh -c 'touch begun; " + untilFile("go") + "'\n");
        QCOMPARE(cluster.shell("sbatch -Q job"), "");
        QCOMPARE(cluster.await("test -e begun", ""), "");
        QCOMPARE(cluster.shell("scontrol suspend 1"), "");
        std::this_thread::sleep_for(std::chrono::seconds(62));
        QCOMPARE(cluster.shell("touch go; scontrol resume 1"), "");
        QCOMPARE(cluster.outcomes(), "1|COMPLETED|0:0\n");
    }

    void signalsSuspensionAndLimitsReachTheProcesses()
    {
        LocalCluster cluster;
        cluster.start();
        QCOMPARE(cluster.shell("sbatch -Q -t 10 --wrap 'trap \"echo got\" USR1; trap \"echo term\" TERM; echo $$ > "
                               "pid; while :; do sleep 0.05; done 2>/dev/null'"),
                 "");
        QCOMPARE(cluster.await("test -s pid", ""), "");
        QCOMPARE(cluster.shell("scancel -s USR1 1; scancel -b -s USR1 1"), "");
        QCOMPARE(cluster.await("cat slurm-1.out", "got\n"), "got\n");
        const std::string isStopped = "grep -c '^State:.T' /proc/$(cat pid)/status";
        QCOMPARE(cluster.shell("scontrol suspend 1"), "");
        QCOMPARE(cluster.await(isStopped, "1\n"), "1\n");
        QCOMPARE(cluster.shell("scontrol resume 1"), "");
        QCOMPARE(cluster.await(isStopped, "0\n[1]"), "0\n[1]");

        // The shortest time limit is one minute, so write a shorter one for the job supervisor. It needs no server.
        cluster.killServer();
        const auto run = Spool::of(cluster.file()).runFolder(1);
        auto desiredState = must(run.read<DesiredRunState>(runFiles::desiredState));
        QCOMPARE(std::exchange(desiredState.allowedSeconds, 1), 600);
        must(run.write(runFiles::desiredState, desiredState));
        QCOMPARE(cluster.await("test -e cluster.toroid.run/run-1/outcome", ""), "");
        cluster.start();
        QCOMPARE(cluster.outcomes(), "1|TIMEOUT|0:0\n");
        VERIFY_CONTAINS(cluster.shell("cat slurm-1.out"), "DUE TO TIME LIMIT ***\nterm\n");
        QCOMPARE(cluster.shell("sacct -n -P -j 1.batch -o State,ExitCode | tail -1"), "CANCELLED|0:9\n");
    }

    void aJobIsWarnedOfItsTimeLimit()
    {
        LocalCluster cluster;
        cluster.start();
        cluster.scratch().write("job", "#!/bin/sh\ntrap 'echo warned $NOTE; exit' USR1\n" + untilFile("never") + "\n");
        QCOMPARE(cluster.shell("printf 'NOTE=a,b\\0' > variables; "
                               "SBATCH_SIGNAL=B:USR1@57 sbatch -Q -t 1 --export-file=variables job"),
                 "");
        QCOMPARE(cluster.outcomes(), "1|COMPLETED|0:0\n");
        QCOMPARE(cluster.shell("cat slurm-1.out"), "warned a,b\n");
    }

    void aSignalForOneScriptReachesAnotherJobsSteps()
    {
        LocalCluster cluster;
        cluster.start();
        cluster.scratch().write("step", "trap 'touch step-$SLURM_JOB_ID' USR1\ntouch begun-$SLURM_JOB_ID\n"
                                            + untilFile("go") + "\n");
        cluster.scratch().write("job", "#!/bin/sh\ntrap 'touch script-$SLURM_JOB_ID' USR1\nsrun sh step &\n"
                                           + untilFile("go") + "\nwait\n");
        QCOMPARE(cluster.shell("sbatch -Q job; sbatch -Q job"), "");
        QCOMPARE(cluster.await("echo begun-*", "begun-1 begun-2\n"), "begun-1 begun-2\n");
        QCOMPARE(cluster.shell("scancel -s USR1 1.batch 2"), "");
        QCOMPARE(cluster.await("echo script-* step-*", "script-1 step-2\n"), "script-1 step-2\n");
    }

    void tooMuchMemoryStopsAJob()
    {
        LocalCluster cluster;
        cluster.scratch().write("cgroup.conf", "ConstrainRAMSpace=yes\nConstrainSwapSpace=yes\nConstrainCores=yes\n");
        cluster.start();
        if (const auto log = cluster.shell("sinfo >/dev/null; cat server.log");
            log.find("not enforced") != std::string::npos)
            QSKIP(log.c_str());
        QCOMPARE(cluster.shell("sbatch -Q --mem=40 --wrap 'grep -c \"Cpus_allowed_list:.[0-9]*$\" /proc/self/status; "
                               "head -c 200M /dev/zero | tail -c 200M | wc -c; sleep 600'"),
                 "");
        QCOMPARE(cluster.outcomes(), "1|OUT_OF_MEMORY|0:125\n");
        QCOMPARE(cluster.shell("head -1 slurm-1.out"), "1\n");
    }

    void aStalledOrMissingReaderHoldsNothingUp()
    {
        LocalCluster cluster;
        cluster.start();
        QCOMPARE(cluster.shell("srun -l yes 2>/dev/null | head -1"), "0: y\n");
        QCOMPARE(cluster.shell("srun -l echo lost >/dev/full"),
                 "srun: error: cannot write the tasks' output: No space left on device\n[1]");
        QCOMPARE(
            cluster.shell("mkfifo full; exec 5<>full; sbatch -Q -o full --wrap 'touch up; srun -l yes & exec yes'\n"
                          + untilFile("up")
                          + "; sleep 0.3; scancel 3; while [ -e cluster.toroid.run/run-3 ]; do sleep 0.05; done"),
            "");
        QCOMPARE(cluster.outcomes("State"), "FAILED\nFAILED\nCANCELLED\n");
    }

    void aJobCancelledInItsPrologNeverRuns()
    {
        LocalCluster cluster("");
        const auto& scratch = cluster.scratch();
        scratch.write("slurm.conf", fmt::format("{}Prolog={}\n", twoVirtualNodes, scratch.path("prolog")));
        scratch.write("prolog", "#!/bin/sh\ncd $SLURM_SUBMIT_DIR; touch up; " + untilFile("go"));
        cluster.start();
        QCOMPARE(cluster.shell("chmod +x prolog; echo kept > out; sbatch -Q -o out --wrap 'echo ran'; "
                               + untilFile("up") + "; scancel 1; touch go"),
                 "");
        QCOMPARE(cluster.outcomes("State"), "CANCELLED\n");
        QCOMPARE(cluster.shell("cat out; umask 077; sbatch -Q -W -o own --wrap umask; cat own; stat -c %a own"),
                 "kept\n0077\n600\n");
    }

    void aBackupThatIsPutBackStartsNothing()
    {
        LocalCluster cluster;
        cluster.start();
        QCOMPARE(cluster.shell("sbatch -Q --begin=now+1hour --wrap true; cp cluster.toroid backup; scancel 1; ln "
                               "cluster.toroid alias"),
                 "");
        VERIFY_CONTAINS(cluster.shell("toroidctl --db alias serve"), "under another name");
        cluster.killServer();
        QCOMPARE(cluster.shell("cp backup cluster.toroid"), "");
        cluster.start();
        awaitStartupCommit(cluster);
        QCOMPARE(cluster.shell("squeue -h -o %r"), "JobHeldUser\n");
    }

    void jobsOutliveTheServer()
    {
        LocalCluster cluster;
        cluster.start();
        QCOMPARE(cluster.shell("sbatch -Q --wrap 'echo up; " + untilFile("one")
                               + "; exit 5'; sbatch -Q --wrap 'echo up; " + untilFile("two") + "'"),
                 "");
        QCOMPARE(cluster.await("cat slurm-[12].out", "up\nup\n"), "up\nup\n");
        cluster.killServer();
        VERIFY_CONTAINS(cluster.shell("sbatch --wrap true"), "it is read-only; start it with");
        QCOMPARE(cluster.await("touch one; test -e cluster.toroid.run/run-1/outcome", ""), "");
        cluster.start();
        awaitStartupCommit(cluster);
        QCOMPARE(cluster.shell("sacct -X -n -P -o State,ExitCode; touch two"), "FAILED|5:0\nRUNNING|0:0\n");
        QCOMPARE(cluster.outcomes(), "1|FAILED|5:0\n2|COMPLETED|0:0\n");
    }

    void aKilledJobSupervisorLeavesNoProcess()
    {
        LocalCluster cluster;
        cluster.start();
        QCOMPARE(cluster.shell(markedSubmission("--wrap 'echo $PPID >> supervisor; sleep 600'")), "");
        QCOMPARE(cluster.await("test -s supervisor", ""), "");
        QCOMPARE(cluster.shell("kill -KILL $(cat supervisor)"), "");
        QCOMPARE(cluster.outcomes(), "1|NODE_FAIL|0:0\n");
        QCOMPARE(processesOf(cluster), 0U);
        QCOMPARE(cluster.shell("wc -l < supervisor"), "1\n");
    }

    void aCopyStartsNothingByItself()
    {
        LocalCluster original;
        original.start();
        QCOMPARE(original.shell("sbatch -Q -n 4 --wrap 'echo up; " + untilFile("go")
                                + "'; sbatch -Q --wrap 'echo ran >> log'"),
                 "");
        QCOMPARE(original.await("cat slurm-1.out", "up\n"), "up\n");
        LocalCluster copy("");
        std::ignore = copy.shell("cp -a " + original.file() + "* .");
        copy.start();
        awaitStartupCommit(copy);
        QCOMPARE(copy.shell("sacct -X -n -P -o State; squeue -h -o %r"), "NODE_FAIL\nPENDING\nJobHeldUser\n");
        VERIFY_CONTAINS(copy.shell("cat server.log"), "this file is a copy");
        QCOMPARE(original.shell("touch go"), "");
        QCOMPARE(original.outcomes(), "1|COMPLETED|0:0\n2|COMPLETED|0:0\n");
        QCOMPARE(original.shell("cat log"), "ran\n");
        QCOMPARE(copy.shell("scontrol release 2"), "");
        QCOMPARE(copy.outcomes(), "1|NODE_FAIL|0:0\n2|COMPLETED|0:0\n");
    }

    void anEmulatedFileIsNeverServed()
    {
        const LocalCluster cluster;
        QCOMPARE(cluster.shell("toroidctl --conf . sbatch -Q --wrap 'touch ran' 2>/dev/null"), "");
        VERIFY_CONTAINS(cluster.shell("toroidctl serve"), "it holds an emulated cluster");
        QCOMPARE(cluster.shell("ls -d ran *.run 2>/dev/null"), "[2]");
    }

    void aClientGetsTheWarningsOrErrorOfTheServerItStarts()
    {
        const LocalCluster cluster("NodeName=n1\nPartitionName=main Nodes=n2\n");
        const auto& folder = cluster.scratch().folder();
        QCOMPARE(errorOf(LocalClient::ensureServer(cluster.file(), folder)), errorOf(loadConfig(folder)));

        cluster.scratch().write("slurm.conf", "NodeName=n1\nPartitionName=main Nodes=n1\nNoSuchKey=1\n");
        const auto warnings = must(LocalClient::ensureServer(cluster.file(), folder));
        VERIFY_CONTAINS(joined(warnings, "\n"), must(loadConfig(folder)).warnings.at(0));
        // The server stops by itself once it is idle.
        QCOMPARE(cluster.await("test -e cluster.toroid.run/socket", "[1]"), "[1]");
    }

    void aStepNeedsItsOwnCredential()
    {
        LocalCluster cluster;
        cluster.start();
        const auto credential =
            cluster.shell("salloc -Q --no-shell; srun --jobid 1 sh -c 'printf %s $TOROID_STEP_CREDENTIAL'");
        const auto spool = Spool::of(cluster.file());
        QCOMPARE(must(verifyCredential(credential, spool)).run, specOf(cluster, 1).number);
        const auto refusalOf = [&](const std::string& offered) {
            const auto supervisor = must(Channel::connect(spool.runFolder(1).path()));
            must(supervisor.send(encodeRecord(StepSpec{.credential = offered, .tasks = {{{"true"}}}}),
                                 std::array{0, 1, 2}));
            return must(decodeRecord<Outcome>(must(supervisor.receive()).bytes)).measurement.failure;
        };
        VERIFY_CONTAINS(refusalOf(credential), "replayed");
        VERIFY_CONTAINS(refusalOf(credential + "00"), "it wasn't signed by this cluster");
        VERIFY_CONTAINS(refusalOf(must(sign({.run = 2, .step = 5, .tasks = 1}, spool))), "made for another step");
    }

    void crashesLoseNoJobAndRunNoneTwice()
    {
        constexpr int jobs = 200;
        constexpr int crashes = 50;
        LocalCluster cluster;
        cluster.start();
        // The list gets only the jobs that sbatch has acknowledged.
        cluster.scratch().write("submit", fmt::format(R"(while [ $(wc -l < acknowledged) -lt {} ]; do
            sbatch --parsable -o none --wrap 'echo $SLURM_JOB_ID >> ran; sleep 0.0$((SLURM_JOB_ID % 9)); exit $((SLURM_JOB_ID % 3))' >> acknowledged 2>/dev/null
            sleep 0.01
        done)",
                                                      jobs));
        std::jthread submitter([&] { std::ignore = cluster.shell("touch acknowledged; sh submit"); });
        Random random(1);
        for (int crash = 0; crash < crashes; ++crash) {
            std::this_thread::sleep_for(std::chrono::milliseconds(random.below(80)));
            cluster.killServer();
            cluster.start();
        }
        submitter.join();
        QCOMPARE(cluster.shell("wc -l < acknowledged"), "200\n");
        const auto outcomes = cluster.outcomes("JobID,ExitCode");
        std::string expected;
        for (int id = 1; id < std::ssize(split(outcomes, '\n')); ++id)
            expected += fmt::format("{}|{}:0\n", id, id % 3);
        QCOMPARE(outcomes, expected);
        QCOMPARE(cluster.shell("sort -n ran"), cluster.shell("sacct -X -D -n -P -o JobID"));
        QCOMPARE(cluster.shell("sort -u acknowledged | grep -cxFf ran"), "200\n");
    }
};

TOROID_TEST(LocalTest)

} // namespace toroid::testing::local_test

#include "tst_local.moc"
