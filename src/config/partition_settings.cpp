// SPDX-License-Identifier: GPL-3.0-only
#include "config/partition_settings.h"

#include "config/read_boots.h"
#include "config/setting_values.h"
#include "slurmtext/time_text.h"
#include "slurmtext/units.h"

#include <tuple>

namespace toroid {
namespace {

Result<int> parseNodeLimit(std::string_view text)
{
    if (meansUnlimited(text))
        return anyNodeCount;
    return parseNodeCount(text);
}

Result<OverSubscribe> parseOverSubscribe(std::string_view text)
{
    constexpr auto modes = std::to_array<Keyword<OverSubscribe::Mode>>({
        {OverSubscribe::Mode::No, "NO"},
        {OverSubscribe::Mode::Exclusive, "EXCLUSIVE"},
        {OverSubscribe::Mode::Yes, "YES"},
        {OverSubscribe::Mode::Force, "FORCE"},
    });
    const auto colon = text.find(':');
    OverSubscribe overSubscribe{.mode = TRY(parseKeyword(modes, text.substr(0, colon)))};
    if (colon == std::string_view::npos)
        return overSubscribe;
    if (overSubscribe.mode != OverSubscribe::Mode::Yes && overSubscribe.mode != OverSubscribe::Mode::Force)
        return fail("only YES and FORCE take a count of jobs");
    overSubscribe.jobs = TRY(parseCount(text.substr(colon + 1), 1));
    return overSubscribe;
}

Result<int> parseCpuLimit(std::string_view text)
{
    if (meansUnlimited(text))
        return anyCpuCount;
    return parseCount(text);
}

/// `Exclusive=` chooses one of the three older settings, and clears the others.
Result<> readExclusive(std::string_view text, PartitionSettings& settings)
{
    enum class Mode : std::uint8_t { No, Node, User, Topology };
    constexpr auto modes = std::to_array<Keyword<Mode>>(
        {{Mode::No, "NO"}, {Mode::No, "NONE"}, {Mode::Node, "NODE"}, {Mode::User, "USER"}, {Mode::Topology, "TOPO"}});
    const auto mode = TRY(parseKeyword(modes, text));
    settings.exclusiveNode = mode == Mode::Node;
    settings.exclusiveUser = mode == Mode::User;
    settings.exclusiveTopology = mode == Mode::Topology;
    return {};
}

Result<bool> readPlacementSetting(const Setting& setting, PartitionSettings& settings)
{
    const auto& value = setting.value;
    if (setting.is("Exclusive"))
        TRY(readExclusive(value, settings));
    else if (setting.is("ExclusiveUser"))
        settings.exclusiveUser = TRY(parseYesNo(value));
    else if (setting.is("ExclusiveTopo"))
        settings.exclusiveTopology = TRY(parseYesNo(value));
    else if (setting.is("LLN"))
        settings.leastLoadedFirst = TRY(parseYesNo(value));
    else if (setting.is("MaxCPUsPerNode"))
        settings.maxCpusPerNode = TRY(parseCpuLimit(value));
    else if (setting.is("MaxCPUsPerSocket"))
        settings.maxCpusPerSocket = TRY(parseCpuLimit(value));
    else // Only the defaults of these are modelled.
        return setting.is("AllocNodes")
                   ? equalsIgnoringCase(value, "ALL")
                   : setting.isAnyOf({"ReqResv", "PowerDownOnIdle"}) && equalsIgnoringCase(value, "NO");
    return true;
}

Result<bool> readAccessSetting(const Setting& setting, PartitionSettings& settings)
{
    const auto& value = setting.value;
    if (setting.is("AllowAccounts"))
        settings.allowAccounts = value;
    else if (setting.is("DenyAccounts"))
        settings.denyAccounts = value;
    else if (setting.is("AllowGroups"))
        settings.allowGroups = value;
    else if (setting.is("AllowQos"))
        settings.allowQos = value;
    else if (setting.is("DenyQos"))
        settings.denyQos = value;
    else if (setting.is("RootOnly"))
        settings.rootOnly = TRY(parseYesNo(value));
    else if (setting.is("DisableRootJobs"))
        settings.disableRootJobs = TRY(parseYesNo(value));
    else
        return readPlacementSetting(setting, settings);
    return true;
}

Result<bool> readPolicySetting(const Setting& setting, PartitionSettings& settings)
{
    const auto& value = setting.value;
    if (setting.is("PriorityTier"))
        settings.priorityTier = TRY(parseCount(value));
    else if (setting.is("PriorityJobFactor"))
        settings.priorityJobFactor = TRY(parseCount(value));
    else if (setting.is("Priority"))
        settings.priorityTier = settings.priorityJobFactor = TRY(parseCount(value));
    else if (setting.is("OverSubscribe") || setting.is("Shared"))
        settings.overSubscribe = TRY(parseOverSubscribe(value));
    else if (setting.is("QOS"))
        settings.qos = lowered(value);
    else if (setting.is("SuspendTime"))
        settings.powerSaving.suspendTime = TRY(parsePowerSavingTime(value));
    else if (setting.is("SuspendTimeout"))
        settings.powerSaving.suspendTimeout = TRY(parsePowerSavingTime(value));
    else if (setting.is("ResumeTimeout"))
        settings.powerSaving.resumeTimeout = TRY(parsePowerSavingTime(value));
    else if (setting.is("Topology"))
        settings.topology = value;
    else if (setting.is("TRESBillingWeights"))
        std::tie(settings.billingWeights, settings.billingWeightsText) = std::pair(TRY(parseTresWeights(value)), value);
    else if (setting.is("OverTimeLimit"))
        settings.overTimeLimit = TRY(parseOverTimeLimit(value));
    else if (setting.is("GraceTime"))
        settings.graceTime = Seconds(TRY(parseCount(value)));
    else if (setting.is("PreemptMode"))
        settings.preemptMode = TRY(parsePreemptMode(value));
    else if (setting.is("DefMemPerCPU") || setting.is("DefMemPerNode"))
        settings.defaultMemory = TRY(parseMemoryRule(setting));
    else if (setting.is("MaxMemPerCPU") || setting.is("MaxMemPerNode"))
        settings.maxMemory = TRY(parseMemoryRule(setting));
    else if (setting.is("DefCpuPerGPU"))
        settings.defaultCpusPerGpu = TRY(parseCount(value));
    else if (setting.is("DefMemPerGPU"))
        settings.defaultMemoryPerGpuMb = TRY(parseCount(value));
    else
        return readAccessSetting(setting, settings);
    return true;
}

} // namespace

Result<Seconds> parseExactTimeLimit(std::string_view text)
{
    const auto limit = TRY(parseTimeLimit(text));
    return text.find_first_not_of("0:-") == std::string_view::npos ? Seconds() : limit;
}

Result<bool> readPartitionSetting(const Setting& setting, PartitionSettings& settings)
{
    const auto& value = setting.value;
    if (setting.is("Nodes"))
        settings.nodes = value;
    else if (setting.is("State"))
        settings.state = TRY(parseKeyword(partitionStates, value));
    else if (setting.is("Default"))
        settings.isDefault = TRY(parseYesNo(value));
    else if (setting.is("Hidden"))
        settings.hidden = TRY(parseYesNo(value));
    else if (setting.is("MaxTime"))
        settings.maxTime = TRY(parseExactTimeLimit(value));
    else if (setting.is("DefaultTime") && !equalsIgnoringCase(value, "NONE"))
        settings.defaultTime = TRY(parseTimeLimit(value));
    else if (setting.is("MinNodes"))
        settings.minNodes = TRY(parseNodeCount(value));
    else if (setting.is("MaxNodes"))
        settings.maxNodes = TRY(parseNodeLimit(value));
    else if (!setting.is("DefaultTime"))
        return readPolicySetting(setting, settings);
    return true;
}

} // namespace toroid
