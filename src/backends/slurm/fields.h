// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/text.h"
#include "base/time.h"

namespace toroid {

/// What one of Slurm's commands says of one thing, by scontrol's keys. It refers to the text that it was read from.
struct Fields {
    std::vector<std::pair<std::string_view, std::string_view>> items;

    /// As it was printed; empty if it is absent. Of a repeated key the first counts, as free text comes last.
    [[nodiscard]] std::string_view raw(std::string_view key) const;
    /// Empty also for `(null)` and `N/A`.
    [[nodiscard]] std::string text(std::string_view key) const;
    [[nodiscard]] std::optional<std::int64_t> number(std::string_view key) const { return parseInteger(raw(key)); }
    /// Kept within what a count may be.
    [[nodiscard]] int count(std::string_view key, int otherwise = 0) const;
    [[nodiscard]] std::optional<Time> time(std::string_view key) const;
};

/// The lines of `scontrol -o show` that begin with this key. Only for what users can't name: a job's name can pass
/// for more fields.
std::vector<Fields> parseRecords(std::string_view text, std::string_view firstKey);

/// Rows in which the separator follows each cell, whatever the cells hold. The keys' text must outlive the rows.
Result<std::vector<Fields>> parseRows(std::string_view text, std::string_view separator,
                                      std::span<const std::string_view> keys);

/// What `scontrol show config` says of slurm.conf.
Fields parseSettings(std::string_view text);

/// Whether Slurm prints this for a setting that has no value, or no limit.
bool meansNothing(std::string_view value);

} // namespace toroid
