// SPDX-License-Identifier: GPL-3.0-only
#include "launch/modes/mode_tool.h"
#include "slurmtext/host_list.h"

#include <nlohmann/json.hpp>

namespace toroid {
namespace {

using Json = nlohmann::json;

/// capmc's names for the MCDRAM and NUMA settings, in the order of ModeConfig::groups.
constexpr std::array settingNames{"mcdram_cfg", "numa_cfg"};

/// Returns a JSON null if the member is missing.
const Json& memberOf(const Json& object, const char* key)
{
    static const Json none;
    return object.contains(key) ? object[key] : none;
}

std::string textOf(const Json& value)
{
    return value.is_string() ? value.get<std::string>() : "";
}

/// Drives Cray's capmc, which handles many nodes in one call. A node's id (nid) is the number that ends its name.
class Capmc final : public ModeTool, public PowerTool {
public:
    Capmc(const ClusterConfig& config, const ToolRunner& runner)
        : m_config(config)
        , m_programs(config.modes.programs)
        , m_runner(runner)
    {
    }

    void read(const Bitset& nodes, ModeReport& report) const override
    {
        const auto knlNodes = nodesWithNid(knlNodesAmong(nodes, m_config), report);
        for (std::size_t group = 0; group < settingNames.size() && !(knlNodes - report.failed()).empty(); ++group)
            report.addIfFailed(knlNodes, readSetting(knlNodes, group, report));
    }

    void set(const Bitset& nodes, const Words& modes, ModeReport& report) const override
    {
        for (std::size_t group = 0; group < settingNames.size(); ++group) {
            const auto mode = std::ranges::find_first_of(modes, m_config.modes.groups[group].modes);
            if (mode != modes.end())
                runOnNodes({fmt::format("set_{}", settingNames[group]), "-m", *mode},
                           knlNodesAmong(nodes, m_config) - report.failed(), report);
        }
    }

    [[nodiscard]] Result<> check() const override { return requireTool("CapmcPath", m_programs.toolPath); }
    void reboot(const Bitset& nodes, ModeReport& report) const override { runOnNodes({"node_reinit"}, nodes, report); }
    void powerOff(const Bitset& nodes, ModeReport& report) const override { runOnNodes({"node_off"}, nodes, report); }

    void checkNodesAreUp(const Bitset& nodes, Time /*since*/, ModeReport& report) const override
    {
        const auto polledNodes = nodesWithNid(nodes, report);
        report.addIfFailed(polledNodes, reportNodesThatAreNotUp(polledNodes, report));
    }

    /// Pauses before the first poll too, because a node still shows as ready just after node_reinit.
    [[nodiscard]] std::chrono::milliseconds delayBeforeNextCheck(int /*checksSoFar*/) const override
    {
        constexpr std::chrono::milliseconds minPollInterval{50};
        return std::max<std::chrono::milliseconds>(m_programs.pollInterval, minPollInterval);
    }

private:
    [[nodiscard]] std::int64_t nidOf(int node) const { return HostName(m_config.nodes[node].name).number; }

    /// Returns the nodes whose names end in a number, and reports the others as failed.
    [[nodiscard]] Bitset nodesWithNid(Bitset nodes, ModeReport& report) const
    {
        Bitset nodesWithoutNid;
        for (const int node : nodes) {
            if (HostName(m_config.nodes[node].name).digits.empty())
                nodesWithoutNid.insert(node);
        }
        report.addIfFailed(nodesWithoutNid, fail("capmc needs a name that ends in the node's id, such as nid00012"));
        return nodes -= nodesWithoutNid;
    }

    [[nodiscard]] Result<Json> run(Words arguments, const Bitset& nodes) const
    {
        const auto action = arguments.front();
        arguments.insert(arguments.begin(), m_programs.toolPath);
        const auto output =
            TRY(m_runner.run({"CapmcPath", std::move(arguments), m_config.nodes.format(nodes),
                              std::chrono::milliseconds(m_programs.toolTimeoutMilliseconds), m_programs.retries}));
        auto reply =
            trimmed(output).empty() ? Json::object() : Json::parse(output, nullptr, /*allow_exceptions=*/false);
        if (!reply.is_object())
            return fail("the answer to capmc {} is no JSON object: '{}'", action, excerpt(output));
        // "e" is capmc's error code.
        if (const auto& code = memberOf(reply, "e"); code.is_number() && code != 0)
            return fail("capmc {} gave error {}: {}", action, code.dump(), excerpt(textOf(memberOf(reply, "err_msg"))));
        return reply;
    }

    void runOnNodes(Words arguments, const Bitset& nodes, ModeReport& report) const
    {
        const auto targetNodes = nodesWithNid(nodes, report);
        if (targetNodes.empty())
            return;
        Words nids;
        for (const int node : targetNodes)
            nids.push_back(std::to_string(nidOf(node)));
        arguments.insert(arguments.end(), {"-n", joined(nids, ",")});
        if (const auto reply = run(std::move(arguments), targetNodes); !reply)
            report.addIfFailed(targetNodes, tl::make_unexpected(reply.error()));
    }

    [[nodiscard]] Result<> readSetting(const Bitset& nodes, std::size_t group, ModeReport& report) const
    {
        const auto reply = TRY(run({fmt::format("get_{}", settingNames[group])}, nodes));
        std::map<std::int64_t, std::string> modes;
        for (const auto& entry : memberOf(reply, "nids")) {
            if (const auto& nid = memberOf(entry, "nid"); nid.is_number_integer())
                modes[nid.get<std::int64_t>()] = lowered(textOf(memberOf(entry, settingNames[group])));
        }
        const auto& modeGroup = m_config.modes.groups[group];
        for (const int node : nodes) {
            if (const auto& mode = modes[nidOf(node)]; m_config.modes.groupOf(mode) == &modeGroup)
                report.addModes(node, Words{mode});
            else
                report.addModes(node, fail("capmc's answer names no {} mode: '{}'", modeGroup.name, excerpt(mode)));
        }
        return {};
    }

    [[nodiscard]] Result<> reportNodesThatAreNotUp(const Bitset& nodes, ModeReport& report) const
    {
        const auto reply = TRY(run({"node_status"}, nodes));
        std::map<std::int64_t, std::string> states;
        for (const auto& [state, nids] : reply.items()) {
            for (const auto& nid : nids) {
                if (nids.is_array() && nid.is_number_integer())
                    states[nid.get<std::int64_t>()] = state;
            }
        }
        for (const int node : nodes) {
            if (const auto& state = states[nidOf(node)]; state != "on" && state != "ready")
                report.addIfFailed({node},
                                   fail("capmc gives its state as {}", state.empty() ? "nothing" : excerpt(state)));
        }
        return {};
    }

    const ClusterConfig& m_config;
    const ModePrograms& m_programs;
    const ToolRunner& m_runner;
};

} // namespace

std::unique_ptr<ModeTool> capmcModeTool(const ClusterConfig& config, const ToolRunner& runner)
{
    return std::make_unique<Capmc>(config, runner);
}

std::unique_ptr<PowerTool> capmcPowerTool(const ClusterConfig& config, const ToolRunner& runner)
{
    return std::make_unique<Capmc>(config, runner);
}

} // namespace toroid
