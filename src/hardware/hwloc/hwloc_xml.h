// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "hardware/hwloc/xml_tree.h"

namespace toroid {

/// Validates a topology and rewrites its objects as lstopo would write them. This is needed because libhwloc trusts its
/// input: it reports no line numbers, prints some errors to stderr and crashes on others. Without its optional libxml2
/// plugin, it also reads only lstopo's own formatting of XML.
Result<std::string> checkedHwlocXml(const XmlElement& root);

} // namespace toroid
