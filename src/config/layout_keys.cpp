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
    auto number = find(name);
    if (!number && m_keys.size() >= maxLayoutKeys)
        return fail("a layout may have {} keys at most", maxLayoutKeys);
    if (!number) {
        number = static_cast<int>(m_keys.size());
        m_keys.push_back(standardKey(where, name));
    }
    auto& declared = m_keys[*number];
    if (values.size() == 1 && kindOfFormula(values.front())) {
        if (!declared.formula.empty() && !equalsIgnoringCase(declared.formula, values.front()))
            return fail("it is {} already; a key has one formula", declared.formula);
        declared.formula = std::exchange(values.front(), "0");
        declared.where = where;
        declared.hasFixedType = false;
        return *number;
    }
    if (const auto& first = values.front();
        first.ends_with(')') && first.find('(') != std::string::npos && first.find(' ') == std::string::npos)
        TRY(within("no formula", parseKeyword(formulaKinds, first.substr(0, first.find('(')))));
    for (const auto& value : values) {
        // The first value decides between numbers and text, so that a typing error in a later value is reported.
        const auto type = typeOfText(value);
        if (!declared.hasFixedType
            && (!declared.hasValues || (type == ValueType::Real && declared.key.type == ValueType::Integer)))
            declared.key.type = type;
        declared.hasValues = true;
    }
    return *number;
}

std::vector<LayoutKey> LayoutKeys::finish(Diagnostics& diagnostics)
{
    for (auto& declared : m_keys) {
        // A power key keeps plain values if the file lacks the source of its built-in formula. That is no error.
        if (const auto resolved = within(declared.key.name, resolveFormula(declared)); !declared.hasFixedType)
            diagnostics.accept(declared.where, resolved);
    }
    for (const auto& declared : m_keys) {
        if (isCalculatedFromItself(declared.key))
            diagnostics.error(declared.where,
                              declared.key.name + ": it is calculated from itself; give one of the keys plain values");
    }
    // A key that is calculated from a real number becomes a real number too.
    for (bool widened = true; std::exchange(widened, false);) {
        for (auto& [key, where, formula, hasValues, hasFixedType] : m_keys) {
            if (key.formula && key.formula->source && key.type != ValueType::Real
                && m_keys[*key.formula->source].key.type == ValueType::Real) {
                key.type = ValueType::Real;
                widened = true;
            }
        }
    }
    std::vector<LayoutKey> keys;
    std::ranges::transform(m_keys, std::back_inserter(keys), &Declared::key);
    return keys;
}

std::optional<int> LayoutKeys::find(std::string_view name) const
{
    const auto found =
        std::ranges::find_if(m_keys, [&](const Declared& known) { return equalsIgnoringCase(known.key.name, name); });
    return found != m_keys.end() ? std::optional(static_cast<int>(found - m_keys.begin())) : std::nullopt;
}

LayoutKeys::Declared LayoutKeys::standardKey(const Location& where, const std::string& name) const
{
    const auto* known =
        std::ranges::find_if(powerKeys, [&](const PowerKey& key) { return equalsIgnoringCase(key.name, name); });
    if (!m_isPower || (known == powerKeys.end() && !abbreviates("Cpufreq", name)))
        return {{name}, where};
    if (known == powerKeys.end())
        return {.key = {name, ValueType::Natural}, .where = where, .hasFixedType = true};
    const bool calculates = known->variant.empty() || known->variant == m_variant;
    return {.key = {std::string(known->name), ValueType::Natural},
            .where = where,
            .formula = std::string(calculates ? known->formula : ""),
            .hasFixedType = true};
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

Result<> LayoutKeys::resolveFormula(Declared& declared)
{
    const auto kind = kindOfFormula(declared.formula);
    if (!kind)
        return {};
    const auto open = declared.formula.find('(');
    const auto name = declared.formula.substr(open + 1, declared.formula.size() - open - 2);
    const auto source = *kind == Formula::Kind::Count ? std::nullopt : find(name);
    if (*kind != Formula::Kind::Count && !source)
        return fail("no entity has the key '{}'; give it to those that {} is calculated from", excerpt(name),
                    declared.key.name);
    if (declared.key.type == ValueType::Text || (source && m_keys[*source].key.type == ValueType::Text))
        return fail("{} works on numbers, and this is text", excerpt(declared.formula));
    declared.key.formula = {*kind, source};
    return {};
}

} // namespace toroid
