// SPDX-License-Identifier: GPL-3.0-only
// Fuzzes slurm.conf and the files beside it. In the input, each file begins with a form feed and a line with its name.
#include "config/check.h"
#include "entry.h"

namespace toroid {

void fuzzing::feed(std::string_view text)
{
    std::vector<ConfigFile> files;
    for (const auto part : split(text, '\f')) {
        const auto name = part.substr(0, part.find('\n'));
        files.insert(name == "slurm.conf" ? files.begin() : files.end(),
                     {fmt::format("/c/{}", name), std::string(part.substr(name.size()))});
    }
    checkConfig(files);
}

} // namespace toroid
