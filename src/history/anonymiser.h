// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"
#include "cluster/job_record.h"

#include <map>

namespace toroid {

/// Takes out what could identify people. Users, groups, accounts, jobs and reservations get numbered names, the same
/// wherever they appear; scripts, paths, comments, reasons and the configuration's text go. The names of nodes,
/// partitions, QOS, features and licences stay.
class Anonymiser {
public:
    void scrub(ClusterState& state);
    void scrub(Event& event);
    void scrub(JobRecord& record);

    /// `root`, and an empty name, stay.
    std::string aliasOf(std::string_view kind, const std::string& name);

private:
    std::map<std::string, std::map<std::string, std::size_t>, std::less<>> m_numbers;
};

} // namespace toroid
