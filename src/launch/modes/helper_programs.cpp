// SPDX-License-Identifier: GPL-3.0-only
#include "launch/modes/mode_tool.h"

namespace toroid {
namespace {

/// Drives the programs in helpers.conf. Without an argument, a helper prints the active features, one per line. With an
/// argument, it sets that feature.
class HelperPrograms final : public ModeTool {
public:
    HelperPrograms(const ClusterConfig& config, const ToolRunner& runner)
        : m_config(config)
        , m_programs(config.modes.programs)
        , m_runner(runner)
    {
    }

    void read(const Bitset& nodes, ModeReport& report) const override
    {
        for (const auto& helper : m_programs.helpers) {
            for (const int node : (nodes & helper.nodes) - report.failed())
                report.addModes(node, readNode(node, helper));
        }
    }

    void set(const Bitset& nodes, const Words& modes, ModeReport& report) const override
    {
        for (const auto& helper : m_programs.helpers) {
            for (const int node : (nodes & helper.nodes) - report.failed())
                report.addIfFailed({node}, setNode(node, helper, modes));
        }
    }

private:
    [[nodiscard]] Result<std::string> run(int node, Words command) const
    {
        return m_runner.run(
            {"Helper", std::move(command), m_config.nodes[node].name, m_programs.helperTimeout, m_programs.retries});
    }

    [[nodiscard]] Result<Words> readNode(int node, const HelperProgram& helper) const
    {
        const auto output = TRY(run(node, {helper.path}));
        Words modes;
        for (const auto line : splitLines(output)) {
            if (contains(helper.features, trimmed(line)))
                modes.emplace_back(trimmed(line));
        }
        return modes;
    }

    [[nodiscard]] Result<> setNode(int node, const HelperProgram& helper, const Words& modes) const
    {
        for (const auto& mode : modes) {
            if (contains(helper.features, mode))
                TRY(run(node, {helper.path, mode}));
        }
        return {};
    }

    const ClusterConfig& m_config;
    const ModePrograms& m_programs;
    const ToolRunner& m_runner;
};

} // namespace

std::unique_ptr<ModeTool> helperTool(const ClusterConfig& config, const ToolRunner& runner)
{
    return std::make_unique<HelperPrograms>(config, runner);
}

} // namespace toroid
