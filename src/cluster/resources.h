// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/bitset.h"
#include "cluster/torus.h"

#include <algorithm>

namespace toroid {

/// What a job holds or is promised, or all that is taken at some time. The scheduler adds, subtracts and compares
/// these; only the hardware looks inside.
struct Resources {
    /// Nodes as slurm.conf names them: midplanes, on a torus.
    Bitset nodes;
    Bitset cables;
    /// More than `nodes` holds where nodes are promised by number, or were recorded without their names.
    int nodeCount = 0;

    Resources& operator+=(const Resources& other)
    {
        nodes |= other.nodes;
        cables |= other.cables;
        nodeCount += other.nodeCount;
        return *this;
    }

    Resources& operator-=(const Resources& other)
    {
        nodes -= other.nodes;
        cables -= other.cables;
        nodeCount -= other.nodeCount;
        return *this;
    }

    /// Grows to cover what is taken at another time too.
    void cover(const Resources& other)
    {
        nodes |= other.nodes;
        cables |= other.cables;
        nodeCount = std::max(nodeCount, other.nodeCount);
    }

    [[nodiscard]] bool clashesWith(const Resources& other) const
    {
        return nodes.intersects(other.nodes) || cables.intersects(other.cables);
    }

    bool operator==(const Resources&) const = default;
};

struct JobSize {
    int nodes = 0;
    /// What users ask for and reports show: c-nodes on a BlueGene, and the same as `nodes` elsewhere.
    int computeNodes = 0;
    std::int64_t cpus = 0;

    bool operator==(const JobSize&) const = default;
};

struct Allocation {
    Resources resources;
    JobSize size;
    Connections connections{};

    bool operator==(const Allocation&) const = default;
};

} // namespace toroid
