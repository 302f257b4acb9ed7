// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "backends/slurm/fields.h"
#include "backends/slurm/observation.h"
#include "cluster/accounting.h"
#include "cluster/node.h"
#include "cluster/reservation.h"
#include "cluster/resources.h"
#include "cluster/statistics.h"

#include <map>

namespace toroid {

/// How sinfo is asked for its columns. Every release takes letters, as in `--format=%N`. From 22.05 on, names, as in
/// `--Format=NodeList`, also give a node's full state, and its memory and GRES in use.
enum class SinfoFormat : std::uint8_t { Letters, Names };

Words sinfoCommand(const std::string& separator, SinfoFormat format);
/// Returns one row for each node, although sinfo prints a node once for each of its partitions.
Result<std::vector<Fields>> parseSinfo(std::string_view text, std::string_view separator, SinfoFormat format);
NodeStatus readNodeStatus(const Fields& node);
void addNodeFlags(const Fields& row, int node, ObservedNodeFlags& flags);
NodeShare readNodeUse(const Fields& row, int node, const NodeConfig& nodeConfig);

/// Takes the output of `scontrol -o show node`. Returns, by node, the settings that keep cores or memory for the
/// system, such as ` MemSpecLimit=500`.
std::map<std::string, std::string, std::less<>> readSpecialisedResources(std::string_view text);

/// Returns the hosts of the list that are in the node table.
Bitset nodesAmong(std::string_view hostList, const NodeTable& nodes);

/// Returns nothing if the reservation has no start or no end.
std::optional<Reservation> readReservation(const Fields& fields, const NodeTable& nodes);
/// Returns the reservation's settings that are not modelled, such as `MaxStartDelay`.
Words unmodelledIn(const Fields& reservation);

/// Returns nothing if the text isn't sdiag's output. Times that come without Unix seconds are read as UTC.
std::optional<Statistics> parseSdiag(std::string_view text);

} // namespace toroid
