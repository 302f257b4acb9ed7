// SPDX-License-Identifier: GPL-3.0-only
#include "commands/core/options.h"

#include "slurmtext/key_value.h"

#include <algorithm>
#include <ranges>

namespace toroid {
namespace {

std::string takeFirst(std::span<const std::string>& words)
{
    const auto& first = words.front();
    words = words.subspan(1);
    return first;
}

Result<const OptionSpec*> findLong(std::string_view name, std::span<const OptionSpec> specs)
{
    Words candidates;
    const OptionSpec* match = nullptr;
    for (const auto& spec : specs) {
        if (spec.name == name)
            return &spec;
        if (spec.name.starts_with(name)) {
            match = &spec;
            candidates.push_back(fmt::format("--{}", spec.name));
        }
    }
    if (candidates.size() > 1)
        return fail("option '--{}' is ambiguous; it could be {}", name, joined(candidates, " or "));
    if (match == nullptr)
        return fail("unrecognized option '--{}'; --help lists those that are supported", excerpt(name));
    return match;
}

} // namespace

Result<Options> Options::parse(std::span<const std::string> words, std::span<const OptionSpec> specs, Operands operands)
{
    Options options;
    for (bool optionsEnded = false; !words.empty();) {
        const auto word = takeFirst(words);
        if (optionsEnded || word.size() < 2 || word.front() != '-') {
            options.m_operands.push_back(word);
            optionsEnded = optionsEnded || operands == Operands::EndOptions;
        } else if (word == "--") {
            optionsEnded = true;
        } else if (word.starts_with("--")) {
            TRY(options.readLong(std::string_view(word).substr(2), words, specs));
        } else {
            TRY(options.readShort(std::string_view(word).substr(1), words, specs));
        }
    }
    return options;
}

Result<> Options::readLong(std::string_view word, std::span<const std::string>& rest, std::span<const OptionSpec> specs)
{
    const auto [name, value, attached] = splitKeyValue(word);
    const auto& spec = *TRY(findLong(name, specs));
    if (spec.value.empty() && attached)
        return fail("option '--{}' doesn't allow an argument", spec.name);
    if (spec.needsValue() && !attached && rest.empty())
        return fail("option '--{}' requires an argument", spec.name);

    if (attached)
        m_given.emplace_back(spec.name, value);
    else
        m_given.emplace_back(spec.name, spec.needsValue() ? takeFirst(rest) : "");
    return {};
}

Result<> Options::readShort(std::string_view word, std::span<const std::string>& rest,
                            std::span<const OptionSpec> specs)
{
    while (!word.empty()) {
        const auto spec = std::ranges::find(specs, word.front(), &OptionSpec::letter);
        if (spec == specs.end())
            return fail("unrecognized option '-{}'; --help lists those that are supported", word.front());
        word.remove_prefix(1);
        if (spec->value.empty())
            m_given.emplace_back(spec->name, "");
        else if (!word.empty() || !spec->needsValue())
            m_given.emplace_back(spec->name, std::exchange(word, {}));
        else if (!rest.empty())
            m_given.emplace_back(spec->name, takeFirst(rest));
        else
            return fail("option '-{}' requires an argument", spec->letter);
    }
    return {};
}

std::optional<std::string> Options::value(std::string_view name) const
{
    for (const auto& [given, text] : std::views::reverse(m_given)) {
        if (given == name)
            return text;
    }
    return std::nullopt;
}

int Options::count(std::string_view name) const
{
    return static_cast<int>(std::ranges::count(std::views::keys(m_given), name));
}

Words Options::values(std::string_view name) const
{
    Words all;
    for (const auto& [given, text] : m_given) {
        if (given == name)
            all.push_back(text);
    }
    return all;
}

bool Options::winsOver(std::string_view name, std::string_view opposite) const
{
    for (const auto& [given, text] : std::views::reverse(m_given)) {
        if (given == name || given == opposite)
            return given == name;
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

void Options::append(const Options& later)
{
    m_given.insert(m_given.end(), later.m_given.begin(), later.m_given.end());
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
