// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "config/node_modes.h"
#include "config/toroid_conf.h"

namespace toroid {

/// Reads the files beside slurm.conf that are about the nodes' modes, their insides, and layouts.
class FacilityReader {
public:
    FacilityReader(std::string folder, const GeneralSettings& general, ConfigLineReader& lineReader,
                   ClusterConfig& config, Diagnostics& diagnostics);

    /// Before toroid.conf, which may override what these say.
    void readPlugins();
    /// Adds what the topologies say to the nodes' registrations.
    void finishNodes(EmulatedNodes& emulated);
    void readLayouts();

private:
    Result<> readTopology(const StatedTopology& stated, EmulatedNodes& emulated);
    void reviewPower();
    Result<> readLayout(const std::string& item);

    std::string m_folder;
    const GeneralSettings& m_general;
    ConfigLineReader& m_lineReader;
    ClusterConfig& m_config;
    Diagnostics& m_diagnostics;
    ModePlugins m_plugins;
    PluginModes m_pluginModes;
};

} // namespace toroid
