// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "backends/slurm/fields.h"
#include "backends/slurm/observation.h"

namespace toroid {

/// What squeue or sacct is asked for. Both refuse a name that they don't know, so the columns of later releases are
/// there only if the command's own help names them.
class JobColumns {
public:
    static JobColumns ofSqueue(std::string_view help);
    static JobColumns ofSacct(std::string_view help);

    [[nodiscard]] Words squeueCommand(const std::string& separator) const;
    /// For every run of the jobs that were there at some time since then; without ids, of all.
    [[nodiscard]] Words sacctCommand(const std::string& separator, Time since, const Words& ids) const;
    [[nodiscard]] Result<std::vector<Fields>> parse(std::string_view text, std::string_view separator) const;

private:
    void add(std::string_view key, std::string_view name);

    std::vector<std::string_view> m_keys;
    Words m_names;
    /// Otherwise squeue folds a task that has been edited into the row of those that wait with it.
    bool m_keepsTasksApart = false;
};

/// From either, or from a line of `scontrol -o show job`. What the configuration lacks is left out of the request.
Result<ObservedJob> readJob(const Fields& fields, const ClusterConfig& config);

} // namespace toroid
