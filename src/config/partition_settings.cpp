// SPDX-License-Identifier: GPL-3.0-only
#include "config/partition_settings.h"

#include "base/units.h"

namespace toroid {
namespace {

Result<int> parseNodeLimit(std::string_view text)
{
    if (equalsIgnoringCase(text, "UNLIMITED") || equalsIgnoringCase(text, "INFINITE"))
        return anyNodeCount;
    return parseNodeCount(text);
}

} // namespace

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
        settings.maxTime = TRY(parseTimeLimit(value));
    else if (setting.is("DefaultTime") && !equalsIgnoringCase(value, "NONE"))
        settings.defaultTime = TRY(parseTimeLimit(value));
    else if (setting.is("MinNodes"))
        settings.minNodes = TRY(parseNodeCount(value));
    else if (setting.is("MaxNodes"))
        settings.maxNodes = TRY(parseNodeLimit(value));
    else if (setting.is("PriorityTier") || setting.is("Priority"))
        settings.priorityTier = TRY(parseCount(value));
    else
        return setting.is("DefaultTime");
    return true;
}

} // namespace toroid
