// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/text.h"

namespace toroid {

/// Describes one command-line option, for the parser and for `--help`.
struct OptionSpec {
    std::string_view name;
    /// The short form, or 0 if there is none.
    char letter = 0;
    /// The value's name in the help, or empty for a flag. Brackets mark an optional value, which must be attached to
    /// the option, as in `--nice=5`.
    std::string_view value;
    std::string_view help;
    /// Another spelling of `name`.
    std::string_view alias;
    /// True for an option that Slurm's command lacks. It gives way when an abbreviation also fits one of Slurm's.
    bool isExtension = false;

    [[nodiscard]] bool needsValue() const
    {
        return !value.empty() && !(value.starts_with('[') && value.ends_with(']'));
    }
};

/// Says whether options may follow operands. With sbatch they may not, because the words after the script are the
/// script's arguments.
enum class Operands : std::uint8_t { Anywhere, EndOptions };

/// A command line parsed by getopt_long's rules, including abbreviations. getopt itself can't be used, because it keeps
/// global state and the window parses command lines on more than one thread.
class Options {
public:
    static Result<Options> parse(std::span<const std::string> words, std::span<const OptionSpec> specs,
                                 Operands operands = Operands::Anywhere);

    [[nodiscard]] bool has(std::string_view name) const { return value(name).has_value(); }

    [[nodiscard]] int count(std::string_view name) const;

    /// Returns the value of the option's last occurrence.
    [[nodiscard]] std::optional<std::string> value(std::string_view name) const;

    /// Returns the values of all occurrences, in order.
    [[nodiscard]] Words values(std::string_view name) const;
    /// Returns true if `name` was given and `opposite` wasn't given after it.
    [[nodiscard]] bool isGivenAndNotOverridden(std::string_view name, std::string_view opposite) const;
    /// Splits the option's value at commas. The list is empty if the option is absent.
    [[nodiscard]] Words list(std::string_view name) const { return listItems(value(name).value_or("")); }

    /// Tests a filter option: returns true if the option is absent or its list contains the item.
    [[nodiscard]] bool allows(std::string_view name, std::string_view item) const;

    [[nodiscard]] const Words& operands() const { return m_operands; }
    [[nodiscard]] Result<> refuseOperands() const;

    /// Appends options, which then take precedence over the existing ones.
    void append(const Options& overrides);
    /// Adds an option unless it was given. The name must outlive this object.
    void addDefault(std::string_view name, std::string defaultValue);

private:
    Result<> readLongOption(std::string_view word, std::span<const std::string>& remainingWords,
                            std::span<const OptionSpec> specs);
    Result<> readShortOptions(std::string_view word, std::span<const std::string>& remainingWords,
                              std::span<const OptionSpec> specs);

    /// The long name and the value of each option that was given, in order.
    std::vector<std::pair<std::string_view, std::string>> m_occurrences;
    Words m_operands;
};

std::string describeOptions(std::span<const OptionSpec> specs);

} // namespace toroid
