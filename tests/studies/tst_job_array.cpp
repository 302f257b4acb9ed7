// SPDX-License-Identifier: GPL-3.0-only
// Tests sweep and tune as job arrays on a real Slurm.
#include "backends/open/open_backend.h"
#include "backends/slurm/job_array.h"
#include "base/shell_words.h"
#include "history/codec/codec.h"
#include "studies/array/array_files.h"
#include "studies/array/task_failure.h"
#include "studies/busy_days.h"
#include "studies/tuning_report.h"
#include "support/private_slurm.h"
#include "support/qt_test.h"

namespace toroid::testing::job_array_test {

using namespace std::chrono_literals;

namespace {

/// Its nodes have less memory, and its partition less time, than the tasks ask for by default.
constexpr const char* smallCluster =
    "SelectType=select/cons_tres\nSelectTypeParameters=CR_Core\nMaxArraySize=3\n"
    "SchedulerParameters=batch_sched_delay=0,bf_interval=1,sched_interval=1\nKillWait=1\n"
    "NodeName=n[1-2] CPUs=2 RealMemory=1500\n"
    "PartitionName=main Nodes=ALL Default=YES MaxTime=30\n";

constexpr const char* sweep = "toroidctl --db site.toroid --at +0 sweep ";
constexpr const char* threePolicies = " Policy fcfs easy slurm --json ";
constexpr const char* tuneCommand = "toroidctl --db site.toroid tune --budget 1h --json ";

/// Writes two busy days, from Friday noon on, with a backfill that looks at only one job.
void writeHistory(const std::string& path)
{
    constexpr Time start = newYear + std::chrono::days(2) + 12h;
    const auto config =
        configOf("NodeName=n[1-16]\nPartitionName=main Nodes=ALL Default=YES\nSchedulerParameters=bf_max_job_test=1\n");
    const auto cluster = must(EmulatedBackend::create({config, start, busyDays(start, 2)}, path));
    must(cluster->advance(48h));
    must(cluster->commit());
}

/// Plays the runs here, by a clock that never moves, as if all the time went by in a queue.
struct RunnerWithStoppedClock final : Runner {
    Result<Words> makeForks(ForkPoint& point, const std::vector<ForkPlan>& plans, const Progress& progress) override
    {
        return thisComputer().makeForks(point, plans, progress);
    }
    Result<> runTrials(const std::vector<TrialGroup>& groups, const Progress& progress) override
    {
        return ++rounds > lastRound ? fail("the array has ended") : thisComputer().runTrials(groups, progress);
    }
    [[nodiscard]] Moment now() const override { return {}; }

    int rounds = 0;
    int lastRound = 1000;
};

} // namespace

class JobArrayTest : public QObject {
    Q_OBJECT

    std::unique_ptr<PrivateSlurm> m_slurm;

    [[nodiscard]] std::string shell(const std::string& line) const { return m_slurm->shell(line); }

    /// Returns the output and messages of a sweep into `runs`, without the note that has the job id.
    [[nodiscard]] std::string sweepWith(const std::string& options, const std::string& variables = {}) const
    {
        return shell(fmt::format("rm -rf runs; {} {}runs{}{} >out 2>messages; status=$?; cat out; grep -v 'note: "
                                 "submitted' messages; exit $status",
                                 variables, sweep, threePolicies, options));
    }

    /// Returns the encoded events. Each is encoded alone, as the chunks of a file end where the wall clock says.
    [[nodiscard]] std::string journalOfFork(const std::string& policy) const
    {
        const auto fork =
            must(openBackend(m_slurm->scratch().path("runs/Policy=" + policy + ".toroid"), FileAccess::Read));
        std::string bytes;
        codec::ChunkWriter writer;
        for (const auto& event : journalOf(fork->history())) {
            writer.append(event);
            bytes += writer.take();
        }
        return bytes;
    }

