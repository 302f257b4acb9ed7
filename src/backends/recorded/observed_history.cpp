// SPDX-License-Identifier: GPL-3.0-only
#include "backends/recorded/observed_history.h"

#include "backends/recorded/inferred_machine.h"
#include "backends/recorded/memory_and_gres.h"
#include "history/file/recorder.h"
#include "scheduler/priority/basic_priority.h"
#include "slurmtext/time_text.h"
#include "slurmtext/units.h"

namespace toroid {
namespace {

struct ImportedEvent {
    /// Events in the same second are sorted by kind. Running jobs end first, to free their nodes. A job that starts and
    /// ends in that second ends last.
    enum class Kind : std::uint8_t { End, Submit, Eligible, Start, ImmediateEnd };

    Time time;
    Kind kind = Kind::Submit;
    std::size_t run = 0;

    auto operator<=>(const ImportedEvent&) const = default;
};

std::vector<ImportedEvent> importedEventsOf(const std::vector<JobRecord>& runs, Time end)
{
    using enum ImportedEvent::Kind;
    std::vector<ImportedEvent> events;
    for (std::size_t index = 0; index < runs.size(); ++index) {
        const auto& run = runs[index];
        auto queuedAt = run.submitted;
        // A requeued job may keep its submit time, but it is pending again only after its earlier run has ended.
        if (const auto& previousRun = runs[index - std::min<std::size_t>(index, 1)];
            index > 0 && previousRun.userFacingId() == run.userFacingId())
            queuedAt = std::clamp(previousRun.ended.value_or(queuedAt), queuedAt,
                                  run.started.value_or(run.ended.value_or(end)));
        events.push_back({queuedAt, Submit, index});
        if (run.details.eligible > queuedAt && run.details.eligible <= end)
            events.push_back({run.details.eligible.value_or(queuedAt), Eligible, index});
        if (run.started)
            events.push_back({*run.started, Start, index});
        if (run.ended)
            events.push_back({*run.ended, *run.ended == run.started.value_or(queuedAt) ? ImmediateEnd : End, index});
    }
    std::ranges::sort(events);
    return events;
}

class HistoryWriter {
public:
    HistoryWriter(Database& database, const ObservedHistory& history)
        : m_history(history)
        , m_config(*history.config)
        , m_recorder(database, std::nullopt, Recorder::Jobs::LeftOut)
        , m_jobs(database)
        , m_internalIdByRun(history.runs.size())
        , m_overfill{.available = m_config.unitCount(), .countsCpus = m_config.select.sharesNodes()}
    {
        applyFact(history.runs.front().submitted, Configured{history.config});
    }

    Result<> write(const ImportedEvent& event, JobRecord& run)
    {
        auto& id = m_internalIdByRun[event.run];
        switch (event.kind) {
        case ImportedEvent::Kind::Submit:
            id = run.details.arrayIndex ? firstArrayTaskId + static_cast<JobId>(m_state.arrayTasksCreated) : run.id;
            applyFact(event.time, submissionOf(run));
            return {};
        case ImportedEvent::Kind::Eligible: applyFact(event.time, JobEligible{id}); return {};
        case ImportedEvent::Kind::Start: {
            auto allocation = allocationOf(run);
            run.details.firstNode = m_config.nodes.format(allocation.resources.nodes.lowest(1));
            applyFact(event.time, JobStarted{id, std::move(allocation), run.backfilled});
            return {};
        }
        default: applyFact(event.time, JobEnded{id, run.state, run.exitCode}); return m_jobs.add(run);
        }
    }

    Result<std::optional<Overfill>> finish()
    {
        applyFact(m_history.end, ClockAdvanced());
        TRY(m_recorder.flush(m_state));
        return m_overfill.lasted > Seconds() ? std::optional(m_overfill) : std::nullopt;
    }

private:
    void applyFact(Time time, Fact fact)
    {
        if (const auto used = m_state.index.load.busyUnits; used > m_overfill.available && time > m_state.now) {
            m_overfill.lasted += time - m_state.now;
            m_overfill.worstAt = used > m_overfill.used ? m_state.now : m_overfill.worstAt;
            m_overfill.used = std::max(used, m_overfill.used);
        }
        const Event event{time, std::move(fact)};
        apply(m_state, event);
        m_recorder.record(event, m_state);
    }

    [[nodiscard]] JobSize sizeOf(const JobRecord& run) const
    {
        return {static_cast<int>(dividedRoundingUp(run.computeNodes, m_config.computeNodesPerNode())), run.computeNodes,
                run.cpus, run.details.tres["mem"], gresIn(run.details.tres)};
    }

