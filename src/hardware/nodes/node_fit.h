// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "hardware/hardware.h"

namespace toroid {

/// Returns whether a name in NodeConfig::gres has the name and the type that are asked for.
bool gresMatchesRequest(std::string_view gresName, const GresRequest& gresRequest);

/// Returns whether the node has room for exactly this share beside the used one, without oversubscription.
bool fitsBeside(const NodeShare& share, const NodeShare& used, const NodeConfig& node, const SelectConfig& select);

/// Works out how much of a job fits on one node, and what the job then takes of it.
class NodeFit {
public:
    struct Room {
        /// The number of tasks that fit. 0 means that the job can't use the node at all.
        std::int64_t tasks = 0;
        /// The free amount of the GRES that the job requests for all its nodes together, as with `--gpus`.
        std::int64_t jobGres = 0;
    };

    NodeFit(const JobRequest& request, const NodeSharingRules& use, const SelectConfig& select);

    [[nodiscard]] Room roomOn(const NodeConfig& node, const NodeShare& used) const;

    /// Returns the share of the node that the tasks and job-wide GRES in `allotment` use. The node number comes from
    /// `used`.
    [[nodiscard]] NodeShare shareOn(const NodeConfig& node, const NodeShare& used, Room allotment) const;

    [[nodiscard]] std::int64_t jobGresWanted() const;
    /// Returns how much of a GRES each of the job's nodes must have free.
    [[nodiscard]] static std::int64_t minOnEachNode(const GresRequest& request)
    {
        return request.per == GresRequest::Per::Job ? 1 : request.count;
    }

private:
    /// Returns how many CPUs are allocated together: one, a core's or a socket's.
    [[nodiscard]] int cpuUnit(const NodeConfig& node) const;
    [[nodiscard]] std::int64_t cpusPerTask(const NodeConfig& node) const;
    [[nodiscard]] std::int64_t freeCpus(const NodeConfig& node, const NodeShare& used) const;

    const JobRequest& m_request;
    const NodeSharingRules& m_use;
    const SelectConfig& m_select;
};

} // namespace toroid
