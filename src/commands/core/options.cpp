// SPDX-License-Identifier: GPL-3.0-only
#include "commands/core/options.h"

#include "slurmtext/key_value.h"

#include <algorithm>
#include <ranges>

namespace toroid {
namespace {

std::string takeFirstWord(std::span<const std::string>& words)
{
    const auto& first = words.front();
    words = words.subspan(1);
    return first;
}

Result<const OptionSpec*> findLongOption(std::string_view name, std::span<const OptionSpec> specs)
{
    std::vector<const OptionSpec*> matches;
    for (const auto& spec : specs) {
        if (spec.name == name || (!spec.alias.empty() && spec.alias == name))
            return &spec;
        if (spec.name.starts_with(name) || spec.alias.starts_with(name))
            matches.push_back(&spec);
    }
    if (!std::ranges::all_of(matches, &OptionSpec::isExtension))
        std::erase_if(matches, [](const OptionSpec* spec) { return spec->isExtension; });
    if (matches.empty())
        return fail("unrecognized option '--{}'; --help lists those that are supported", excerpt(name));
    if (matches.size() == 1)
        return matches.front();
    Words candidates;
    for (const auto* spec : matches)
        candidates.push_back(fmt::format("--{}", spec->name));
    return fail("option '--{}' is ambiguous; it could be {}", name, joined(candidates, " or "));
}

} // namespace

Result<Options> Options::parse(std::span<const std::string> words, std::span<const OptionSpec> specs, Operands operands)
{
    Options options;
    for (bool optionsEnded = false; !words.empty();) {
        const auto word = takeFirstWord(words);
        if (optionsEnded || word.size() < 2 || word.front() != '-') {
            options.m_operands.push_back(word);
            optionsEnded = optionsEnded || operands == Operands::EndOptions;
        } else if (word == "--") {
            optionsEnded = true;
        } else if (word.starts_with("--")) {
            TRY(options.readLongOption(std::string_view(word).substr(2), words, specs));
        } else {
            TRY(options.readShortOptions(std::string_view(word).substr(1), words, specs));
        }
    }
    return options;
}

Result<> Options::readLongOption(std::string_view word, std::span<const std::string>& remainingWords,
                                 std::span<const OptionSpec> specs)
{
    const auto [name, value, hasAttachedValue] = splitKeyValue(word);
    const auto& spec = *TRY(findLongOption(name, specs));
    if (spec.value.empty() && hasAttachedValue)
        return fail("option '--{}' doesn't allow an argument", spec.name);
    if (spec.needsValue() && !hasAttachedValue && remainingWords.empty())
        return fail("option '--{}' requires an argument", spec.name);

    if (hasAttachedValue)
        m_occurrences.emplace_back(spec.name, value);
    else
        m_occurrences.emplace_back(spec.name, spec.needsValue() ? takeFirstWord(remainingWords) : "");
    return {};
}

Result<> Options::readShortOptions(std::string_view word, std::span<const std::string>& remainingWords,
                                   std::span<const OptionSpec> specs)
{
    while (!word.empty()) {
        const auto spec = std::ranges::find(specs, word.front(), &OptionSpec::letter);
        if (spec == specs.end())
            return fail("unrecognized option '-{}'; --help lists those that are supported", word.front());
        word.remove_prefix(1);
        if (spec->value.empty())
            m_occurrences.emplace_back(spec->name, "");
        else if (!word.empty() || !spec->needsValue())
            m_occurrences.emplace_back(spec->name, std::exchange(word, {}));
        else if (!remainingWords.empty())
            m_occurrences.emplace_back(spec->name, takeFirstWord(remainingWords));
        else
            return fail("option '-{}' requires an argument", spec->letter);
    }
    return {};
}

std::optional<std::string> Options::value(std::string_view name) const
{
    for (const auto& [optionName, text] : std::views::reverse(m_occurrences)) {
        if (optionName == name)
            return text;
    }
    return std::nullopt;
}

int Options::count(std::string_view name) const
{
    return static_cast<int>(std::ranges::count(std::views::keys(m_occurrences), name));
}

Words Options::values(std::string_view name) const
{
    Words optionValues;
    for (const auto& [optionName, text] : m_occurrences) {
        if (optionName == name)
            optionValues.push_back(text);
    }
    return optionValues;
}

bool Options::isGivenAndNotOverridden(std::string_view name, std::string_view opposite) const
{
    for (const auto& [optionName, text] : std::views::reverse(m_occurrences)) {
        if (optionName == name || optionName == opposite)
            return optionName == name;
    }
    return false;
}

bool Options::allows(std::string_view name, std::string_view item) const
{
    return !has(name) || contains(list(name), item);
}

Result<> Options::refuseOperands() const
{
    if (!m_operands.empty())
        return failBecause("Unrecognized option", "{}", excerpt(m_operands.front()));
    return {};
}

void Options::append(const Options& overrides)
{
    m_occurrences.insert(m_occurrences.end(), overrides.m_occurrences.begin(), overrides.m_occurrences.end());
}

void Options::addDefault(std::string_view name, std::string defaultValue)
{
    if (!has(name))
        m_occurrences.emplace(m_occurrences.begin(), name, std::move(defaultValue));
}

std::string describeOptions(std::span<const OptionSpec> specs)
{
    std::string text;
    for (const auto& spec : specs) {
        const auto letter = spec.letter != 0 ? fmt::format("-{},", spec.letter) : "";
        std::string value(spec.value);
        if (!value.empty())
            value.insert(spec.needsValue() ? 0 : 1, "=");
        const auto usage = fmt::format("--{}{}", spec.name, value);
        text += fmt::format("  {:3} {:28} {}\n", letter, usage, spec.help);
    }
    return text;
}

} // namespace toroid
