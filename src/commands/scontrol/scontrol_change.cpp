// SPDX-License-Identifier: GPL-3.0-only
#include "commands/core/programs.h"
#include "commands/scontrol/scontrol.h"
#include "config/dynamic_nodes.h"
#include "config/partition_settings.h"
#include "config/setting_values.h"
#include "slurmtext/key_value.h"

namespace toroid {
namespace {

// In this file, the number after a key is the length of its shortest abbreviation.

constexpr auto nodeActions = std::to_array<Keyword<NodeAction>>({
    {NodeAction::Drain, "DRAIN"},
    {NodeAction::Down, "DOWN"},
    {NodeAction::Resume, "RESUME"},
    {NodeAction::Undrain, "UNDRAIN"},
    {NodeAction::Idle, "IDLE"},
    {NodeAction::Fail, "FAIL"},
    {NodeAction::Future, "FUTURE"},
});

constexpr auto powerActions = std::to_array<Keyword<RebootNodes::Action>>({
    {RebootNodes::Action::PowerDown, "POWER_DOWN"},
    {RebootNodes::Action::PowerDown, "POWER_DOWN_ASAP"},
    {RebootNodes::Action::ForcePowerDown, "POWER_DOWN_FORCE"},
    {RebootNodes::Action::PowerUp, "POWER_UP"},
    {RebootNodes::Action::Cancel, "CANCEL_REBOOT"},
});

Result<RebootNodes> makeActiveFeaturesCommand(const std::string& nodes, std::string_view features,
                                              const ModeConfig& modes)
{
    if (modes.groups.empty())
        return failBecause("Invalid feature specification",
                           "all of a node's features are active here; set AvailableFeatures=");
    return RebootNodes{nodes, RebootNodes::Action::Declare, listItems(features)};
}

Result<UpdateNodes> parseNodeStateChange(const std::string& nodes, std::string_view state, std::string_view reason)
{
    const auto action = TRY(withErrorContext("Invalid input: State", parseKeyword(nodeActions, state)));
    // Like Slurm, drop a quote from each end of the reason.
    reason.remove_prefix(reason.starts_with('"') ? 1 : 0);
    reason.remove_suffix(reason.ends_with('"') ? 1 : 0);
    return UpdateNodes{nodes, action, std::string(reason)};
}

Result<EditNodes> readNodeEdit(const std::string& nodes, Settings& settings)
{
    EditNodes edit{.nodes = nodes, .features = settings.take("AvailableFeatures", 2)};
    if (!edit.features)
        edit.features = settings.take("Features", 1);

    TRY(settings.read("Gres", 1, edit.gres, parseNodeGres));
    TRY(settings.read("Weight", 1, edit.weight,
                      [](std::string_view text) { return parseCountUpTo(text, largestWeight); }));
    return edit;
}

Result<> updateNodes(Invocation& invocation, const std::string& nodes, Settings settings)
{
    const auto state = settings.take("State", 1);
    const auto reason = settings.take("Reason", 1);
    const auto activeFeatureList = settings.take("ActiveFeatures", 2);
    const auto edit = TRY(readNodeEdit(nodes, settings));
    TRY(settings.refuseUnknownKeys());

    std::vector<Command> commands;
    if (edit.features || edit.gres || edit.weight)
        commands.emplace_back(edit);
    if (activeFeatureList && activeFeatureList != edit.features)
        commands.emplace_back(
            TRY(makeActiveFeaturesCommand(nodes, *activeFeatureList, invocation.state().config->modes)));
    if (const auto power = parseKeyword(powerActions, state.value_or("")))
        commands.emplace_back(
            RebootNodes{.nodes = nodes, .action = *power, .isUrgent = lowered(state.value_or("")).ends_with("_asap")});
    else if (state)
        commands.emplace_back(TRY(parseNodeStateChange(nodes, *state, reason.value_or(""))));
    else if (reason || commands.empty())
        return failBecause("No changes specified", "give State={}",
                           reason ? " with Reason=" : ", Features=, Gres= or Weight=");
    return executeAll(invocation, std::move(commands));
}

Result<> createNodes(Invocation& invocation, const std::string& nodes, const Settings& settings)
{
    const auto line = TRY(formatDynamicNodeSettings(settings.unreadSettings(), *invocation.state().config));
    return withErrorContext("Error creating node(s)", invocation.execute(CreateNodes{nodes, line}));
}

/// The list replaces both defaults, so one that it doesn't name is removed.
Result<> readJobDefaults(std::string_view list, PartitionSettings& settings)
{
    settings.defaultCpusPerGpu = 0;
    settings.defaultMemoryPerGpuMb = 0;
    for (const auto& item : listItems(list)) {
        const auto equals = std::min(item.find('='), item.size() - 1);
        const Setting setting{item.substr(0, equals), item.substr(equals + 1)};
        if (!setting.is("DefCpuPerGPU") && !setting.is("DefMemPerGPU"))
            return fail("'{}' is not DefCpuPerGPU=COUNT or DefMemPerGPU=MEGABYTES", excerpt(item));
        TRY(readPartitionSetting(setting, settings));
    }
    return {};
}

Result<> changePartition(Invocation& invocation, const std::string& name, const Settings& settings, bool create)
{
    UpdatePartition command{.name = name, .create = create};
    for (const auto& setting : settings.unreadSettings()) {
        if (setting.is("JobDefaults"))
            TRY(withErrorContext("Invalid input: JobDefaults", readJobDefaults(setting.value, command.settings)));
        else if (!TRY(withErrorContext("Invalid input: " + setting.key,
                                       readPartitionSetting(setting, command.settings))))
            return tl::make_unexpected(unsupportedSetting(setting));
        if (setting.is("DefaultTime") && parseExactTimeLimit(setting.value).value_or(Seconds()) == Seconds())
            return fail("Invalid input DefaultTime={}: it can't be unset; give it the value of MaxTime",
                        excerpt(setting.value));
    }
    if (command.settings.powerSaving != PowerSavingTimes())
        return failBecause("Update of this parameter is not supported",
                           "set SuspendTime, SuspendTimeout and ResumeTimeout in slurm.conf");
    auto& defaultTime = command.settings.defaultTime;
    const auto* existingPartition = invocation.state().findPartition(name);
    if (defaultTime
        > command.settings.maxTime.value_or(existingPartition != nullptr ? existingPartition->maxTime : unlimited)) {
        invocation.warnings.emplace_back("DefaultTime is above MaxTime, so it stays as it is");
        defaultTime.reset();
    }
    return invocation.execute(std::move(command));
}

Result<> executeDeletion(Invocation& invocation, const Settings& settings, Command command)
{
    TRY(settings.refuseUnknownKeys());
    return invocation.execute(std::move(command));
}

constexpr auto nextStates =
    std::to_array<Keyword<AfterBoot>>({{AfterBoot::Resume, "RESUME"}, {AfterBoot::Down, "DOWN"}});

Result<> readRebootArgument(const std::string& word, RebootNodes& command)
{
    const auto [key, value, hasEquals] = splitKeyValue(word);
    if (equalsIgnoringCase(word, "ASAP"))
        command.isUrgent = true;
    else if (hasEquals && abbreviates(key, "nextstate", 4))
        command.then = TRY(withErrorContext("Invalid state: " + excerpt(value), parseKeyword(nextStates, value)));
    else if (hasEquals && abbreviates(key, "reason", 3))
        command.reason = value;
    else if (hasEquals && abbreviates(key, "Features", 3))
        command.features = listItems(value);
    else if (!hasEquals && command.nodes.empty())
        command.nodes = word;
    else
        return failBecause("Invalid input",
                           "'{}'; give [ASAP] [nextstate=] [reason=] [Features=] and one list of nodes", excerpt(word));
    return {};
}

} // namespace

// JobId= is looked for before ReservationName=, and that before PartitionName=, because a job update may also name a
// reservation or a partition, and a reservation may name a partition.
Result<> scontrolChange(Invocation& invocation, std::string_view verb, Arguments words)
{
    // `Skip` is the only setting without a value.
    Words arguments(words.begin(), words.end());
    if (arguments.size() > 1 && equalsIgnoringCase(arguments.back(), "Skip")
        && splitKeyValue(arguments.front()).hasEquals)
        arguments.back() += '=';
    auto settings = TRY(Settings::parse(arguments));
    const bool isCreate = verb == "create";
    const bool isUpdate = verb == "update";
    if (auto command = isUpdate ? TRY(readLayoutOrCapUpdate(settings, invocation.state())) : std::nullopt)
        return invocation.execute(std::move(*command));
    if (const auto jobs = isUpdate ? settings.take("JobId", 3) : std::nullopt)
        return updateJobs(invocation, *jobs, std::move(settings));

    const auto reservation = settings.take("ReservationName", 3);
    if (reservation && verb == "delete")
        return executeDeletion(invocation, settings, DeleteReservation{*reservation});
    if (reservation || (isCreate && abbreviates(settings.subject(), "reservations", 3)))
        return changeReservation(invocation, reservation.value_or(""), std::move(settings), isCreate);

    if (const auto partition = settings.take("PartitionName", 3)) {
        return verb == "delete" ? executeDeletion(invocation, settings, DeletePartition{*partition})
                                : changePartition(invocation, *partition, settings, isCreate);
    }
    if (auto command = isUpdate ? TRY(readBlueGeneUpdate(settings)) : std::nullopt)
        return invocation.execute(std::move(*command));
    if (const auto nodes = settings.take("NodeName", 3)) {
        return isUpdate   ? updateNodes(invocation, *nodes, std::move(settings))
               : isCreate ? createNodes(invocation, *nodes, settings)
                          : executeDeletion(invocation, settings, DeleteNodes{*nodes});
    }
    return fail("No valid entity in {} command: give {}NodeName=, PartitionName= or ReservationName=", verb,
                isUpdate ? "JobId=, " : "");
}

Result<> scontrolReboot(Invocation& invocation, Arguments words, bool cancels)
{
    RebootNodes command{.action = cancels ? RebootNodes::Action::Cancel : RebootNodes::Action::Reboot};
    for (const auto& word : words)
        TRY(readRebootArgument(word, command));
    if (command.nodes.empty())
        return fail("Missing node list. Specify ALL|<NodeList>");
    return invocation.execute(std::move(command));
}

} // namespace toroid
