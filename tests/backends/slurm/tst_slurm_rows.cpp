// SPDX-License-Identifier: GPL-3.0-only
#include "backends/emulated/emulated_backend.h"
#include "backends/recorded/memory_and_gres.h"
#include "backends/slurm/account_rows.h"
#include "backends/slurm/apply_observation.h"
#include "backends/slurm/config_text.h"
#include "backends/slurm/job_columns.h"
#include "backends/slurm/job_rows.h"
#include "backends/slurm/live_rules.h"
#include "backends/slurm/machine_rows.h"
#include "backends/slurm/poll_interval.h"
#include "base/files.h"
#include "base/shell_words.h"
#include "commands/core/resource_text.h"
#include "history/file/toroid_file.h"
#include "history/import/job_log.h"
#include "slurmtext/host_list.h"
#include "slurmtext/key_value.h"
#include "slurmtext/time_text.h"
#include "support/fixtures.h"
#include "support/qt_test.h"

#include <map>

namespace toroid::testing::slurm_rows_test {

using namespace std::chrono_literals;

namespace {

constexpr const char* smallCluster =
    "SelectType=select/cons_tres\nSelectTypeParameters=CR_CPU\nGresTypes=gpu\nLicenses=matlab:2\n"
    "NodeName=n[1-6] CPUs=4 RealMemory=8000 Gres=gpu:a100:2\nPartitionName=main Nodes=ALL Default=YES\n";

/// Returns empty text if the samples are absent.
std::string sample(const std::string& name)
{
    return readFile(environment("TOROID_TRACES") + "/../slurm-output/" + name).value_or("");
}

ObservedJob jobFrom(const std::string& fields)
{
    const auto line = "JobId=7 " + fields + " JobState=PENDING SubmitTime=1000 NumNodes=1 NumCPUs=1";
    return must(readJob(parseRecords(line, "JobId").at(0), StateSource::Queue, *configOf(smallCluster)));
}

std::shared_ptr<const ClusterConfig> configFrom(const SiteText& site, const std::string& nodes,
                                                const std::string& partitions)
{
    return must(
        ConfigText::of(site, {parseRecords(nodes, "NodeName"), parseRecords(partitions, "PartitionName")}).load());
}

/// Returns what a poll would see of an emulated cluster.
Observation observe(const ClusterState& state)
{
    Observation observation{state.now, state.config};
    for (int node = 0; node < state.config->nodes.count(); ++node)
        observation.statuses.push_back(state.statusOf(node));
    observation.reservations = state.reservations;
    for (const auto* job : state.jobs.all()) {
        auto& row = observation.jobs.emplace_back(ObservedJob{.id = job->userFacingId().id,
                                                              .rawId = job->arrayTask ? job->arrayTask->rawId : job->id,
                                                              .request = job->request,
                                                              .terms = job->terms,
                                                              .state = job->state,
                                                              .reason = job->reason,
                                                              .hold = job->hold,
                                                              .dependencies = job->dependencies,
                                                              .restarts = job->restarts,
                                                              .exitCode = job->exitCode,
                                                              .submitted = job->submitted,
                                                              .start = job->started,
                                                              .nodes = job->allocation.resources.nodes,
                                                              .ended = job->ended});
        row.terms.size = job->size();
        if (job->arrayTask)
            row.tasks.indexes = {job->arrayTask->index};
    }
    return observation;
}

std::string describe(const Job& job)
{
    return fmt::format("{} {} {} {} {} {} {} {}", job.label(), nameOf(job.state), reasonNameOf(job), job.restarts,
                       formatTime(job.submitted), formatTime(job.started.value_or(newYear)),
                       formatTime(job.ended.value_or(newYear)), job.terms.timeLimit.count());
}

std::string describe(const ClusterState& state)
{
    Words lines;
    for (const auto* job : state.jobs.all())
        lines.push_back(describe(*job) + ' ' + state.config->nodes.format(job->allocation.resources.nodes));
    std::ranges::sort(lines);
    return fmt::format("{}\n{} CPUs on {}; out: {}; {} reservations", joined(lines, "\n"), state.index.load.busyUnits,
                       state.config->nodes.format(state.index.busy.nodes),
                       state.config->nodes.format(state.index.unavailable), state.reservations.size());
}

std::string linesOnlyIn(const std::string& text, const std::string& other)
{
    const auto others = splitLines(other);
    Words lines;
    for (const auto line : splitLines(text)) {
        if (std::ranges::count(others, line) == 0)
            lines.emplace_back(line);
    }
    return joined(lines, "\n");
}

std::string randomLine(Random& random, const ClusterState& state)
{
    const auto jobs = state.jobs.all();
    const auto job = jobs.empty() ? "1" : jobs[random.below(static_cast<int>(jobs.size()))]->label();
    const int node = random.between(1, 6);
    switch (random.below(16)) {
    case 0: return "scancel " + job;
    case 1: return "scontrol hold " + job;
    case 2: return "scontrol release " + job;
    case 3: return "scontrol requeue " + job;
    case 4: return fmt::format("scontrol {} {}", random.oneIn(3) ? "suspend" : "resume", job);
    case 5: return fmt::format("scontrol update JobId={} TimeLimit={}", job, random.between(1, 5));
    case 6:
        return fmt::format("scontrol update NodeName=n{} State={} Reason=x", node, random.oneIn(2) ? "DRAIN" : "DOWN");
    case 7:
    case 8:
        return fmt::format("scontrol update NodeName={} State=RESUME",
                           state.config->nodes.format(state.index.unavailable));
    case 9:
        return fmt::format(
            "scontrol create reservation StartTime=now+60 Duration=1 Nodes=n{} Users=root Flags=IGNORE_JOBS", node);
    case 10: return fmt::format("sbatch --array=1-4%2 --sim-runtime={} -t 2 --wrap x", random.below(100));
    default:
        return fmt::format("sbatch -n {} --sim-runtime={} -t 2 --wrap x", random.between(1, 9),
                           random.oneIn(4) ? 0 : random.below(150));
    }
}

/// Returns the line that a `sacctmgr show` would print for a record with these values.
std::string accountingRow(const Words& command, std::map<std::string, std::string> values)
{
    std::string row;
    for (const auto& column : listItems(command.back().substr(command.back().find('=') + 1)))
        row += values[column] + '|';
    return row + '\n';
}

} // namespace

class SlurmRowsTest : public QObject {
    Q_OBJECT

private slots:
    void sampleJobsParse()
    {
        const auto text = sample("scontrol-jobs-oneliner.txt");
        if (text.empty())
            QSKIP("the samples of Slurm's output are absent");
        const auto config = configOf("NodeName=linux[1-888]\n");
        std::vector<ObservedJob> jobs;
        for (const auto& record : parseRecords(text, "JobId"))
            jobs.push_back(must(readJob(record, StateSource::Queue, *config)));
        QCOMPARE(jobs.size(), 100U);
        const auto& first = jobs.front();
        QCOMPARE(fmt::format("{} {} {} {} {} {}", first.id, first.request->name, first.request->user,
                             nameOf(first.state), config->nodes.format(first.nodes),
                             formatDuration(first.terms.timeLimit)),
                 "6833 job-general-1 johndoe RUNNING linux1 365-00:00:00");
        QCOMPARE(first.terms.size.memoryMb, 2 << 20);
        QCOMPARE(formatTime(first.submitted), "2025-04-06T09:45:37");
    }

