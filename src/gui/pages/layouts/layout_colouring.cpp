// SPDX-License-Identifier: GPL-3.0-only
#include "gui/pages/layouts/layout_colouring.h"

#include "gui/kit/job_colours.h"
#include "gui/session/theme.h"
#include "gui/session/wording.h"
#include "layouts/layout_shape.h"
#include "layouts/layout_values.h"

#include <cmath>
#include <map>
#include <numeric>
#include <ranges>

namespace toroid {
namespace {

constexpr auto viridis = std::to_array<QRgb>({0x482878, 0x355F8D, 0x21918C, 0x5EC962, 0xFDE725});

std::optional<NodeState> nodeStateNamed(const std::string& text)
{
    for (int index = 0; index <= static_cast<int>(NodeState::Failing); ++index) {
        if (const auto state = static_cast<NodeState>(index); nameOf(state) == text)
            return state;
    }
    return std::nullopt;
}

/// Returns the keys for which `sourceLayout` has a value on some entity of `layout`.
Bitset sharedKeys(const Layout& sourceLayout, const Layout& layout)
{
    Bitset keys;
    for (const auto& entity : layout.entities()) {
        const auto sameEntity = sourceLayout.findEntity(entity.name);
        if (!sameEntity)
            continue;
        for (const auto& slot : sourceLayout.valuesOf(*sameEntity).entries) {
            if (slot.value)
                keys.insert(slot.key);
        }
    }
    return keys;
}

} // namespace

QVariant layoutLegendEntry(const QString& text, const QColor& colour, const char* glyph)
{
    return QVariantMap{{"text", text}, {"colour", colour}, {"glyph", glyph}, {"job", 0}};
}

LayoutColouring::LayoutColouring(const EntityPool& pool, const Layout& layout, const std::string& key, Total total)
    : m_layout(&layout)
    , m_total(total)
    , m_holdsWatts(lowered(key).ends_with("watts") || lowered(key).ends_with("power"))
    , m_types(std::make_shared<std::vector<Value>>())
    , m_shades(layout.entities().size())
{
    m_types->reserve(key.empty() ? layout.entities().size() : 0);
    for (const auto& entity : layout.entities()) {
        if (!key.empty())
            m_values.push_back(pool.valueOf(entity.name, key, layout));
        else
            m_values.push_back(entity.type.empty() ? nullptr : &m_types->emplace_back(entity.type));
    }
    std::vector<int> deepestFirst(m_values.size());
    std::iota(deepestFirst.begin(), deepestFirst.end(), 0);
    std::ranges::sort(deepestFirst, std::greater(), [&](int entity) { return layout.shape().places[entity].depth; });
    findEntitiesOnScale(deepestFirst);
    findCategories();
    inheritShades(deepestFirst);
    addUp(deepestFirst);
}

QStringList LayoutColouring::keysFor(const EntityPool& pool, const Layout& layout)
{
    QStringList keys;
    const auto addKeysFrom = [&](const Layout& sourceLayout) {
        for (const int key : sharedKeys(sourceLayout, layout)) {
            if (const auto name = toQString(sourceLayout.keys()[key].name); !keys.contains(name, Qt::CaseInsensitive))
                keys.append(name);
        }
    };
    addKeysFrom(layout);
    for (const auto& sourceLayout : pool.layouts()) {
        if (&sourceLayout != &layout)
            addKeysFrom(sourceLayout);
    }
    return keys;
}

QColor LayoutColouring::ramp(double scalePosition)
{
    const double index = std::clamp(scalePosition, 0.0, 1.0) * (viridis.size() - 1);
    const auto stop = std::min(static_cast<std::size_t>(index), viridis.size() - 2);
    return Theme::blend(viridis[stop], viridis[stop + 1], static_cast<float>(index - static_cast<double>(stop)));
}

QString LayoutColouring::displayText(const Value& value)
{
    if (const auto* text = std::get_if<std::string>(&value))
        return toQString(*text);
    const double number = numberOf(value);
    constexpr double largestToRound = 1e15;
    if (std::abs(number) > largestToRound)
        return toQString(formatValue(value));
    return std::abs(number) >= 1000 || number == std::round(number) ? Wording::number(std::llround(number))
                                                                    : QLocale().toString(number, 'g', 4);
}

bool LayoutColouring::isNumber(int entity) const
{
    return m_values[entity] != nullptr && !std::holds_alternative<std::string>(*m_values[entity]);
}

float LayoutColouring::scalePositionOf(double number) const
{
    const auto [low, high] = m_scaleRange.value_or(std::pair(0.0, 0.0));
    return high > low ? static_cast<float>((number - low) / (high - low)) : 0.5F;
}

void LayoutColouring::findEntitiesOnScale(const std::vector<int>& deepestFirst)
{
    m_isOnScale.resize(m_values.size());
    m_hasValueBelow.resize(m_values.size());
    for (const int entity : deepestFirst) {
        m_hasValueBelow[entity] = std::ranges::any_of(m_layout->entities()[entity].children, [&](int child) {
            return m_values[child] != nullptr || m_hasValueBelow[child];
        });
        m_isOnScale[entity] = isNumber(entity) && !m_hasValueBelow[entity];
        if (m_isOnScale[entity]) {
            const double number = numberOf(*m_values[entity]);
            const auto [low, high] = m_scaleRange.value_or(std::pair(number, number));
            m_scaleRange = {std::min(low, number), std::max(high, number)};
        }
    }
    for (const int entity : deepestFirst) {
        if (m_isOnScale[entity])
            m_shades[entity].scalePosition = scalePositionOf(numberOf(*m_values[entity]));
    }
}

void LayoutColouring::findCategories()
{
    std::map<std::string, std::vector<int>> entitiesByText;
    for (int entity = 0; entity < std::ssize(m_values); ++entity) {
        if (const auto* text = std::get_if<std::string>(m_values[entity]))
            entitiesByText[*text].push_back(entity);
    }
    // The most common values get colours. They are assigned in name order, so that colours don't swap when the counts
    // change.
    Words listedTexts;
    std::ranges::copy(std::views::keys(entitiesByText), std::back_inserter(listedTexts));
    std::ranges::stable_sort(listedTexts, std::greater(),
                             [&](const auto& text) { return entitiesByText[text].size(); });
    listedTexts.resize(std::min<std::size_t>(listedTexts.size(), maxCategories));
    std::ranges::sort(listedTexts);
    m_otherTextCount = static_cast<int>(entitiesByText.size() - listedTexts.size());

    // Node states get the same colours as on the other pages.
    const bool areNodeStates =
        std::ranges::all_of(listedTexts, [](const auto& text) { return nodeStateNamed(text).has_value(); });
    for (const auto& text : listedTexts)
        m_categories.push_back({text, areNodeStates ? nodeStateNamed(text) : std::nullopt});
    for (const auto& [text, entities] : entitiesByText) {
        const auto category = static_cast<int>(std::ranges::find(listedTexts, text) - listedTexts.begin());
        for (const int entity : entities)
            m_shades[entity].category = category;
    }
}

void LayoutColouring::inheritShades(const std::vector<int>& deepestFirst)
{
    for (const int entity : std::views::reverse(deepestFirst)) {
        const auto& children = m_layout->entities()[entity].children;
        m_hasLeafWithoutValue = m_hasLeafWithoutValue || (children.empty() && !m_shades[entity].isSet());
        if (m_hasValueBelow[entity])
            continue;
        for (const int child : children)
            m_shades[child] = m_shades[child].isSet() ? m_shades[child] : m_shades[entity];
    }
}

void LayoutColouring::Tally::add(const Tally& other)
{
    sum += other.sum;
    count += other.count;
    leafCount += other.leafCount;
    std::ranges::transform(categories, other.categories, categories.begin(), std::plus());
}

LayoutColouring::Tally LayoutColouring::ownTally(int entity) const
{
    Tally tally;
    if (m_isOnScale[entity])
        tally = {.sum = numberOf(*m_values[entity]), .count = 1};
    tally.leafCount = m_layout->entities()[entity].children.empty() ? 1 : 0;
    if (const int category = m_shades[entity].category; category != noCategory)
        tally.categories[category] = tally.leafCount;
    return tally;
}

void LayoutColouring::addUp(const std::vector<int>& deepestFirst)
{
    m_tallies.resize(m_values.size());
    for (const int entity : deepestFirst) {
        auto& tally = m_tallies[entity] = ownTally(entity);
        for (const auto& addend : m_layout->shape().places[entity].addends)
            tally.add(addend.isExpanded ? ownTally(addend.entity) : m_tallies[addend.entity]);
        if (tally.count > 0)
            m_shades[entity].scalePosition = scalePositionOf(tally.sum / tally.count);
    }
}

QColor LayoutColouring::colourOf(int entity) const
{
    const auto& shade = m_shades[entity];
    if (shade.scalePosition)
        return ramp(*shade.scalePosition);
    return shade.isSet() ? colourOfCategory(shade.category) : Theme::instance().colourOf(NodeState::Idle);
}

QColor LayoutColouring::colourOfCategory(int category) const
{
    if (category >= std::ssize(m_categories))
        return Theme::instance().mutedText();
    const auto state = m_categories[category].state;
    return state ? Theme::instance().colourOf(*state) : JobColours::nth(category);
}

std::optional<double> LayoutColouring::amountOf(int entity) const
{
    const auto& tally = m_tallies[entity];
    if (!isNumeric())
        return tally.leafCount;
    if (isNumber(entity))
        return numberOf(*m_values[entity]);
    if (tally.count == 0)
        return std::nullopt;
    return m_total == Total::Mean ? tally.sum / tally.count : tally.sum;
}

QString LayoutColouring::textOf(int entity) const
{
    if (m_values[entity] != nullptr)
        return displayText(*m_values[entity]);
    const auto amount = isNumeric() ? amountOf(entity) : std::nullopt;
    if (!amount)
        return {};
    return (m_total == Total::Mean ? tr("%1 on average") : tr("%1 in all")).arg(displayText(*amount));
}

QString LayoutColouring::roundedText(double number) const
{
    constexpr double largestWithoutPrefix = 99'999;
    if (m_holdsWatts && number >= 100 && number < 1e12)
        return Wording::watts(std::llround(number));
    if (std::abs(number) <= largestWithoutPrefix)
        return m_holdsWatts ? tr("%1 W").arg(displayText(number)) : displayText(number);
    // With three significant digits, this and more would be shown as 1e+03.
    constexpr double roundsToThousand = 999.5;
    constexpr std::string_view prefixes = "kMGTP";
    std::size_t prefix = 0;
    for (number /= 1000; std::abs(number) >= roundsToThousand && prefix + 1 < prefixes.size(); ++prefix)
        number /= 1000;
    return QLocale().toString(number, 'g', 3) + u' ' + QLatin1Char(prefixes[prefix]);
}

QString LayoutColouring::labelOf(int entity) const
{
    if (m_values[entity] != nullptr && !isNumber(entity))
        return displayText(*m_values[entity]);
    const auto amount = amountOf(entity);
    return amount && (isNumeric() || m_hasValueBelow[entity]) ? roundedText(*amount) : QString();
}

QString LayoutColouring::sampleLabel() const
{
    constexpr qsizetype maxLength = 10;
    constexpr double numberWithWidestLabel = 88'888;
    if (isNumeric())
        return roundedText(numberWithWidestLabel);
    auto sample = Wording::number(std::ssize(m_values));
    for (const auto& category : m_categories)
        sample = std::ssize(category.text) > sample.size() ? toQString(category.text).left(maxLength) : sample;
    return sample;
}

QVariantMap LayoutColouring::legend() const
{
    QVariantList entries;
    const auto [low, high] = m_scaleRange.value_or(std::pair(0.0, 0.0));
    if (isNumeric() && low == high)
        entries.append(layoutLegendEntry(roundedText(low), ramp(0.5)));
    for (int category = 0; category < std::ssize(m_categories); ++category) {
        const auto& text = m_categories[category].text;
        entries.append(
            layoutLegendEntry(text.empty() ? tr("empty") : toQString(excerpt(text)), colourOfCategory(category)));
    }
    if (m_otherTextCount > 0)
        entries.append(
            layoutLegendEntry(tr("%n other(s)", nullptr, m_otherTextCount), colourOfCategory(maxCategories)));
    if (m_hasLeafWithoutValue)
        entries.append(layoutLegendEntry(tr("no value"), Theme::instance().colourOf(NodeState::Idle)));
    QVariantList stops;
    for (const auto stop : viridis)
        stops.append(QColor(stop));
    return {{"low", low < high ? roundedText(low) : QString()},
            {"high", low < high ? roundedText(high) : QString()},
            {"stops", stops},
            {"entries", entries}};
}

} // namespace toroid
