// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"
#include "cluster/job_record.h"

#include <map>
#include <set>

namespace toroid {

/// Takes out what could identify people or a site's inner workings. Numbers stay. A text stays only if the Allowlist
/// has it, either as it is or as a numbered name that is the same wherever it appears.
class Anonymiser {
public:
    void scrub(ClusterState& state);
    void scrub(Event& event);
    void scrub(JobRecord& record);

    /// `root`, and an empty name, stay.
    std::string aliasOf(std::string_view kind, const std::string& name);

    /// Nodes keep their names, in layouts too.
    void noteNode(const std::string& name) { m_nodes.insert(name); }
    [[nodiscard]] bool isNode(const std::string& name) const { return m_nodes.contains(name); }

private:
    std::set<std::string> m_nodes;
    std::map<std::string, std::map<std::string, std::size_t>, std::less<>> m_numbers;
};

} // namespace toroid
