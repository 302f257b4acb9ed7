// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_config.h"
#include "config/diagnostics.h"

#include <algorithm>
#include <functional>

namespace toroid {

struct Setting {
    std::string key;
    std::string value;

    [[nodiscard]] bool is(std::string_view name) const { return equalsIgnoringCase(key, name); }
    [[nodiscard]] bool isAnyOf(std::initializer_list<std::string_view> names) const
    {
        return std::ranges::any_of(names, [this](std::string_view name) { return is(name); });
    }
};

/// Refuses a value that should be a name, as in `NodeName=`, but contains `=`. That happens when a stray quote or comma
/// has joined further settings to the name.
Result<> checkNameHasNoEquals(const Setting& setting);

/// One line of a configuration file, with its continuation lines. Its first setting says what kind of line it is.
struct ConfigLine {
    Location where;
    std::vector<Setting> settings;

    [[nodiscard]] bool beginsWith(std::string_view key) const { return settings.front().is(key); }
    [[nodiscard]] std::span<const Setting> settingsAfterFirst() const { return std::span(settings).subspan(1); }
    /// Returns the last setting with this key, or null.
    [[nodiscard]] const Setting* find(std::string_view key) const;
};

using FileReader = std::function<Result<std::string>(const std::string& path)>;

/// Reads the `Key=value` syntax that Slurm's files share: comments, quotes, continuation lines and Include.
class ConfigLineReader {
public:
    static constexpr int maxIncludeDepth = 16;
    static constexpr int maxFiles = 1000;

    ConfigLineReader(FileReader readFile, Diagnostics& diagnostics);

    /// Fails only if this file itself can't be read. Errors inside it go to the diagnostics.
    Result<std::vector<ConfigLine>> read(const std::string& path);

    /// Returns nothing if the file is missing or can't be read. Only the second case is reported to the diagnostics.
    std::optional<std::vector<ConfigLine>> readIfPresent(const std::string& path);

    /// Returns the text of a file that has another syntax, without any byte-order mark.
    Result<std::string> readText(const std::string& path);
    std::optional<std::string> readTextIfPresent(const std::string& path);

    /// Returns the path that `name` refers to when a file in `folder` mentions it.
    std::string resolve(const Location& where, const std::string& folder, std::string_view name);

    [[nodiscard]] const std::vector<ConfigFile>& filesRead() const { return m_files; }

private:
    [[nodiscard]] bool isMissing(const std::string& path) const;
    Result<> appendFile(const std::string& path, std::vector<ConfigLine>& lines);
    Result<> appendLine(const Location& where, std::string_view text, std::vector<ConfigLine>& lines);
    Result<> include(const Location& where, std::string_view name, std::vector<ConfigLine>& lines);

    FileReader m_readFile;
    Diagnostics& m_diagnostics;
    /// The file that is being read comes last.
    Words m_includeStack;
    /// The ClusterName read so far, which replaces `%c` in an Include.
    std::string m_clusterName;
    std::vector<ConfigFile> m_files;
    std::size_t m_bytesRead = 0;
};

} // namespace toroid
