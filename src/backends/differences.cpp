// SPDX-License-Identifier: GPL-3.0-only
#include "backends/differences.h"

#include "cluster/account_records.h"
#include "cluster/accounting_keys.h"
#include "history/file/job_history.h"
#include "history/file/replay.h"
#include "slurmtext/host_list.h"
#include "slurmtext/time_text.h"

namespace toroid {
namespace {

/// Maps a subject, such as a node, partition or job, to a description of it at one moment.
using Descriptions = std::map<std::string, std::string, decltype(&hostPrecedes)>;

std::string withReason(std::string_view state, const std::string& reason)
{
    return reason.empty() ? std::string(state) : fmt::format("{} ({})", state, reason);
}

Descriptions describeMachine(const ClusterState& state)
{
    const auto& config = *state.config;
    Descriptions descriptions(hostPrecedes);
    descriptions["jobs running"] = std::to_string(state.index.load.runningJobs);
    descriptions["jobs waiting"] = std::to_string(state.index.load.waitingJobs);
    // differencesBetween() puts the real count into the later moment's descriptions.
    descriptions["jobs ended meanwhile"] = "0";
    descriptions["policy"] = keywordFor(policies, config.scheduler.policy);
    descriptions["power cap"] = state.powerCap > 0 ? fmt::format("{} W", state.powerCap) : "";
    for (const auto& [key, value] : config.values)
        descriptions["setting " + key] = value;
    for (const auto& partition : state.partitions) {
        descriptions["partition " + partition.name] = fmt::format(
            "{} {} MaxTime={} PriorityTier={}", keywordFor(partitionStates, partition.state),
            config.nodes.format(partition.nodes), formatPaddedDuration(partition.maxTime), partition.priorityTier);
    }
    for (const auto& reservation : state.reservations) {
        descriptions["reservation " + reservation.name] =
            fmt::format("{} from {} to {}", formatPlaces(reservation.places(), config),
                        formatTime(reservation.span.from), formatTime(reservation.span.until));
    }
    for (const auto& block : state.blocks)
        descriptions["block " + block.name] =
            withReason(block.stateName() + ' ' + formatPlaces(block.footprint.places(), config), block.reason);
    if (config.torus) {
        descriptions["failed cables"] = formatCables(state.faults.cables, config);
        descriptions["failed boards"] =
            formatMidplaneParts(computeNodesOfBoards(state.faults.boards), boardsPerMidplane, config);
    }
    return descriptions;
}

/// Leaves out whether a node is busy, because that follows from the jobs.
Descriptions describeNodes(const ClusterState& state)
{
    Descriptions descriptions(hostPrecedes);
    for (int node = 0; node < state.config->nodes.count(); ++node) {
        const auto& status = state.statusOf(node);
        const auto condition =
            withReason(status.takesJobs() ? "up" : nameOf(nodeState(status, /*busy=*/false)), status.reason);
        const auto features = joined(state.activeFeaturesOf(node), ",");
        descriptions[state.config->nodes[node].name] =
            features.empty() ? condition : fmt::format("{}, with {}", condition, features);
    }
    return descriptions;
}

Descriptions describeLayouts(const ClusterState& state)
{
    Descriptions descriptions(hostPrecedes);
    for (const auto& layout : state.layouts) {
        for (int entity = 0; entity < std::ssize(layout.entities()); ++entity) {
            for (int key = 0; key < std::ssize(layout.keys()); ++key) {
                if (const auto* value = layout.get(entity, key))
                    descriptions[fmt::format("{} {} {}", layout.name(), layout.entities()[entity].name,
                                             layout.keys()[key].name)] = formatValue(*value);
            }
        }
    }
    return descriptions;
}

template <class Record>
std::string describeAccountSettings(const Record& record)
{
    std::string text = "with";
    for (const auto& key : accountingKeys<Record>()) {
        if (const auto value = key.format(record, ValueSyntax::Dump);
            !value.empty() && key.content != KeyContent::OneTres)
            text += fmt::format(" {}={}", key.name(), key.format(record, ValueSyntax::CommandLine));
    }
    return text;
}

/// Describes what each record sets itself, so a change of an account isn't repeated for all below it.
Descriptions describeAccounts(const ClusterState& state)
{
    Descriptions descriptions(hostPrecedes);
    const auto records = accountRecordsOf(state.config->accounting);
    for (const auto& association : records->associations) {
        const auto& coordinators = association.coordinators;
        descriptions[describeAssociation(idOf(association))] =
            describeAccountSettings(association)
            + (coordinators.empty() ? "" : " Coordinators=" + joined(coordinators, ","));
    }
    for (const auto& qos : records->qos)
        descriptions["QOS " + qos.name] = describeAccountSettings(qos);
    for (const auto& user : records->users)
        descriptions["user " + user.name] = describeAccountSettings(user);
    return descriptions;
}

Descriptions describeJobs(const ClusterState& state)
{
    Descriptions descriptions(hostPrecedes);
    for (const auto* job : state.jobs.all()) {
        if (!job->isFinished())
            descriptions["job " + job->label()] = nameOf(job->state);
    }
    return descriptions;
}

std::vector<Difference> compareDescriptions(Descriptions before, Descriptions after)
{
    for (const auto& [subject, text] : after)
        before.try_emplace(subject);
    std::vector<Difference> differences;
    for (const auto& [subject, text] : before) {
        if (text != after[subject])
            differences.push_back({subject, text, after[subject]});
    }
    return differences;
}

/// Merges the nodes that changed in the same way into one difference, whose subject is their host list.
std::vector<Difference> groupedByChange(const std::vector<Difference>& nodes)
{
    std::map<std::pair<std::string, std::string>, Words> groups;
    for (const auto& [name, before, after] : nodes)
        groups[{before, after}].push_back(name);
    std::vector<Difference> differences;
    differences.reserve(groups.size());
    for (const auto& [change, names] : groups)
        differences.push_back({"nodes " + foldHosts(names), change.first, change.second});
    return differences;
}

} // namespace

Result<std::vector<Difference>> differencesBetween(Database& history, TimeSpan span)
{
    Replay replay(history);
    TRY(replay.seek(span.from));
    const auto before = replay.state();
    TRY(replay.seek(span.until));
    const auto& after = replay.state();

    const auto jobsBefore = describeJobs(before);
    auto jobsAfter = describeJobs(after);
    auto machineAfter = describeMachine(after);
    std::int64_t endedCount = 0;
    TRY(forEachRun(history, {.ended = {span.from + Seconds(1), span.until}}, [&](const JobRecord& run) -> Result<> {
        ++endedCount;
        if (const auto subject = "job " + run.label(); jobsBefore.contains(subject))
            jobsAfter.try_emplace(subject, nameOf(run.state));
        return {};
    }));
    machineAfter["jobs ended meanwhile"] = std::to_string(endedCount);

    auto differences = compareDescriptions(describeMachine(before), machineAfter);
    for (const auto& section : {groupedByChange(compareDescriptions(describeNodes(before), describeNodes(after))),
                                compareDescriptions(describeLayouts(before), describeLayouts(after)),
                                compareDescriptions(describeAccounts(before), describeAccounts(after)),
                                compareDescriptions(jobsBefore, jobsAfter)})
        differences.insert(differences.end(), section.begin(), section.end());
    return differences;
}

} // namespace toroid
