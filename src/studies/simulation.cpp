// SPDX-License-Identifier: GPL-3.0-only
#include "studies/simulation.h"

#include "backends/emulated/emulator.h"
#include "cluster/job_record.h"
#include "hardware/features/constraint.h"
#include "history/file/background_recorder.h"
#include "history/file/draft_file.h"
#include "history/file/stored_statistics.h"
#include "history/file/toroid_file.h"
#include "studies/give_up_time.h"

#include <random>

namespace toroid {
namespace {

constexpr int iterationsPerReport = 64;

double toDouble(Seconds duration)
{
    return static_cast<double>(duration.count());
}

class Simulation {
public:
    Simulation(const Trace& trace, const SimulationSetup& setup, std::shared_ptr<const ClusterConfig> config,
               BackgroundRecorder* recorder)
        : m_trace(trace)
        , m_setup(setup)
        , m_recorder(recorder)
        , m_emulator(std::move(config), trace.jobs.front().submitted, std::bind_front(&Simulation::onEvent, this))
    {
    }

    Result<SimulationSummary> run()
    {
        // Unless the setup names a unit, guess whether the trace's processors are nodes or CPUs.
        const bool countsNodes = m_trace.machine ? !state().config->select.sharesNodes()
                                                 : !m_setup.config || m_trace.maxProcessors == m_trace.maxNodes;
        Workload workload(m_trace, m_setup.unit.value_or(countsNodes ? TraceUnit::Node : TraceUnit::Cpu), state(),
                          m_emulator.hardware());
        for (const auto& job : m_trace.jobs) {
            if (const auto submitted = submit(workload, job); !submitted)
                ++m_summary.skippedByReason[submitted.error().message()];
            TRY(reportProgress());
        }
        const auto lastSubmission = state().now;
        auto giveUpAt = lastSubmission;
        while (const auto wake = m_emulator.nextWake()) {
            giveUpAt = *wake > giveUpAt ? giveUpTime(state(), std::max(lastSubmission, m_lastEnd)) : giveUpAt;
            if (*wake > giveUpAt)
                break;
            m_emulator.advanceTo(*wake);
            TRY(reportProgress());
        }
        if (m_mayBeRequeued)
            countFinishedJob(*m_mayBeRequeued, *state().config);
        if (m_recorder != nullptr)
            TRY(m_recorder->finish(state().now));
        return summary();
    }

    [[nodiscard]] const Statistics& statistics() const { return m_emulator.statistics(); }

private:
    [[nodiscard]] const ClusterState& state() const { return m_emulator.state(); }

    Result<> submit(Workload& workload, const TraceJob& job)
    {
        auto [command, isEnlarged] = TRY(workload.submissionFor(job, drawConstraint()));
        m_emulator.advanceTo(job.submitted);
        const Actor actor{command.request->user};
        const auto reply = m_emulator.execute(actor, std::move(command));
        if (!reply)
            return fail("refused: {}", reply.error().summary);
        m_summary.enlargedJobs += isEnlarged ? 1 : 0;
        m_firstSubmission = m_firstSubmission.value_or(job.submitted);
        return {};
    }

    /// Draws a constraint by weight. It avoids std::discrete_distribution, whose results differ between standard
    /// libraries.
    std::string drawConstraint()
    {
        std::uint64_t total = 0;
        for (const auto& choice : m_setup.constraints)
            total += choice.weight;
        auto draw = total > 0 ? m_random() % total : 0;
        for (const auto& [constraint, weight] : m_setup.constraints) {
            if (std::cmp_less(draw, weight))
                return constraint;
            draw -= weight;
        }
        return {};
    }

    Result<> reportProgress()
    {
        if (m_setup.progress && ++m_iterations % iterationsPerReport == 0
            && !m_setup.progress(m_summary.jobs + m_summary.skipped(), static_cast<int>(m_trace.jobs.size())))
            return fail("cancelled");
        return {};
    }

    void onEvent(const Event& event, const ClusterState& after)
    {
        if (m_recorder != nullptr)
            m_recorder->record(event);
        countBoots(event.fact);
        // A requeue comes straight after the end of the run. A requeued job is counted only after its last run.
        if (const auto interruptedJob = std::exchange(m_mayBeRequeued, std::nullopt)) {
            if (std::holds_alternative<JobRequeued>(event.fact))
                m_earlierWaits[interruptedJob->id] +=
                    interruptedJob->started.value_or(after.now) - interruptedJob->submitted;
            else
                countFinishedJob(*interruptedJob, *after.config);
        }
        const auto* ended = std::get_if<JobEnded>(&event.fact);
        if (ended != nullptr && (ended->state == JobState::NodeFail || ended->state == JobState::Preempted))
            m_mayBeRequeued = after.job(ended->id);
        else if (ended != nullptr)
            countFinishedJob(after.job(ended->id), *after.config);
    }

