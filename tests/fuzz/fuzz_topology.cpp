// SPDX-License-Identifier: GPL-3.0-only
// Fuzzes the reader of hwloc's XML.
#include "entry.h"
#include "hardware/hwloc/hwloc_reader.h"

namespace toroid {

void fuzzing::feed(std::string_view text)
{
    std::ignore = readTopologyXml(text, "topology.xml");
}

} // namespace toroid
