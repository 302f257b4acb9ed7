// SPDX-License-Identifier: GPL-3.0-only
#include "cli/subcommands.h"
#include "hardware/features/mode_driver.h"
#include "launch/modes/node_control.h"
#include "launch/process.h"

#include <algorithm>

namespace toroid::cli {
namespace {

constexpr auto capmcOptions = std::to_array<OptionSpec>({
    {"help", 'h', "", "show this"},
});

constexpr std::string_view capmcNote =
    "This really runs the capmc of knl_cray.conf. Without --conf, the configuration is that of $SLURM_CONF.\n\n";

/// Loads a Cray's configuration, with `drivesModes` set so that capmc is really run.
Result<ClusterConfig> loadCrayConfig(GlobalOptions global)
{
    if (global.moment)
        return fail("--at is read-only, and this changes nodes; leave --at out");
    // --db alone is refused: the .toroid file wouldn't learn of the new modes, and falling back to $SLURM_CONF could
    // reboot another cluster's nodes.
    if (global.configPath.empty() && !global.databasePath.empty())
        return fail(
            "this acts on the nodes of --conf DIR; for a cluster's file, use scontrol reboot, or scontrol update "
            "with State=POWER_UP or POWER_DOWN");
    if (global.configPath.empty())
        global.configPath = variableIn(ownEnvironment(), "SLURM_CONF");
    const auto loaded = TRY(loadGivenConfig(global));
    if (!loaded)
        return fail("no configuration is named: give --conf DIR, or set SLURM_CONF");
    if (loaded->modes.programs.knlTool != ModePrograms::KnlTool::Capmc)
        return fail("{} describes no Cray; it needs NodeFeaturesPlugins=knl_cray", global.configPath);
    TRY(requireTool("CapmcPath", loaded->modes.programs.toolPath));
    auto config = *loaded;
    config.execution.drivesModes = true;
    return config;
}

Result<Bitset> parseNonEmptyNodeList(const std::string& hostList, const ClusterConfig& config)
{
    auto nodes = TRY(config.nodes.parse(hostList));
    if (nodes.empty())
        return fail("no node is named");
    return nodes;
}

/// Returns the modes to set for a job's features, which may include static ones. If they name no MCDRAM mode or no NUMA
/// mode, the default one is added.
Result<Words> modesToResumeIn(std::string featureList, const Bitset& nodes, const ClusterConfig& config)
{
    std::ranges::replace(featureList, '&', ',');
    const auto features = listItems(featureList);
    const auto requested = config.modes.mergeModes({}, features);
    for (const auto& feature : features) {
        const auto* nodesWithFeature = config.nodes.withFeature(feature);
        if (const auto nodesWithoutFeature = nodesWithFeature != nullptr ? nodes - *nodesWithFeature : nodes;
            !nodesWithoutFeature.empty())
            return fail("feature '{}' is not available on {}", excerpt(feature),
                        excerpt(config.nodes.format(nodesWithoutFeature)));
        if (const auto* group = config.modes.groupOf(feature); group != nullptr && !contains(requested, feature))
            return fail("'{}' names two {} modes; a node is in one at a time", excerpt(featureList), group->name);
    }
    // One call of capmc serves all nodes, so a default is set only if every node offers it.
    auto modes = config.modes.afterReboot(config.nodes[*nodes.begin()], {}, requested).value_or(requested);
    std::erase_if(modes, [&](const std::string& mode) { return !config.nodes.withFeature(mode)->containsAll(nodes); });
    return modes;
}

ToolRunner runnerWithBootDeadline(const ClusterConfig& config)
{
    return ToolRunner(ToolRunner::Clock::now() + ModeDriver::of(config)->bootTime());
}

Result<int> exitStatusOf(const ModeReport& report, const ClusterConfig& config)
{
    if (!report.failures.empty())
        return fail("{}", report.failureText(config.nodes));
    return EXIT_SUCCESS;
}

} // namespace

Result<int> capmcResumeCommand(const GlobalOptions& global, Arguments arguments)
{
    const auto options = TRY(Options::parse(arguments, capmcOptions));
    if (options.has("help"))
        return show({fmt::format("Usage: toroidctl [--conf DIR] capmc_resume HOSTS [FEATURES]\n\n{}{}", capmcNote,
                                 describeOptions(capmcOptions))});
    const auto& operands = options.operands();
    if (operands.empty() || operands.size() > 2)
        return fail(
            "give one list of nodes, and optionally their modes, as in capmc_resume nid[00000-00003] flat,quad");
    const auto config = TRY(loadCrayConfig(global));
    Boot boot{.nodes = TRY(parseNonEmptyNodeList(operands.front(), config))};
    boot.modes = TRY(modesToResumeIn(operands.size() > 1 ? operands.back() : "", boot.nodes, config));
    boot.span.from = std::chrono::floor<Seconds>(ToolRunner::Clock::now());

    const NodeControl control(config, runnerWithBootDeadline(config));
    const auto report = control.awaitBoot(boot, control.beginBoot(boot), [&] { return boot.nodes; });
    std::string output;
    for (const auto& [nodes, modes] : report.modesOf(boot.nodes - report.failed()))
        output += fmt::format("NodeName={} Modes={}\n", config.nodes.format(nodes), joined(modes, ","));
    const int outputStatus = show({output});
    return std::max(outputStatus, TRY(exitStatusOf(report, config)));
}

Result<int> capmcSuspendCommand(const GlobalOptions& global, Arguments arguments)
{
    const auto options = TRY(Options::parse(arguments, capmcOptions));
    if (options.has("help"))
        return show({fmt::format("Usage: toroidctl [--conf DIR] capmc_suspend HOSTS\n\n{}{}", capmcNote,
                                 describeOptions(capmcOptions))});
    if (options.operands().size() != 1)
        return fail("give one list of nodes, as in capmc_suspend nid[00000-00003]");
    const auto config = TRY(loadCrayConfig(global));
    const auto nodes = TRY(parseNonEmptyNodeList(options.operands().front(), config));
    return exitStatusOf(NodeControl(config, runnerWithBootDeadline(config)).powerOff(nodes), config);
}

} // namespace toroid::cli
