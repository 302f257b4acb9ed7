// SPDX-License-Identifier: GPL-3.0-only
#include "config/layout_keys.h"

#include <algorithm>

namespace toroid {
namespace {

constexpr std::size_t maxLayoutKeys = 1000;

struct PowerKey {
    std::string_view name;
    std::string_view formula;
    /// The formula applies only in this variant of the power layout. Empty means all variants.
    std::string_view variant;
};

constexpr auto powerKeys = std::to_array<PowerKey>({
    {"CurrentSumPower", "sum(CurrentPower)"},
    {"IdleSumWatts", "sum(IdleWatts)"},
    {"MaxSumWatts", "sum(MaxWatts)"},
    {"CurrentPower", "sum(CurrentCorePower)", "cpufreq"},
    {"IdleWatts", "sum(IdleCoreWatts)", "cpufreq"},
    {"MaxWatts", "sum(MaxCoreWatts)", "cpufreq"},
    {"CoresCount", "count()"},
    {"DownWatts"},
    {"PowerSaveWatts"},
    {"CurrentCorePower"},
    {"IdleCoreWatts"},
    {"MaxCoreWatts"},
    {"NumFreqChoices"},
});

std::optional<Formula::Kind> kindOfFormula(std::string_view text)
{
    const auto kind = parseKeyword(formulaKinds, text.substr(0, text.find('(')));
    return kind && text.ends_with(')') ? std::optional(*kind) : std::nullopt;
}

} // namespace

Result<int> LayoutKeys::declare(const Location& where, const std::string& name, Words& values)
{
    auto keyIndex = find(name);
    if (!keyIndex && m_keys.size() >= maxLayoutKeys)
        return fail("a layout may have {} keys at most", maxLayoutKeys);
    if (!keyIndex) {
        keyIndex = static_cast<int>(m_keys.size());
        m_keys.push_back(newKey(where, name));
    }
    auto& declaredKey = m_keys[*keyIndex];
    if (values.size() == 1 && kindOfFormula(values.front())) {
        if (!declaredKey.formula.empty() && !equalsIgnoringCase(declaredKey.formula, values.front()))
            return fail("it is {} already; a key has one formula", declaredKey.formula);
        declaredKey.formula = std::exchange(values.front(), "0");
        declaredKey.where = where;
        declaredKey.isPredefined = false;
        return *keyIndex;
    }
    // A value that looks like a call but is no known formula, such as `summ(Watts)`, is refused.
    if (const auto& first = values.front();
        first.ends_with(')') && first.find('(') != std::string::npos && first.find(' ') == std::string::npos)
        TRY(withErrorContext("no formula", parseKeyword(formulaKinds, first.substr(0, first.find('(')))));
    for (const auto& value : values) {
        // The first value decides between numbers and text, so that a typing error in a later value is reported.
        const auto type = typeOfText(value);
        if (!declaredKey.isPredefined
            && (!declaredKey.hasValues || (type == ValueType::Real && declaredKey.key.type == ValueType::Integer)))
            declaredKey.key.type = type;
        declaredKey.hasValues = true;
    }
    return *keyIndex;
}

std::vector<LayoutKey> LayoutKeys::finish(Diagnostics& diagnostics)
{
    for (auto& declaredKey : m_keys) {
        // A power key keeps plain values if the file lacks the source of its built-in formula. That is no error.
        if (const auto resolved = withErrorContext(declaredKey.key.name, resolveFormula(declaredKey));
            !declaredKey.isPredefined)
            diagnostics.reportIfFailed(declaredKey.where, resolved);
    }
    for (const auto& declaredKey : m_keys) {
        if (isCalculatedFromItself(declaredKey.key))
            diagnostics.error(declaredKey.where,
                              declaredKey.key.name
                                  + ": it is calculated from itself; give one of the keys plain values");
    }
    // A key that is calculated from a real number becomes a real number too.
    for (bool widened = true; std::exchange(widened, false);) {
        for (auto& [key, where, formula, hasValues, isPredefined] : m_keys) {
            if (key.formula && key.formula->source && key.type != ValueType::Real
                && m_keys[*key.formula->source].key.type == ValueType::Real) {
                key.type = ValueType::Real;
                widened = true;
            }
        }
    }
    std::vector<LayoutKey> keys;
    std::ranges::transform(m_keys, std::back_inserter(keys), &DeclaredKey::key);
    return keys;
}

std::optional<int> LayoutKeys::find(std::string_view name) const
{
    const auto found = std::ranges::find_if(
        m_keys, [&](const DeclaredKey& knownKey) { return equalsIgnoringCase(knownKey.key.name, name); });
    return found != m_keys.end() ? std::optional(static_cast<int>(found - m_keys.begin())) : std::nullopt;
}

LayoutKeys::DeclaredKey LayoutKeys::newKey(const Location& where, const std::string& name) const
{
    const auto* knownKey =
        std::ranges::find_if(powerKeys, [&](const PowerKey& key) { return equalsIgnoringCase(key.name, name); });
    const bool beginsWithCpufreq = abbreviates("Cpufreq", name);
    if (!m_isPowerLayout || (knownKey == powerKeys.end() && !beginsWithCpufreq))
        return {{name}, where};
    if (knownKey == powerKeys.end())
        return {.key = {name, ValueType::Natural}, .where = where, .isPredefined = true};
    const bool usesFormula = knownKey->variant.empty() || knownKey->variant == m_variant;
    return {.key = {std::string(knownKey->name), ValueType::Natural},
            .where = where,
            .formula = std::string(usesFormula ? knownKey->formula : ""),
            .isPredefined = true};
}

bool LayoutKeys::isCalculatedFromItself(const LayoutKey& key) const
{
    const auto* source = &key;
    for (auto steps = m_keys.size(); steps > 0 && source->formula && source->formula->source; --steps) {
        source = &m_keys[*source->formula->source].key;
        if (source == &key)
            return true;
    }
    return false;
}

Result<> LayoutKeys::resolveFormula(DeclaredKey& declaredKey)
{
    const auto kind = kindOfFormula(declaredKey.formula);
    if (!kind)
        return {};
    const auto openParenthesis = declaredKey.formula.find('(');
    const auto name = declaredKey.formula.substr(openParenthesis + 1, declaredKey.formula.size() - openParenthesis - 2);
    const auto source = *kind == Formula::Kind::Count ? std::nullopt : find(name);
    if (*kind != Formula::Kind::Count && !source)
        return fail("no entity has the key '{}'; give it to those that {} is calculated from", excerpt(name),
                    declaredKey.key.name);
    if (declaredKey.key.type == ValueType::Text || (source && m_keys[*source].key.type == ValueType::Text))
        return fail("{} works on numbers, and this is text", excerpt(declaredKey.formula));
    declaredKey.key.formula = {*kind, source};
    return {};
}

} // namespace toroid
