// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/bitset.h"

#include <array>

/// The inside of a midplane. Its c-nodes are numbered board by board, so every aligned run of a power of two is a
/// box: a board, an I/O node's share, or a small block. Across the machine, midplane m has those from 512 m on.
namespace toroid {

constexpr int midplaneSize = 512;
constexpr int boardSize = 32;
constexpr int boardsPerMidplane = midplaneSize / boardSize;

/// A, X, Y, Z and E.
using InnerCoordinate = std::array<int, 5>;
constexpr InnerCoordinate midplaneExtent{4, 4, 4, 4, 2};

InnerCoordinate coordinateOfComputeNode(int computeNode);
int computeNodeAt(const InnerCoordinate& at);

Bitset computeNodeRun(int first, int count);
/// Both corners are inside it.
Bitset computeNodeBox(const InnerCoordinate& low, const InnerCoordinate& high);
/// The lowest and highest corner of the box around some c-nodes of a midplane.
std::array<InnerCoordinate, 2> cornersOf(const Bitset& computeNodes);

/// From a midplane's own numbers to the machine's, and back.
Bitset onMachine(int midplane, const Bitset& computeNodes);
Bitset withinMidplane(int midplane, const Bitset& computeNodes);
Bitset midplanesTouchedBy(const Bitset& computeNodes);
Bitset computeNodesOf(const Bitset& midplanes);
Bitset computeNodesOfBoards(const Bitset& boards);

} // namespace toroid
