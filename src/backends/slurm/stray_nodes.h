// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "backends/slurm/fields.h"

namespace toroid {

/// sinfo shows no node that is in no partition, though jobs go on running on one that was taken out of its last.
class StrayNodes {
public:
    /// Adds to sinfo's rows those that it last gave for such nodes. They are valid until the next call.
    void addTo(std::vector<Fields>& nodes, const std::vector<Fields>& jobs);

private:
    using Row = std::vector<std::pair<std::string_view, std::string>>;

    std::vector<Row> m_rows;
};

} // namespace toroid
