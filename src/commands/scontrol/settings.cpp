// SPDX-License-Identifier: GPL-3.0-only
#include "commands/scontrol/settings.h"

#include "slurmtext/key_value.h"

namespace toroid {

Result<Settings> Settings::parse(Arguments words)
{
    const auto isSetting = [](const std::string& word) { return splitKeyValue(word).hasEquals; };
    Settings settings;
    if (!words.empty() && !isSetting(words.front())) {
        const bool isKeyAndValue = words.size() > 1 && !isSetting(words[1]);
        if (isKeyAndValue)
            settings.m_unreadSettings.push_back({words.front(), words[1]});
        settings.m_subject = words.front();
        words = words.subspan(isKeyAndValue ? 2 : 1);
    }
    for (const auto& word : words) {
        const auto [key, value, hasEquals] = splitKeyValue(word);
        if (!hasEquals)
            return failBecause("Invalid input", "'{}' is not Key=value", excerpt(word));
        settings.m_unreadSettings.push_back({std::string(key), std::string(value)});
    }
    return settings;
}

std::optional<std::string> Settings::take(std::string_view key, std::size_t minLength)
{
    const auto changes = takeChanges(key, minLength, "");
    return changes.empty() ? std::nullopt : std::optional(changes.back().value);
}

std::optional<Settings::Change> Settings::takeChange(std::string_view key, std::size_t minLength)
{
    const auto changes = takeChanges(key, minLength);
    return changes.empty() ? std::nullopt : std::optional(changes.back());
}

std::vector<Settings::Change> Settings::takeChanges(std::string_view key, std::size_t minLength, std::string_view signs)
{
    std::vector<Change> matchingChanges;
    std::erase_if(m_unreadSettings, [&](const Setting& setting) {
        const std::string_view typedKey = setting.key;
        const bool hasSign = !typedKey.empty() && signs.find(typedKey.back()) != std::string_view::npos;
        if (!abbreviates(typedKey.substr(0, typedKey.size() - (hasSign ? 1 : 0)), key, minLength))
            return false;
        matchingChanges.push_back({hasSign ? typedKey.back() : '\0', setting.value});
        return true;
    });
    return matchingChanges;
}

Result<> Settings::refuseUnknownKeys() const
{
    if (!m_unreadSettings.empty())
        return tl::make_unexpected(unsupportedSetting(m_unreadSettings.front()));
    return {};
}

Error unsupportedSetting(const Setting& setting)
{
    return {"Update of this parameter is not supported", fmt::format("{}; see scontrol --help", excerpt(setting.key))};
}

} // namespace toroid
