// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/text.h"
#include "base/time.h"

namespace toroid {

/// One job, node or other record that a Slurm command printed. Whichever command that was, a value has the key that
/// `scontrol show` uses, if there is one. It points into the command's output, which must outlive it.
struct Fields {
    std::vector<std::pair<std::string_view, std::string_view>> items;

    /// Returns the value as printed, or empty text. If a key is repeated the first is used, because Slurm prints free
    /// text last, and that text may look like more fields.
    [[nodiscard]] std::string_view raw(std::string_view key) const;
    /// Returns the value, or empty text for `(null)` and `N/A`.
    [[nodiscard]] std::string text(std::string_view key) const;
    [[nodiscard]] std::optional<std::int64_t> number(std::string_view key) const { return parseInteger(raw(key)); }
    /// Returns the value as a number, clamped between 0 and a billion.
    [[nodiscard]] int count(std::string_view key, int fallback = 0) const;
    [[nodiscard]] std::optional<Time> time(std::string_view key) const;
};

/// Parses the lines of `scontrol -o show` that begin with this key. Don't use it for records with text that users
/// choose: a job's name can look like more fields.
std::vector<Fields> parseRecords(std::string_view text, std::string_view firstKey);

/// Parses rows in which the separator follows each cell, even a row's last. Cells may contain line breaks. The keys'
/// text must outlive the rows.
Result<std::vector<Fields>> parseRows(std::string_view text, std::string_view separator,
                                      std::span<const std::string_view> keys);

/// Parses the slurm.conf section of `scontrol show config`.
Fields parseSettings(std::string_view text);

/// Returns whether Slurm prints this value for a setting that is unset or unlimited.
bool meansUnset(std::string_view value);

} // namespace toroid
