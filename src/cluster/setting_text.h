// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/partition.h"
#include "cluster/reservation.h"
#include "slurmtext/counts.h"
#include "slurmtext/time_text.h"

namespace toroid {

/// Formats `Key=value` as scontrol would accept it.
template <class T>
std::string formatSetting(std::string_view key, const T& value)
{
    if constexpr (std::same_as<T, bool>)
        return formatSetting(key, std::string_view(value ? "YES" : "NO"));
    else if constexpr (std::same_as<T, Seconds>)
        return formatSetting(key, formatPaddedDuration(value));
    else if constexpr (std::same_as<T, Time>)
        return formatSetting(key, formatTime(value));
    else if constexpr (std::same_as<T, Words>)
        return formatSetting(key, joined(value, ","));
    else if constexpr (std::same_as<T, Counts>)
        return formatSetting(key, formatTres(value));
    else if constexpr (std::same_as<T, PartitionState>)
        return formatSetting(key, keywordFor(partitionStates, value));
    else if constexpr (std::same_as<T, ReservationFlags>)
        return formatSetting(key, formatReservationFlags(value));
    else
        return fmt::format("{}={}", key, value);
}

/// Returns an empty string if there is no value.
template <class T>
std::string formatSetting(std::string_view key, const std::optional<T>& value)
{
    return value ? formatSetting(key, *value) : std::string();
}

} // namespace toroid
