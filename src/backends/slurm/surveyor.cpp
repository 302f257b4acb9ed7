// SPDX-License-Identifier: GPL-3.0-only
#include "backends/slurm/surveyor.h"

#include "backends/slurm/account_rows.h"
#include "backends/slurm/job_rows.h"
#include "backends/slurm/machine_rows.h"

#include <algorithm>
#include <filesystem>
#include <set>

namespace toroid {
namespace {

using namespace std::chrono_literals;

constexpr auto settingsInterval = 10min;
/// The state charges usage itself in between.
constexpr auto usageInterval = 1h;
/// How far back sacct is asked, however long the recording has paused.
constexpr std::chrono::days longestCatchUp{7};
constexpr std::size_t mostComplaints = 3;

std::int64_t leadingNumber(std::string_view text)
{
    return parseInteger(text.substr(0, text.find_first_not_of("0123456789"))).value_or(0);
}

} // namespace

Result<Observation> Surveyor::poll()
{
    Observation observation;
    const bool readsSettings =
        !m_settingsReadAt || std::chrono::steady_clock::now() - *m_settingsReadAt >= settingsInterval;
    // After a failure the controller may come back with other settings.
    const auto readAt = std::exchange(m_settingsReadAt, std::nullopt);
    if (readsSettings)
        TRY(readSettings(observation));

    const auto separator = randomSeparator();
    const auto answers = TRY(m_link.ask({{{"date", "+%s"}},
                                         {squeueCommand(separator)},
                                         {sinfoCommand(separator)},
                                         {{"scontrol", "--all", "--oneliner", "show", "partition"}},
                                         {{"scontrol", "--oneliner", "show", "reservation"}}}));
    const auto seconds = parseInteger(trimmed(answers[0])).value_or(0);
    if (seconds <= 0 || seconds >= unixSeconds(endOfTime))
        return fail("date printed '{}', and not the time", excerpt(answers[0]));
    observation.time = fromUnixSeconds(seconds);

    auto nodes = TRY(parseSinfo(answers[2], separator));
    TRY(readMachine(
        {std::move(nodes), parseRecords(answers[3], "PartitionName"), parseRecords(answers[4], "ReservationName")},
        observation));
    m_site.complaints.clear();
    for (const auto& row : TRY(parseSqueue(answers[1], separator))) {
        if (auto job = readJob(row, *m_config))
            observation.jobs.push_back(std::move(*job));
        else if (m_site.complaints.size() < mostComplaints)
            m_site.complaints.push_back("a job is left out: " + job.error().message);
    }
    observation.endsShownFor = m_endsShownFor;
    if (m_site.hasAccounting && m_seenUntil && 2 * (observation.time - *m_seenUntil) >= m_endsShownFor)
        TRY(readMissedJobs(std::max(*m_seenUntil, observation.time - longestCatchUp), observation));

    if (observation.usage) {
        m_usageReadAt = observation.time;
        for (auto& usage : *observation.usage)
            usage.asOf = observation.time;
    }
    m_seenUntil = observation.time;
    m_settingsReadAt = readsSettings ? std::chrono::steady_clock::now() : readAt;
    return observation;
}

Result<> Surveyor::readSettings(Observation& observation)
{
    const auto basics = TRY(m_link.ask({{{"scontrol", "show", "config"}},
                                        {{"id", "-un"}},
                                        {{"scontrol", "--oneliner", "show", "licenses"}, false},
                                        {{"scontrol", "show", "topology"}, false},
                                        {{"sdiag"}, false}}));
    const auto settings = parseSettings(basics[0]);
    if (settings.raw("SLURM_VERSION").empty())
        return fail("scontrol show config names no SLURM_VERSION, so these commands aren't Slurm's");
    m_site = {.version = settings.text("SLURM_VERSION"),
              .user = std::string(trimmed(basics[1])),
              .hasAccounting = settings.raw("AccountingStorageType").ends_with("/slurmdbd"),
              .canReboot = isInUse(settings.raw("RebootProgram")),
              .hasFeaturePlugin = isInUse(settings.raw("NodeFeaturesPlugins"))};
    m_siteText = {basics[0], basics[2], basics[3], {}, std::move(m_siteText.accounts)};
    const Seconds minJobAge(leadingNumber(settings.raw("MinJobAge")));
    m_endsShownFor = minJobAge > 0s ? minJobAge : unlimited;
    observation.statistics = parseSdiag(basics[4]);

    // No command of the earlier releases prints topology.yaml, and none before 25.05 reads it.
    if (leadingNumber(m_site.version) >= 25) {
        const auto path = std::filesystem::path(settings.text("SLURM_CONF")).replace_filename("topology.yaml");
        m_siteText.topologyYaml = TRY(m_link.ask({{{"cat", "--", path}, false}})).front();
    }
    if (!m_site.hasAccounting) {
        m_siteText.accounts.clear();
        return {};
    }
    const auto accounting = TRY(m_link.ask(
        {{qosCommand(), false}, {associationsCommand(settings.text("ClusterName")), false}, {sshareCommand(), false}}));
    // While slurmdbd is away, the controller goes on with the accounts that it has.
    if (auto accounts = accountsFileOf(accounting[0], accounting[1]); !accounts.empty())
        m_siteText.accounts = std::move(accounts);
    if (!accounting[2].empty() && m_seenUntil.value_or(endOfTime) - m_usageReadAt >= usageInterval)
        observation.usage = parseSshare(accounting[2], {});
    return {};
}

Result<> Surveyor::readMachine(const MachineRows& machine, Observation& observation)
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
    observation.busyCpus.resize(m_config->nodes.count());
    for (const auto& row : machine.nodes) {
        if (const auto node = m_config->nodes.find(row.raw("NodeName"))) {
            observation.statuses[*node] = readNodeStatus(row);
            observation.busyCpus[*node] = readBusyCpus(row);
        }
    }
    for (const auto& row : machine.reservations) {
        if (auto reservation = readReservation(row, m_config->nodes))
            observation.reservations.push_back(std::move(*reservation));
    }
    return {};
}

Result<> Surveyor::readMissedJobs(Time since, Observation& observation)
{
    std::set<std::pair<JobId, int>> shown;
    for (const auto& job : observation.jobs) {
        for (const int index : job.tasks.indexes.empty() ? std::vector{-1} : job.tasks.indexes)
            shown.emplace(job.id, index);
    }
    const auto separator = randomSeparator();
    const auto answer = TRY(m_link.ask({{sacctCommand(separator, since), false}})).front();
    for (const auto& row : parseSacct(answer, separator).value_or(std::vector<Fields>())) {
        auto job = readJob(row, *m_config);
        if (job && job->ended
            && shown.emplace(job->id, job->tasks.indexes.empty() ? -1 : job->tasks.indexes.front()).second)
            observation.jobs.push_back(std::move(*job));
    }
    return {};
}

} // namespace toroid
