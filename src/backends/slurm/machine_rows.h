// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "backends/slurm/fields.h"
#include "cluster/accounting.h"
#include "cluster/node.h"
#include "cluster/reservation.h"
#include "cluster/resources.h"
#include "cluster/statistics.h"

namespace toroid {

/// Letters are all that every release takes. Names, from 22.05 on, also give a node's whole state, and its memory and
/// GRES in use.
enum class SinfoFormat : std::uint8_t { Letters, Names };

Words sinfoCommand(const std::string& separator, SinfoFormat format);
/// One row for each node, although sinfo has one for each of its partitions.
Result<std::vector<Fields>> parseSinfo(std::string_view text, std::string_view separator, SinfoFormat format);
NodeStatus readNodeStatus(const Fields& node);
NodeShare readNodeUse(const Fields& row, int node, const NodeConfig& whole);

/// Those of the list that the table has.
Bitset nodesAmong(std::string_view hostList, const NodeTable& nodes);

/// Nothing for one without a start or an end.
std::optional<Reservation> readReservation(const Fields& fields, const NodeTable& nodes);
/// What of a reservation emulation leaves out, such as `Flags=FLEX`.
Words unmodelledIn(const Fields& reservation);

/// Times without a number are taken to be UTC. Nothing if this isn't what sdiag prints.
std::optional<Statistics> parseSdiag(std::string_view text);

} // namespace toroid
