// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "config/node_modes.h"
#include "config/toroid_conf.h"

#include <span>

namespace toroid {

/// Reads the files that give nodes their modes: the KNL plugin's file, helpers.conf and hwloc's XML.
class ModesReader {
public:
    ModesReader(std::string folder, const GeneralSettings& general, ConfigLineReader& lineReader, ClusterConfig& config,
                Diagnostics& diagnostics);

    /// Reads the plugins' files. Call it before reading toroid.conf, which may override them.
    void readPlugins();
    /// Adds what the hwloc files say to the nodes' registrations, and then sets each node's modes.
    void finishNodes(EmulatedNodes& emulated);
    /// Reports what would go wrong on a real KNL machine. Call it last.
    void review(std::span<const ConfigLine> slurmConf, std::span<const ConfigLine> gresConf) const;

private:
    Result<> readHwlocFile(const HwlocFileSetting& setting, EmulatedNodes& emulated);

    std::string m_folder;
    const GeneralSettings& m_general;
    ConfigLineReader& m_lineReader;
    ClusterConfig& m_config;
    Diagnostics& m_diagnostics;
    ModePlugins m_plugins;
    ModesFromPlugins m_modesFromPlugins;
    std::vector<ConfigLine> m_knlLines;
};

} // namespace toroid
