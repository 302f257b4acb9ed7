// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/bitset.h"

#include <array>

/// The structure of a midplane. Its c-nodes are numbered board by board, so every aligned range whose length is a power
/// of two forms a box: a node board, the c-nodes of one I/O node, or a small block. In machine-wide numbers, the
/// c-nodes of midplane m start at 512 * m.
namespace toroid {

constexpr int midplaneSize = 512;
constexpr int boardSize = 32;
constexpr int boardsPerMidplane = midplaneSize / boardSize;

/// A c-node's position within its midplane, in the dimensions A, X, Y, Z and E.
using InnerCoordinate = std::array<int, 5>;
constexpr InnerCoordinate midplaneExtent{4, 4, 4, 4, 2};

InnerCoordinate coordinateOfComputeNode(int computeNode);
int computeNodeAt(const InnerCoordinate& coordinate);

/// Returns `count` consecutive c-nodes.
Bitset computeNodeRange(int first, int count);
/// Returns the c-nodes of a box, including both corners.
Bitset computeNodeBox(const InnerCoordinate& low, const InnerCoordinate& high);
/// Returns the lowest and highest corner of the bounding box of some c-nodes of one midplane.
std::array<InnerCoordinate, 2> cornersOf(const Bitset& computeNodes);

/// These two convert c-node numbers within a midplane to machine-wide numbers, and back.
Bitset toMachineNumbers(int midplane, const Bitset& computeNodes);
Bitset withinMidplane(int midplane, const Bitset& computeNodes);
Bitset midplanesTouchedBy(const Bitset& computeNodes);
Bitset computeNodesOf(const Bitset& midplanes);
Bitset computeNodesOfBoards(const Bitset& boards);

} // namespace toroid
