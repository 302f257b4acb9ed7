// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "commands/core/invocation.h"
#include "commands/reports/sinfo_fields.h"

namespace toroid {

/// The fields, as for `-O`, in which the nodes of one object of `--json` must agree.
constexpr std::string_view sinfoJsonGrouping = "PartitionName,StateComplete,Reason,Timestamp,User,Reservation,Features,"
                                               "Features_act,Gres,GresUsed,AllocMem,Comment,Extra";

/// Prints the rows as `--json` or `--yaml` asks.
Result<> printNodesAsJson(Invocation& invocation, const Options& options, std::span<const SinfoRow> rows);

} // namespace toroid
