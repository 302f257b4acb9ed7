// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "commands/core/invocation.h"
#include "commands/reports/smap.h"
#include "config/block_design.h"
#include "config/slurm_conf.h"

namespace toroid {

/// Carries out the commands of `smap -Dc` on a BlockDesign.
class SmapDesign {
public:
    struct Reply {
        std::string output;
        /// Whether the picture or the table has changed.
        bool needsDrawing = false;
        bool quits = false;
    };

    /// Starts from the configuration's blocks. The midplanes that slurm.conf marks as down start as down.
    SmapDesign(std::shared_ptr<const ClusterConfig> config, const SmapSettings& settings);

    /// A command that fails changes nothing.
    Result<Reply> run(std::string_view line);
    [[nodiscard]] std::string draw() const;
    [[nodiscard]] bool hasUnsavedChanges() const { return m_design != m_savedDesign; }

private:
    Result<Reply> dispatch(const std::string& command, Arguments arguments);
    Result<> change(const std::string& command, Arguments arguments);
    Result<> create(Arguments arguments);
    Result<> copy(Arguments arguments);
    Result<> remove(Arguments arguments);
    Result<> setDown(Arguments arguments, bool isDown);
    Result<> setLayout(Arguments arguments);
    Result<> load(Arguments arguments);
    Result<Reply> save(Arguments arguments);

    /// Replaces the design by one with more blocks or another LayoutMode, unless that would make its bluegene.conf
    /// invalid.
    Result<> adoptIfValid(BlockDesign newDesign);
    void giveIdsToNewLines();
    [[nodiscard]] Result<std::size_t> indexOfId(const std::string& id) const;

    SmapSettings m_settings;
    BlockDesign m_design;
    BlockDesign m_savedDesign;
    Bitset m_downMidplanes;
    /// The id of each block line in m_design. A line keeps its id when others are deleted.
    Words m_ids;
    std::size_t m_givenIdCount = 0;
};

/// Like loadConfig(), but a missing bluegene.conf is replaced by a minimal one, with a warning.
Result<LoadedConfig> loadConfigForDesign(const std::string& path);

} // namespace toroid