    void samplePartitionsParse()
    {
        const auto text = sample("scontrol-partitions-owens.txt");
        if (text.empty())
            QSKIP("the samples of Slurm's output are absent");
        std::string nodes;
        for (const auto& name : must(expandHosts("o[0001-0824]")))
            nodes += fmt::format("NodeName={} CPUs=28\n", name);
        const auto config = configFrom({}, nodes, text);
        const auto records = parseRecords(text, "PartitionName");
        QCOMPARE(config->partitions.size(), splitLines(trimmed(text)).size());
        for (std::size_t index = 0; index < records.size(); ++index)
            QCOMPARE(config->partitions[index].nodes.count(), records[index].count("TotalNodes"));
        const auto& batch = config->partitions.front();
        QVERIFY(batch.isDefault && batch.state == PartitionState::Inactive && batch.maxTime == 168h
                && batch.defaultTime == 1h);
        QCOMPARE(batch.access.denyAccounts.size(), 40U);
    }

    void sampleNodesParse()
    {
        const auto text = sample("sinfo-gres-osc.txt.gz");
        if (text.empty())
            QSKIP("the samples of Slurm's output are absent");
        // The sample's columns are the node's name, its GRES, its GRES in use and its state.
        std::string rows;
        std::map<std::string_view, std::string> gpus;
        for (const auto line : splitLines(trimmed(text))) {
            auto cells = split(line, ' ');
            std::erase(cells, "");
            rows += fmt::format("{}|{}|0/4/0/4|4|1|4|1|1000|0|1|(null)|{}|Unknown|Unknown|none|\n", cells.at(0),
                                cells.at(3), cells.at(1));
            gpus[cells[0]] = cells[1].starts_with("gpu:") ? cells[1].substr(0, cells[1].find('(')) : "";
        }
        const auto nodes = must(parseSinfo(rows, "|", SinfoFormat::Letters));
        const auto config = must(ConfigText::of({}, {nodes}).load());
        QCOMPARE(config->nodes.list().size(), gpus.size());
        QCOMPARE(formatGres(config->nodes[0].gresOfWholeNode()), "gpu:a100:4");
        for (const auto& node : config->nodes.list())
            QCOMPARE(formatGres(node.gresOfWholeNode()), gpus.at(node.name));
        QCOMPARE(joined(config->unmodelled, "; "), "");
        QVERIFY(readNodeStatus(nodes.front()).takesJobs());
    }

