// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/text.h"

namespace toroid {

struct OptionSpec {
    std::string_view name;
    /// 0 if there is no short form.
    char letter = 0;
    /// How the help names the value; empty for a flag. One in brackets may be left out, and so must be attached.
    std::string_view value;
    std::string_view help;

    [[nodiscard]] bool needsValue() const
    {
        return !value.empty() && !(value.starts_with('[') && value.ends_with(']'));
    }
};

/// Whether options may follow operands. sbatch's may not: what follows the script belongs to the script.
enum class Operands : std::uint8_t { Anywhere, EndOptions };

/// A command line read by getopt_long's rules, abbreviations included. getopt itself keeps global state, and the
/// window parses on two threads.
class Options {
public:
    static Result<Options> parse(std::span<const std::string> words, std::span<const OptionSpec> specs,
                                 Operands operands = Operands::Anywhere);

    [[nodiscard]] bool has(std::string_view name) const { return value(name).has_value(); }

    /// How often it was given.
    [[nodiscard]] int count(std::string_view name) const;

    /// The last one given.
    [[nodiscard]] std::optional<std::string> value(std::string_view name) const;

    /// All that were given, in order.
    [[nodiscard]] Words values(std::string_view name) const;
    /// Whether `name` was given, and `opposite` not after it.
    [[nodiscard]] bool prevails(std::string_view name, std::string_view opposite) const;
    /// The items of a comma-separated value; none if the option is absent.
    [[nodiscard]] Words list(std::string_view name) const { return listItems(value(name).value_or("")); }

    /// True if the option is absent, or its list has the item.
    [[nodiscard]] bool allows(std::string_view name, std::string_view item) const;

    [[nodiscard]] const Words& operands() const { return m_operands; }
    [[nodiscard]] Result<> refuseOperands() const;

    /// Adds options that win over those already here.
    void override(const Options& stronger);

private:
    Result<> readLong(std::string_view word, std::span<const std::string>& rest, std::span<const OptionSpec> specs);
    Result<> readShort(std::string_view word, std::span<const std::string>& rest, std::span<const OptionSpec> specs);

    std::vector<std::pair<std::string_view, std::string>> m_given;
    Words m_operands;
};

std::string describeOptions(std::span<const OptionSpec> specs);

} // namespace toroid
