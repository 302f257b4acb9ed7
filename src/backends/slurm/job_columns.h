// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "backends/slurm/fields.h"

namespace toroid {

/// The columns to ask squeue or sacct for. Both refuse unknown columns, so a column of a later release is included only
/// if the command's help lists it.
class JobColumns {
public:
    static JobColumns ofSqueue(std::string_view help);
    static JobColumns ofSacct(std::string_view help);

    /// Returns whether squeue gives a pending array task that was edited a row of its own.
    [[nodiscard]] bool listsEditedTasksApart() const { return m_hasArrayUniqueOption; }
    [[nodiscard]] Words squeueCommand(const std::string& separator) const;
    /// Returns the command that lists the runs from `since` on, of the jobs in `ids`, or of all jobs if `ids` is empty.
    [[nodiscard]] Words sacctCommand(const std::string& separator, Time since, const Words& ids) const;
    [[nodiscard]] Result<std::vector<Fields>> parse(std::string_view text, std::string_view separator) const;

private:
    void add(std::string_view key, std::string_view name);

    /// For each column, its key in Fields, and the name by which the command is asked for it.
    std::vector<std::string_view> m_keys;
    Words m_names;
    bool m_hasArrayUniqueOption = false;
};

} // namespace toroid