    void sampleStatisticsParse()
    {
        const auto text = sample("sdiag.txt");
        if (text.empty())
            QSKIP("the samples of Slurm's output are absent");
        const auto found = parseSdiag(text).value_or(Statistics());
        QCOMPARE(fmt::format("{} {} {} {} {}", formatTime(found.since), found.submitted, found.cancelled,
                             found.backfilled, formatTime(found.backfill.lastAt.value_or(Time()))),
                 "2017-04-12T02:00:00 9706 2835 793 2017-04-12T11:03:21");
        QCOMPARE(fmt::format("{} {} {} {}", found.main.count, found.main.maxMicroseconds, found.backfill.count,
                             found.backfill.lastQueueLength),
                 "34585 1407590 529 57064");
    }

    void rowsThatDontAddUpAreRefused()
    {
        constexpr auto keys = std::to_array<std::string_view>({"a", "b"});
        QCOMPARE(std::string(must(parseRows("1|x\ny|\n2||\n", "|", keys)).at(0).raw("b")), "x\ny");
        QVERIFY(must(parseRows("", "|", keys)).empty());
        for (const auto* text : {"1|x|\n2|", "1|x|y|z|\n", "1|x|\ncut"})
            VERIFY_CONTAINS(errorOf(parseRows(text, "|", keys)), "columns that were asked for");
    }

    void releasesSpellGresDifferently()
    {
        for (const std::string spelling : {"gpu:a100:2", "gres:gpu:a100:2", "gres/gpu:a100:2", "gres/gpu:a100=2"})
            QCOMPARE(formatGres(jobFrom("TresPerNode=" + spelling + " TresPerTask=cpu=2").terms.size.gres),
                     "gpu:a100:2");
    }

    /// The first of each pair is the output of Slurm 22.05 and 24.11, and the second that of 26.05.
    void releasesSpellExclusiveDifferently()
    {
        for (const auto* shared : {"OverSubscribe=OK", "OverSubscribe=NO Exclusive=NO", "OverSubscribe=USER",
                                   "OverSubscribe=NO Exclusive=USER"})
            QVERIFY2(!jobFrom(shared).request->exclusive, shared);
        for (const auto* whole : {"OverSubscribe=NO", "OverSubscribe=NO Exclusive=NODE"})
            QVERIFY2(jobFrom(whole).request->exclusive, whole);
        const auto formatFor = [](const char* help) { return JobColumns::ofSqueue(help).squeueCommand("|").back(); };
        VERIFY_CONTAINS(formatFor("ExcNodes            Exclusive           exit_code           Feature\n"),
                        ",Exclusive:|");
        QVERIFY(formatFor("").find("Exclusive") == std::string::npos);

        const auto config =
            configFrom({}, "NodeName=n1\n",
                       "PartitionName=a OverSubscribe=EXCLUSIVE\nPartitionName=b Exclusive=NODE OverSubscribe=NO\n"
                       "PartitionName=c Exclusive=NO OverSubscribe=NO\n");
        for (const auto& partition : config->partitions)
            QCOMPARE(partition.overSubscribe.mode,
                     partition.name == "c" ? OverSubscribe::Mode::No : OverSubscribe::Mode::Exclusive);
        QCOMPARE(joined(config->unmodelled, ";"), "");
        QCOMPARE(
            joined(configFrom({}, "NodeName=n1\n", "PartitionName=p ReqResv=YES OverSubscribe=NO\n")->unmodelled, ";"),
            "a partition's ReqResv");
    }

    /// The row is what Slurm 24.11 prints for `sbatch -N 2 -n 3 --mem=300`, cancelled while pending.
    void sacctHasAWaitingJobsCpusOnlyInItsRequest()
    {
        const auto rows =
            must(JobColumns::ofSacct("").parse("52|52|pend|root|root|root|normal|main|CANCELLED by "
                                               "0|1798863099|Unknown|None|1798863105|Partition_Limit|2|0|"
                                               "billing=3,cpu=3,mem=600M,node=2||None assigned|||1|0:0|\n",
                                               "|"));
        const auto job = must(readJob(rows.at(0), StateSource::Accounting, *configOf(smallCluster)));
        QCOMPARE(fmt::format("{} {} {}", job.terms.size.nodes, job.terms.size.cpus, job.terms.size.memoryMb),
                 "2 3 600");
        QCOMPARE(job.request->tasks, 3);
    }

