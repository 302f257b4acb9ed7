// SPDX-License-Identifier: GPL-3.0-only
#include "config/dump_lines.h"

#include "cluster/accounting_keys.h"
#include "config/known_keys.h"
#include "config/setting_values.h"
#include "slurmtext/key_value.h"

#include <algorithm>

namespace toroid {
namespace {

/// Splits a line at its colons, and drops its quotes and its comment.
Result<Words> splitAtColons(std::string_view text)
{
    Words pieces(1);
    char quote = 0;
    for (std::size_t i = 0; i < text.size() && (quote != 0 || text[i] != '#'); ++i) {
        const char c = text[i];
        const auto remainingText = trimmed(text.substr(i + 1));
        // sacctmgr doesn't escape an apostrophe in a description, so a quote closes only at the end of a value.
        if (c == quote
            && (remainingText.empty() || remainingText.front() == ':' || remainingText.front() == '#'
                || remainingText.front() == ','))
            quote = 0;
        else if (quote == 0 && (c == '\'' || c == '"'))
            quote = c;
        else if (quote == 0 && c == ':')
            pieces.emplace_back();
        else
            pieces.back() += c;
    }
    if (quote != 0)
        return fail("a quote is never closed");
    return pieces;
}

/// Returns whether the colon before `piece` was part of a value, as in `MaxWall=2:00:00` or `GrpTRES=gres/gpu:a100=4`.
bool continuesValue(const Setting& setting, std::string_view piece)
{
    const auto lastItem = split(setting.value, ',').back();
    if (lowered(lastItem).starts_with("gres/") && lastItem.find('=') == std::string_view::npos)
        return true;
    return piece.find('=') == std::string_view::npos && isDigit(piece.front());
}

Result<std::vector<Setting>> parseDumpLine(std::string_view text)
{
    const auto pieces = TRY(splitAtColons(text));
    const std::string_view head = pieces.front();
    const auto dash = head.find('-');
    const auto name = dash == std::string_view::npos ? "" : trimmed(head.substr(dash + 1));
    if (name.empty() || std::ranges::any_of(name, [](char c) { return isBlank(c) || c == '=' || c == ','; }))
        return fail("expected a title and a name, found '{}'; write lines such as Account - 'physics':Fairshare=10",
                    excerpt(text));

    std::vector<Setting> settings{{std::string(trimmed(head.substr(0, dash))), std::string(name)}};
    for (const auto& untrimmed : std::span(pieces).subspan(1)) {
        const auto piece = trimmed(untrimmed);
        const auto parts = splitKeyValue(piece);
        if (piece.empty())
            continue;
        if (settings.size() > 1 && continuesValue(settings.back(), piece))
            settings.back().value += ':' + std::string(piece);
        else if (!parts.hasEquals)
            return fail("expected Key=value, found '{}'", excerpt(piece));
        else
            settings.push_back({std::string(trimmed(parts.key)), std::string(trimmed(parts.value))});
    }
    return settings;
}

/// Returns nothing for a key that this kind of line doesn't have.
Result<std::optional<AccountingSetting>> readDumpSetting(const ConfigLine& line, const Setting& setting)
{
    std::string_view name = setting.key;
    const char sign = takeSign(name);
    const auto read = [&]<class Record>(const AccountingKey<Record>& key) -> Result<std::optional<AccountingSetting>> {
        auto named = TRY(settingFor(key, sign, setting.value));
        Record sample;
        TRY(key.parse(sample, named.value, ValueSyntax::Dump));
        for (auto item : splitKeyValueList(key.content == KeyContent::Tres ? std::string_view(named.value) : "")) {
            takeSign(item.key);
            if (item.hasEquals)
                TRY(parseTresName(item.key));
        }
        return std::optional(std::move(named));
    };
    if (line.beginsWith("QOS")) {
        const auto* key = findAccountingKey<Qos>(name);
        return key != nullptr ? read(*key) : std::optional<AccountingSetting>();
    }
    const bool isUser = line.beginsWith("User");
    if (const auto* key = findAccountingKey<AccountingUser>(name); key != nullptr && isUser)
        return read(*key);
    // The parent follows from the Parent line above.
    const auto* key = findAccountingKey<Association>(name);
    const bool applies = key != nullptr && key->name() != "Parent" && !(isUser && isKeyOfAccountsOnly(*key));
    return applies ? read(*key) : std::optional<AccountingSetting>();
}

} // namespace

std::vector<ConfigLine> readDumpLines(const ConfigFile& file, Diagnostics& diagnostics)
{
    std::vector<ConfigLine> lines;
    Location where{file.path};
    for (const auto physicalLine : splitLines(file.text)) {
        ++where.line;
        const auto text = trimmed(physicalLine);
        if (text.empty() || text.starts_with('#'))
            continue;
        if (auto settings = parseDumpLine(text); diagnostics.reportIfFailed(where, settings))
            lines.push_back({where, std::move(*settings)});
    }
    return lines;
}

std::vector<AccountingSetting> readDumpSettings(const ConfigLine& line, Diagnostics& diagnostics)
{
    std::vector<AccountingSetting> settings;
    for (auto setting : line.settingsAfterFirst()) {
        if (line.beginsWith("User") && setting.isAnyOf({"Partition", "Coordinator"}))
            continue;
        if (line.beginsWith("QOS") && setting.is("Flags")) {
            // A newer Slurm may have more flags, and its dump must still load.
            auto flags = listItems(setting.value);
            if (std::erase_if(flags, [&](const auto& flag) { return !readDumpSetting(line, {"Flags", flag}); }) > 0)
                diagnostics.notModelled(line.where, {}, "an unknown flag");
            setting.value = joined(flags, ",");
        }
        const auto read = withErrorContext(setting.key, readDumpSetting(line, setting));
        if (!diagnostics.reportIfFailed(line.where, read))
            continue;
        const auto& named = *read;
        if (!named) {
            reportUnreadKey(KeyPlace::Accounts, line.where, setting.key, diagnostics);
            continue;
        }
        const auto earlier = std::ranges::find(settings, named->key, &AccountingSetting::key);
        const bool isChange = named->value.starts_with('+') || named->value.starts_with('-');
        if (earlier != settings.end() && isChange && contentOfAccountingKey(named->key) == KeyContent::QosNames)
            earlier->value += ',' + named->value;
        else
            settings.push_back(*named);
    }
    return settings;
}

Result<> checkDumpTitle(const ConfigLine& line)
{
    const auto& title = line.settings.front();
    if (title.isAnyOf({"Cluster", "Parent", "Account", "User", "QOS"}))
        return {};
    return fail("there is no title '{}'{}", excerpt(title.key),
                didYouMean(title.key, Words{"Cluster", "Parent", "Account", "User", "QOS"},
                           "use Cluster, Parent, Account, User or QOS"));
}

Words coordinatedAccountsOf(const ConfigLine& line)
{
    Words accounts;
    for (const auto& setting : line.settingsAfterFirst()) {
        if (line.beginsWith("User") && setting.is("Coordinator"))
            std::ranges::copy(listItems(lowered(setting.value)), std::back_inserter(accounts));
    }
    return accounts;
}

} // namespace toroid
