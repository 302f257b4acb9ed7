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
/// any layout in the pool. The constructor doesn't read the theme, so it can run on any thread.
///
/// The colour scale covers only the deepest entities that have a value, because a rack's sum would squeeze all its
/// nodes into one colour. Their descendants inherit their colour, and their ancestors get the mean.
class LayoutColouring {
    Q_DECLARE_TR_FUNCTIONS(LayoutColouring)

public:
    /// The most common texts get a colour each. One more category holds all other texts.
    static constexpr int maxCategories = 8;
    using CategoryCounts = std::array<int, maxCategories + 1>;

    enum class Total : std::uint8_t { Sum, Mean };

    LayoutColouring() = default;
    /// An empty key colours by type. The pool and the layout must outlive this object.
    LayoutColouring(const EntityPool& pool, const Layout& layout, const std::string& key, Total total = Total::Sum);

    /// Returns the keys that at least one of the layout's entities has, the layout's own keys first.
    [[nodiscard]] static QStringList keysFor(const EntityPool& pool, const Layout& layout);
    /// Maps a share from 0 to 1 onto the Viridis colour scale, which colour-blind people can read too.
    [[nodiscard]] static QColor ramp(double share);
    [[nodiscard]] static QString displayText(const Value& value);

    [[nodiscard]] bool isNumeric() const { return m_range.has_value(); }
    [[nodiscard]] QColor colourOf(int entity) const;
    [[nodiscard]] QColor colourOfCategory(int category) const;

    /// Returns the entity's own number, or else the total of the numbers below it. For a key that holds text, it
    /// returns the number of leaves.
    [[nodiscard]] std::optional<double> amountOf(int entity) const;
    /// These two count a leaf once, however many paths lead to it.
    [[nodiscard]] int leafCountOf(int entity) const { return m_tallies[entity].leafCount; }
    [[nodiscard]] const CategoryCounts& leavesByCategory(int entity) const { return m_tallies[entity].categories; }

    /// Returns the entity's value or total in full.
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
    std::vector<const Value*> m_values;
    /// The values when colouring by type. They are shared, so that a copy's pointers stay valid.
    std::shared_ptr<std::vector<Value>> m_types;
    /// True for an entity that has a number while none of its descendants has a value.
    std::vector<bool> m_isOnScale;
    std::vector<bool> m_hasValueBelow;
    std::vector<Shade> m_shades;
    std::vector<Tally> m_tallies;
    std::optional<std::pair<double, double>> m_range;
    std::vector<Category> m_categories;
    int m_unlistedTextCount = 0;
    bool m_hasLeafWithoutValue = false;
};

/// Makes an entry in the form that Legend.qml takes.
QVariant layoutLegendEntry(const QString& text, const QColor& colour, const char* glyph = "box");

} // namespace toroid