    void importAndPollingReadASacctRowAlike_data()
    {
        QTest::addColumn<std::string>("state");
        QTest::addColumn<std::string>("tres");
        QTest::addColumn<std::string>("expected");
        const auto add = [](const std::string& state, const std::string& tres, const std::string& expected) {
            QTest::addRow("%s %s", state.c_str(), tres.c_str()) << state << tres << expected;
        };
        const auto addStates = [&](const std::string& expected, const char* states) {
            for (const auto& state : listItems(states))
                add(state, "mem=1G", expected + " 1024 ");
        };
        for (const auto& state : listItems("BOOT_FAIL,CANCELLED,COMPLETED,DEADLINE,FAILED,NODE_FAIL,OUT_OF_MEMORY,"
                                           "PREEMPTED,REQUEUED,TIMEOUT"))
            addStates(state, state.c_str());
        addStates("PENDING", "PENDING,REQUEUE_HOLD,REQUEUE_FED,RESV_DEL_HOLD,EXPEDITING");
        addStates("RUNNING", "RUNNING,SUSPENDED,CONFIGURING,COMPLETING,POWER_UP_NODE,SIGNALING,STAGE_OUT,STOPPED");
        addStates("FAILED", "SPECIAL_EXIT,LAUNCH_FAILED");
        addStates("CANCELLED", "CANCELLED by 123,CANCELLED+,REVOKED");
        addStates("REQUEUED", "RESIZING");
        add("COMPLETED", "mem=1.50G", "COMPLETED 1536 ");
        add("COMPLETED", "mem=1100K", "COMPLETED 2 ");
        add("COMPLETED", "mem=7.81G,gres/gpu=4", "COMPLETED 7998 gpu:4");
        add("COMPLETED", "mem=0.01T,gres/gpu=1.50K", "COMPLETED 10486 gpu:1536");
        add("COMPLETED", "gres/gpu=2,gres/gpu:a100=2", "COMPLETED 0 gpu:2");
    }

    void importAndPollingReadASacctRowAlike()
    {
        QFETCH(const std::string, state);
        QFETCH(const std::string, tres);
        QFETCH(const std::string, expected);
        const auto row = fmt::format("7|7|a|ann|users|physics|normal|main|{}|1000|1000|2000|3000|01:00:00|2|1.50K||"
                                     "cpu=1536,node=2,{}|n[1-2]|||1|3:0|\n",
                                     state, tres);
        const auto config = configOf(smallCluster);
        const auto columns = JobColumns::ofSacct("");
        const auto polled = must(readJob(must(columns.parse(row, "|")).at(0), StateSource::Accounting, *config));
        const auto format = columns.sacctCommand("|", {}, {}).back();
        const auto imported =
            must(parseJobLog(row, "jobs", {.columns = listItems(splitKeyValue(format).value)})).runs.at(0);

        // An import has no suspended jobs, because sacct doesn't say when a job was suspended.
        const auto polledState = polled.state == JobState::Suspended ? JobState::Running : polled.state;
        const auto& size = polled.terms.size;
        QCOMPARE(fmt::format("{} {} {}", nameOf(polledState), size.memoryMb, formatGres(size.gres)),
                 fmt::format("{} {} {}", nameOf(imported.state), imported.details.tres["mem"],
                             formatGres(gresIn(imported.details.tres))));
        QCOMPARE(fmt::format("{} {} {}", nameOf(polledState), size.memoryMb,
                             size.gres.empty() ? "" : fmt::format("gpu:{}", size.gres["gpu"])),
                 expected);
        QVERIFY(
            std::tuple(polled.id, size.nodes, size.cpus, polled.terms.timeLimit, polled.exitCode)
            == std::tuple(imported.id, imported.computeNodes, imported.cpus, imported.timeLimit, imported.exitCode));
        QVERIFY(std::tuple(polled.submitted, polled.hasStarted() ? polled.start : std::nullopt, polled.ended)
                == std::tuple(imported.submitted, imported.started, imported.ended));
    }

    void sdiagKeepsTheTotalsAndTriedDepths()
    {
        const auto statistics = parseSdiag("Data since      Wed Apr 12 02:00:00 2017\nBackfilling stats\n"
                                           "\tTotal backfilled jobs (since last slurm start): 50\n"
                                           "\tTotal backfilled jobs (since last stats cycle start): 8\n"
                                           "\tTotal backfilled heterogeneous job components: 3\n\tTotal cycles: 2\n"
                                           "\tLast depth cycle: 9\n\tLast depth cycle (try sched): 5\n\tDepth Mean: 7\n"
                                           "\tDepth Mean (try depth): 6\n")
                                    .value_or(Statistics());
        QCOMPARE(fmt::format("{} {} {} {} {}", statistics.backfilledEarlier, statistics.backfilled,
                             statistics.backfilledComponents, statistics.backfill.lastSkipped,
                             statistics.backfill.totalSkipped),
                 "42 8 3 4 2");
    }

