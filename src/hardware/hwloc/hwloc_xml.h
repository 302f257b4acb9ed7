// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "hardware/hwloc/xml_tree.h"

namespace toroid {

/// Checks a topology and writes its objects as lstopo would. The error reads `LINE: cause`.
///
/// libhwloc trusts its input: it names no lines, prints some faults and crashes on others. Without its optional
/// libxml2 plugin, it also reads nothing but lstopo's own spelling of XML.
Result<std::string> checkedHwlocXml(const XmlElement& root);

} // namespace toroid
