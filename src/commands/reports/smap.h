// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/keywords.h"
#include "cluster/cluster_state.h"
#include "commands/core/options.h"

namespace toroid {

enum class SmapDisplay : std::uint8_t { Jobs, Blocks, Partitions, Reservations, Configure };

/// The letters of `-D`. On smap's full screen, pressing one other than `c` switches to that display.
constexpr auto smapDisplays = std::to_array<Keyword<SmapDisplay>>({
    {SmapDisplay::Jobs, "j"},
    {SmapDisplay::Blocks, "b"},
    {SmapDisplay::Partitions, "s"},
    {SmapDisplay::Reservations, "r"},
    {SmapDisplay::Configure, "c"},
});

struct SmapSettings {
    SmapDisplay display = SmapDisplay::Jobs;
    bool hasPicture = true;
    bool hasHeader = true;
    /// The time between refreshes, from `-i`.
    std::optional<Seconds> interval;

    static Result<SmapSettings> of(const Options& options);
};

struct SmapTable {
    struct Row {
        /// Its first character marks the row's midplanes in the picture.
        std::string id;
        Words cells;
        Bitset midplanes;
    };

    Words header;
    std::vector<Row> rows;
};

/// The lines that smap shows.
struct SmapText {
    Words picture;
    /// The table's heading line. It is empty with `--noheader`.
    std::string header;
    Words rows;

    /// Returns the picture above the table.
    [[nodiscard]] std::string joinedLines() const;
};

/// A midplane that is `outOfService` is drawn as `#`, even if a row of the table uses it.
SmapText drawSmap(const SmapTable& table, const Bitset& outOfService, const TorusShape& shape,
                  const SmapSettings& settings);
Result<SmapText> drawSmap(const ClusterState& state, const SmapSettings& settings);

/// Turns a midplane's name into its location, or back. Returns a sentence such as `R00-M0 is bgq0000`.
Result<std::string> resolveMidplane(const std::string& name, const ClusterConfig& config);

} // namespace toroid
