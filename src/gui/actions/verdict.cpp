// SPDX-License-Identifier: GPL-3.0-only
#include "gui/actions/verdict.h"

#include "gui/kit/style.h"

#include <QLabel>
#include <QLayout>

#include <array>

namespace toroid {

void showVerdict(QLabel* label, const Verdict& verdict)
{
    constexpr std::array styleRoles{"note", "warning", "error"};
    label->setText(verdict.text);
    style::setRole(label, styleRoles.at(static_cast<std::size_t>(verdict.level)));
    auto* window = label->window();
    if (auto* layout = window->layout()) {
        layout->activate();
        if (const int neededHeight = layout->totalHeightForWidth(window->width()); neededHeight > window->height())
            window->resize(window->width(), neededHeight);
    }
}

} // namespace toroid
