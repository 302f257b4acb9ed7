// SPDX-License-Identifier: GPL-3.0-only
#include "scheduler/admission/admission_context.h"

#include <algorithm>

namespace toroid {

Result<Words> modesFor(const RebootNodes& command, const Bitset& nodes, const ClusterConfig& config)
{
    Words modes;
    for (const auto& feature : command.features) {
        const auto* having = config.nodes.withFeature(feature);
        if (const auto lacking = having != nullptr ? nodes - *having : nodes; !lacking.empty())
            return failBecause("Invalid feature specification", "'{}' is not available on {}", excerpt(feature),
                               excerpt(config.nodes.format(lacking)));
        const auto more = combinedModes(modes, {feature}, config.modes);
        if (!more)
            return failBecause("Invalid feature specification", "a node has one {} mode at a time",
                               config.modes.groupOf(feature)->name);
        modes = *more;
    }
    return modes;
}

Result<> declareModes(const Bitset& nodes, const Words& modes, Admission& admission)
{
    for (const auto& present : admission.state.activity.modes) {
        // A mode that is alone in its group stays active only if the command names it.
        auto kept = present.modes;
        std::erase_if(kept,
                      [&](const std::string& mode) { return admission.config.modes.groupOf(mode)->modes.size() == 1; });
        NodeModes change{present.nodes & nodes, admission.config.modes.mergeModes(kept, modes)};
        if (change.nodes.empty() || change.modes == present.modes)
            continue;
        TRY(requireIdle(change.nodes, admission.state, "scontrol reboot Features= waits for them"));
        admission.facts.emplace_back(ModesChanged{std::move(change)});
    }
    return {};
}

} // namespace toroid
