// SPDX-License-Identifier: GPL-3.0-only
#include "studies/variation.h"

#include "backends/emulated/emulated_backend.h"
#include "base/shell_words.h"
#include "commands/shell.h"
#include "config/config_edit.h"
#include "config/dynamic_nodes.h"
#include "config/slurm_conf.h"
#include "history/file/export_values.h"
#include "history/file/notes.h"
#include "scheduler/priority/basic_priority.h"
#include "slurmtext/key_value.h"
#include "studies/scaled_load.h"

namespace toroid {
namespace {

/// Returns the user who runs Toroid, who administers every emulated cluster.
Actor administrator()
{
    return actorNamed({});
}

/// Returns the command for a key such as `Partition.batch.MaxTime` or `QOS.long.MaxJobsPerUser`, or else no words.
Words commandFor(const Setting& setting)
{
    const auto first = setting.key.find('.');
    const auto last = setting.key.rfind('.');
    const auto kind = lowered(setting.key.substr(0, first));
    if (first == last)
        return {};
    const auto name = setting.key.substr(first + 1, last - first - 1);
    const Setting objectSetting{setting.key.substr(last + 1), setting.value};
    const auto assignment = objectSetting.key + '=' + objectSetting.value;
    if (kind == "qos" || kind == "account" || kind == "user")
        return {"sacctmgr", "--immediate", "modify", kind, "where", "name=" + name, "set", assignment};
    if (kind != "partition" && kind != "node")
        return {};
    Words words{"scontrol", "update", kind + "name=" + name, assignment};
    if (kind == "node" && objectSetting.is("State"))
        words.emplace_back("Reason=what if");
    return words;
}

bool isConfigurationKey(const Setting& setting)
{
    return !setting.is("Policy") && !setting.is("Load") && commandFor(setting).empty();
}

/// Turns `AddNodes.NODE=COUNT` into toroid.conf's `AddNodes=NODE:COUNT`.
Setting asConfigurationSetting(const Setting& setting)
{
    constexpr std::string_view prefix = "addnodes.";
    return lowered(setting.key).starts_with(prefix)
               ? Setting{"AddNodes", setting.key.substr(prefix.size()) + ':' + setting.value}
               : setting;
}

/// Returns the partitions as they are now, which scontrol may have changed, with the nodes that `config` adds to them.
std::vector<Partition> keptPartitions(const ClusterState& state, const ClusterConfig& config)
{
    const auto& oldNodes = state.config->nodes;
    const auto keptNodes = config.nodes.renumbered(Bitset::filled(oldNodes.count()), oldNodes);
    auto partitions = state.partitions;
    for (auto& partition : partitions) {
        const auto asRead = std::ranges::find(config.partitions, partition.name, &Partition::name);
        partition.nodes = config.nodes.renumbered(partition.nodes, oldNodes)
                          | (asRead != config.partitions.end() ? asRead->nodes - keptNodes : Bitset());
    }
    return partitions;
}

Result<std::shared_ptr<const ClusterConfig>> changedConfig(std::shared_ptr<const ClusterConfig> config,
                                                           const Variation& variation)
{
    // The new files are read for the cluster's release, so that only what they change makes a difference.
    if (variation.config && variation.config->slurmVersion != config->slurmVersion)
        config = TRY(loadConfig(variation.config->files, config->slurmVersion)).config;
    else if (variation.config)
        config = variation.config;
    for (const auto& setting : variation.settings) {
        if (isConfigurationKey(setting))
            config = TRY(withSetting(*config, asConfigurationSetting(setting)));
    }
    return config;
}

/// Changes the policy by editing the state directly, because the policy isn't a configuration key and no command
/// changes it.
Result<> changePolicy(EmulatedBackend& cluster, Policy policy)
{
    return cluster.edit([policy](Emulator& emulator) {
        const auto& state = emulator.state();
        if (state.config->scheduler.policy == policy)
            return;
        auto config = std::make_shared<ClusterConfig>(*state.config);
        config->scheduler.policy = policy;
        auto facts = renumberPrioritiesFor(*config, state);
        // Drop the starts that the old policy planned.
        for (const JobId id : state.index.queue)
            facts.emplace_back(JobPlanned{id, std::nullopt});
        // `changesOnlyNodeAttributes` keeps the partitions and the node states as they are.
        facts.emplace_back(Configured{.config = config, .changesOnlyNodeAttributes = true});
        facts.emplace_back(PassTimers{.requestedPass = state.now});
        for (auto& fact : facts)
            emulator.applyObservation({state.now, std::move(fact)});
    });
}

Result<> changeConfig(EmulatedBackend& cluster, const Variation& variation)
{
    auto config = std::make_shared<ClusterConfig>(*TRY(changedConfig(cluster.state().config, variation)));
    if (const auto dynamicNodes = dynamicNodesOf(*cluster.state().config);
        !variation.config && dynamicNodes != dynamicNodesOf(*config))
        config = TRY(withDynamicNodes(*config, dynamicNodes));
    if (!variation.config)
        config->partitions = keptPartitions(cluster.state(), *config);
    TRY(cluster.execute(administrator(), Reconfigure{config}));
    return editFutureCommands(cluster.history(), [&](StoredInput& stored) -> Result<InputEdit> {
        auto* laterReconfigure = std::get_if<Reconfigure>(&stored.input.command);
        if (laterReconfigure != nullptr)
            laterReconfigure->config = TRY(changedConfig(laterReconfigure->config, variation));
        return laterReconfigure != nullptr ? InputEdit::Changed : InputEdit::Unchanged;
    });
}

/// Warns of a limit that the cluster wouldn't apply, as the fork would then only seem to show that it does no harm.
Words warningsAbout(const Variation& variation, const ClusterConfig& config)
{
    Words warnings;
    for (const auto& setting : variation.settings) {
        const auto key = lowered(setting.key.substr(setting.key.rfind('.') + 1));
        const auto command = commandFor(setting);
        if (!command.empty() && command.front() == "sacctmgr" && (key.starts_with("max") || key.starts_with("grp"))
            && !config.accounting.enforceLimits)
            warnings.push_back(setting.key + " has no effect without AccountingStorageEnforce=limits");
    }
    return warnings;
}

} // namespace

std::string Variation::text() const
{
    Words parts;
    if (config)
        parts.push_back(config->files.empty() ? "another configuration" : config->files.front().path);
    for (const auto& [key, value] : settings)
        parts.push_back(fmt::format("{}={}", key, value));
    for (const auto& words : commands)
        parts.push_back(withoutExportValues(quotedLine(words)));
    return parts.empty() ? "unchanged" : joined(parts, "; ");
}

Result<Setting> parseSetting(std::string_view text)
{
    const auto [key, value, hasEquals] = splitKeyValue(text);
    if (!hasEquals)
        return fail("'{}' is not KEY=VALUE", excerpt(text));
    return Setting{std::string(trimmed(key)), std::string(trimmed(value))};
}

Result<Words> applyChanges(EmulatedBackend& cluster, const Variation& variation)
{
    std::vector<Words> commands;
    for (const auto& setting : variation.settings) {
        if (setting.is("Policy")) {
            const auto policy = TRY(withErrorContext("Policy", parseKeyword(policies, setting.value)));
            TRY(changePolicy(cluster, policy));
        }
        commands.push_back(commandFor(setting));
    }
    if (variation.config || std::ranges::any_of(variation.settings, isConfigurationKey))
        TRY(changeConfig(cluster, variation));
    commands.insert(commands.end(), variation.commands.begin(), variation.commands.end());
    for (const auto& words : commands) {
        if (const auto result = runCommand(words, cluster, {administrator()}); !result.succeeded)
            return fail("{}", trimmed(result.messages));
    }
    // Advancing by no time runs whatever the changes have made due.
    TRY(cluster.advance({}));
    for (const auto& setting : variation.settings) {
        if (setting.is("Load"))
            TRY(withErrorContext("Load", scaleLoad(cluster.history(), setting.value)));
    }
    TRY(writeNote(cluster.history(), Note::Change, variation.text()));
    TRY(cluster.commit());
    TRY(cluster.reload());
    return warningsAbout(variation, *cluster.state().config);
}

Result<> checkVariation(ForkPoint& point, Variation variation)
{
    for (const auto& setting : variation.settings) {
        if (setting.is("Load"))
            TRY(withErrorContext("Load", parseLoadFactor(setting.value)));
    }
    std::erase_if(variation.settings, [](const Setting& setting) { return setting.is("Load"); });
    TRY(withChanges(point, variation));
    return {};
}

Result<std::shared_ptr<ForkPoint>> withChanges(ForkPoint& point, const Variation& variation)
{
    auto database = TRY(Database::openInMemory());
    TRY(point.copyTo(database));
    const auto cluster = TRY(EmulatedBackend::adopt(std::move(database)));
    TRY(applyChanges(*cluster, variation));
    auto changed = TRY(Database::openInMemory());
    TRY(cluster->history().copyTo(changed));
    return std::make_shared<ForkPoint>(std::move(changed), cluster->state(), point.origin());
}

} // namespace toroid
