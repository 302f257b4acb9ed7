// SPDX-License-Identifier: GPL-3.0-only
#include "backends/emulated/random_workload.h"

#include "cluster/cluster_config.h"

namespace toroid {

using namespace std::chrono_literals;

void drawOutcome(WorkloadRandom& random, Seconds longestLimit, JobRequest& request)
{
    const auto limit = 30min * (2 + random.below(longestLimit / 30min - 1));
    request.timeLimit = limit;
    // Most jobs end well before their limit, and a few run into it or fail.
    request.trueRunTime = random.share(WorkloadRandom::scaled(limit, 1.04), 0.35);
    request.trueExitCode = random.below(25) == 0 ? 1 : 0;
}

void addRandomDrains(FutureInputs& inputs, WorkloadRandom& random, const ClusterConfig& config, TimeSpan span,
                     const char* reason)
{
    for (auto fault = span.from + 20h; fault < span.until; fault += random.share(72h, 0.5)) {
        const auto& node = config.nodes[random.below(config.nodes.count())].name;
        inputs.push_back({fault, {"root"}, UpdateNodes{node, NodeAction::Drain, reason}});
        inputs.push_back({fault + random.share(14h, 0.6), {"root"}, UpdateNodes{node, NodeAction::Resume, ""}});
    }
}

} // namespace toroid
