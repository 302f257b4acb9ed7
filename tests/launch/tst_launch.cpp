// SPDX-License-Identifier: GPL-3.0-only
#include "base/files.h"
#include "cluster/file_patterns.h"
#include "commands/launchers/multi_program.h"
#include "launch/binding.h"
#include "launch/cgroup.h"
#include "launch/job_events.h"
#include "launch/job_variables.h"
#include "launch/process.h"
#include "launch/step_spec.h"
#include "slurmtext/signal_names.h"
#include "support/qt_test.h"

namespace toroid::testing::launch_test {

using namespace std::chrono_literals;

class LaunchTest : public QObject {
    Q_OBJECT

private slots:
    void expandsFilePatterns_data()
    {
        addRows({
            {"%x-%j.%u", "/w/fit-9.ann"},
            {"/logs/%A_%4a/%N.%n.%t", "/logs/7_0003/n2.1.5"},
            {"%J.%s", "/w/9.2.2"},
            {"100%%%q%", "/w/100%%q%"},
            {"a\\%j", "/w/a%j"},
            {"%99j", "/w/0000000009"},
            {"none", "/dev/null"},
        });
    }
    void expandsFilePatterns()
    {
        QFETCH(const std::string, input);
        QFETCH(const std::string, expected);
        const auto request = std::make_shared<JobRequest>();
        request->name = "fit";
        request->user = "ann";
        const Job job{.request = request, .arrayTask = ArrayTask{7, 3, 0, 9}};
        QCOMPARE(expandFilePattern(input, job, {"2", 5, 1, "n2"}, "/w"), expected);
    }

    void readsMultiProg_data()
    {
        addRows({
            {"# roles\r\n1-2 b 'x %o'\r\n\r\n* a %t\r\n", "a,0;b,x 0;b,x 1"},
            {"0-9 a", "a;a;a"},
            {"0 a\n0-2 b", "f:2: task 0 has a program already"},
            {"0-2,1 a", "f:1: task 1 has a program already"},
            {"0-1-2 a", "f:1: '0-1-2' is not a task's number or a rising range of two"},
            {"2-1 a\n* b", "f:1: '2-1' is not a task's number or a rising range of two"},
            {"1-1 a\n* b", "b;a;b"},
            {"0,2 a", "f: no line gives task 1 a program"},
            {"first a", "f:1: 'first' is not"},
            {"0", "f:1: give the tasks' numbers, and then a program"},
        });
    }
    void readsMultiProg()
    {
        QFETCH(const std::string, input);
        QFETCH(const std::string, expected);
        const auto commands = readMultiProgram(input, "f", 3);
        Words lines;
        for (const auto& command : commands.value_or(std::vector<Words>()))
            lines.push_back(joined(command, ","));
        VERIFY_CONTAINS(commands ? joined(lines, ";") : errorOf(commands), expected);
    }

    void foldsCounts() { QCOMPARE(foldCounts({2, 2, 2, 1, 4, 4}), "2(x3),1,4(x2)"); }

    void exportsWhatIsAskedFor()
    {
        const Environment all{{"A", "1"}, {"B", "2"}, {"HOME", "/h"}};
        QCOMPARE(exported(all, ""), all);
        QCOMPARE(exported(all, "B,C=3"), (Environment{{"B", "2"}, {"C", "3"}, {"HOME", "/h"}}));
        QCOMPARE(exported(all, "ALL,A=4").at("A"), "4");
    }

    void givesUpOnASlowProgram()
    {
        VERIFY_CONTAINS(errorOf(runProgram({{"sleep", "600"}}, 20ms)), "sleep took more than 0.02 s");
        const auto run = must(runProgram({{"sh", "-c", "echo out; echo err >&2; exit 3"}}, 1min));
        QCOMPARE(run.output + run.errors + run.status.text(), "out\nerr\nexit code 3");
    }

