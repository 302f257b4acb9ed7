// SPDX-License-Identifier: GPL-3.0-only
#include "commands/scontrol/scontrol.h"
#include "slurmtext/time_text.h"

namespace toroid {
namespace {

/// A visitor that returns the log line for a fact, or nothing if the fact isn't about node modes. The state is the one
/// before the fact.
struct FeatureLogLine {
    const ClusterState& state;

    [[nodiscard]] std::string nodeList(const Bitset& nodes) const { return state.config->nodes.format(nodes); }
    [[nodiscard]] std::string label(JobId id) const
    {
        const auto* job = state.jobs.find(id);
        return job != nullptr ? job->label() : std::to_string(id);
    }

    static std::string modesSuffix(const Words& modes) { return modes.empty() ? "" : " into " + joined(modes, ","); }

    std::string operator()(const auto& /*fact*/) const { return {}; }
    std::string operator()(const RebootCancelled& fact) const
    {
        return "reboot of " + nodeList(fact.nodes) + " cancelled";
    }

    std::string operator()(const RebootRequested& fact) const
    {
        return fmt::format("{} to reboot{} when idle", nodeList(fact.request.nodes), modesSuffix(fact.request.modes));
    }

    std::string operator()(const BootStarted& fact) const
    {
        return fmt::format("booting {}{}{}", nodeList(fact.boot.nodes), modesSuffix(fact.boot.modes),
                           fact.boot.job != 0 ? " for job " + label(fact.boot.job) : "");
    }

    std::string operator()(const BootEnded& fact) const
    {
        return fact.failed.empty() ? "" : nodeList(fact.failed) + " failed to boot";
    }

    std::string operator()(const ModesChanged& fact) const
    {
        const auto hbm = state.config->modes.hbmBytes(fact.change.modes);
        return fmt::format("{} now in {}{}", nodeList(fact.change.nodes), joined(fact.change.modes, ","),
                           hbm ? fmt::format(", with {} MB of HBM", *hbm / 1024 / 1024) : "");
    }

    std::string operator()(const BootedNodesHeld& fact) const
    {
        return fmt::format("{} kept for job {}", nodeList(fact.kept.nodes), label(fact.kept.job));
    }

    std::string operator()(const NodesPoweredDown& fact) const
    {
        return fact.nodes.empty() ? "" : nodeList(fact.nodes) + " powered down";
    }
};

} // namespace

Result<> showFeatureLog(Invocation& invocation)
{
    if (!invocation.state().config->modes.debugNodeFeatures)
        return fail("there is no such log; set DebugFlags=NodeFeatures in slurm.conf");
    return invocation.cluster.readJournal([&](const Event& event, const ClusterState& state) {
        const bool isLogEnabled = state.config && state.config->modes.debugNodeFeatures;
        if (const auto text = isLogEnabled ? std::visit(FeatureLogLine{state}, event.fact) : ""; !text.empty())
            invocation.printLine(fmt::format("[{}] NODE_FEATURES: {}", formatTime(event.time), text));
    });
}

} // namespace toroid
