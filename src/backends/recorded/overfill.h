// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_config.h"
#include "history/file/sqlite.h"

namespace toroid {

/// Describes when the imported jobs used more than the machine has.
struct Overfill {
    Time worstAt;
    /// The use at `worstAt` and the machine's size. Both count CPUs if `countsCpus` is set, and otherwise nodes.
    std::int64_t used = 0;
    std::int64_t available = 0;
    bool countsCpus = false;
    /// The total time for which the jobs used too much.
    Seconds lasted{};

    [[nodiscard]] std::string text() const;
};

/// Finds the overfill in the load history, and lists it among the file's machine events. The load and the machine must
/// be as they were at the last call, up to `changedFrom`.
Result<std::optional<Overfill>> updateOverfill(Database& database, const ClusterConfig& config, Time changedFrom);

} // namespace toroid
