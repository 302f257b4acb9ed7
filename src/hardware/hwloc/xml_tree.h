// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/result.h"

#include <map>
#include <vector>

namespace toroid {

/// An element without its text, which hwloc's objects don't have.
struct XmlElement {
    std::string name;
    int line = 0;
    std::map<std::string, std::string, std::less<>> attributes;
    std::vector<XmlElement> children;

    /// Empty if there is no such attribute.
    [[nodiscard]] std::string_view operator[](std::string_view attribute) const;
};

/// The root element. The error reads `LINE: cause`. No DTD or other file is fetched.
Result<XmlElement> parseXml(std::string_view text);

} // namespace toroid
