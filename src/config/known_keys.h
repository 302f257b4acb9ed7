// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "config/diagnostics.h"

namespace toroid {

/// Where a key stands: on a kind of line, in a file, or inside the value of another key.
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

/// Says why a key that no reader took has no effect: it isn't modelled, is obsolete, or is unknown.
void reportUnreadKey(KeyPlace place, const Location& where, std::string_view key, Diagnostics& diagnostics);

/// The key as Slurm spells it, or as it is if Slurm doesn't know it.
std::string usualSpelling(KeyPlace place, std::string_view key);

} // namespace toroid
