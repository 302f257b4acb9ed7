// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/node.h"
#include "layouts/entity_pool.h"

#include <QColor>
#include <QCoreApplication>
#include <QVariantMap>

#include <array>

namespace toroid {

/// Colours a layout's entities by the value of one key, and totals that key on the branches. The value may come from
/// any layout in the pool that has an entity of the same name. The constructor doesn't read the theme, so it can run on
/// any thread.
///
/// The colour scale covers only the deepest entities that have a value, because a rack's sum would squeeze all its
/// nodes into one colour. Their descendants inherit their colour, and their ancestors get the mean.
class LayoutColouring {
    Q_DECLARE_TR_FUNCTIONS(LayoutColouring)

public:
    /// For a key that holds text, each of the most common values is a category with a colour of its own. One more
    /// category holds all other values.
    static constexpr int maxCategories = 8;
    using CategoryCounts = std::array<int, maxCategories + 1>;

    enum class Total : std::uint8_t { Sum, Mean };

    LayoutColouring() = default;
    /// An empty key colours by type. The pool and the layout must outlive this object.
    LayoutColouring(const EntityPool& pool, const Layout& layout, const std::string& key, Total total = Total::Sum);

    /// Returns the keys that at least one of the layout's entities has, the layout's own keys first.
    [[nodiscard]] static QStringList keysFor(const EntityPool& pool, const Layout& layout);
    /// Maps a position from 0 to 1 onto the Viridis colour scale, which colour-blind people can read too.
    [[nodiscard]] static QColor ramp(double scalePosition);
    [[nodiscard]] static QString displayText(const Value& value);

    [[nodiscard]] bool isNumeric() const { return m_scaleRange.has_value(); }
    [[nodiscard]] QColor colourOf(int entity) const;
    [[nodiscard]] QColor colourOfCategory(int category) const;

    /// Returns the entity's own number, or else the total of the numbers below it. For a key that holds text, it
    /// returns the number of leaves.
    [[nodiscard]] std::optional<double> amountOf(int entity) const;
    /// Both counts include a leaf once, however many paths lead to it.
    [[nodiscard]] int leafCountOf(int entity) const { return m_tallies[entity].leafCount; }
    [[nodiscard]] const CategoryCounts& leavesByCategory(int entity) const { return m_tallies[entity].categories; }

    /// Returns the entity's value or total for a tooltip, without abbreviating it.
    [[nodiscard]] QString textOf(int entity) const;
    /// Returns the value or total rounded for a label, with its unit if the key holds watts.
    [[nodiscard]] QString labelOf(int entity) const;
    /// Returns a text that is about as wide as the widest label.
    [[nodiscard]] QString sampleLabel() const;
    /// Returns `low`, `high` and the colour `stops` for numbers, and `entries` in the form that Legend.qml takes.
    [[nodiscard]] QVariantMap legend() const;

private:
    static constexpr int noCategory = -1;

    /// What an entity and its descendants add up to.
    struct Tally {
        double sum = 0;
        /// How many numbers `sum` holds.
        int count = 0;
        int leafCount = 0;
        CategoryCounts categories{};

        void add(const Tally& other);
    };

    /// Either a position on the colour scale, or a category, or neither.
    struct Shade {
        std::optional<float> scalePosition;
        int category = noCategory;

        [[nodiscard]] bool isSet() const { return scalePosition || category != noCategory; }
    };

    struct Category {
        std::string text;
        /// Set if every category is the name of a node state, so that they get the states' usual colours.
        std::optional<NodeState> state;
    };

    void findEntitiesOnScale(const std::vector<int>& deepestFirst);
    void findCategories();
    void inheritShades(const std::vector<int>& deepestFirst);
    void addUp(const std::vector<int>& deepestFirst);
    [[nodiscard]] Tally ownTally(int entity) const;
    [[nodiscard]] float scalePositionOf(double number) const;
    [[nodiscard]] bool isNumber(int entity) const;
    [[nodiscard]] QString roundedText(double number) const;

    const Layout* m_layout = nullptr;
    Total m_total = Total::Sum;
    bool m_holdsWatts = false;
    /// Each entity's value for the key, or null.
    std::vector<const Value*> m_values;
    /// The entities' types, which m_values points into when colouring by type. Copies of this object share them, so
    /// that those pointers stay valid.
    std::shared_ptr<std::vector<Value>> m_types;
    /// True for an entity that has a number while none of its descendants has a value.
    std::vector<bool> m_isOnScale;
    std::vector<bool> m_hasValueBelow;
    std::vector<Shade> m_shades;
    std::vector<Tally> m_tallies;
    std::optional<std::pair<double, double>> m_scaleRange;
    std::vector<Category> m_categories;
    int m_otherTextCount = 0;
    bool m_hasLeafWithoutValue = false;
};

/// Makes an entry in the form that Legend.qml takes.
QVariant layoutLegendEntry(const QString& text, const QColor& colour, const char* glyph = "box");

} // namespace toroid
