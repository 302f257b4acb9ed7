// SPDX-License-Identifier: GPL-3.0-only
#include "base/error.h"

namespace toroid {

std::string Location::text() const
{
    return line > 0 ? file + ':' + std::to_string(line) : file;
}

std::string Error::message() const
{
    const auto text = detail.empty() ? summary : summary + ": " + detail;
    return location.file.empty() ? text : location.text() + ": " + text;
}

} // namespace toroid
