// SPDX-License-Identifier: GPL-3.0-only
#include "config/read_boots.h"

#include "config/node_lines.h"
#include "slurmtext/units.h"

#include <algorithm>

namespace toroid {
namespace {

/// Parses a list such as `a[1-9]:4,b[1-9]:2,c1`. A count applies to all the nodes since the previous count. Slurm keeps
/// any four of the nodes powered up, and Toroid always the first four.
Result<Bitset> parseNodesKeptPoweredUp(std::string_view text, const NodeTable& nodes)
{
    Bitset keptNodes;
    for (auto colon = text.find(':'); colon != std::string_view::npos; colon = text.find(':')) {
        const auto countText = split(text.substr(colon + 1), ',').front();
        const auto candidates = TRY(parseNodes(nodes, text.substr(0, colon)));
        keptNodes |= candidates.lowest(TRY(parseCount(countText)));
        text.remove_prefix(std::min(text.size(), colon + countText.size() + 2));
    }
    if (!text.empty())
        keptNodes |= TRY(parseNodes(nodes, text));
    return keptNodes;
}

/// Reads ResumeTimeout, SuspendExcNodes or SuspendTime.
Result<> readPowerSavingSetting(const Setting& setting, ClusterConfig& config)
{
    auto& modes = config.modes;
    if (setting.is("ResumeTimeout")) {
        modes.bootTimeout = std::max(modes.bootTimeout.value_or(Seconds()), Seconds(TRY(parseCount(setting.value, 1))));
    } else if (setting.is("SuspendExcNodes")) {
        modes.neverSuspended = TRY(parseNodesKeptPoweredUp(setting.value, config.nodes));
    } else if (setting.value != "-1" && !meansUnlimited(setting.value) && !equalsIgnoringCase(setting.value, "NONE")) {
        modes.suspendTime = Seconds(std::max(1, TRY(parseCount(setting.value))));
    }
    return {};
}

} // namespace

void readBootSettings(const ModePlugins& plugins, const GeneralSettings& general, ClusterConfig& config,
                      Diagnostics& diagnostics)
{
    config.modes.programs.rebootProgram = general.textOf("RebootProgram");
    for (const char* key : {"ResumeProgram", "SuspendProgram", "SuspendTime"}) {
        if (plugins.knl == "knl_generic" && !general.valueOf(key).empty())
            diagnostics.error(general.lineOf(key),
                              fmt::format("knl_generic can't be used with {}, as a node that is powered up can't be "
                                          "given its modes; remove it, or use knl_cray",
                                          key));
    }
    // With knl_cray, capmc_resume and capmc_suspend stand for Toroid's own Cray driver. Toroid runs no other program to
    // power nodes up or down.
    for (const auto& [key, program] :
         {std::pair("ResumeProgram", "capmc_resume"), {"SuspendProgram", "capmc_suspend"}}) {
        const auto path = general.textOf(key);
        if (!path.empty() && (plugins.knl != "knl_cray" || split(path, '/').back() != program))
            diagnostics.notModelled(general.lineOf(key), key);
    }
    for (const char* key : {"ResumeTimeout", "SuspendExcNodes", "SuspendTime"}) {
        const Setting setting{key, general.textOf(key)};
        if (setting.value.empty())
            continue;
        if (plugins.knl.empty() && !plugins.helpers)
            diagnostics.notModelled(general.lineOf(key), key);
        else
            diagnostics.reportIfFailed(general.lineOf(key),
                                       withErrorContext(key, readPowerSavingSetting(setting, config)));
    }
}

} // namespace toroid
