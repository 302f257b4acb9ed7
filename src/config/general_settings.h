// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "config/config_lines.h"

namespace toroid {

/// The settings of slurm.conf that are about the whole cluster. Of a repeated key, the last counts.
class GeneralSettings {
public:
    GeneralSettings(std::string file, Diagnostics& diagnostics)
        : m_file(std::move(file))
        , m_diagnostics(diagnostics)
    {
    }

    void add(const ConfigLine& line);
    void applyTo(ClusterConfig& config) const;

    /// In lower case; empty if the key isn't set.
    [[nodiscard]] std::string valueOf(std::string_view key) const;
    /// As it was written.
    [[nodiscard]] std::string textOf(std::string_view key) const;
    /// The file as a whole if the key isn't set.
    [[nodiscard]] Location lineOf(std::string_view key) const;

private:
    struct Entry {
        Location where;
        Setting setting;
    };

    std::string m_file;
    Diagnostics& m_diagnostics;
    /// By the key in lower case.
    std::map<std::string, Entry> m_entries;
};

} // namespace toroid
