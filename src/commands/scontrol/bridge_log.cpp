// SPDX-License-Identifier: GPL-3.0-only
#include "commands/scontrol/scontrol.h"
#include "slurmtext/time_text.h"

namespace toroid {
namespace {

enum class Level : std::uint8_t { Error, Info, Debug, Debug2, Debug3 };

/// A visitor that prints one event's lines of the bridge log, in which Slurm records its dealings with a BlueGene's
/// control system. The state is the one before the event.
struct BridgeLog {
    Invocation& invocation;
    const ClusterState& state;
    Time time;

    void operator()(const auto& /*fact*/) const {}
    void operator()(const BlockDeleted& fact) const { logLine(Level::Info, "block {} removed", fact.name); }

    void operator()(const BlockChanged& fact) const
    {
        const auto& block = fact.block;
        const auto* existingBlock = state.findBlock(block.name);
        const auto previousBlock = existingBlock != nullptr ? *existingBlock : Block();
        if (existingBlock == nullptr)
            logCreated(block);
        if (block.failedBoots > previousBlock.failedBoots)
            logLine(Level::Error, "block {} failed to boot, attempt {}", block.name, block.failedBoots);
        if (block.error && !previousBlock.error)
            logLine(Level::Error, "block {} is in error: {}", block.name, block.reason);
        if (const auto newlyFailedNodes = block.failedComputeNodes - previousBlock.failedComputeNodes;
            !newlyFailedNodes.empty())
            logLine(Level::Error, "c-nodes {} failed",
                    formatPlaces(Places::ofComputeNodes(newlyFailedNodes), config()));
        if (block.boots > previousBlock.boots) {
            logLine(Level::Info, "block {} boots", block.name);
            for (const auto& [kind, path] : config().blueGene().withDefaults(block.images))
                logLine(Level::Debug3, "block {} loads {} {}", block.name, kind, path);
        }
        if (block.state != BlockState::Boot && !block.error && block.stateName() != previousBlock.stateName())
            logLine(Level::Info, "block {} is {}", block.name, block.stateName());
    }

    void operator()(const FaultsChanged& fact) const
    {
        logFaults(Level::Error, "failed", fact.faults, state.faults);
        logFaults(Level::Info, "repaired", state.faults, fact.faults);
    }

    void operator()(const JobStarted& fact) const
    {
        if (const auto* job = state.jobs.find(fact.id)) {
            logLine(Level::Debug, "block {} handed to {} for job {}", fact.allocation.block, job->request->user,
                    job->label());
            logLine(Level::Debug2, "job {} has {}", job->label(),
                    formatPlaces(fact.allocation.resources.places(), config()));
        }
    }

    void operator()(const JobEnded& fact) const
    {
        if (const auto* job = state.jobs.find(fact.id); job != nullptr && job->isRunning())
            logLine(Level::Debug, "block {} handed back by job {}", job->allocation.block, job->label());
    }

    [[nodiscard]] const ClusterConfig& config() const { return *state.config; }

    template <class... Args>
    void logLine(Level level, fmt::format_string<Args...> format, Args&&... args) const
    {
        constexpr std::array names{"error", "info", "debug", "debug2", "debug3"};
        if (static_cast<int>(level) <= config().blueGene().bridgeLogLevel)
            invocation.printLine(fmt::format("[{}] {}: ", formatTime(time), names.at(static_cast<std::size_t>(level)))
                                 + fmt::format(format, std::forward<Args>(args)...));
    }

    void logCreated(const Block& block) const
    {
        logLine(Level::Info, "block {} created on {}", block.name, formatPlaces(block.footprint.places(), config()));
        if (!block.footprint.cables.empty())
            logLine(Level::Debug2, "block {} is wired {} with {}", block.name,
                    config().blueGene().textOf(block.footprint.connections),
                    formatCables(block.footprint.cables, config()));
    }

    /// Logs the faults that `currentFaults` has and `baselineFaults` lacks.
    void logFaults(Level level, std::string_view verb, const Faults& currentFaults, const Faults& baselineFaults) const
    {
        if (const auto boards = currentFaults.boards - baselineFaults.boards; !boards.empty())
            logLine(level, "node boards {} {}",
                    formatMidplaneParts(computeNodesOfBoards(boards), boardsPerMidplane, config()), verb);
        if (const auto cables = currentFaults.cables - baselineFaults.cables; !cables.empty())
            logLine(level, "cables {} {}", formatCables(cables, config()), verb);
    }
};

bool isBridgeLogEnabled(const ClusterState& state)
{
    return state.config && state.config->torus && !state.config->blueGene().bridgeLogFile.empty();
}

} // namespace

Result<> showBridgeLog(Invocation& invocation)
{
    if (!isBridgeLogEnabled(invocation.state()))
        return fail("there is no such log; set BridgeAPILogFile in bluegene.conf");
    return invocation.cluster.readJournal([&](const Event& event, const ClusterState& state) {
        if (isBridgeLogEnabled(state))
            std::visit(BridgeLog{invocation, state, event.time}, event.fact);
    });
}

} // namespace toroid
