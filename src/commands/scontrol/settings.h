// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "commands/core/invocation.h"
#include "config/config_lines.h"

namespace toroid {

/// The `Key=value` arguments of an scontrol command. Keys may be abbreviated. Reading a key removes it, so only unknown
/// keys remain once all known ones have been read.
class Settings {
public:
    /// The value of `Key=`, `Key+=` or `Key-=`.
    struct Change {
        /// The sign is `+` or `-`, or 0 for a plain `=`.
        char sign = 0;
        std::string value;
    };

    /// The first setting may be written as `job 7` instead of `job=7`. A first word without `=`, as in `create
    /// reservation`, becomes subject().
    static Result<Settings> parse(Arguments words);

    [[nodiscard]] const std::string& subject() const { return m_subject; }
    [[nodiscard]] const std::vector<Setting>& unreadSettings() const { return m_unreadSettings; }

    /// Removes the key and returns its last value. An abbreviation needs at least `minLength` letters.
    std::optional<std::string> take(std::string_view key, std::size_t minLength);
    std::optional<Change> takeChange(std::string_view key, std::size_t minLength);
    /// Removes the key and returns all of its values, in order. `signs` are the characters allowed before the `=`.
    std::vector<Change> takeChanges(std::string_view key, std::size_t minLength, std::string_view signs = "+-");

    /// Parses the key's value into `target`, if the key was given.
    Result<> read(std::string_view key, std::size_t minLength, auto& target, const auto& parseValue)
    {
        if (const auto text = take(key, minLength))
            target = TRY(withErrorContext(fmt::format("Invalid {} value", key), parseValue(*text)));
        return {};
    }

    [[nodiscard]] Result<> refuseUnknownKeys() const;

private:
    std::string m_subject;
    std::vector<Setting> m_unreadSettings;
};

Error unsupportedSetting(const Setting& setting);

} // namespace toroid
