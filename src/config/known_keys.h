// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "config/diagnostics.h"

namespace toroid {

/// Where a key is used: on a kind of line, in a file, or inside the value of another key.
enum class KeyPlace : std::uint8_t {
    General,
    Node,
    NodeSet,
    FrontEnd,
    Partition,
    SchedulerParameters,
    SelectTypeParameters,
    DependencyParameters,
    PriorityFlags,
    AccountingStorageEnforce,
    Gres,
    Topology,
    Cgroup,
    Knl,
    Helpers,
    Toroid,
    Accounts,
};

/// Reports a key that no reader handled, as not modelled, obsolete or unknown.
void reportUnreadKey(KeyPlace place, const Location& where, std::string_view key, Diagnostics& diagnostics);

/// Reports what went wrong in reading one setting, if anything did. An error is reported with the key in front of it.
/// If `wasRead` holds false, the reader doesn't handle the key, and reportUnreadKey() is called.
void reportReadResult(KeyPlace place, const Location& where, std::string_view key, const Result<bool>& wasRead,
                      Diagnostics& diagnostics);

/// Returns the key as Slurm spells it. A key that Slurm doesn't know is returned unchanged.
std::string standardSpelling(KeyPlace place, std::string_view key);

} // namespace toroid