    void sdiagTimesNeedNoUnixSeconds()
    {
        for (const auto* since : {"Sun Apr  2 02:00:00 2017", "Sun Apr 02 04:00:00 2017 (1491098400)"})
            QCOMPARE(unixSeconds(parseSdiag(fmt::format("Data since      {}\n", since)).value_or(Statistics()).since),
                     1'491'098'400);
    }

    void endsAreRead_data()
    {
        addRows({{"FAILED ExitCode=9", "FAILED 0:9"},
                 {"FAILED ExitCode=139", "FAILED 0:11"},
                 {"FAILED ExitCode=0:11", "FAILED 0:11"},
                 {"FAILED ExitCode=768", "FAILED 3:0"},
                 {"FAILED ExitCode=3:0", "FAILED 3:0"},
                 {"CANCELLED ExitCode=0:15", "CANCELLED 0:0"},
                 {"NODE_FAIL ExitCode=0:1", "NODE_FAIL 1:0"},
                 {"DEADLINE ExitCode=1", "DEADLINE 1:0"},
                 {"BOOT_FAIL ExitCode=0:0", "BOOT_FAIL 0:0"}});
    }

    void endsAreRead()
    {
        QFETCH(const std::string, input);
        QFETCH(const std::string, expected);
        const auto job = jobFrom("JobState=" + input);
        QCOMPARE(fmt::format("{} {}:{}", nameOf(job.state), job.exitCode, job.signal), expected);
    }

    void memoryPerGpuComesFromTheTotal()
    {
        QCOMPARE(jobFrom("MinMemoryNode=100M AllocTRES=cpu=1,mem=3000M,node=1,gres/gpu=1").request->memoryPerNodeMb,
                 3000);
    }

    void reasonsAndDependenciesAreRead()
    {
        QCOMPARE(jobFrom("Reason=ReqNodeNotAvail, UnavailableNodes:n[1-2]").reason, WaitReason::NodesUnavailable);
        QCOMPARE(jobFrom("Reason=AssocGrpCPUMinutesLimit").otherReason, "AssocGrpCPUMinutesLimit");
        QCOMPARE(jobFrom("Reason=launch failed requeued held Priority=0").hold, Hold::Admin);
        const auto job = jobFrom("Dependency=afterok:1(failed),afterany:3_*(unfulfilled),singleton(unfulfilled)");
        QCOMPARE(job.request->dependency, "afterok:1,afterany:3,singleton");
        QVERIFY(job.dependencies.canNeverBeMet());
        QCOMPARE(formatArrayIndexes(jobFrom("ArrayJobId=7 ArrayTaskId=1-9:4,20%2").tasks.indexes), "1,5,9,20");
    }

    void nodeStatesAreRead_data()
    {
        addRows({{"idle~", "up"},
                 {"mixed-", "up"},
                 {"allocated$", "up"},
                 {"maint", "up"},
                 {"idle*", "down"},
                 {"down~", "down"},
                 {"draining@", "drain"},
                 {"drained*", "down drain"},
                 {"failing", "fail"},
                 {"fail*", "down fail"},
                 {"inval", "drain"}});
    }

    void nodeStatesAreRead()
    {
        QFETCH(const std::string, input);
        QFETCH(const std::string, expected);
        const auto status = readNodeStatus({{{"State", input}, {"Reason", "none"}}});
        QCOMPARE(std::string(trimmed(fmt::format("{}{}{}", status.takesJobs() ? "up" : "", status.down ? "down" : "",
                                                 status.drain  ? " drain"
                                                 : status.fail ? " fail"
                                                               : ""))),
                 expected);
    }

    void whatCannotBeReadIsListed()
    {
        const auto config = configFrom(
            {.settings =
                 "ClusterName = c\nSlurmUser = slurm(64030)\nSelectType = select/cons_tres\nPreemptMode = "
                 "PRIORITY,NOVEL\nProlog = /bin/p\nEpilog = (null)\n"
                 "SchedulerParameters = bf_window=60,bf_topopt_enable\nMinJobAge = 0 sec\nSuspendTime = 600 sec\n",
             .topology = "BlockName=b1 BlockIndex=0 Nodes=n[1-2] BlockSize=2\n"},
            "NodeName=n1 Features=a\"b#c\nNodeName=n2\n",
            "PartitionName=p Nodes=n[1-3] ReqResv=YES ExclusiveUser=NO PriorityTier=0 Topology=gone\n");
        QCOMPARE(fmt::format("{} {} {} {}", config->slurmUser, config->scheduler.backfillWindow.count(),
                             config->partitions.at(0).priorityTier, joined(config->nodes[0].features, ",")),
                 "slurm 3600 0 abc");
        QCOMPARE(config->topologies.at(0).blockSizes, std::vector{2});
        QVERIFY(config->minJobAge > 0s);
        QCOMPARE(config->unmodelled.size(), 4U);
        for (const auto* part : {"PreemptMode", "Prolog", "bf_topopt_enable", "a partition's ReqResv"})
            VERIFY_CONTAINS(joined(config->unmodelled, "\n"), part);
    }

    void theInsideOfNodesIsKept()
    {
        const auto config = configFrom(
            {.settings = "JobDefaults = DefCpuPerGPU=2,DefMemPerGPU=300\nCompleteWait = 3 sec\nProlog[0] = /p\n"
                         "MaxTasksPerNode = 512\nJobSubmitPlugins = lua\nSelectType = select/cons_tres\n",
             .specialisedResources =
                 readSpecialisedResources("NodeName=n1 CoreSpecCount=1 CPUSpecList=11 MemSpecLimit=5\n")},
            "NodeName=n1 CPUs=12 Sockets=3 CoresPerSocket=4 RealMemory=100 Gres=gpu:a:4(S:0,2),bw:no_consume:4\n",
            "PartitionName=p Nodes=n1 JobDefaults=DefCpuPerGPU=4 SuspendTime=GLOBAL ReqResv=YES\n");
        const auto& node = config->nodes[0];
        QCOMPARE(node.gpuDevices.size(), 4U);
        QCOMPARE(node.gpuDevices[1].sockets.next(0), 0);
        QCOMPARE(node.gpuDevices[2].sockets.next(0), 2);
        QCOMPARE(node.unconsumedGres, Words{"bw"});
        QCOMPARE(node.effectiveCpus(), 11);
        QCOMPARE(node.effectiveMemoryMb(), 95);
        QCOMPARE(config->select.gpuDefaults.memoryMb, 300);
        QCOMPARE(config->partitions.at(0).gpuDefaults.cpus, 4);
        QCOMPARE(config->completeWait, 3s);
        QCOMPARE(joined(config->unmodelled, "; "), "JobSubmitPlugins; a partition's ReqResv; Prolog");
    }

    void defaultsAreNoOptionsOfAJob()
    {
        const auto job = jobFrom("TresPerJob=gres/gpu:2 CpusPerTres=gpu:4 MemPerTres=gpu:200 MinMemoryNode=200M "
                                 "AllocTRES=mem=400M SocketsPerNode=* CoresPerSocket=* ThreadsPerCore=* CoreSpec=N/A");
        const auto& request = *job.request;
        QVERIFY(request.cpusPerGpu == 0 && request.memoryPerGpuMb == 0 && request.memoryPerNodeMb == 0);
        QVERIFY(request.socketsPerNode == 0 && request.threadsPerCore == 0 && !request.specialisedCores);
        QCOMPARE(jobFrom("CpusPerTres=gres/gpu:4").request->cpusPerGpu, 4);
    }

    void gpusAreCountedOnce()
    {
        const auto job = jobFrom("TresPerJob=gres/gpu:a100:2 TresPerNode=gres/gpu:2 AllocTRES=gres/gpu=2");
        QCOMPARE(formatGres(job.terms.size.gres), "gpu:a100:2");
    }

    void aReservationKeepsItsCoresAndLicences()
    {
        const auto config = configOf(smallCluster);
        const auto rows = parseRecords("ReservationName=r StartTime=1000 EndTime=2000 Nodes=n[1-2] CoreCnt=3 "
                                       "Flags=SPEC_NODES   NodeName=n1 CoreIDs=0,2   NodeName=n2 CoreIDs=1 "
                                       "TRES=cpu=3,gres/gpu=2 Groups=staff Licenses=matlab:1",
                                       "ReservationName");
        const auto reservation = readReservation(rows.at(0), config->nodes).value_or(Reservation());
        QCOMPARE(reservation.shares.size(), 2U);
        QCOMPARE(reservation.shares[0].cpus, 2);
        QCOMPARE(reservation.shares[1].gres["gpu:a100"], 1);
        QCOMPARE(reservation.groups, Words{"staff"});
        QCOMPARE(reservation.licences["matlab"], 1);
    }

    void associationsWithoutTheirParentsAreKept()
    {
        const auto accounts =
            accountsFileOf(accountingRow(qosCommand(), {{"Name", "high"}, {"MaxTRESPerUser", "cpu=8"}}),
                           accountingRow(associationsCommand("c"),
                                         {{"Account", "sub"}, {"User", "ann"}, {"QOS", "high"}, {"MaxJobs", "2"}}),
                           "");
        const auto config = configFrom({.accounts = accounts}, "NodeName=n1\n", "");
        QVERIFY2(config->accounting.find("sub", "ann") != nullptr && config->accounting.findQos("high") != nullptr,
                 accounts.c_str());
        QCOMPARE(config->accounting.find("sub", "ann")->limits.perUser.runningJobs, 2);
        QCOMPARE(config->accounting.findQos("high")->limits.perUser.tres["cpu"], 8);
    }

    void qosFlagsAndUserSettingsAreKept()
    {
        const auto accounts =
            accountsFileOf(accountingRow(qosCommand(), {{"Name", "high"},
                                                        {"MaxSubmitJobsPerUser", "4"},
                                                        {"GrpSubmitJobs", "12"},
                                                        {"Flags", "DenyOnLimit,NoDecay,Novel"}}),
                           accountingRow(associationsCommand("c"), {{"Account", "a"}, {"User", "ann"}})
                               + accountingRow(associationsCommand("c"), {{"Account", "b"}, {"User", "ann"}}),
                           "ann|b|a|\nroot|root||\n");
        const auto config = configFrom({.accounts = accounts}, "NodeName=n1\n", "");
        const auto& accounting = config->accounting;
        const auto* qos = accounting.findQos("high");
        QVERIFY2(qos != nullptr && accounting.find("b", "ann") != nullptr, accounts.c_str());
        QCOMPARE(qos->limits.perUser.submittedJobs, 4);
        QCOMPARE(qos->limits.group.submittedJobs, 12);
        QVERIFY(qos->denyOnLimit && qos->flags.noDecay);
        VERIFY_CONTAINS(joined(config->unmodelled, "\n"), "an unknown flag");
        QVERIFY(accounting.find("b", "ann")->isDefaultAccount);
        QVERIFY(accounting.isCoordinator("ann", "a") && !accounting.isCoordinator("ann", "b"));
    }

    void pollingBacksOff()
    {
        QCOMPARE(PollInterval().pause(), 10s);
        QCOMPARE(PollInterval{.isHidden = true}.pause(), 60s);
        QCOMPARE(PollInterval{.took = 900ms}.pause(), 10s);
        QCOMPARE(PollInterval{.took = 5s}.pause(), 45s);
        QCOMPARE(PollInterval{.took = 2min}.pause(), 300s);
        QCOMPARE(PollInterval{.failures = 3}.pause(), 40s);
        QCOMPARE(PollInterval{.failures = 1000}.pause(), 60s);
        QCOMPARE((PollInterval{.interval = 1h, .failures = 2}.pause()), 3600s);
    }

    void theLockLetsOnlyOwnJobsPass_data()
    {
        addRows({{"squeue -u bob", "reads"},
                 {"scontrol -o show job 2", "reads"},
                 {"sdiag", "reads"},
                 {"scancel --help", "reads"},
                 {"sbatch --segment=2 x", "own"},
                 {"scancel 1", "own"},
                 {"scancel --me", "own"},
                 {"scontrol hold 1", "own"},
                 {"scontrol update JobId=1 Comment=x", "own"},
                 {"scontrol update job 1 Comment=x", "own"},
                 {"scontrol hold Name=wrap", "all"},
                 {"scancel --user=ann,carl", "all"},
                 {"scancel 1 2", "all"},
                 {"scancel 1 99", "all"},
                 {"scancel -p main", "all"},
                 {"scontrol release 2", "all"},
                 {"scontrol -M show shutdown", "all"},
                 {"scontrol", "all"},
                 {"scontrol reconfigure", "all"},
                 {"sdiag -r", "all"},
                 {"scontrol update NodeName=n1 State=DRAIN Reason=show", "all"}});
    }

    void theLockLetsOnlyOwnJobsPass()
    {
        QFETCH(const std::string, input);
        QFETCH(const std::string, expected);
        const auto cluster = must(EmulatedBackend::create({configOf(smallCluster), newYear}));
        for (const auto* user : {"ann", "bob"})
            QVERIFY(runLine(*cluster, "sbatch -H --wrap x", user).succeeded);
        const auto scope = scopeOf(must(splitWords(input)), cluster->state(), "ann");
        QCOMPARE(std::string(scope == CommandScope::Reads     ? "reads"
                             : scope == CommandScope::OwnJobs ? "own"
                                                              : "all"),
                 expected);
    }

    void pollsRebuildTheState_data()
    {
        QTest::addColumn<int>("seed");
        for (int seed = 1; seed <= 40; ++seed)
            QTest::addRow("%d", seed) << seed;
    }

    /// An emulated cluster replaces the real one, and is polled only now and then.
    void pollsRebuildTheState()
    {
        QFETCH(const int, seed);
        Random random(seed);
        const auto real = must(EmulatedBackend::create({configOf(smallCluster), newYear}));
        ClusterState seen;
        int events = 0;
        for (int poll = 0; poll < 150; ++poll) {
            for (int step = random.below(8); step > 0; --step) {
                runLine(*real, randomLine(random, real->state()));
                must(real->advance(Seconds(random.below(2) * random.below(35))));
            }
            applyObservation(observe(real->state()), seen, [&](const Event& /*event*/) { ++events; });
            QCOMPARE(linesOnlyIn(describe(seen), describe(real->state())),
                     linesOnlyIn(describe(real->state()), describe(seen)));

            const int before = events;
            applyObservation(observe(real->state()), seen, [&](const Event& /*event*/) { ++events; });
            QCOMPARE(events, before);
            auto rebuilt = seen;
            rebuildIndex(rebuilt);
            QVERIFY(rebuilt.index == seen.index);
        }
        QVERIFY(seen.startCount > 50);
    }

    void pollsThatLackJobsStillShowTheirUse_data() { pollsRebuildTheState_data(); }

    void pollsThatLackJobsStillShowTheirUse()
    {
        QFETCH(const int, seed);
        Random random(seed);
        const auto real = must(EmulatedBackend::create({configOf(smallCluster), newYear}));
        ClusterState seen;
        for (int poll = 0; poll < 60; ++poll) {
            for (int step = random.below(4); step > 0; --step) {
                const auto line = fmt::format("sbatch -c {} --sim-runtime={} -t 5 --wrap x", random.between(1, 4),
                                              random.between(1, 250));
                QVERIFY(runLine(*real, line, random.oneIn(3) ? "ann" : "bob").succeeded);
                must(real->advance(Seconds(random.below(20))));
            }
            auto observation = observe(real->state());
            observation.mayHaveUnlistedJobs = true;
            std::erase_if(observation.jobs, [](const ObservedJob& job) { return job.request->user == "bob"; });
            for (int node = 0; node < real->state().config->nodes.count(); ++node)
                observation.used.push_back(real->state().usedOn(node));
            std::int64_t peak = 0;
            applyObservation(observation, seen,
                             [&](const Event& /*event*/) { peak = std::max(peak, seen.index.load.busyUnits); });
            QVERIFY(peak <= seen.config->unitCount());
            QCOMPARE(seen.index.load.busyUnits, real->state().index.load.busyUnits);
            for (const auto& share : observation.used)
                QCOMPARE(seen.usedOn(share.node).cpus, share.cpus);
            auto rebuilt = seen;
            rebuildIndex(rebuilt);
            QVERIFY(rebuilt.index == seen.index);
        }
    }

    void aVanishedTaskWasCancelledOnlyIfSlurmForgetsSlowly()
    {
        for (const auto& [shownFor, expected] : {std::pair(300s, "CANCELLED"), {2s, "UNKNOWN"}}) {
            const auto real = must(EmulatedBackend::create({configOf(smallCluster), newYear}));
            outputOf(*real, "sbatch -H --array=1 --wrap x");
            ClusterState seen;
            auto observation = observe(real->state());
            observation.minJobAge = shownFor;
            applyObservation(observation, seen, [](const Event& /*event*/) {});
            observation.jobs.clear();
            observation.time += 10s;
            applyObservation(observation, seen, [](const Event& /*event*/) {});
            QCOMPARE(std::string(nameOf(seen.jobs.all().at(0)->state)), expected);
        }
    }

    void aForgottenJobEndsAsUnknown()
    {
        const auto real = must(EmulatedBackend::create({configOf(smallCluster), newYear}));
        ClusterState seen;
        const auto poll = [&] { applyObservation(observe(real->state()), seen, [](const Event& /*event*/) {}); };
        outputOf(*real, "sbatch -t 1 --wrap x");
        poll();
        must(real->advance(10min));
        Words ends;
        applyObservation(observe(real->state()), seen, [&](const Event& event) {
            if (const auto* ended = std::get_if<JobEnded>(&event.fact))
                ends.emplace_back(nameOf(ended->state));
        });
        QCOMPARE(joined(ends, ","), "UNKNOWN");
        QCOMPARE(seen.jobs.size(), 0);
    }
};

TOROID_TEST(SlurmRowsTest)

} // namespace toroid::testing::slurm_rows_test

#include "tst_slurm_rows.moc"
