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

constexpr std::size_t mostCategories = 8;
constexpr auto viridis = std::to_array<QRgb>({0x482878, 0x355F8D, 0x21918C, 0x5EC962, 0xFDE725});

QVariant legendEntry(const QString& text, const QColor& colour)
{
    return QVariantMap{{"text", text}, {"colour", colour}, {"glyph", "box"}, {"job", 0}};
}

/// Nodes' states have the colours that they have on every other page.
std::optional<QColor> colourOfState(const std::string& text)
{
    for (int place = 0; place <= static_cast<int>(NodeState::Error); ++place) {
        if (const auto state = static_cast<NodeState>(place); nameOf(state) == text)
            return Theme::instance().colourOf(state);
    }
    return std::nullopt;
}

QString worded(const Value& value)
{
    if (const auto* text = std::get_if<std::string>(&value))
        return toQString(*text);
    const double number = numberOf(value);
    if (std::abs(number) > 1e15)
        return toQString(formatValue(value));
    return std::abs(number) >= 1000 || number == std::round(number) ? Wording::number(std::llround(number))
                                                                    : QLocale().toString(number, 'g', 4);
}

/// The keys that `other` gives to entities of `layout`.
Bitset keysGiven(const Layout& other, const Layout& layout)
{
    Bitset keys;
    for (const auto& entity : layout.entities()) {
        const auto twin = other.findEntity(entity.name);
        if (!twin)
            continue;
        for (const auto& slot : other.valuesOf(*twin).entries) {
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
    std::vector<int> upwards(m_values.size());
    std::iota(upwards.begin(), upwards.end(), 0);
    std::ranges::sort(upwards, std::greater(), [&](int entity) { return layout.shape().links[entity].depth; });
    markLowest(upwards);
    scaleNumbers(upwards);
    dealCategories();
    handDown(upwards);
}

QStringList LayoutColouring::keysFor(const EntityPool& pool, const Layout& layout)
{
    QStringList keys;
    const auto add = [&](const Layout& other) {
        for (const int key : keysGiven(other, layout)) {
            if (const auto name = toQString(other.keys()[key].name); !keys.contains(name, Qt::CaseInsensitive))
                keys.append(name);
        }
    };
    add(layout);
    for (const auto& other : pool.layouts()) {
        if (&other != &layout)
            add(other);
    }
    return keys;
}

QColor LayoutColouring::ramp(double share)
{
    const double place = std::clamp(share, 0.0, 1.0) * (viridis.size() - 1);
    const auto stop = std::min(static_cast<std::size_t>(place), viridis.size() - 2);
    return Theme::blend(viridis[stop], viridis[stop + 1], static_cast<float>(place - static_cast<double>(stop)));
}

bool LayoutColouring::isNumber(int entity) const
{
    const auto& value = m_values[entity];
    return value && !std::holds_alternative<std::string>(*value);
}

void LayoutColouring::markLowest(const std::vector<int>& upwards)
{
    m_isLowest.resize(m_values.size());
    m_hasValueBelow.resize(m_values.size());
    for (const int entity : upwards) {
        m_hasValueBelow[entity] = std::ranges::any_of(m_layout->entities()[entity].children, [&](int child) {
            return m_values[child].has_value() || m_hasValueBelow[child];
        });
        m_isLowest[entity] = isNumber(entity) && !m_hasValueBelow[entity];
    }
}

void LayoutColouring::scaleNumbers(const std::vector<int>& upwards)
{
    std::vector<std::optional<double>> numbers(m_values.size());
    double low = std::numeric_limits<double>::max();
    double high = std::numeric_limits<double>::lowest();
    for (const int entity : upwards) {
        if (const auto& value = m_values[entity]; value && m_isLowest[entity]) {
            numbers[entity] = numberOf(*value);
            low = std::min(low, numberOf(*value));
            high = std::max(high, numberOf(*value));
        }
    }
    if (low > high)
        return;
    m_range = {low, high};
    for (const int entity : upwards) {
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

void LayoutColouring::dealCategories()
{
    std::map<std::string, std::vector<int>> entitiesByText;
    for (int entity = 0; entity < std::ssize(m_values); ++entity) {
        if (const auto& value = m_values[entity]; value && !isNumber(entity))
            entitiesByText[formatValue(*value)].push_back(entity);
    }
    // The commonest get colours, in the order of their names so that these don't swap as the counts change.
    Words named;
    std::ranges::copy(std::views::keys(entitiesByText), std::back_inserter(named));
    std::ranges::stable_sort(named, std::greater(), [&](const auto& text) { return entitiesByText[text].size(); });
    named.resize(std::min(named.size(), mostCategories));
    std::ranges::sort(named);

    const bool areStates = std::ranges::all_of(named, [](const auto& text) { return colourOfState(text).has_value(); });
    const auto rest = Theme::instance().mutedText();
    for (const auto& [text, entities] : entitiesByText) {
        const auto place = static_cast<std::size_t>(std::ranges::find(named, text) - named.begin());
        const auto dealt = place < named.size() ? JobColours::nth(place) : rest;
        const auto colour = areStates ? colourOfState(text).value_or(rest) : dealt;
        for (const int entity : entities)
            m_colours[entity] = colour;
        if (place < named.size())
            m_categories.append(legendEntry(text.empty() ? tr("empty") : toQString(excerpt(text)), colour));
    }
    if (const auto others = static_cast<int>(entitiesByText.size() - named.size()); others > 0)
        m_categories.append(legendEntry(tr("%n other(s)", nullptr, others), rest));
}

void LayoutColouring::handDown(const std::vector<int>& upwards)
{
    for (const int entity : std::views::reverse(upwards)) {
        if (m_hasValueBelow[entity] || !m_colours[entity].isValid())
            continue;
        for (const int child : m_layout->entities()[entity].children)
            m_colours[child] = m_colours[child].isValid() ? m_colours[child] : m_colours[entity];
    }
}

QColor LayoutColouring::colourOf(int entity) const
{
    return m_colours[entity];
}

QString LayoutColouring::textOf(int entity) const
{
    if (const auto& value = m_values[entity])
        return worded(*value);
    if (!m_range || !m_hasValueBelow[entity])
        return {};
    double sum = 0;
    for (const int below : depthFirst(m_layout->entities(), entity)) {
        if (const auto& value = m_values[below]; value && m_isLowest[below])
            sum += numberOf(*value);
    }
    return tr("Σ %1").arg(worded(sum));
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
    const bool isFlat = m_range && m_range->first == m_range->second;
    if (m_range && isFlat)
        entries.prepend(legendEntry(worded(m_range->first), ramp(0.5)));
    QVariantList stops;
    for (const auto stop : viridis)
        stops.append(QColor(stop));
    return {{"low", m_range && !isFlat ? worded(m_range->first) : QString()},
            {"high", m_range && !isFlat ? worded(m_range->second) : QString()},
            {"stops", stops},
            {"entries", entries}};
}

} // namespace toroid
