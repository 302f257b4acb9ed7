// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "scheduler/tables/scheduler_tables.h"

#include <map>

namespace toroid {

/// Every job of a history could run in its day. If the twin's configuration wouldn't let it, this drops as little of
/// its request as is needed, so that the twin has the load that the cluster had.
class RequestRepair {
public:
    /// `changedJobsByReason` counts the repairs.
    RequestRepair(std::shared_ptr<const ClusterConfig> config, std::map<std::string, int>& changedJobsByReason);

    /// `observed` is the state in which the job was submitted.
    std::shared_ptr<const JobRequest> repaired(std::shared_ptr<const JobRequest> request, const ClusterState& observed);

private:
    [[nodiscard]] bool couldRun(JobRequest request);
    /// Returns the indexes of the repairs that the request needs.
    std::vector<std::size_t> repairsFor(const JobRequest& request);
    void applyRepair(std::size_t repair, JobRequest& request);

    ClusterState m_idleState;
    std::unique_ptr<Hardware> m_hardware;
    SchedulerTables m_tables;
    std::map<std::string, int>& m_changedJobsByReason;
    /// Few requests differ in what admission checks.
    std::map<std::string, std::vector<std::size_t>> m_repairsByShape;
};

} // namespace toroid
