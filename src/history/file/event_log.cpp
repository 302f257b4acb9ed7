// SPDX-License-Identifier: GPL-3.0-only
#include "history/file/event_log.h"

#include "history/file/checksums.h"
#include "history/file/command_text.h"

namespace toroid {
namespace {

std::string_view nodeStatusWord(const NodeStatus& status)
{
    return status.down ? "down" : status.drain ? "drained" : status.fail ? "failing" : status.future ? "future" : "up";
}

struct MachineEventFinder {
    using MachineEvents = std::vector<MachineEvent>;

    const ClusterConfig& config;

    MachineEvents operator()(const auto& /*fact*/) const { return {}; }

    [[nodiscard]] MachineEvent nodeEvent(const Bitset& nodes, std::string_view state, std::string reason = {},
                                         bool isFault = false) const
    {
        return {{}, "node", config.nodes.format(nodes), std::string(state), std::move(reason), isFault};
    }

    MachineEvents operator()(const NodesChanged& fact) const
    {
        return {nodeEvent(fact.nodes, nodeStatusWord(fact.status), fact.status.reason,
                          fact.status.down || fact.status.drain || fact.status.fail)};
    }

    MachineEvents operator()(const BootStarted& fact) const { return {nodeEvent(fact.boot.nodes, "booting")}; }
    MachineEvents operator()(const NodesPoweredDown& fact) const { return {nodeEvent(fact.nodes, "powered down")}; }

    MachineEvents operator()(const BootEnded& fact) const
    {
        return {nodeEvent(fact.nodes - fact.failed, "booted"), nodeEvent(fact.failed, "failed to boot", {}, true)};
    }

    MachineEvents operator()(const BlockChanged& fact) const
    {
        const auto& block = fact.block;
        const auto subject = fmt::format("{} ({})", block.name, formatPlaces(block.footprint.places(), config));
        const bool isFault = block.error || !block.failedComputeNodes.empty();
        return {{{}, "block", subject, lowered(block.stateName()), block.reason, isFault}};
    }

    MachineEvents operator()(const ControllerReachabilityChanged& fact) const
    {
        return {{{}, "connection", config.name, fact.isLost ? "lost" : "restored", fact.reason, fact.isLost}};
    }

    MachineEvents operator()(const BlockDeleted& fact) const { return {{{}, "block", fact.name, "removed"}}; }

    MachineEvents operator()(const FaultsChanged& fact) const
    {
        MachineEvents events;
        if (const auto& boards = fact.faults.boards; !boards.empty()) {
            const auto list = formatMidplaneParts(computeNodesOfBoards(boards), boardsPerMidplane, config);
            events.push_back({{}, "hardware", "boards " + list, "out of service", {}, true});
        }
        if (const auto& cables = fact.faults.cables; !cables.empty())
            events.push_back({{}, "hardware", "cables " + formatCables(cables, config), "out of service", {}, true});
        return events.empty() ? MachineEvents{{{}, "hardware", "all boards and cables", "in service"}} : events;
    }

    MachineEvents operator()(const FrontEndChanged& fact) const
    {
        const auto& [name, status] = fact.frontEnd;
        return {{{}, "front end", name, std::string(nodeStatusWord(status)), status.reason, !status.takesJobs()}};
    }
};

/// The job history already says who submitted each job, so a submission is audited only if it is made for another user.
bool belongsInAudit(const CommandAccepted& accepted)
{
    const auto* submission = std::get_if<SubmitJob>(&accepted.command);
    return submission == nullptr || submission->request->user != accepted.actor.name;
}

} // namespace

Result<> EventLogWriter::record(const Event& event, const ClusterState& state)
{
    if (!state.config)
        return {};
    if (const auto* accepted = std::get_if<CommandAccepted>(&event.fact);
        accepted != nullptr && belongsInAudit(*accepted)) {
        return add(AuditEntry{event.time, accepted->actor.name, describeCommand(accepted->command, state)});
    }
    for (auto& machineEvent : std::visit(MachineEventFinder{*state.config}, event.fact)) {
        machineEvent.time = event.time;
        if (!machineEvent.subject.empty())
            TRY(add(machineEvent));
    }
    return {};
}

Result<> EventLogWriter::add(const MachineEvent& machineEvent)
{
    if (!m_insertMachineEvent)
        m_insertMachineEvent = TRY(m_database->prepare(tables::incidents.replaceStatement()));
    const auto& [time, kind, subject, state, reason, isFault] = machineEvent;
    return m_insertMachineEvent->with(time, kind, subject, state, reason, isFault ? 1 : 0).run();
}

Result<> EventLogWriter::add(const AuditEntry& entry)
{
    if (!m_insertAuditEntry)
        m_insertAuditEntry = TRY(m_database->prepare(tables::actions.replaceStatement()));
    return m_insertAuditEntry->with(entry.time, entry.user, entry.text).run();
}

Result<std::vector<TimeSpan>> readContactGaps(Database& database)
{
    auto rows = TRY(tables::incidents.select(
        database,
        {.selectList = "time, is_fault", .filter = "kind = 'connection'", .orderAndLimit = "ORDER BY rowid"}));
    std::vector<TimeSpan> gaps;
    while (TRY(rows.step())) {
        const bool isContactLost = rows.integer(1) != 0;
        const bool hasOpenGap = !gaps.empty() && gaps.back().until >= endOfTime;
        // Pruning may have removed the start of the first gap.
        if (!hasOpenGap)
            gaps.push_back({isContactLost ? rows.time(0) : Time(), endOfTime});
        if (!isContactLost)
            gaps.back().until = rows.time(0);
    }
    return gaps;
}

Result<std::vector<MachineEvent>> readMachineEvents(Database& database, const EventLogQuery& query)
{
    auto rows = TRY(tables::incidents.select(
        database, {tables::incidents.columns, "time BETWEEN ?1 AND ?2",
                   "instr(lower(kind || ' ' || subject || ' ' || state || ' ' || reason), lower(?3))",
                   "ORDER BY time DESC, rowid DESC LIMIT ?4"}));
    rows.with(query.span.from, query.span.until, query.text, query.limit.value_or(-1));
    std::vector<MachineEvent> machineEvents;
    while (TRY(rows.step())) {
        machineEvents.push_back({rows.time(0), std::string(rows.bytes(1)), std::string(rows.bytes(2)),
                                 std::string(rows.bytes(3)), std::string(rows.bytes(4)), rows.integer(5) != 0});
    }
    return machineEvents;
}

Result<std::vector<AuditEntry>> readAuditEntries(Database& database, const EventLogQuery& query)
{
    auto rows = TRY(tables::actions.select(database, {tables::actions.columns, "time BETWEEN ?1 AND ?2",
                                                      "instr(lower(user || ' ' || action), lower(?3))",
                                                      "ORDER BY time DESC, rowid DESC LIMIT ?4"}));
    rows.with(query.span.from, query.span.until, query.text, query.limit.value_or(-1));
    std::vector<AuditEntry> actions;
    while (TRY(rows.step()))
        actions.push_back({rows.time(0), std::string(rows.bytes(1)), std::string(rows.bytes(2))});
    return actions;
}

} // namespace toroid
