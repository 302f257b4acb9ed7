// SPDX-License-Identifier: GPL-3.0-only
#include "launch/modes/node_control.h"

namespace toroid {

NodeControl::NodeControl(const ClusterConfig& config, ToolRunner runner)
    : m_config(config)
    , m_runner(std::move(runner))
{
    const bool isCray = config.modes.programs.knlTool == ModePrograms::KnlTool::Capmc;
    if (config.modes.isKnl)
        m_tools.push_back((isCray ? capmcModeTool : syscfgTool)(config, m_runner));
    m_tools.push_back(helperTool(config, m_runner));
    m_power = (isCray ? capmcPowerTool : rebootProgramTool)(config, m_runner);
}

Result<> NodeControl::checkEnabled() const
{
    if (!m_config.execution.drivesModes)
        return fail("mode programs run only under serve --drive-modes");
    return {};
}

ModeReport NodeControl::read(const Bitset& nodes) const
{
    ModeReport report;
    report.addIfFailed(nodes, checkEnabled());
    for (const auto& tool : m_tools)
        tool->read(nodes - report.failed(), report);
    for (const int node : nodes) {
        if (report.failures.contains(node))
            report.modes.erase(node);
        else // Merging with nothing keeps one mode of each group.
            report.modes[node] = m_config.modes.mergeModes({}, report.modes[node]);
    }
    return report;
}

ModeReport NodeControl::powerOff(const Bitset& nodes) const
{
    ModeReport report;
    report.addIfFailed(nodes, checkEnabled());
    m_power->powerOff(nodes - report.failed(), report);
    return report;
}

ModeReport NodeControl::beginBoot(const Boot& boot) const
{
    ModeReport report;
    report.addIfFailed(boot.nodes, checkEnabled());
    // Check the reboot program first. A node whose BIOS is set without a reboot would report modes that it isn't in.
    report.addIfFailed(boot.nodes, m_power->check());
    for (const auto& tool : m_tools)
        tool->set(boot.nodes - report.failed(), boot.modes, report);
    m_power->reboot(boot.nodes - report.failed(), report);
    return report;
}

ModeReport NodeControl::pollBootedNodes(const Bitset& nodes, const Boot& boot) const
{
    ModeReport powerReport;
    powerReport.addIfFailed(nodes, checkEnabled());
    if (powerReport.failures.empty())
        m_power->checkNodesAreUp(nodes, boot.span.from, powerReport);
    auto report = read(nodes - powerReport.failed());
    report.failures.merge(powerReport.failures);
    for (const auto& [node, modes] : report.modes) {
        const bool hasRequestedModes = m_config.modes.mergeModes(modes, boot.modes) == modes;
        if (!hasRequestedModes)
            report.addIfFailed({node}, fail("it is in {}, not {}", modes.empty() ? "no mode" : joined(modes, ","),
                                            joined(boot.modes, ",")));
    }
    return report;
}

ModeReport NodeControl::awaitBoot(const Boot& boot, ModeReport report,
                                  const std::function<Bitset()>& awaitedNodes) const
{
    report.addIfFailed(boot.nodes, checkEnabled());
    auto pendingNodes = boot.nodes - report.failed();
    std::map<int, std::string> causes;
    for (int checksSoFar = 0;
         !(pendingNodes &= awaitedNodes()).empty() && m_runner.pause(m_power->delayBeforeNextCheck(checksSoFar));
         ++checksSoFar) {
        const auto round = pollBootedNodes(pendingNodes, boot);
        pendingNodes = round.failed();
        for (const auto& [node, modes] : round.modes)
            report.modes[node] = modes;
        // If the deadline cut this round short, the previous round's errors are more useful.
        if (causes.empty() || !m_runner.isExpiredOrStopped())
            causes = round.failures;
    }
    for (const int node : pendingNodes)
        report.addIfFailed({node}, fail("not back in time{}", causes.contains(node) ? ": " + causes[node] : ""));
    return report;
}

} // namespace toroid
