// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "config/config_lines.h"

namespace toroid {

/// The cluster-wide settings of slurm.conf. If a key is repeated, its last value is used.
class GeneralSettings {
public:
    GeneralSettings(std::string file, Diagnostics& diagnostics)
        : m_file(std::move(file))
        , m_diagnostics(diagnostics)
    {
    }

    void add(const ConfigLine& line);
    void applyTo(ClusterConfig& config) const;

    /// Returns the value in lower case, or empty text if the key isn't set.
    [[nodiscard]] std::string valueOf(std::string_view key) const;
    /// Returns the value as it was written.
    [[nodiscard]] std::string textOf(std::string_view key) const;
    /// Returns whether SlurmdParameters has config_overrides. Nodes then have the resources that slurm.conf gives them,
    /// whatever they register.
    [[nodiscard]] bool hasConfigOverrides() const;
    /// Returns the line that sets the key, or the whole file if none does.
    [[nodiscard]] Location lineOf(std::string_view key) const;

private:
    struct Entry {
        Location where;
        Setting setting;
    };

    std::string m_file;
    Diagnostics& m_diagnostics;
    /// The settings, by their keys in lower case.
    std::map<std::string, Entry> m_entries;
};

} // namespace toroid
