// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "hardware/hardware.h"

namespace toroid {

/// What one job can get of one node, and what it then takes.
class NodeFit {
public:
    struct Room {
        /// 0 if the node won't do at all.
        std::int64_t tasks = 0;
        /// Of the GRES that the job counts over all its nodes, as `--gpus` does.
        std::int64_t jobGres = 0;
    };

    NodeFit(const JobRequest& request, const NodeUse& use, const SelectConfig& select);

    [[nodiscard]] Room roomOn(const NodeConfig& node, const NodeShare& used) const;

    /// The share that so many tasks and so much of the job-wide GRES take. Its node is that of `used`.
    [[nodiscard]] NodeShare shareOn(const NodeConfig& node, const NodeShare& used, Room taken) const;

    [[nodiscard]] std::int64_t jobGresWanted() const;

private:
    [[nodiscard]] int cpuUnit(const NodeConfig& node) const;
    [[nodiscard]] std::int64_t cpusPerTask(const NodeConfig& node) const;
    [[nodiscard]] std::int64_t freeCpus(const NodeConfig& node, const NodeShare& used) const;

    const JobRequest& m_request;
    const NodeUse& m_use;
    const SelectConfig& m_select;
};

} // namespace toroid
