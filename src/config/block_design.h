// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "config/config_lines.h"

#include <memory>

namespace toroid {

/// How many small blocks of each size a midplane is split into.
struct SmallBlocks {
    static constexpr std::array<int, 4> sizes{32, 64, 128, 256};

    /// One count for each of `sizes`. All are 0 for a midplane that isn't split.
    std::array<int, sizes.size()> counts{};

    /// Returns the index in `sizes` for a key such as `64CNBlocks` or `Quarters`.
    static std::optional<std::size_t> indexOfKey(std::string_view key);

    [[nodiscard]] bool empty() const { return *this == SmallBlocks(); }
    [[nodiscard]] int count() const;
    /// Returns the c-nodes of the midplane that no small block has. It is negative if the blocks need too many.
    [[nodiscard]] int remainingComputeNodes() const;
    /// Adds the fewest blocks that take the remaining c-nodes.
    void fillMidplane();

    bool operator==(const SmallBlocks&) const = default;
};

/// The blocks of a bluegene.conf while the window or `smap -Dc` designs them. Copies are cheap enough for undo.
class BlockDesign {
public:
    /// One `MPs=` line. An invalid line has no midplanes; a file may have one because LayoutMode=DYNAMIC ignores block
    /// lines.
    struct Line {
        Bitset midplanes;
        Connections connections = Footprint().connections;
        /// Each of the midplanes is split into these small blocks.
        SmallBlocks smallBlocks;
        Images images;
        /// The line's index among the block lines that were read, or nothing for a new line. Of a line that was read,
        /// only `connections` and `smallBlocks` may change.
        std::optional<std::size_t> originalIndex;

        bool operator==(const Line&) const = default;
    };

    /// Starts from the block lines of the configuration's files.
    explicit BlockDesign(std::shared_ptr<const ClusterConfig> config);

    /// LayoutMode::Static or LayoutMode::Overlap, never Dynamic.
    LayoutMode layout = LayoutMode::Static;
    /// In the order of the file, with new lines last.
    std::vector<Line> lines;

    [[nodiscard]] const ClusterConfig& config() const { return *m_config; }
    /// Returns the connections that a job's block of this size would get.
    [[nodiscard]] Connections defaultConnections(const Coordinate& extent) const;
    [[nodiscard]] Footprint footprintOf(const Line& line) const;
    /// Returns the midplanes and cables that more than one line needs.
    [[nodiscard]] Footprint conflicts() const;
    /// Returns the first setting of a line as its file has it, such as `MPs=[0000x0001]`. Empty for a new line.
    [[nodiscard]] std::string originalTextOf(const Line& line) const;

    /// Returns the configuration's files with this design. Only the settings that differ are rewritten, and new lines
    /// follow the last block line.
    [[nodiscard]] std::vector<ConfigFile> files() const;
    /// Loads files(). The error has no file name or line number, because the file isn't written yet.
    [[nodiscard]] Result<std::shared_ptr<const ClusterConfig>> load() const;
    /// Writes bluegene.conf to `path`, if the design loads and changes no other file.
    [[nodiscard]] Result<> save(const std::string& path) const;
    /// Returns the text that save() writes.
    [[nodiscard]] Result<std::string> text() const;

    bool operator==(const BlockDesign&) const = default;

private:
    struct OriginalFiles;

    [[nodiscard]] std::string textOfNewLine(const Line& line) const;
    [[nodiscard]] Result<> checkStaticBlocksDoNotClash() const;
    void rewriteLine(std::size_t originalIndex, std::string& fileText) const;

    std::shared_ptr<const ClusterConfig> m_config;
    std::shared_ptr<const OriginalFiles> m_original;
};

/// Returns the path of the bluegene.conf beside the configuration's slurm.conf.
std::string blueGeneConfPath(const ClusterConfig& config);

} // namespace toroid
