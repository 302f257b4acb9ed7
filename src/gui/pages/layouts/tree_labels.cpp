// SPDX-License-Identifier: GPL-3.0-only
#include "gui/pages/layouts/tree_labels.h"

#include "gui/kit/style.h"
#include "gui/pages/layouts/layout_tree.h"
#include "gui/session/wording.h"
#include "layouts/layout_shape.h"

#include <QFontMetricsF>

#include <cmath>

namespace toroid {
namespace {

/// The limit for a name and for a value, each on its own.
constexpr double maxLabelPartWidth = 150;
constexpr double nameValueGap = 4;

} // namespace

QFont TreeLabels::font(QFont::Weight weight)
{
    auto result = style::literalFont();
    result.setPointSizeF(result.pointSizeF() - 1);
    result.setWeight(weight);
    return result;
}

void TreeLabels::measure(const LayoutTree& tree, TreeGeometry::Options& options)
{
    const QFontMetricsF metrics(font(QFont::Bold));
    const auto widthOf = [&](const QString& text) {
        return std::ceil(std::min(metrics.horizontalAdvance(text), maxLabelPartWidth));
    };
    const auto& content = tree.content();
    const auto& layout = content.layout();
    std::vector<double> changeWidths(content.levels().size());
    // Measuring a sample of the previewed changes on each level is enough, and keeps a large edit fast.
    constexpr int samplesPerLevel = 50;
    std::vector<int> samplesLeft(changeWidths.size(), samplesPerLevel);
    for (const auto& group :
         tree.preview() != nullptr ? std::span(tree.preview()->groups) : std::span<const ChangeGroup>()) {
        if (const int level = layout.shape().places[group.change.entity].depth; samplesLeft[level]-- > 0)
            changeWidths[level] = std::max(changeWidths[level], widthOf(textOfChange(group.change)));
    }

    const double valueWidth = widthOf(content.colouring().sampleLabel());
    const auto nameWidth = [&](int entity) { return widthOf(toQString(layout.entities()[entity].name)); };
    const double markWidth = content.colouring().isNumeric() ? triangleWidth : 0;
    options.branchWidths.clear();
    options.leafWidth = 0;
    for (std::size_t index = 0; index < changeWidths.size(); ++index) {
        const auto& level = content.levels()[index];
        const int branch = level.branchWithLongestName;
        const bool isOnlyRoot = index == 0 && layout.roots().size() <= 1;
        options.branchWidths.push_back(
            branch < 0 ? 0
                       : std::max(nameWidth(branch) + (isOnlyRoot ? 0 : markWidth) + nameValueGap + valueWidth,
                                  changeWidths[index])
                             + 2 * padding + handleRadius / 2);
        if (level.leafWithLongestName >= 0) {
            options.leafWidth =
                std::max(options.leafWidth, nameWidth(level.leafWithLongestName) + 2 * padding + nameValueGap
                                                + std::max(valueWidth, changeWidths[index]));
        }
    }
}

} // namespace toroid
