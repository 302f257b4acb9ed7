// SPDX-License-Identifier: GPL-3.0-only
#include "config/review_knl.h"

#include "config/setting_values.h"

#include <algorithm>
#include <ranges>

namespace toroid {
namespace {

/// Returns the last line that has the key, or null.
const ConfigLine* lastLineWith(std::string_view key, std::span<const ConfigLine> lines)
{
    const auto reversed = std::views::reverse(lines);
    const auto found =
        std::ranges::find_if(reversed, [&](const ConfigLine& line) { return line.find(key) != nullptr; });
    return found != reversed.end() ? &*found : nullptr;
}

void warnOfLostCores(std::span<const ConfigLine> slurmConf, const ClusterConfig& config, Diagnostics& diagnostics)
{
    const auto& nodes = config.modes.nodesLosingCoresInSnc4;
    if (nodes.empty())
        return;
    const auto line = std::ranges::find_if(slurmConf, [&](const ConfigLine& candidate) {
        return candidate.beginsWith("NodeName")
               && config.nodes.parse(candidate.settings.front().value).value_or(Bitset()).intersects(nodes);
    });
    diagnostics.warning((line != slurmConf.end() ? *line : slurmConf.front()).where,
                        fmt::format("{} will go DOWN in snc4, where Slurm finds only 64 of the 68 cores; leave snc4 "
                                    "out of AllowNUMA, configure 64 cores, or set SlurmdParameters=config_overrides",
                                    excerpt(config.nodes.format(nodes))));
}

/// knl_cray asks capmc for each node's modes and HBM, so the configuration shouldn't list them.
void reviewCrayNodes(const KnlConfigLines& lines, const ModeConfig& modes, Diagnostics& diagnostics)
{
    const auto isKnlMode = [&](const std::string& feature) {
        const auto& mcdramModes = modes.groups[0].modes;
        const auto& numaModes = modes.groups[1].modes;
        return contains(mcdramModes, feature) || contains(numaModes, feature);
    };
    const auto isHbm = [](const std::string& gres) { return gresKind(gres) == hbmGres; };
    for (const auto& line : lines.slurmConf) {
        if (!line.beginsWith("NodeName"))
            continue;
        for (const auto& setting : line.settingsAfterFirst()) {
            auto items = listItems(setting.value);
            if (setting.is("Gres") && std::ranges::any_of(items, isHbm))
                diagnostics.advice(line.where, "knl_cray gets the amount of HBM from capmc; take hbm out of Gres");
            std::erase_if(items, [&](const std::string& item) { return !isKnlMode(item); });
            if (setting.isAnyOf({"Feature", "Features"}) && !items.empty())
                diagnostics.advice(line.where, fmt::format("knl_cray gets the modes from capmc; take {} out of {}",
                                                           joined(items, ","), setting.key));
        }
    }
    for (const auto& line : lines.gresConf) {
        if (const auto* name = line.find("Name"); name != nullptr && isHbm(name->value))
            diagnostics.advice(line.where, "knl_cray gets the amount of HBM from capmc; remove this line");
    }
}

void reviewDellTimeout(std::span<const ConfigLine> pluginConf, const ModePrograms& programs, Diagnostics& diagnostics)
{
    constexpr int advisedMilliseconds = 10'000;
    const auto* line = lastLineWith("SyscfgTimeout", pluginConf);
    line = line != nullptr ? line : lastLineWith("SystemType", pluginConf);
    if (line != nullptr && programs.toolTimeoutMilliseconds < advisedMilliseconds)
        diagnostics.advice(line->where, fmt::format("Dell's syscfg may need more than {} ms; set SyscfgTimeout={}",
                                                    programs.toolTimeoutMilliseconds, advisedMilliseconds));
}

} // namespace

void reviewKnlSettings(const KnlConfigLines& lines, const ClusterConfig& config, const GeneralSettings& general,
                       Diagnostics& diagnostics)
{
    using enum ModePrograms::KnlTool;
    const auto& programs = config.modes.programs;
    const auto pluginLine = general.lineOf("NodeFeaturesPlugins");
    warnOfLostCores(lines.slurmConf, config, diagnostics);
    if (const auto types = general.valueOf("GresTypes"); !contains(listItems(types), hbmGres))
        diagnostics.advice(types.empty() ? pluginLine : general.lineOf("GresTypes"),
                           "Slurm allocates high-bandwidth memory only if it is a GRES; add hbm to GresTypes");

    if (programs.knlTool == Capmc) {
        if (general.valueOf("ResumeProgram").empty())
            diagnostics.advice(pluginLine, "knl_cray boots nodes through power saving; set ResumeProgram to the path "
                                           "of capmc_resume");
        reviewCrayNodes(lines, config.modes, diagnostics);
    } else if (programs.rebootProgram.empty()) {
        diagnostics.advice(pluginLine, "knl_generic can't reboot a real node into other modes; set RebootProgram");
    }
    if (programs.knlTool == DellSyscfg)
        reviewDellTimeout(lines.pluginConf, programs, diagnostics);
}

} // namespace toroid
