// SPDX-License-Identifier: GPL-3.0-only
#include "config/config_edit.h"

#include "config/check.h"
#include "config/setting_values.h"
#include "config/slurm_conf.h"
#include "slurmtext/key_value.h"

#include <filesystem>

namespace toroid {
namespace {

using Files = std::vector<ConfigFile>;

/// The file name with which withLine() changes slurm.conf itself, whatever that is called.
constexpr std::string_view inSlurmConf;

/// Appends the setting to the named file beside slurm.conf. Any line that sets only this key is removed, so that the
/// key isn't set twice. Only AddNodes may be given several times.
Files withLine(Files files, std::string_view fileName, const Setting& setting)
{
    const std::string path = fileName.empty()
                                 ? files.front().path
                                 : std::filesystem::path(files.front().path).replace_filename(fileName).string();
    const auto existingFile = std::ranges::find(files, path, &ConfigFile::path);
    auto& file = existingFile != files.end() ? *existingFile : files.emplace_back(path, "");
    std::string text;
    bool continuesLineAbove = false;
    auto lines = splitLines(file.text);
    if (!lines.empty() && lines.back().empty())
        lines.pop_back();
    for (const auto line : lines) {
        const auto content = trimmed(line.substr(0, line.find('#')));
        const auto parts = splitKeyValue(content);
        // On a continuation line the key belongs to something else, such as a partition.
        const bool isReplaced = !continuesLineAbove && !setting.is("AddNodes") && setting.is(trimmed(parts.key))
                                && !content.ends_with('\\') && std::ranges::none_of(trimmed(parts.value), isBlank);
        text += isReplaced ? "" : fmt::format("{}\n", line);
        continuesLineAbove = content.ends_with('\\');
    }
    if (continuesLineAbove)
        text += '\n';
    const bool needsQuotes = std::ranges::any_of(setting.value, isBlank);
    file.text = fmt::format("{}{}={}\n", text, setting.key, needsQuotes ? '"' + setting.value + '"' : setting.value);
    return files;
}

/// Returns SchedulerParameters with the setting among its items. The value `yes` adds a bare flag such as `defer`, and
/// `no` removes it, because `defer=no` would still turn the flag on.
Setting asSchedulerParameter(const ClusterConfig& config, const Setting& setting)
{
    Words items;
    for (const auto& [key, value] : config.values) {
        for (const auto& item :
             equalsIgnoringCase(key, "SchedulerParameters") ? parameterItems(value) : std::vector<Setting>()) {
            if (!item.is(setting.key))
                items.push_back(item.value.empty() ? item.key : item.key + '=' + item.value);
        }
    }
    if (!equalsIgnoringCase(setting.value, "no"))
        items.push_back(equalsIgnoringCase(setting.value, "yes") ? setting.key : setting.key + '=' + setting.value);
    return {"SchedulerParameters", joined(items, ",")};
}

/// Returns the finding that says that the key has no effect in these files, if there is one.
std::optional<Finding> findIgnoredKeyFinding(const std::string& key, const Files& files)
{
    const auto findings = checkConfig(files);
    const auto found = std::ranges::find_if(findings, [&](const Finding& finding) { return finding.isAbout(key); });
    return found != findings.end() ? std::optional(*found) : std::nullopt;
}

bool isSchedulerFlag(const ClusterConfig& config, const std::string& key)
{
    const auto files = withLine(config.files, inSlurmConf, asSchedulerParameter(config, {key, "yes"}));
    return !findIgnoredKeyFinding(key, files) && loadConfig(files);
}

/// Loads the changed files. An error names the setting instead of a file and line, which the user has never seen.
Result<std::shared_ptr<const ClusterConfig>> loadChangedFiles(const ClusterConfig& config, const Setting& setting,
                                                              const Files& files)
{
    const auto loaded = loadConfig(files, config.slurmVersion);
    if (loaded)
        return loaded->config;
    auto cause = loaded.error();
    cause.location = {};
    return fail("{}={}: {}", setting.key, excerpt(setting.value), cause.message());
}

} // namespace

Result<std::shared_ptr<const ClusterConfig>> withSetting(const ClusterConfig& config, const Setting& setting)
{
    if (config.files.empty())
        return fail("this history doesn't have its configuration's text; give a whole one with --conf");
    const auto isKeyCharacter = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
    if (setting.key.empty() || !std::ranges::all_of(setting.key, isKeyCharacter)
        || setting.value.find_first_of("\"#\\\r\n") != std::string::npos)
        return fail("'{}={}' is not one setting", excerpt(setting.key), excerpt(setting.value));

    if (setting.is("NodeName") || setting.is("PartitionName"))
        return fail("{} can't be set by itself; use Node.LIST.KEY or Partition.NAME.KEY, or give a whole configuration",
                    setting.key);
    if (setting.is("AddNodes"))
        return loadChangedFiles(config, setting, withLine(config.files, "toroid.conf", setting));
    if (isSchedulerFlag(config, setting.key)) {
        const Setting flag{setting.key, TRY(withErrorContext(setting.key, parseYesNo(setting.value))) ? "yes" : "no"};
        return loadChangedFiles(config, setting,
                                withLine(config.files, inSlurmConf, asSchedulerParameter(config, flag)));
    }

    // asSchedulerParameter() leaves out an item whose value is `no`, and an unknown key would then go unnoticed.
    const Setting listedParameter{setting.key, equalsIgnoringCase(setting.value, "no") ? "yes" : setting.value};
    std::vector<Files> candidateFileSets{
        withLine(config.files, inSlurmConf, setting),
        withLine(config.files, inSlurmConf, asSchedulerParameter(config, listedParameter)),
        withLine(config.files, "toroid.conf", setting)};
    for (const auto& file : config.files) {
        if (const std::string name = std::filesystem::path(file.path).filename();
            name == "bluegene.conf" || name.starts_with("knl_"))
            candidateFileSets.push_back(withLine(config.files, name, setting));
    }
    std::string suggestion;
    for (const auto& files : candidateFileSets) {
        const auto ignoredKeyFinding = findIgnoredKeyFinding(setting.key, files);
        if (!ignoredKeyFinding)
            return loadChangedFiles(config, setting, files);
        if (!ignoredKeyFinding->unmodelledPart.empty())
            return fail("{} is not modelled on this cluster, so changing it would show no difference", setting.key);
        if (suggestion.empty() && ignoredKeyFinding->kind == Finding::Kind::MisspelledKey)
            suggestion = "; " + ignoredKeyFinding->suggestion;
    }
    return fail("this cluster has no setting {}{}", setting.key, suggestion);
}

} // namespace toroid
