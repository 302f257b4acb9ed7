// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "commands/core/invocation.h"
#include "config/config_lines.h"

namespace toroid {

/// The `Key=value` words of an scontrol command. Keys may be abbreviated, and each is taken out as it is read.
class Settings {
public:
    /// What `Key=`, `Key+=` or `Key-=` says.
    struct Change {
        /// `+`, `-`, or 0 for a plain value.
        char sign = 0;
        std::string value;
    };

    /// `job 7` may stand for `job=7` at the front, and a lone word there, as in `create reservation`, is its subject.
    static Result<Settings> parse(Arguments words);

    [[nodiscard]] const std::string& subject() const { return m_subject; }
    [[nodiscard]] const std::vector<Setting>& rest() const { return m_rest; }

    /// The last one given under this key, abbreviated to no fewer than `shortest` letters.
    std::optional<std::string> take(std::string_view key, std::size_t shortest);
    std::optional<Change> takeChange(std::string_view key, std::size_t shortest);
    /// All of them, in order.
    std::vector<Change> takeChanges(std::string_view key, std::size_t shortest, std::string_view signs = "+-");

    /// Sets `target` if the key is there.
    Result<> read(std::string_view key, std::size_t shortest, auto& target, const auto& parseValue)
    {
        if (const auto text = take(key, shortest))
            target = TRY(within(fmt::format("Invalid {} value", key), parseValue(*text)));
        return {};
    }

    [[nodiscard]] Result<> refuseRest() const;

private:
    std::string m_subject;
    std::vector<Setting> m_rest;
};

Error unsupportedSetting(const Setting& setting);

Result<> updateJobs(Invocation& invocation, const std::string& names, Settings settings);
/// An update of a block, of hardware or of front ends; nothing if the settings name none of these.
Result<std::optional<Command>> readBlueGeneUpdate(Settings& settings);
Result<> changeReservation(Invocation& invocation, const std::string& name, Settings settings, bool create);

} // namespace toroid
