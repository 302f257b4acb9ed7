// SPDX-License-Identifier: GPL-3.0-only
#include "studies/twin_config.h"

#include "cluster/account_checks.h"
#include "cluster/account_editor.h"
#include "cluster/account_records.h"
#include "config/config_edit.h"
#include "scheduler/priority/credentials.h"

namespace toroid {
namespace {

using namespace std::chrono_literals;

constexpr const char* outageReason = "inferred outage";

Result<> changeAccounts(Accounting& accounting, std::vector<AccountingEdit> edits)
{
    if (edits.empty())
        return {};
    const auto edited = TRY(editAccounts(accounting, {std::move(edits)}));
    applyAccountingChange(accounting, changesBetween(*accountRecordsOf(accounting), edited.records));
    return {};
}

Result<> addCaps(ClusterConfig& config, std::span<const SiteFacts::Cap> caps)
{
    std::vector<AccountingEdit> edits;
    for (const auto& [name, jobs, units] : caps) {
        const auto qos = "inferred-" + lowered(name);
        if (!checkAccountingName(qos))
            continue;
        auto& edit = edits.emplace_back(AccountingEdit{.entity = AccountingEdit::Entity::Qos, .where = {.qos = {qos}}});
        if (jobs > 0)
            edit.settings.push_back({"MaxJobsPerUser", std::to_string(jobs)});
        if (units > 0)
            edit.settings.push_back(
                {"MaxTRESPerUser", fmt::format("{}={}", config.select.sharesNodes() ? "cpu" : "node", units)});
        for (auto& partition : config.partitions)
            partition.qos = partition.name == name ? qos : partition.qos;
    }
    return changeAccounts(config.accounting, std::move(edits));
}

/// Returns the users who were added, or who got another account.
Result<Words> addMissingAssociations(Accounting& accounting, const std::set<JobOwner>& owners)
{
    std::vector<AccountingEdit> edits;
    Words users;
    const UserDirectory directory(accounting);
    for (const auto& owner : owners) {
        JobRequest request;
        request.user = owner.user;
        request.account = owner.account;
        const auto account = owner.account.empty() ? "unknown" : owner.account;
        const auto credentials = directory.credentialsFor(request, owner.partition);
        if (credentials || !checkAccountingName(owner.user) || !checkAccountingName(account))
            continue;
        edits.push_back({.entity = AccountingEdit::Entity::Account, .where = {.accounts = {account}}});
        edits.push_back(
            {.entity = AccountingEdit::Entity::User, .where = {.accounts = {account}, .users = {owner.user}}});
        if (users.empty() || users.back() != owner.user)
            users.push_back(owner.user);
    }
    TRY(changeAccounts(accounting, std::move(edits)));
    return users;
}

Result<> allowUsedQos(Accounting& accounting, const std::set<JobOwner>& owners)
{
    std::vector<AccountingEdit> edits;
    for (const auto& [user, account, partition, qos] : owners) {
        const auto* association =
            accounting.findQos(qos) != nullptr ? accounting.findForJob(account, user, partition) : nullptr;
        if (association != nullptr && !contains(association->qos, qos))
            edits.push_back({.action = AccountingEdit::Action::Modify,
                             .where = {.accounts = {account}, .users = {user}},
                             .settings = {{"QOS", '+' + qos}}});
    }
    for (auto& edit : edits)
        edit.entity = AccountingEdit::Entity::User;
    return changeAccounts(accounting, std::move(edits));
}

/// An outage takes the last nodes, which the scheduler fills last. Returns those that it takes only above `lower`.
Bitset nodesOfOutage(int lower, int upper, const ClusterConfig& config)
{
    Bitset nodes;
    nodes.insertRange(config.nodes.count() - upper, config.nodes.count() - lower);
    return nodes;
}

int nodesOutAt(Time time, const SiteFacts& facts)
{
    const auto outage =
        std::ranges::upper_bound(facts.outages, time, {}, [](const auto& entry) { return entry.span.until; });
    return outage != facts.outages.end() && outage->span.from <= time ? outage->nodes : 0;
}

UpdateReservation turnoverReservation(std::size_t index, const SiteFacts& facts, Time after)
{
    // A job whose limit is exactly the night can't start in the very second in which the night begins.
    const Seconds slack = index == 0 && facts.turnovers.size() > 1 ? 5min : 0min;
    auto start = std::chrono::floor<std::chrono::days>(after) + facts.turnovers[index] + slack;
    start += start <= after ? 24h : 0h;
    const ReservationFlags flags{.maintenance = true,
                                 .ignoreJobs = true,
                                 .repeat = 24h,
                                 .repeatDays = facts.hasTurnoversOnWeekends ? RepeatDays::All : RepeatDays::Weekdays};
    return {fmt::format("inferred-turnover{}", index + 1),
            /*create=*/true,
            {.start = start, .duration = 1min, .nodes = "ALL", .users = "root", .flags = flags, .utcOffset = 0s}};
}

} // namespace

Result<std::shared_ptr<const ClusterConfig>> configOfTwin(std::shared_ptr<const ClusterConfig> config,
                                                          const PastRuns& past, const SiteFacts& facts, Words& warnings)
{
    if (facts.backfillDepth)
        config = TRY(withSetting(*config, facts.backfillDepth == 0
                                              ? Setting{"SchedulerType", "sched/builtin"}
                                              : Setting{"bf_max_job_test", std::to_string(*facts.backfillDepth)}));
    if (!facts.caps.empty())
        config = TRY(withSetting(*config, {"AccountingStorageEnforce", "limits"}));
    if (facts.caps.empty() && facts.turnovers.empty() && !config->accounting.enforceAssociations)
        return config;

    auto twin = std::make_shared<ClusterConfig>(*config);
    // A job without a time limit would fit between no two turnovers.
    for (auto& partition : twin->partitions)
        partition.defaultTime = facts.turnovers.empty() ? partition.defaultTime : facts.longestRun();
    TRY(addCaps(*twin, facts.caps));
    const auto addedUsers = TRY(addMissingAssociations(twin->accounting, past.owners));
    if (!addedUsers.empty() && !past.hasInferredMachine)
        warnings.push_back(
            fmt::format("the accounts lack associations that jobs had, so the twin adds them with one share "
                        "each, for {} user(s): {}",
                        addedUsers.size(), excerpt(joined(addedUsers, ", "))));
    if (twin->accounting.enforceQos)
        TRY(allowUsedQos(twin->accounting, past.owners));
    return twin;
}

void beginOutage(const SiteFacts& facts, ClusterState& twin)
{
    if (const int count = nodesOutAt(twin.now, facts); count > 0)
        apply(twin,
              {twin.now, NodesChanged{nodesOfOutage(0, count, *twin.config),
                                      {.drain = true, .reason = outageReason, .setBy = "root", .since = twin.now}}});
}

std::vector<TimedCommand> commandsFor(const SiteFacts& facts, const ClusterState& twin)
{
    const Actor administrator{.name = "root", .ownsCluster = true};
    const auto& config = *twin.config;
    std::vector<TimedCommand> commands;
    // These come a second after the fork's own changes, so that they hold on the nodes that it adds too.
    for (const auto& span : facts.turnoverSpans) {
        const auto from = std::max(span.from, twin.now + 1s);
        for (std::size_t index = 0; index < facts.turnovers.size() && from < span.until; ++index) {
            const auto reservation = turnoverReservation(index, facts, from);
            commands.push_back({from, administrator, reservation});
            if (span.until < endOfTime)
                commands.push_back({span.until, administrator, DeleteReservation{reservation.name}});
        }
    }

    int nodesOut = nodesOutAt(twin.now, facts);
    for (const auto& outage : facts.outages) {
        for (const auto time : {outage.span.from, outage.span.until}) {
            const int count = time > twin.now ? nodesOutAt(time, facts) : nodesOut;
            if (count == nodesOut)
                continue;
            const auto nodes =
                config.nodes.format(nodesOfOutage(std::min(count, nodesOut), std::max(count, nodesOut), config));
            commands.push_back({time, administrator,
                                count > nodesOut ? UpdateNodes{nodes, NodeAction::Drain, outageReason}
                                                 : UpdateNodes{nodes, NodeAction::Undrain}});
            nodesOut = count;
        }
    }
    return commands;
}

} // namespace toroid
