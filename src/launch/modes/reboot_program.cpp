// SPDX-License-Identifier: GPL-3.0-only
#include "base/shell_words.h"
#include "launch/modes/mode_tool.h"

#include <climits>
#include <sys/sysinfo.h>
#include <unistd.h>

namespace toroid {
namespace {

using namespace std::chrono_literals;

/// The program only has to begin the reboot. The timeout is short because a stopping server waits for the program.
constexpr auto rebootProgramTimeout = 60s;

bool isThisComputer(std::string_view node)
{
    std::array<char, HOST_NAME_MAX + 1> host{};
    gethostname(host.data(), host.size() - 1);
    return node == "localhost" || node == host.data() || node == split(host.data(), '.').front();
}

Time computerStartTime()
{
    struct sysinfo system{};
    sysinfo(&system);
    return std::chrono::floor<Seconds>(ToolRunner::Clock::now()) - Seconds(system.uptime);
}

/// Reboots nodes with slurm.conf's RebootProgram.
class RebootProgram final : public PowerTool {
public:
    RebootProgram(const ClusterConfig& config, const ToolRunner& runner)
        : m_config(config)
        , m_runner(runner)
    {
    }

    [[nodiscard]] Result<> check() const override
    {
        const auto words = TRY(command());
        return requireTool("RebootProgram", words.empty() ? "" : words.front());
    }

    void reboot(const Bitset& nodes, ModeReport& report) const override
    {
        for (const int node : nodes)
            report.addIfFailed({node}, rebootNode(m_config.nodes[node].name));
    }

    void powerOff(const Bitset& /*nodes*/, ModeReport& /*report*/) const override {}

    /// Only this computer can be checked, by its uptime. syscfg reports the new modes even before the reboot, so a job
    /// could otherwise start here as the computer goes down. Other nodes count as up once syscfg or the helpers answer
    /// for them.
    void checkNodesAreUp(const Bitset& nodes, Time since, ModeReport& report) const override
    {
        for (const int node : nodes) {
            if (isThisComputer(m_config.nodes[node].name) && computerStartTime() < since)
                report.addIfFailed({node}, fail("this computer has not restarted"));
        }
    }

    [[nodiscard]] std::chrono::milliseconds delayBeforeNextCheck(int checksSoFar) const override
    {
        return std::min<std::chrono::milliseconds>(100ms * checksSoFar, 10s);
    }

private:
    [[nodiscard]] Result<Words> command() const
    {
        return withErrorContext("RebootProgram", splitWords(m_config.modes.programs.rebootProgram));
    }

    /// Never retries, because a reboot that seems to have failed may have worked.
    [[nodiscard]] Result<> rebootNode(const std::string& node) const
    {
        TRY(check());
        auto words = TRY(command());
        words.push_back(node);
        TRY(m_runner.run({"RebootProgram", std::move(words), node, rebootProgramTimeout}));
        return {};
    }

    const ClusterConfig& m_config;
    const ToolRunner& m_runner;
};

} // namespace

std::unique_ptr<PowerTool> rebootProgramTool(const ClusterConfig& config, const ToolRunner& runner)
{
    return std::make_unique<RebootProgram>(config, runner);
}

} // namespace toroid