    /// Starts a sweep in the background. Its process id goes to `pid`, and its exit status to `status`.
    void startSweep(const std::string& options) const
    {
        QCOMPARE(shell(fmt::format("( {}runs{} --shared-folder shared {} >out 2>messages & echo $! >pid; wait $!; echo "
                                   "$? >status ) >/dev/null 2>&1 &",
                                   sweep, threePolicies, options)),
                 "");
        QCOMPARE(m_slurm->await("grep -c 'note: submitted' messages", "1\n"), "1\n");
    }

    /// Returns the options for tasks that run this sh code before the real work. It has the folder as $2, and the task
    /// as $3.
    [[nodiscard]] std::string tasksThatFirst(const std::string& code) const
    {
        m_slurm->scratch().write(
            "wrapper", fmt::format("#!/bin/sh\nif [ $1 != --version ]; then\n{}\nfi\nexec {}/toroidctl \"$@\"\n", code,
                                   quotedLine({environment("TOROID_BIN")})));
        return " --task-program wrapper ";
    }

private slots:
    void initTestCase()
    {
        m_slurm = std::make_unique<PrivateSlurm>(smallCluster);
        m_slurm->control("start-sshd");
        writeHistory(m_slurm->scratch().path("site.toroid"));
    }

    void init()
    {
        m_slurm->tidy();
        QCOMPARE(shell("rm -rf runs shared out messages status pid"), "");
    }

    void cleanupTestCase() { m_slurm.reset(); }

    void aSweepGivesTheSameResultsAsHere()
    {
        const auto here = sweepWith("");
        VERIFY_CONTAINS(here, "\"noise\"");
        const auto journal = journalOfFork("slurm");
        QCOMPARE(sweepWith("--shared-folder shared"), here);
        QVERIFY(journalOfFork("slurm") == journal);
        QCOMPARE(
            shell("grep -c 'note: submitted job array [0-9]*_.0-2.$' messages; ls -A shared; stat -c %a runs/*easy*"),
            "1\n600\n");
        QCOMPARE(m_slurm->await("squeue -h", ""), "");
    }

    /// The login's zone is Tokyo's, and only this computer has the zone `Home`.
    void overSshTheZoneAndOddPathsAreKept()
    {
        QCOMPARE(
            shell(
                "mkdir -p zones; cp /usr/share/zoneinfo/America/Los_Angeles zones/Home; printf '#!/bin/sh\\n' >job.sh"),
            "");
        const std::string changes = "--repeats 2 --do 'sbatch -t 5 job.sh' ";
        const std::string zone = "TZDIR=$PWD/zones TZ=Home";
        const auto here = sweepWith(changes, zone);
        VERIFY_CONTAINS(here, "\"noise\"");
        const auto wrapper = tasksThatFirst("date -d @0 +%z >" + quotedLine({m_slurm->scratch().path("offset")}));
        const std::string folder = "it's \"100%j\" $(touch x) $HOME *";
        QCOMPARE(sweepWith(changes + wrapper
                               + quotedLine({"--submit-host=cluster", "--shared-folder=~/" + folder,
                                             "--sbatch=--comment='a $b' --mem-per-cpu 500"}),
                           zone),
                 here);
        QCOMPARE(shell("cd run/ssh/home; ls; ls -A it*"), folder + "\n");
        QCOMPARE(shell("cat offset"), "-0800\n");
    }

    void tuningFindsTheSameAsHere()
    {
        const auto here = shell(tuneCommand);
        VERIFY_CONTAINS(here, "bf_max_job_test");
        QCOMPARE(shell(std::string(tuneCommand) + "--shared-folder shared 2>messages"), here);
        QCOMPARE(shell("grep -c 'note: submitted' messages; grep -c 'in the queue' messages; ls -A shared"), "1\n1\n");
    }

    void tuningGoesByTheRunnersClockAndKeepsItsBest()
    {
        const auto source = must(openBackend(m_slurm->scratch().path("site.toroid"), FileAccess::Read));
        const auto periods = must(TuningPeriods::of(source->history(), {source->span().from, endOfTime}, {}));
        RunnerWithStoppedClock runner;
        runner.lastRound = 3;
        const auto error = errorOf(tune(periods, {.budget = 1s}, {}, runner));
        VERIFY_CONTAINS(error, "the array has ended\nThe best of the ");
        VERIFY_CONTAINS(error, "isn't proven: bf_max_job_test=");
    }

