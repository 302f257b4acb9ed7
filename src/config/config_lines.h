// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/text.h"
#include "cluster/cluster_config.h"

#include <functional>

namespace toroid {

struct Location {
    std::string file;
    /// 0 when the file as a whole is meant.
    int line = 0;

    [[nodiscard]] std::string text() const;
};

/// Collects all that is wrong with a configuration, so that one attempt reports it all.
class Diagnostics {
public:
    void error(const Location& where, std::string_view message);
    void warning(const Location& where, std::string_view message);

    /// Notes a setting that was understood but has no effect.
    void notModelled(const Location& where, std::string_view setting);

    [[nodiscard]] bool hasErrors() const { return m_errorCount > 0; }
    [[nodiscard]] Error errors() const;
    [[nodiscard]] Words warnings() const;

private:
    Words m_errors;
    int m_errorCount = 0;
    Words m_warnings;
    std::vector<std::pair<std::string, Words>> m_notModelledByFile;
};

struct Setting {
    std::string key;
    std::string value;

    [[nodiscard]] bool is(std::string_view name) const { return equalsIgnoringCase(key, name); }
};

/// Refuses the name of a node or partition that has swallowed settings, through a stray quote or comma.
Result<> checkName(const Setting& setting);

/// One logical line. Its first setting says what kind of line it is.
struct ConfigLine {
    Location where;
    std::vector<Setting> settings;
};

using FileReader = std::function<Result<std::string>(const std::string& path)>;

/// Reads the `Key=value` syntax that Slurm's files share: comments, quotes, continuation lines and Include.
class ConfigLineReader {
public:
    static constexpr int deepestInclude = 16;
    static constexpr int mostFiles = 1000;

    ConfigLineReader(FileReader readFile, Diagnostics& diagnostics);

    /// Fails only if this file itself can't be read; faults inside it go to the diagnostics.
    Result<std::vector<ConfigLine>> read(const std::string& path);

    [[nodiscard]] const std::vector<ConfigFile>& filesRead() const { return m_files; }

private:
    Result<> appendFile(const std::string& path, std::vector<ConfigLine>& lines);
    Result<> appendLine(const Location& where, std::string_view text, std::vector<ConfigLine>& lines);
    Result<> include(const Location& where, std::string_view name, std::vector<ConfigLine>& lines);

    FileReader m_readFile;
    Diagnostics& m_diagnostics;
    Words m_openFiles;
    std::vector<ConfigFile> m_files;
};

} // namespace toroid
