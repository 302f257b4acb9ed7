// SPDX-License-Identifier: GPL-3.0-only
#include "commands/launchers/multi_prog.h"

namespace toroid {

Result<std::vector<Words>> parseMultiProg(std::string_view /*text*/, int /*tasks*/, std::span<const std::string> /*more*/)
{
    return fail("--multi-prog is not supported");
}

} // namespace toroid