    void countFinishedJob(const Job& job, const ClusterConfig& config)
    {
        const auto end = job.ended.value_or(job.submitted);
        const auto runTime = job.elapsed(end);
        const auto earlierWait = job.restarts > 0 ? m_earlierWaits[job.id] : Seconds();
        const auto wait = end - runTime - job.submitted + earlierWait;
        ++m_summary.jobs;
        m_summary.endedByTimeLimit += job.state == JobState::Timeout ? 1 : 0;
        m_summary.backfilled += job.backfilled ? 1 : 0;
        m_summary.longestWait = std::max(m_summary.longestWait, wait);
        m_totalWait += wait;
        m_totalSlowdown += std::max(1.0, toDouble(wait + runTime) / toDouble(std::max(runTime, slowdownFloor)));
        m_usedUnitSeconds += toDouble(runTime) * static_cast<double>(config.unitsOf(job.size()));
        m_totalStartup += job.allocation.overhead.before;
        m_totalRunTime += runTime;
        m_summary.jobsWithBoots += job.allocation.reboots.empty() ? 0 : 1;
        m_lastEnd = end;
    }

    /// Counts the boots of blocks and nodes. A block was booted for a job if the boot is the event just before the
    /// job's start.
    void countBoots(const Fact& fact)
    {
        if (const auto* started = std::get_if<JobStarted>(&fact);
            started != nullptr && !started->allocation.block.empty()) {
            ++m_summary.blockStarts;
            m_summary.blockBoots += started->allocation.block == m_justBootedBlock ? 1 : 0;
        }
        if (const auto* boot = std::get_if<BootStarted>(&fact))
            m_summary.nodeBoots += boot->boot.nodes.count();
        const auto* changed = std::get_if<BlockChanged>(&fact);
        const bool isNewBoot =
            changed != nullptr
            && changed->block.boots > std::exchange(m_bootsOfBlock[changed->block.name], changed->block.boots);
        m_justBootedBlock.clear();
        if (isNewBoot)
            m_justBootedBlock = changed->block.name;
        if (const auto* deleted = std::get_if<BlockDeleted>(&fact))
            m_bootsOfBlock.erase(deleted->name);
    }

    [[nodiscard]] SimulationSummary summary() const
    {
        auto result = m_summary;
        result.policy = state().config->scheduler.policy;
        result.skippedByReason.insert(m_trace.skippedByReason.begin(), m_trace.skippedByReason.end());
        if (const auto neverStartedCount = state().index.queue.size(); neverStartedCount > 0)
            result.skippedByReason["never started, as too many nodes are down"] = static_cast<int>(neverStartedCount);
        if (result.jobs == 0)
            return result;
        result.meanWaitSeconds = toDouble(m_totalWait) / result.jobs;
        result.hasModes = !state().config->modes.groups.empty();
        result.meanWaitUntilReadySeconds = toDouble(m_totalWait + m_totalStartup) / result.jobs;
        result.startupOverhead = toDouble(m_totalStartup) / std::max(1.0, toDouble(m_totalRunTime));
        result.meanBoundedSlowdown = m_totalSlowdown / result.jobs;
        result.makespan = m_lastEnd - m_firstSubmission.value_or(m_lastEnd);
        if (result.makespan > Seconds())
            result.utilization =
                m_usedUnitSeconds / toDouble(result.makespan) / static_cast<double>(state().config->unitCount());
        return result;
    }

    const Trace& m_trace;
    const SimulationSetup& m_setup;
    BackgroundRecorder* m_recorder;
    SimulationSummary m_summary;
    Seconds m_totalWait{};
    Seconds m_totalStartup{};
    Seconds m_totalRunTime{};
    std::map<std::string, int> m_bootsOfBlock;
    std::string m_justBootedBlock;
    /// The job that the last event preempted or ended with a node failure.
    std::optional<Job> m_mayBeRequeued;
    /// For each requeued job, the total time that it waited for its earlier runs.
    std::map<JobId, Seconds> m_earlierWaits;
    double m_totalSlowdown = 0;
    double m_usedUnitSeconds = 0;
    std::optional<Time> m_firstSubmission;
    Time m_lastEnd;
    int m_iterations = 0;
    std::mt19937 m_random{m_setup.seed};
    // The emulator is the last member, because its constructor already calls onEvent().
    Emulator m_emulator;
};

} // namespace

int SimulationSummary::skipped() const
{
    int total = 0;
    for (const auto& [reason, count] : skippedByReason)
        total += count;
    return total;
}

Result<SimulationSummary> simulate(const Trace& trace, const SimulationSetup& setup)
{
    auto config = std::make_shared<ClusterConfig>(setup.config ? *setup.config : TRY(machineOf(trace)));
    config->scheduler.policy = setup.policy.value_or(setup.config ? Policy::Slurm : Policy::Easy);
    for (const auto& choice : setup.constraints)
        TRY(resolveConstraint(choice.constraint, config->nodes, config->modes));
    if (setup.path.empty())
        return Simulation(trace, setup, config, nullptr).run();

    TRY(requireNewFile(setup.path));
    const auto draft = TRY(DraftFile::create(setup.path));
    TRY(draft->database().execute("BEGIN"));
    BackgroundRecorder recorder(draft->database());
    Simulation simulation(trace, setup, config, &recorder);
    auto summary = TRY(simulation.run());
    TRY(writeStatistics(draft->database(), simulation.statistics()));
    TRY(draft->database().execute("COMMIT"));
    TRY(draft->publish());
    return summary;
}

} // namespace toroid
