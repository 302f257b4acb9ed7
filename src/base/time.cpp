// SPDX-License-Identifier: GPL-3.0-only
#include "base/time.h"

#include "base/files.h"
#include "base/text.h"

#include <cstdlib>
#include <filesystem>

namespace toroid {

std::string localZoneName()
{
    const char* tzVariable = std::getenv("TZ"); // NOLINT(concurrency-mt-unsafe): Toroid never sets it
    std::string zone = tzVariable != nullptr ? tzVariable : "";
    zone.erase(0, zone.starts_with(':') ? 1 : 0);
    if (!zone.empty() && !zone.starts_with('/'))
        return zone;
    std::error_code ignored;
    const auto file = zone.empty() ? "/etc/localtime" : zone;
    constexpr std::string_view zoneFolder = "zoneinfo/";
    for (const auto& path : {file, std::filesystem::read_symlink(file, ignored).string()}) {
        if (const auto folderPosition = path.rfind(zoneFolder); folderPosition != std::string::npos)
            return path.substr(folderPosition + zoneFolder.size());
    }
    // A zone file that was copied out of zoneinfo/ doesn't tell its name, but its last line is the zone's POSIX rule.
    const auto bytes = readFile(file).value_or("");
    const auto lines = split(bytes, '\n');
    const bool isZoneFile = bytes.starts_with("TZif") && bytes.ends_with('\n') && lines.size() > 2;
    const auto posixRule = isZoneFile ? lines[lines.size() - 2] : std::string_view();
    return posixRule.empty() ? "UTC0" : std::string(posixRule);
}

} // namespace toroid
