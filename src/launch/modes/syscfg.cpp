// SPDX-License-Identifier: GPL-3.0-only
#include "base/keywords.h"
#include "launch/modes/mode_tool.h"

#include <algorithm>

namespace toroid {
namespace {

/// The BIOS's name for each mode. Dell calls the flat mode `Memory`.
constexpr auto biosNames = std::to_array<Keyword<std::string_view>>({
    {"a2a", "All2All"},
    {"hemi", "Hemisphere"},
    {"quad", "Quadrant"},
    {"snc2", "SNC-2"},
    {"snc4", "SNC-4"},
    {"cache", "Cache"},
    {"flat", "Flat"},
    {"flat", "Memory"},
    {"equal", "Equal"},
    {"hybrid", "Hybrid"},
    {"split", "Split"},
    {"auto", "Auto"},
});

/// One BIOS setting, with its names in Intel's and Dell's syscfg.
struct BiosSetting {
    /// The index of the mode group in the configuration.
    int group = 0;
    const char* intelName = nullptr;
    const char* dellName = nullptr;
};

constexpr int mcdramModeGroup = 0;
constexpr int numaModeGroup = 1;

/// The settings, in the order in which they are set.
constexpr std::array biosSettings{BiosSetting{numaModeGroup, "Cluster Mode", "SystemMemoryModel"},
                                  BiosSetting{mcdramModeGroup, "Memory Mode", "ProcEmbMemMode"}};

/// Finds the line `KEY<separator>VALUE` and returns the value.
std::optional<std::string> valueIn(std::string_view reply, std::string_view key, char separator)
{
    for (const auto line : splitLines(reply)) {
        const auto at = line.find(separator);
        if (at != std::string_view::npos && equalsIgnoringCase(trimmed(line.substr(0, at)), key))
            return std::string(trimmed(line.substr(at + 1)));
    }
    return std::nullopt;
}

class Syscfg final : public ModeTool {
public:
    Syscfg(const ClusterConfig& config, const ToolRunner& runner)
        : m_config(config)
        , m_runner(runner)
        , m_isDell(config.modes.programs.knlTool == ModePrograms::KnlTool::DellSyscfg)
    {
    }

    void read(const Bitset& nodes, ModeReport& report) const override
    {
        for (const int node : knlNodesAmong(nodes, m_config))
            report.addModes(node, readNode(node));
    }

    void set(const Bitset& nodes, const Words& modes, ModeReport& report) const override
    {
        for (const int node : knlNodesAmong(nodes, m_config))
            report.addIfFailed({node}, setNode(node, modes));
    }

private:
    [[nodiscard]] Result<std::string> run(int node, Words arguments) const
    {
        const auto& programs = m_config.modes.programs;
        arguments.insert(arguments.begin(), programs.toolPath);
        return m_runner.run({"SyscfgPath", std::move(arguments), m_config.nodes[node].name,
                             std::chrono::milliseconds(programs.toolTimeoutMilliseconds), programs.retries});
    }

    [[nodiscard]] Result<std::string> query(int node, const BiosSetting& setting) const
    {
        return run(node, m_isDell ? Words{fmt::format("--{}", setting.dellName)}
                                  : Words{"/d", "BIOSSETTINGS", setting.intelName});
    }

    [[nodiscard]] Result<Words> readNode(int node) const
    {
        Words modes;
        for (const auto& setting : biosSettings) {
            const auto reply = TRY(query(node, setting));
            const auto name = m_isDell ? valueIn(reply, setting.dellName, '=') : valueIn(reply, "Current Value", ':');
            const auto mode = parseKeyword(biosNames, name.value_or(""));
            const auto& group = m_config.modes.groups[setting.group];
            if (!mode || m_config.modes.groupOf(*mode) != &group)
                return fail("syscfg's answer names no {} mode: '{}'", group.name, excerpt(name.value_or(reply)));
            modes.emplace_back(*mode);
        }
        return modes;
    }

    /// Builds all commands before running the first, so that nothing changes if the BIOS lacks one of the modes.
    [[nodiscard]] Result<> setNode(int node, const Words& modes) const
    {
        std::vector<Words> commands;
        for (const auto& setting : biosSettings) {
            const auto mode = std::ranges::find_first_of(modes, m_config.modes.groups[setting.group].modes);
            if (mode != modes.end())
                commands.push_back(TRY(commandFor(node, setting, *mode)));
        }
        for (const auto& command : commands)
            TRY(run(node, command));
        return {};
    }

    [[nodiscard]] Result<Words> commandFor(int node, const BiosSetting& setting, std::string_view mode) const
    {
        const auto name = keywordFor(biosNames, mode);
        if (m_isDell)
            return Words{fmt::format("--{}={}", setting.dellName, mode == "flat" ? "Memory" : name)};
        // Intel's syscfg takes a number for the mode. It differs between BIOS versions, so look it up in the query's
        // answer.
        const auto number = valueIn(TRY(query(node, setting)), name, ':');
        if (!number || !parseInteger(*number))
            return fail("the BIOS offers no {} {}", setting.intelName, name);
        // /bcs changes a BIOS setting, and the empty argument is the BIOS password.
        return Words{"/bcs", "", "BIOSSETTINGS", setting.intelName, *number};
    }

    const ClusterConfig& m_config;
    const ToolRunner& m_runner;
    bool m_isDell;
};

} // namespace

std::unique_ptr<ModeTool> syscfgTool(const ClusterConfig& config, const ToolRunner& runner)
{
    return std::make_unique<Syscfg>(config, runner);
}

} // namespace toroid