    /// Reconstructs the job's request, with its real run time and exit code, so that a fork can run it again.
    [[nodiscard]] std::shared_ptr<const JobRequest> reconstructRequest(const JobRecord& run,
                                                                       const JobTerms& terms) const
    {
        auto request = std::make_shared<JobRequest>();
        request->name = run.name;
        request->user = run.user;
        request->account = run.account;
        request->comment = run.comment;
        request->partition = terms.partition;
        request->minNodes = request->maxNodes = run.computeNodes;
        request->tasks = m_config.select.sharesNodes() && m_config.traits().allocatesWithinNodes
                             ? static_cast<int>(std::clamp<std::int64_t>(run.cpus, run.computeNodes, anyNodeCount))
                             : 0;
        request->timeLimit = run.timeLimit < unlimited ? std::optional(run.timeLimit) : std::nullopt;
        request->begin = run.details.eligible > run.submitted ? run.details.eligible : std::nullopt;
        request->array = run.details.arrayIndex ? std::to_string(*run.details.arrayIndex) : "";
        // A job that never started is held, because its run time and its reason for waiting are unknown.
        request->hold = run.ended && !run.started;
        request->emulatedRunTime = run.started && run.ended ? std::optional(run.elapsed({})) : std::nullopt;
        if (run.state == JobState::Timeout && run.timeLimit < unlimited)
            request->emulatedRunTime = std::max(run.elapsed({}), run.timeLimit + Seconds(1));
        request->emulatedExitCode = run.state == JobState::Failed ? std::max(1, run.exitCode) : 0;
        if (m_history.hasUsersConfig && m_config.accounting.findQos(run.details.qos) != nullptr)
            request->qos = run.details.qos;
        if (run.computeNodes > 0)
            requestMemoryAndGres(*request, run.details.tres, run.computeNodes, m_config);
        return request;
    }

    [[nodiscard]] JobSubmitted submissionOf(const JobRecord& run) const
    {
        const auto* defaultPartition = m_state.defaultPartition();
        const JobTerms terms{.partition = run.partition.empty() && defaultPartition != nullptr
                                              ? defaultPartition->name
                                              : joined(partitionsOf(run), ","),
                             .size = sizeOf(run),
                             .timeLimit = run.timeLimit,
                             .priority = basicPriority(m_state.submissionCount, 0),
                             .account = run.account,
                             .qos = run.details.qos,
                             .billing = run.cpus};
        JobSubmitted fact{run.id, reconstructRequest(run, terms), terms};
        if (run.details.arrayIndex)
            fact.array.indexes = {*run.details.arrayIndex};
        return fact;
    }

    /// A job's CPUs are assumed to be spread evenly. Nodes that the machine lacks are counted but not placed.
    [[nodiscard]] Allocation allocationOf(const JobRecord& run) const
    {
        Allocation allocation{.size = sizeOf(run)};
        auto& resources = allocation.resources;
        resources.nodes =
            run.nodeList.empty() ? Bitset() : parsePlaces(run.nodeList, m_config).value_or(Places()).nodes;
        if (!m_config.select.sharesNodes() || !m_config.traits().allocatesWithinNodes) {
            resources.nodeCount = allocation.size.nodes;
            return allocation;
        }
        const int count = resources.nodes.count();
        for (int index = 0; const int node : resources.nodes) {
            // The first nodes get the remainder of the division.
            const auto cpus =
                std::clamp<std::int64_t>((run.cpus + count - ++index) / count, 1, m_config.nodes[node].cpus);
            resources.shares.push_back({.node = node,
                                        .cpus = static_cast<int>(cpus),
                                        .memoryMb = m_history.hasUsersConfig || m_config.select.tracksMemory
                                                        ? allocation.size.memoryMb / count
                                                        : 0});
        }
        return allocation;
    }

    const ObservedHistory& m_history;
    const ClusterConfig& m_config;
    ClusterState m_state;
    Recorder m_recorder;
    JobHistoryWriter m_jobs;
    std::vector<JobId> m_internalIdByRun;
    Overfill m_overfill;
};

} // namespace

std::string Overfill::text() const
{
    return fmt::format(
        "the history is impossible: at {}, {} {} are in use and {} exist; it is over the machine's size for {} in all",
        formatTime(worstAt), used, countsCpus ? "CPUs" : "nodes", available, formatDuration(lasted));
}

Result<std::optional<Overfill>> writeObservedHistory(Database& database, ObservedHistory& history,
                                                     const Progress& progress)
{
    const auto events = importedEventsOf(history.runs, history.end);
    HistoryWriter writer(database, history);
    for (double eventsWritten = 0; const auto& event : events) {
        TRY(writer.write(event, history.runs[event.run]));
        TRY(progress.report(++eventsWritten / static_cast<double>(events.size())));
    }
    const auto overfill = TRY(writer.finish());
    if (overfill)
        TRY(EventLogWriter(database).add(
            MachineEvent{overfill->worstAt, "hardware", "the whole machine", "overfilled", overfill->text(), true}));
    return overfill;
}

} // namespace toroid
