// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"
#include "cluster/job_record.h"

#include <map>
#include <set>

namespace toroid {

/// Removes whatever could identify people or a site's internals. Numbers are kept. A text member survives only if the
/// Allowlist names it: either unchanged, or as a numbered alias such as `user3`. A name has the same alias throughout
/// the file.
class Anonymiser {
public:
    void scrub(ClusterState& state);
    void scrub(Event& event);
    void scrub(JobRecord& record);

    /// Returns the numbered alias of a name, such as `user3` if `kind` is `user`. `root` and the empty name are
    /// returned unchanged.
    std::string aliasOf(std::string_view kind, const std::string& name);

    /// Remembers a node's name. A layout's entity with that name keeps it, whereas other entities get aliases.
    void addNodeName(const std::string& name) { m_nodeNames.insert(name); }
    [[nodiscard]] bool isNode(const std::string& name) const { return m_nodeNames.contains(name); }

private:
    std::set<std::string> m_nodeNames;
    /// For each kind of alias, the number of each name.
    std::map<std::string, std::map<std::string, std::size_t>, std::less<>> m_aliasNumbers;
};

} // namespace toroid