    void aProgramInheritsNoOtherDescriptors()
    {
        // More than one read of /proc/self/fd lists.
        std::vector<Descriptor> inheritable(400);
        std::ranges::generate(inheritable, [] { return Descriptor(dup(STDERR_FILENO)); });
        // The fourth is the folder that ls is reading.
        QCOMPARE(must(runProgram({{"ls", "/proc/self/fd"}}, 1min)).output, "0\n1\n2\n3\n");
    }

    void doesNotWaitForADaemonThatKeepsThePipesOpen()
    {
        const auto run = must(runProgram({{"sh", "-c", "sleep 600 & echo $!"}}, 1min));
        QCOMPARE(kill(std::stoi(run.output), SIGKILL), 0);
    }

    void namesEverySignalBelowTheRealTimeOnes()
    {
        for (int number = 1; number <= SIGSYS; ++number)
            QVERIFY(!signalName(number).empty());
        QCOMPARE(std::string(signalName(SIGSEGV)), "SEGV");
        QVERIFY(signalName(0).empty() && signalName(SIGRTMIN).empty());
    }

    void findsItsOwnCgroups()
    {
        const std::string unified = "30 24 0:26 / /sys/fs/cgroup rw shared:4 - cgroup2 cgroup2 rw,nsdelegate\n";
        const auto second = parseCgroups("0::/user.slice/toroid.service/toroid-owner\n", unified);
        QVERIFY(second.isUnified);
        QCOMPARE(second.folders.at("memory"), "/sys/fs/cgroup/user.slice/toroid.service");

        const auto first = parseCgroups("4:cpu,cpuacct:/box/a\n3:memory:/\n0::/\n",
                                        unified
                                            + "31 24 0:27 /box /c rw - cgroup cgroup rw,cpu,cpuacct\n32 24 0:28 / /m "
                                              "rw - cgroup cgroup rw,memory\n");
        QVERIFY(!first.isUnified);
        QCOMPARE(first.folders, (std::map<std::string, std::string>{{"cpuacct", "/c/a"}, {"memory", "/m"}}));
        QCOMPARE(unenforcedLimits({.cores = true, .memory = true}, first), Words{"cores"});
    }

    /// Plain files in a temporary folder replace the kernel's cgroup files.
    void speaksCgroupVersion2()
    {
        const Scratch parent;
        const std::string own = "toroid-job-7-t/";
        for (const auto* file : {"cpuset.cpus", "memory.max", "memory.low", "memory.swap.max"}) {
            parent.write(own + file, "");
            parent.write(own + "step-0/" + file, "");
        }
        parent.write(own + "cgroup.subtree_control", "");
        parent.write(own + "memory.events", "oom 1\noom_kill 1\n");
        parent.write(own + "memory.peak", "4096\n");
        parent.write(own + "cpu.stat", "usage_usec 9000\nuser_usec 7000\nsystem_usec 2000\n");
        const RunSpec spec{
            .label = "7",
            .token = "t",
            .memoryMb = 100,
            .execution =
                {.confinement = {.usesCgroups = true, .cores = true, .memory = true, .swap = true, .swapPercent = 50}},
            .cgroups = {true,
                        {{"cpuacct", parent.folder()}, {"cpuset", parent.folder()}, {"memory", parent.folder()}}}};
        Cgroup group(spec);
        group.create({.cpus = {1, 3}, .memoryMb = spec.memoryMb});
        QCOMPARE(group.unenforced(), Words());
        QCOMPARE(bytesOf(parent.path(own + "memory.low")), "104857600");
        QCOMPARE(bytesOf(parent.path(own + "cpuset.cpus")), "1,3");
        QCOMPARE(bytesOf(parent.path(own + "memory.max")), "104857600");
        QCOMPARE(bytesOf(parent.path(own + "memory.swap.max")), "52428800");
        QVERIFY(group.ranOutOfMemory());
        Measurement measured;
        group.addUsageTo(measured);
        QCOMPARE(measured, (Measurement{7, 2, 4096}));

        const auto step = must(group.createChild("step-0", {.cpus = {3}, .memoryMb = 40}));
        QCOMPARE(step.unenforced(), Words());
        VERIFY_CONTAINS(bytesOf(parent.path(own + "cgroup.subtree_control")), "+memory");
        QCOMPARE(bytesOf(parent.path(own + "step-0/cpuset.cpus")), "3");
        QCOMPARE(bytesOf(parent.path(own + "step-0/memory.max")), "41943040");
        QVERIFY(!step.ranOutOfMemory());
    }

