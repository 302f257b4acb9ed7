// SPDX-License-Identifier: GPL-3.0-only
#include "config/config_lines.h"

#include "base/files.h"

#include <algorithm>
#include <filesystem>

namespace toroid {
namespace {

namespace fs = std::filesystem;

/// Returns the line without its comment. `\#` stands for a plain `#`.
std::string withoutComment(std::string_view line)
{
    std::string text;
    for (std::size_t i = 0; i < line.size() && line[i] != '#'; ++i)
        text += line.substr(i).starts_with("\\#") ? line[++i] : line[i];
    return text;
}

std::string_view takeWhile(std::string_view& text, const auto& predicate)
{
    const auto prefix = text.substr(0, std::ranges::find_if_not(text, predicate) - text.begin());
    text.remove_prefix(prefix.size());
    return prefix;
}

Result<std::string> takeValue(std::string_view& text)
{
    const bool afterBlank = !takeWhile(text, isBlank).empty();
    if (text.starts_with('"')) {
        const auto close = text.find('"', 1);
        if (close == std::string_view::npos)
            return fail("a quote is never closed");
        std::string value(text.substr(1, close - 1));
        text.remove_prefix(close + 1);
        // Each item of a list may have its own quotes.
        if (text.starts_with(','))
            value += takeWhile(text, std::not_fn(isBlank));
        std::erase(value, '"');
        return value;
    }
    auto remainingText = text;
    const auto value = takeWhile(remainingText, std::not_fn(isBlank));
    // In `Features= Weight=2`, Features is empty and Weight is the next key. In `Parameters = a=1`, the value is `a=1`.
    // Only a capital letter begins a key.
    if (afterBlank && value.find('=') != std::string_view::npos && value.front() >= 'A' && value.front() <= 'Z')
        return std::string();
    text = remainingText;
    return std::string(value);
}

Result<std::vector<Setting>> parseSettings(std::string_view text)
{
    std::vector<Setting> settings;
    for (text = trimmed(text); !text.empty(); text = trimmed(text)) {
        const auto start = text;
        const auto key = takeWhile(text, [](char c) { return c != '=' && !isBlank(c); });
        takeWhile(text, isBlank);
        const bool isName = std::ranges::all_of(key, [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; });
        if (key.empty() || !isName || !text.starts_with('='))
            return fail("expected Key=value, found '{}'", excerpt(start));
        text.remove_prefix(1);
        auto value = TRY(takeValue(text));
        settings.push_back({std::string(key), std::move(value)});
    }
    return settings;
}

} // namespace

Result<> checkNameHasNoEquals(const Setting& setting)
{
    if (setting.value.find('=') != std::string::npos)
        return fail("{}: '{}' is not a name; put a blank before each setting, outside any quotes", setting.key,
                    excerpt(setting.value));
    return {};
}

const Setting* ConfigLine::find(std::string_view key) const
{
    const Setting* last = nullptr;
    for (const auto& setting : settings)
        last = setting.is(key) ? &setting : last;
    return last;
}

ConfigLineReader::ConfigLineReader(FileReader readFile, Diagnostics& diagnostics)
    : m_readFile(std::move(readFile))
    , m_diagnostics(diagnostics)
{
}

Result<std::vector<ConfigLine>> ConfigLineReader::read(const std::string& path)
{
    std::vector<ConfigLine> lines;
    TRY(appendFile(path, lines));
    return lines;
}

bool ConfigLineReader::isMissing(const std::string& path) const
{
    const auto text = m_readFile(path);
    return !text && text.error().code == ErrorCode::FileNotFound;
}

std::optional<std::string> ConfigLineReader::readTextIfPresent(const std::string& path)
{
    if (isMissing(path))
        return std::nullopt;
    auto text = readText(path);
    return m_diagnostics.reportIfFailed({path}, text) ? std::optional(std::move(*text)) : std::nullopt;
}

std::optional<std::vector<ConfigLine>> ConfigLineReader::readIfPresent(const std::string& path)
{
    if (isMissing(path))
        return std::nullopt;
    auto lines = read(path);
    return m_diagnostics.reportIfFailed({path}, lines) ? std::optional(std::move(*lines)) : std::nullopt;
}

Result<std::string> ConfigLineReader::readText(const std::string& path)
{
    auto text = TRY(withErrorContext("cannot read " + path, m_readFile(path)));
    if (text.find('\0') != std::string::npos)
        return fail("{} is not plain text; if it is UTF-16, save it as UTF-8", path);
    constexpr std::size_t maxConfigBytes = 8 * largestTextFile;
    m_bytesRead += text.size();
    if (m_bytesRead > maxConfigBytes)
        return fail("with {}, the configuration's files are larger than the limit of {} MiB together", path,
                    maxConfigBytes >> 20U);
    // The stored file keeps its byte-order mark, so that the editor can save it unchanged.
    m_files.push_back({path, text});
    return std::string(withoutByteOrderMark(text));
}

std::string ConfigLineReader::resolve(const Location& where, const std::string& folder, std::string_view name)
{
    const auto path = fs::path(folder) / name;
    // A folder that was copied from a cluster still has the cluster's absolute paths, so a local copy is preferred.
    const auto localCopy = fs::path(folder) / path.filename();
    if (!fs::path(name).is_absolute() || localCopy == path || !m_readFile(localCopy))
        return path;
    m_diagnostics.warning(where, fmt::format("using {} in place of {}", localCopy.string(), name));
    return localCopy;
}

Result<> ConfigLineReader::appendFile(const std::string& path, std::vector<ConfigLine>& lines)
{
    const auto text = TRY(readText(path));
    m_includeStack.push_back(fs::path(path).lexically_normal());

    const auto physicalLines = splitLines(text);
    for (std::size_t next = 0; next < physicalLines.size();) {
        const Location where{path, static_cast<int>(next) + 1};
        std::string logicalLine;
        for (bool continues = true; continues && next < physicalLines.size();) {
            logicalLine += withoutComment(physicalLines[next++]);
            while (!logicalLine.empty() && isBlank(logicalLine.back()))
                logicalLine.pop_back();
            continues = logicalLine.ends_with('\\');
            logicalLine.resize(logicalLine.size() - (continues ? 1 : 0));
        }
        m_diagnostics.reportIfFailed(where, appendLine(where, trimmed(logicalLine), lines));
    }
    m_includeStack.pop_back();
    return {};
}

Result<> ConfigLineReader::appendLine(const Location& where, std::string_view text, std::vector<ConfigLine>& lines)
{
    auto remainingText = text;
    if (equalsIgnoringCase(takeWhile(remainingText, std::not_fn(isBlank)), "Include"))
        return include(where, trimmed(remainingText), lines);
    if (text.empty())
        return {};
    auto settings = TRY(parseSettings(text));
    lines.push_back({where, std::move(settings)});
    if (const auto* name = lines.back().find("ClusterName"))
        m_clusterName = lowered(name->value);
    return {};
}

Result<> ConfigLineReader::include(const Location& where, std::string_view name, std::vector<ConfigLine>& lines)
{
    if (name.size() >= 2 && name.starts_with('"') && name.ends_with('"'))
        name = name.substr(1, name.size() - 2);
    std::string expandedName(name);
    if (const auto placeholderPosition = expandedName.find("%c"); placeholderPosition != std::string::npos)
        expandedName.replace(placeholderPosition, 2, m_clusterName);
    const fs::path path = resolve(where, fs::path(m_includeStack.front()).parent_path(), expandedName);

    if (contains(m_includeStack, path.lexically_normal().string()))
        return fail("{} includes itself; includes may nest {} deep but not in a cycle", path.string(), maxIncludeDepth);
    if (std::ssize(m_includeStack) > maxIncludeDepth || std::ssize(m_files) >= maxFiles)
        return fail("includes are limited to {} levels and {} files", maxIncludeDepth, maxFiles);
    return appendFile(path, lines);
}

} // namespace toroid
