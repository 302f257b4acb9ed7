// SPDX-License-Identifier: GPL-3.0-only
#include "cluster/topology.h"

namespace toroid {

Bitset Domain::members() const
{
    Bitset set;
    for (const int node : nodes) {
        if (node != Bitset::none)
            set.insert(node);
    }
    return set;
}

} // namespace toroid
