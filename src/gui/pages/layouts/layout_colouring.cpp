// SPDX-License-Identifier: GPL-3.0-only
#include "gui/pages/layouts/layout_colouring.h"

#include "gui/kit/job_colours.h"
#include "gui/session/theme.h"
#include "gui/session/wording.h"
#include "layouts/layout_shape.h"
#include "layouts/layout_values.h"

#include <numeric>
#include <ranges>

namespace toroid {
namespace {

constexpr std::size_t maxCategories = 8;
constexpr auto viridis = std::to_array<QRgb>({0x482878, 0x355F8D, 0x21918C, 0x5EC962, 0xFDE725});

QVariant legendEntry(const QString& text, const QColor& colour)
{
    return QVariantMap{{"text", text}, {"colour", colour}, {"glyph", "box"}, {"job", 0}};
}

/// Node states get the same colours as on the other pages.
std::optional<QColor> colourOfState(const std::string& text)
{
    for (int index = 0; index <= static_cast<int>(NodeState::Failing); ++index) {
        if (const auto state = static_cast<NodeState>(index); nameOf(state) == text)
            return Theme::instance().colourOf(state);
    }
    return std::nullopt;
}

QString displayText(const Value& value)
{
    if (const auto* text = std::get_if<std::string>(&value))
        return toQString(*text);
    const double number = numberOf(value);
    if (std::abs(number) > 1e15)
        return toQString(formatValue(value));
    return std::abs(number) >= 1000 || number == std::round(number) ? Wording::number(std::llround(number))
                                                                    : QLocale().toString(number, 'g', 4);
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

LayoutColouring::LayoutColouring(const EntityPool& pool, const Layout& layout, const std::string& key)
    : m_layout(&layout)
    , m_colours(layout.entities().size())
{
    for (const auto& entity : layout.entities()) {
        const auto* value = key.empty() ? nullptr : pool.valueOf(entity.name, key, layout);
        m_values.push_back(value != nullptr ? std::optional(*value) : std::nullopt);
        if (key.empty() && !entity.type.empty())
            m_values.back() = entity.type;
    }
    std::vector<int> deepestFirst(m_values.size());
    std::iota(deepestFirst.begin(), deepestFirst.end(), 0);
    std::ranges::sort(deepestFirst, std::greater(), [&](int entity) { return layout.shape().links[entity].depth; });
    findEntitiesOnScale(deepestFirst);
    scaleNumbers(deepestFirst);
    colourCategories();
    inheritColours(deepestFirst);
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

QColor LayoutColouring::ramp(double share)
{
    const double index = std::clamp(share, 0.0, 1.0) * (viridis.size() - 1);
    const auto stop = std::min(static_cast<std::size_t>(index), viridis.size() - 2);
    return Theme::blend(viridis[stop], viridis[stop + 1], static_cast<float>(index - static_cast<double>(stop)));
}

bool LayoutColouring::isNumber(int entity) const
{
    const auto& value = m_values[entity];
    return value && !std::holds_alternative<std::string>(*value);
}

void LayoutColouring::findEntitiesOnScale(const std::vector<int>& deepestFirst)
{
    m_isOnScale.resize(m_values.size());
    m_hasValueBelow.resize(m_values.size());
    for (const int entity : deepestFirst) {
        m_hasValueBelow[entity] = std::ranges::any_of(m_layout->entities()[entity].children, [&](int child) {
            return m_values[child].has_value() || m_hasValueBelow[child];
        });
        m_isOnScale[entity] = isNumber(entity) && !m_hasValueBelow[entity];
    }
}

void LayoutColouring::scaleNumbers(const std::vector<int>& deepestFirst)
{
    std::vector<std::optional<double>> numbers(m_values.size());
    double low = std::numeric_limits<double>::max();
    double high = std::numeric_limits<double>::lowest();
    for (const int entity : deepestFirst) {
        if (const auto& value = m_values[entity]; value && m_isOnScale[entity]) {
            numbers[entity] = numberOf(*value);
            low = std::min(low, numberOf(*value));
            high = std::max(high, numberOf(*value));
        }
    }
    if (low > high)
        return;
    m_range = {low, high};
    for (const int entity : deepestFirst) {
        double sum = 0;
        int count = 0;
        for (const int child : m_layout->entities()[entity].children) {
            sum += numbers[child].value_or(0);
            count += numbers[child] ? 1 : 0;
        }
        auto& number = numbers[entity];
        if (count > 0)
            number = sum / count;
        if (number)
            m_colours[entity] = ramp(high > low ? (*number - low) / (high - low) : 0.5);
    }
}

void LayoutColouring::colourCategories()
{
    std::map<std::string, std::vector<int>> entitiesByText;
    for (int entity = 0; entity < std::ssize(m_values); ++entity) {
        if (const auto& value = m_values[entity]; value && !isNumber(entity))
            entitiesByText[formatValue(*value)].push_back(entity);
    }
    // The most common values get colours. They are assigned in name order, so that colours don't swap when the counts
    // change.
    Words legendValues;
    std::ranges::copy(std::views::keys(entitiesByText), std::back_inserter(legendValues));
    std::ranges::stable_sort(legendValues, std::greater(),
                             [&](const auto& text) { return entitiesByText[text].size(); });
    legendValues.resize(std::min(legendValues.size(), maxCategories));
    std::ranges::sort(legendValues);

    const bool areStates =
        std::ranges::all_of(legendValues, [](const auto& text) { return colourOfState(text).has_value(); });
    const auto fallbackColour = Theme::instance().mutedText();
    for (const auto& [text, entities] : entitiesByText) {
        const auto index = static_cast<std::size_t>(std::ranges::find(legendValues, text) - legendValues.begin());
        const auto categoryColour = index < legendValues.size() ? JobColours::nth(index) : fallbackColour;
        const auto colour = areStates ? colourOfState(text).value_or(fallbackColour) : categoryColour;
        for (const int entity : entities)
            m_colours[entity] = colour;
        if (index < legendValues.size())
            m_categories.append(legendEntry(text.empty() ? tr("empty") : toQString(excerpt(text)), colour));
    }
    if (const auto unlistedCount = static_cast<int>(entitiesByText.size() - legendValues.size()); unlistedCount > 0)
        m_categories.append(legendEntry(tr("%n other(s)", nullptr, unlistedCount), fallbackColour));
}

void LayoutColouring::inheritColours(const std::vector<int>& deepestFirst)
{
    for (const int entity : std::views::reverse(deepestFirst)) {
        if (m_hasValueBelow[entity] || !m_colours[entity].isValid())
            continue;
        for (const int child : m_layout->entities()[entity].children)
            m_colours[child] = m_colours[child].isValid() ? m_colours[child] : m_colours[entity];
    }
}

QString LayoutColouring::textOf(int entity) const
{
    if (const auto& value = m_values[entity])
        return displayText(*value);
    if (!m_range || !m_hasValueBelow[entity])
        return {};
    double sum = 0;
    for (const int descendant : depthFirst(m_layout->entities(), entity)) {
        if (const auto& value = m_values[descendant]; value && m_isOnScale[descendant])
            sum += numberOf(*value);
    }
    return tr("Σ %1").arg(displayText(sum));
}

QVariantMap LayoutColouring::legend() const
{
    auto entries = m_categories;
    for (int entity = 0; entity < std::ssize(m_colours); ++entity) {
        if (!m_colours[entity].isValid() && m_layout->entities()[entity].children.empty()) {
            entries.append(legendEntry(tr("no value"), Theme::instance().colourOf(NodeState::Idle)));
            break;
        }
    }
    const bool hasSingleValue = m_range && m_range->first == m_range->second;
    if (m_range && hasSingleValue)
        entries.prepend(legendEntry(displayText(m_range->first), ramp(0.5)));
    QVariantList stops;
    for (const auto stop : viridis)
        stops.append(QColor(stop));
    return {{"low", m_range && !hasSingleValue ? displayText(m_range->first) : QString()},
            {"high", m_range && !hasSingleValue ? displayText(m_range->second) : QString()},
            {"stops", stops},
            {"entries", entries}};
}

} // namespace toroid
