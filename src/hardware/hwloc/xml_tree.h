// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/result.h"

#include <map>
#include <vector>

namespace toroid {

/// An XmlElement keeps no text content, because hwloc's objects have none.
struct XmlElement {
    std::string name;
    int line = 0;
    std::map<std::string, std::string, std::less<>> attributes;
    std::vector<XmlElement> children;

    /// Returns the attribute's value, or empty if it is missing.
    [[nodiscard]] std::string_view operator[](std::string_view attribute) const;
};

/// Returns an error about a line of the XML. The caller that knows the file's name adds it.
template <class... Args>
tl::unexpected<Error> failAtLine(int line, fmt::format_string<Args...> format, Args&&... args)
{
    auto failure = fail(format, std::forward<Args>(args)...);
    failure.value().location.line = line;
    return failure;
}

/// Returns the root element. No DTD or other file is fetched.
Result<XmlElement> parseXml(std::string_view text);

} // namespace toroid