    void everyListenerGetsEveryEvent()
    {
        const Scratch scratch;
        const auto folder = scratch.path("events");
        QVERIFY(!announceJobEvent(folder, JobEvent::Suspended));
        {
            const auto first = must(JobEventQueue::open(folder));
            const auto second = must(JobEventQueue::open(folder));
            QVERIFY(announceJobEvent(folder, JobEvent::Suspended));
            QVERIFY(announceJobEvent(folder, JobEvent::Resumed));
            for (const auto* queue : {&first, &second}) {
                QVERIFY(queue->take() == JobEvent::Suspended);
                QVERIFY(queue->take() == JobEvent::Resumed);
                QVERIFY(!queue->take());
            }
        }
        QVERIFY(!announceJobEvent(folder, JobEvent::Suspended));
    }

    /// A plain file replaces the module's.
    void zonesortIsToldEachNumaNode()
    {
        const Scratch scratch;
        must(sortFreePages(std::array{0, 4}, scratch.path("absent")));
        QVERIFY(!readFile(scratch.path("absent")));
        scratch.write("nodeid", "");
        must(sortFreePages(std::array{0, 4}, scratch.path("nodeid")));
        QCOMPARE(bytesOf(scratch.path("nodeid")), "0\n4\n");
        QVERIFY(!CpuBinder().numaNodesOf(std::array{0}).empty());
        QVERIFY(CpuBinder().numaNodesOf({}).empty());
    }

    /// Jobs keep running across an upgrade, so renaming a member of a record would lose them.
    void recordsKeepTheirStoredKeys()
    {
        const auto checkKeys = [](const auto& record, std::string_view keys) {
            const auto bytes = encodeRecord(record);
            // CBOR starts a short string with 0x60 plus its length.
            for (const auto key : split(keys, ' '))
                VERIFY_CONTAINS(bytes, static_cast<char>(0x60 + key.size()) + std::string(key));
        };
        checkKeys(
            RunSpec{.nodes = {{"n1"}}},
            "number job label token kind expectsClient arguments folder environment jobVariables inputPath "
            "outputPath errorPath appends nodes node cpus gpus memoryMb execution killWait prolog epilog "
            "confinement usesCgroups bindsTasks cores memory swap devices ramPercent swapPercent leastRamMb gpuFiles "
            "cgroups isUnified folders");
        checkKeys(DesiredRunState{.signalsToSend = {{.signal = 1}}},
                  "allowedSeconds isSuspended isEnded awaitsStep endedSteps signalsToSend signal scope step");
        checkKeys(Outcome(),
                  "state exitCode unixEnd measurement userMilliseconds systemMilliseconds peakBytes signal failure");
        checkKeys(RunProgress(), "measurement residentBytes processes unenforced");
        checkKeys(StepCredential(), "run step nodes tasksPerNode tasks windows");
        checkKeys(StepSlots{.nodes = {{"n1"}}}, "nodes openableGpus");
        checkKeys(StepSpec{.tasks = {{{"true"}}}, .nodes = {{"n1"}}},
                  "credential folder environment files tasks command node inputPath outputPath errorPath labels "
                  "appends killsOnBadExit bindsMemory allowedSeconds nodes cpus gpus choices count cpusPerTask "
                  "gpusPerTask memoryMb sortsMemory");
    }
};

TOROID_TEST(LaunchTest)

} // namespace toroid::testing::launch_test

#include "tst_launch.moc"