    void interruptingCancelsOnlyTheArray()
    {
        const auto other = m_slurm->submit("--hold --wrap true");
        startSweep("--max-tasks 2 --sbatch=--hold");
        QCOMPARE(shell("squeue -h -r -o '%K %l %m' | grep -v N/A"), "0 30:00 1500M\n1 30:00 1500M\n");
        QCOMPARE(shell("find shared -perm /077"), "");
        QCOMPARE(shell("kill -INT $(cat pid)"), "");
        QCOMPARE(m_slurm->await("cat status; tail -n 1 messages", "1\nsweep: error: cancelled\n"),
                 "1\nsweep: error: cancelled\n");
        QCOMPARE(shell("squeue -h -o %i; ls -A shared"), other + "\n");
    }

    void anArrayThatOthersCancelIsReported()
    {
        startSweep("--sbatch=--hold");
        QCOMPARE(shell("scancel -t PD"), "");
        QCOMPARE(m_slurm->await("cat status", "1\n"), "1\n");
        VERIFY_CONTAINS(shell("cat messages"), "has ended with 3 of its runs unfinished");
        VERIFY_CONTAINS(shell("cat messages"), "cancelled");
    }

    void anotherTaskPlaysTheRunOfOneThatFails()
    {
        const auto here = sweepWith("--repeats 0");
        const auto options = tasksThatFirst(R"(
if [ $SLURM_ARRAY_TASK_ID = 0 ]; then
    touch "$2/working/$3"; mv "$2/waiting/1" "$2/taken/1.$3"; echo out of luck; exit 3
fi
while [ -e "$2/waiting/1" ] && ! grep -qs luck "$2"/logs/*_0; do sleep 0.1; done)");
        const auto there = sweepWith("--repeats 0 --shared-folder shared" + options);
        QCOMPARE(there.substr(0, here.size()), here);
        VERIFY_CONTAINS(there, "sweep: warning: task ");
        VERIFY_CONTAINS(there, "_0 failed\n    out of luck");
        QCOMPARE(shell("ls -A shared"), "");
    }

    void finishedForksOutliveTheArray()
    {
        // The only task hides one run, and is cancelled when the others have been fetched.
        startSweep("--max-tasks 1" + tasksThatFirst(R"(rm "$2/waiting/2")"));
        const std::string finished = "Policy=fcfs.toroid\nPolicy=slurm.toroid\n";
        QCOMPARE(m_slurm->await("ls runs", finished), finished);
        QCOMPARE(shell("find shared -perm /077; scancel -t R"), "");
        QCOMPARE(m_slurm->await("cat status", "1\n"), "1\n");
        const auto messages = shell("cat messages");
        VERIFY_CONTAINS(messages, "_0 was cancelled");
        VERIFY_CONTAINS(messages, "kept in runs, 2 of 3; missing: Policy=easy\n");
        QCOMPARE(shell("ls runs; cd shared/*; ls; ls results"), finished + "logs\nresults\n");
        VERIFY_CONTAINS(shell("toroidctl compare --repeats 0 runs/*"), "Policy=slurm");
    }

    void tasksLeaveASilentStudyWhichThenSubmitsAgain()
    {
        const auto here = sweepWith("--repeats 2");
        QCOMPARE(shell("rm -r runs messages"), "");
        startSweep("--repeats 2 --sbatch=--hold");
        const std::string release = "for job in $(squeue -h -t PD -o %F); do scontrol release $job; done; ";
        QCOMPARE(shell("kill -STOP $(cat pid); " + release), "");
        const auto queue = m_slurm->await("touch -d '1 hour ago' shared/*/heartbeat; squeue -h", "");
        QCOMPARE(queue + shell("kill -CONT $(cat pid)"), "");
        QCOMPARE(m_slurm->await("{ " + release + "} 2>/dev/null; cat status", "0\n"), "0\n");
        QCOMPARE(shell("cat out; grep -c 'note: submitted' messages"), here + "2\n");
    }

    void aProgramThatIsOfNoUseIsReported()
    {
        m_slurm->scratch().write("old", "#!/bin/sh\necho toroidctl 0.0.1\n");
        VERIFY_CONTAINS(sweepWith("--shared-folder shared --task-program old"),
                        "the tasks' program is 'toroidctl 0.0.1', but the study needs");
        m_slurm->scratch().write("foreign", "#!/no/such/loader\n");
        // The message comes from the task's log, so the % in its path must have stayed text.
        const auto messages = sweepWith("--shared-folder 'shared/50%a %j' --task-program foreign");
        VERIFY_CONTAINS(messages, "couldn't start\n");
        VERIFY_CONTAINS(messages, "toroidctl doesn't start on n");
        QCOMPARE(m_slurm->await("squeue -h", ""), "");
    }

    void refusals_data()
    {
        addRows({
            {"--max-tasks 2", "with --shared-folder DIR"},
            {"--shared-folder shared --max-tasks 0", "--max-tasks: give from 1 to 10000"},
            {"--shared-folder shared --sbatch=-a1-9", "limit the tasks with --max-tasks"},
            {"--shared-folder shared --sbatch='--out x'", "--output can't be given"},
            {"--shared-folder shared --sbatch='-p main job.sh'", "'job.sh' is not an option of sbatch"},
            {"--shared-folder shared --sbatch='-p none'", "invalid partition specified: none"},
            {"--shared-folder shared --sbatch='-t 31'", "would never start, for the reason PartitionTimeLimit"},
            {"--shared-folder shared --task-program none", "cannot read none: No such file"},
            {"--shared-folder shared --set Load=99", "Load: "},
            {"--shared-folder site.toroid/x", "cannot make a folder in site.toroid/x"},
            {"--shared-folder 'shared/a\\b'", "a path with a backslash"},
        });
    }

    void refusals()
    {
        QFETCH(const std::string, input);
        QFETCH(const std::string, expected);
        const auto messages = sweepWith(input);
        VERIFY_CONTAINS(messages, expected);
        QVERIFY(messages.ends_with("[1]"));
        QCOMPARE(shell("squeue -h; find shared runs -type f 2>/dev/null; true"), "");
    }

    /// Slurm takes over a minute to time a job out, and needs cgroups to see it run out of memory.
    void eachEndOfATaskHasItsCause()
    {
        QCOMPARE(describeTaskFailure({"7_1", "TIMEOUT"}, true, ""),
                 "task 7_1 reached its time limit; ask for more with sbatch's --time");
        QCOMPARE(describeTaskFailure({"7_1", "OUT_OF_MEMORY"}, true, "oom-kill\033\n"),
                 "task 7_1 ran out of memory; ask for more with sbatch's --mem\n    oom-kill ");
        VERIFY_CONTAINS(describeTaskFailure({"7_1", "FAILED"}, false, ""),
                        "compute nodes can write to the shared folder");
    }

    void aResultKeepsItsBitsAndACutOneIsRefused()
    {
        const JobTimes job{{7, 3, 1}, "\xff", "ops", "gpu", 64, true, newYear, 1s, 2s, 3s};
        const auto bytes = encodeRunResult({.times = RunTimes{{job}, 1.0 / 3, 0.1, true}});
        const auto times = must(decodeRunResult(bytes)).times.value_or(RunTimes());
        QVERIFY(times.utilization == 1.0 / 3 && times.gpuUtilization == 0.1 && times.jobs.at(0).key == job.key);
        QCOMPARE(encodeRunResult({.times = times}), bytes);
        VERIFY_CONTAINS(errorOf(decodeRunResult(bytes.substr(0, bytes.size() - 1))), "its result is damaged");
    }
};

TOROID_TEST(JobArrayTest)

} // namespace toroid::testing::job_array_test

#include "tst_job_array.moc"
