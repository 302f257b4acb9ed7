// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "backends/slurm/fields.h"
#include "cluster/cluster_config.h"

#include <map>

namespace toroid {

/// The output of the Slurm commands that are run only now and then, because it seldom changes.
struct SiteText {
    std::string settings;
    std::string licences;
    std::string topology;
    std::string topologyYaml;
    /// The accounts are in the format of `sacctmgr dump`.
    std::string accounts;
    /// What readSpecialisedResources() returns.
    std::map<std::string, std::string, std::less<>> specialisedResources;
};

struct MachineRows {
    std::vector<Fields> nodes;
    std::vector<Fields> partitions;
    std::vector<Fields> reservations;
};

/// The configuration files that would emulate a real cluster.
struct ConfigText {
    std::vector<ConfigFile> files;
    /// What the cluster uses that Toroid doesn't model, such as `Prolog`. load() adds to it, and sorts it.
    Words unmodelled;

    static ConfigText of(const SiteText& site, const MachineRows& machine);

    /// Loads the files. Slurm has accepted all their settings, so a line that Toroid refuses is no user's mistake. It
    /// is left out, and listed as not modelled.
    [[nodiscard]] Result<std::shared_ptr<const ClusterConfig>> load() const;
};

bool haveSameText(const std::vector<ConfigFile>& left, const std::vector<ConfigFile>& right);

} // namespace toroid
