// SPDX-License-Identifier: GPL-3.0-only
#include "config/read_layouts.h"

#include "config/layout_file.h"

#include <algorithm>
#include <filesystem>

namespace toroid {
namespace {

Result<> readLayout(const std::string& item, const std::string& folder, const GeneralSettings& general,
                    ConfigLineReader& lineReader, ClusterConfig& config, Diagnostics& diagnostics)
{
    const auto parts = split(item, '/');
    const std::string name(parts.front());
    const auto isPlain = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c == '-'; };
    if (parts.size() > 2 || name.empty() || !std::ranges::all_of(name, isPlain))
        return fail("'{}' is not a name such as power/default", excerpt(item));
    if (std::ranges::count(config.layouts, name, &Layout::name) > 0)
        return fail("{} is named twice; keep one of the two", name);

    const std::string path = std::filesystem::path(folder) / "layouts.d" / (name + ".conf");
    if (const auto lines = lineReader.readIfPresent(path)) {
        const auto fullName = parts.size() > 1 ? item : name + "/default";
        if (auto layout = readLayoutFile({path}, *lines, fullName, config.nodes, diagnostics))
            config.layouts.push_back(std::move(*layout));
    } else if (name == "forwarding") {
        const auto width = general.valueOf("TreeWidth");
        config.forwardingWidth = width.empty() ? 50 : TRY(within("TreeWidth", parseCount(width, 2)));
    } else if (std::ranges::count(Words{"base", "topology", "associations", "racks"}, name) == 0) {
        return fail("there is no {}; describe the layout there, or take it out of this list", path);
    }
    return {};
}

} // namespace

void readLayouts(const std::string& folder, const GeneralSettings& general, ConfigLineReader& lineReader,
                 ClusterConfig& config, Diagnostics& diagnostics)
{
    for (const auto& item : listItems(general.valueOf("Layouts")))
        diagnostics.accept(general.lineOf("Layouts"),
                           within("Layouts", readLayout(item, folder, general, lineReader, config, diagnostics)));
    if (config.forwardingWidth == 0 && !general.valueOf("TreeWidth").empty())
        diagnostics.notModelled(general.lineOf("TreeWidth"), "TreeWidth");
}

} // namespace toroid
