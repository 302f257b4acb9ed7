// SPDX-License-Identifier: GPL-3.0-only
#include "backends/slurm/slurm_poller.h"

#include "backends/slurm/account_rows.h"
#include "backends/slurm/accounted_runs.h"
#include "backends/slurm/merged_tasks.h"
#include "cluster/run_usage.h"
#include "config/unmodelled_settings.h"
#include "slurmtext/units.h"

#include <algorithm>
#include <filesystem>
#include <map>

namespace toroid {
namespace {

using namespace std::chrono_literals;

constexpr auto settingsInterval = 10min;
/// How often sshare is read. In between, the state adds up usage itself.
constexpr auto usageInterval = 1h;
/// sacct is asked to go back at most this far, however long the recording has paused.
constexpr std::chrono::days maxCatchUp{7};
/// A run may have ended this long before a poll that still showed it as completing.
constexpr auto maxCompletingTime = 10min;
/// How often sacct is asked what ended jobs have used, and how long slurmdbd may take to learn of an end.
constexpr auto measurementInterval = 1min;
constexpr auto accountingDelay = 5s;
constexpr std::size_t maxReportedRowErrors = 3;
constexpr std::size_t maxIdsPerQuery = 1000;

std::int64_t leadingNumber(std::string_view text)
{
    return parseInteger(text.substr(0, text.find_first_not_of("0123456789"))).value_or(0);
}

void addEarlierRuns(ObservedJob& job, std::span<const ObservedJob> runs)
{
    for (const auto& run : runs) {
        if (run.submitted < job.submitted && run.ended)
            job.earlierRuns.push_back({*run.ended, run.state, run.exitCode});
    }
}

} // namespace

Result<Observation> SlurmPoller::poll()
{
    Observation observation;
    const bool readsSettings =
        !m_settingsReadAt || std::chrono::steady_clock::now() - *m_settingsReadAt >= settingsInterval;
    // A failed poll leaves m_settingsReadAt unset, because the controller may come back with other settings.
    const auto previousReadAt = std::exchange(m_settingsReadAt, std::nullopt);
    if (readsSettings)
        TRY(readSettings(observation));

    const auto separator = randomSeparator();
    enum : std::uint8_t { Date, Squeue, Sinfo, Partitions, Reservations };
    const auto answers = TRY(m_link.runQueries({{{"date", "+%s"}},
                                                {m_squeueColumns.squeueCommand(separator)},
                                                {sinfoCommand(separator, m_sinfoFormat)},
                                                {{"scontrol", "--all", "--oneliner", "show", "partition"}},
                                                {{"scontrol", "--oneliner", "show", "reservation"}}}));
    const auto seconds = parseInteger(trimmed(answers[Date])).value_or(0);
    if (seconds <= 0 || seconds >= unixSeconds(endOfTime))
        return fail("date printed '{}', and not the time", excerpt(answers[Date]));
    observation.time = fromUnixSeconds(seconds);

    auto nodes = TRY(parseSinfo(answers[Sinfo], separator, m_sinfoFormat));
    const auto jobs = TRY(withErrorContext("squeue", m_squeueColumns.parse(answers[Squeue], separator)));
    m_removedNodes.addTo(nodes, jobs);
    TRY(readMachine({std::move(nodes), parseRecords(answers[Partitions], "PartitionName"),
                     parseRecords(answers[Reservations], "ReservationName")},
                    observation));
    m_site.rowErrors.clear();
    for (const auto& row : jobs) {
        if (auto job = readJob(row, StateSource::Queue, *m_config))
            observation.jobs.push_back(std::move(*job));
        else if (m_site.rowErrors.size() < maxReportedRowErrors)
            m_site.rowErrors.push_back("a job is left out: " + job.error().message());
    }
    TRY(separateMergedTasks(observation, m_squeueColumns, m_link));
    observation.minJobAge = m_minJobAge;
    observation.mayHaveUnlistedJobs = m_hasPrivateJobs || !m_site.rowErrors.empty();
    TRY(readAccounting(observation));
    readMeasurements(observation);

    if (observation.usage) {
        m_usageReadAt = observation.time;
        for (auto& usage : *observation.usage)
            usage.asOf = observation.time;
    }
    m_recordedUntil = observation.time;
    m_settingsReadAt = readsSettings ? std::chrono::steady_clock::now() : previousReadAt;
    return observation;
}

Result<> SlurmPoller::readSettings(Observation& observation)
{
    enum : std::uint8_t {
        Config,
        UserName,
        Licences,
        Topology,
        Sdiag,
        SinfoVersion,
        SqueueColumns,
        SqueueHelp,
        SacctColumns,
        Nodes
    };
    const auto outputs =
        TRY(m_link.runQueries({{{"scontrol", "show", "config"}},
                               {{"id", "-un"}},
                               {{"scontrol", "--oneliner", "show", "licenses"}, /*isRequired=*/false},
                               {{"scontrol", "show", "topology"}, /*isRequired=*/false},
                               {{"sdiag"}, /*isRequired=*/false},
                               {{"sinfo", "--version"}, /*isRequired=*/false},
                               {{"squeue", "--helpFormat"}, /*isRequired=*/false},
                               {{"squeue", "--help"}, /*isRequired=*/false},
                               {{"sacct", "--helpformat"}, /*isRequired=*/false},
                               {{"scontrol", "--all", "--oneliner", "show", "node"}, /*isRequired=*/false}}));
    const auto settings = parseSettings(outputs[Config]);
    if (settings.raw("SLURM_VERSION").empty())
        return fail("scontrol show config names no SLURM_VERSION, so these commands aren't Slurm's");
    m_site = {.version = settings.text("SLURM_VERSION"),
              .user = std::string(trimmed(outputs[UserName])),
              .hasAccounting = settings.raw("AccountingStorageType").ends_with("/slurmdbd"),
              .canReboot = turnsSettingOn(settings.raw("RebootProgram")),
              .hasFeaturePlugin = turnsSettingOn(settings.raw("NodeFeaturesPlugins"))};
    m_siteText = {outputs[Config],
                  outputs[Licences],
                  outputs[Topology],
                  {},
                  std::move(m_siteText.accounts),
                  readSpecialisedResources(outputs[Nodes])};
    const Seconds minJobAge(leadingNumber(settings.raw("MinJobAge")));
    m_minJobAge = minJobAge > 0s ? minJobAge : unlimited;
    m_hasPrivateJobs = contains(listItems(settings.raw("PrivateData")), "jobs");
    observation.statistics = parseSdiag(outputs[Sdiag]);
    // Use sinfo's own version, because the commands may be older than the controller. Names need 22.05.
    m_sinfoFormat =
        leadingNumber(split(outputs[SinfoVersion], ' ').back()) >= 22 ? SinfoFormat::Names : SinfoFormat::Letters;
    m_squeueColumns = JobColumns::ofSqueue(outputs[SqueueColumns] + outputs[SqueueHelp]);
    m_sacctColumns = JobColumns::ofSacct(outputs[SacctColumns]);

    // Slurm has topology.yaml from 25.05 on. The file is read directly, as not every such release can print it.
    if (leadingNumber(m_site.version) >= 25) {
        const auto path = std::filesystem::path(settings.text("SLURM_CONF")).replace_filename("topology.yaml");
        m_siteText.topologyYaml = TRY(m_link.runQueries({{{"cat", "--", path}, /*isRequired=*/false}})).front();
    }
    if (!m_site.hasAccounting) {
        m_siteText.accounts.clear();
        return {};
    }
    enum : std::uint8_t { QosList, Associations, Users, Sshare };
    const auto accounting =
        TRY(m_link.runQueries({{qosCommand(), /*isRequired=*/false},
                               {associationsCommand(settings.text("ClusterName")), /*isRequired=*/false},
                               {usersCommand(), /*isRequired=*/false},
                               {sshareCommand(), /*isRequired=*/false}}));
    // While slurmdbd is down, the controller keeps using the accounts that it has, and so does the poller.
    if (auto accounts = accountsFileOf(accounting[QosList], accounting[Associations], accounting[Users]);
        !accounts.empty())
        m_siteText.accounts = std::move(accounts);
    const bool isUsageDue = m_recordedUntil.value_or(endOfTime) - m_usageReadAt >= usageInterval;
    // poll() fills in Usage::asOf, once it knows the cluster's time.
    if (!accounting[Sshare].empty() && isUsageDue)
        observation.usage = parseSshare(accounting[Sshare], {});
    return {};
}

Result<> SlurmPoller::readMachine(const MachineRows& machine, Observation& observation)
{
    if (machine.nodes.empty())
        return fail("sinfo shows no node: no partition has one, or PrivateData hides them");
    if (auto text = ConfigText::of(m_siteText, machine);
        !haveSameText(text.files, m_configText.files) || text.unmodelled != m_configText.unmodelled) {
        m_config = TRY(text.load());
        m_configText = std::move(text);
    }
    observation.config = m_config;
    observation.statuses.resize(m_config->nodes.count());
    observation.used.resize(m_config->nodes.count());
    for (const auto& row : machine.nodes) {
        if (const auto node = m_config->nodes.find(row.raw("NodeName"))) {
            observation.statuses[*node] = readNodeStatus(row);
            observation.used[*node] = readNodeUse(row, *node, m_config->nodes[*node]);
            addNodeFlags(row, *node, observation.flags);
        }
    }
    for (const auto& row : machine.reservations) {
        if (auto reservation = readReservation(row, m_config->nodes))
            observation.reservations.push_back(std::move(*reservation));
    }
    return {};
}

/// Asks sacct for the jobs that the controller may have dropped, and for why jobs were requeued.
Result<> SlurmPoller::readAccounting(Observation& observation)
{
    std::set<std::pair<JobId, int>> restarts;
    Words requeuedIds;
    for (const auto& job : observation.jobs) {
        const std::pair restart(job.rawId, job.restarts.value_or(0));
        if (restart.second > 0 && !job.isCompleting && restarts.insert(restart).second
            && !m_seenRestarts.contains(restart))
            requeuedIds.push_back(std::to_string(job.rawId));
    }
    if (m_site.hasAccounting && m_recordedUntil) {
        const auto since = std::max(*m_recordedUntil, observation.time - maxCatchUp);
        // The controller drops a job MinJobAge after its end. To leave a margin, sacct is asked once half of that has
        // passed since the previous poll.
        const bool mayHaveMissedJobs = 2 * (observation.time - *m_recordedUntil) >= m_minJobAge;
        if (mayHaveMissedJobs || requeuedIds.size() > maxIdsPerQuery)
            TRY(readRuns(since - maxCompletingTime, {}, observation));
        else if (!requeuedIds.empty())
            TRY(readRuns(since - maxCompletingTime, requeuedIds, observation));
    }
    m_seenRestarts = std::move(restarts);
    return {};
}

void SlurmPoller::readMeasurements(Observation& observation)
{
    const auto until = observation.time - accountingDelay;
    if (!m_site.hasAccounting
        || (m_measuredUntil && until - *m_measuredUntil < std::min<Seconds>(measurementInterval, m_minJobAge / 4)))
        return;
    std::map<JobId, ObservedJob*> jobs;
    for (auto& job : observation.jobs) {
        if (job.hasStarted() && job.ended > m_measuredUntil && job.ended <= until)
            jobs.emplace(job.rawId, &job);
    }
    m_measuredUntil = until;
    Words ids;
    for (std::size_t left = jobs.size(); const auto& [id, job] : jobs) {
        ids.push_back(std::to_string(id));
        if (--left > 0 && ids.size() < maxIdsPerQuery)
            continue;
        // Without these figures the recording is still right, so a failure isn't the poll's.
        for (const auto& run : readAccountedRuns(m_link, std::exchange(ids, {})).value_or(std::vector<JobRecord>())) {
            const auto found = jobs.find(run.details.rawId != 0 ? run.details.rawId : run.id);
            if (const auto cpuTime = cpuMillisecondsOf(run);
                cpuTime && found != jobs.end() && run.started == found->second->start)
                found->second->measured = {.userMilliseconds = *cpuTime,
                                           .peakBytes = peakMemoryMbOf(run).value_or(0) * megabyte,
                                           .signal = found->second->signal};
        }
    }
}

Result<> SlurmPoller::readRuns(Time since, const Words& ids, Observation& observation)
{
    using IdAndArrayIndex = std::pair<JobId, int>;
    const auto indexesOf = [](const ObservedJob& job) {
        constexpr int notAnArrayTask = -1;
        return job.tasks.indexes.empty() ? std::vector{notAnArrayTask} : job.tasks.indexes;
    };
    const auto separator = randomSeparator();
    const auto answer =
        TRY(m_link.runQueries({{m_sacctColumns.sacctCommand(separator, since, ids), /*isRequired=*/false}})).front();
    std::map<IdAndArrayIndex, std::vector<ObservedJob>> runs;
    for (const auto& row : m_sacctColumns.parse(answer, separator).value_or(std::vector<Fields>())) {
        if (auto run = readJob(row, StateSource::Accounting, *m_config))
            runs[{run->id, indexesOf(*run).front()}].push_back(std::move(*run));
    }

    std::set<IdAndArrayIndex> listedKeys;
    for (const auto& job : observation.jobs) {
        for (const int index : indexesOf(job))
            listedKeys.emplace(job.id, index);
    }
    for (auto& [key, jobRuns] : runs) {
        std::ranges::stable_sort(jobRuns, {}, &ObservedJob::submitted);
        // A job whose last run was requeued isn't over, and its next run will be listed later.
        if (jobRuns.back().ended && jobRuns.back().state != JobState::Requeued && !listedKeys.contains(key))
            observation.jobs.push_back(jobRuns.back());
    }
    for (auto& job : observation.jobs) {
        if (const auto accountedRuns = runs.find({job.id, indexesOf(job).front()}); accountedRuns != runs.end())
            addEarlierRuns(job, accountedRuns->second);
    }
    return {};
}

} // namespace toroid
