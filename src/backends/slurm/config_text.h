// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "backends/slurm/fields.h"
#include "cluster/cluster_config.h"

namespace toroid {

/// What changes seldom, as Slurm's commands printed it.
struct SiteText {
    std::string settings;
    std::string licences;
    std::string topology;
    std::string topologyYaml;
    /// In the form of a dump.
    std::string accounts;
};

struct MachineRows {
    std::vector<Fields> nodes;
    std::vector<Fields> partitions;
    std::vector<Fields> reservations;
};

/// A real cluster, written out as the files that would emulate it.
struct ConfigText {
    std::vector<ConfigFile> files;
    Words unmodelled;

    static ConfigText of(const SiteText& site, const MachineRows& machine);

    /// Slurm has accepted it all, so a line that can't be read here is left out, and counted as not modelled.
    [[nodiscard]] Result<std::shared_ptr<const ClusterConfig>> load() const;
};

bool haveSameText(const std::vector<ConfigFile>& left, const std::vector<ConfigFile>& right);

/// Whether a setting of `scontrol show config` turns something on.
bool isInUse(std::string_view value);

} // namespace toroid
