// SPDX-License-Identifier: GPL-3.0-only
#include "gui/actions/verdict.h"

#include "gui/kit/style.h"

#include <QLabel>
#include <QLayout>
#include <QScreen>
#include <QTextDocument>

#include <array>

namespace toroid {
namespace {

int neededHeightOf(QWidget* window)
{
    window->layout()->activate();
    return window->layout()->totalHeightForWidth(window->width());
}

void shortenToFitScreen(QLabel* label)
{
    // So much stays even on a screen that is too small for the dialog anyway.
    constexpr qsizetype shortestText = 200;
    auto* window = label->window();
    const int frameHeight = window->frameGeometry().height() - window->height();
    const int maxHeight = window->screen()->availableGeometry().height() - frameHeight;
    const auto text = label->text();
    label->setToolTip({});
    for (auto length = text.size(); length > shortestText && neededHeightOf(window) > maxHeight;) {
        length = length * 9 / 10;
        const auto space = text.lastIndexOf(u' ', length);
        label->setText(text.left(space > 0 ? space : length) + QStringLiteral(" …"));
        label->setToolTip(Qt::convertFromPlainText(text, Qt::WhiteSpaceNormal));
    }
}

} // namespace

void showVerdict(QLabel* label, const Verdict& verdict)
{
    constexpr std::array styleRoles{"note", "warning", "error"};
    label->setText(verdict.text);
    style::setRole(label, styleRoles.at(static_cast<std::size_t>(verdict.level)));
    auto* window = label->window();
    if (window->layout() == nullptr)
        return;
    shortenToFitScreen(label);
    resizeOnScreen(window, window->width(), std::max(window->height(), neededHeightOf(window)));
}

void resizeOnScreen(QWidget* window, int width, int height)
{
    auto frame = window->frameGeometry();
    const auto growth = QSize(width, height) - window->size();
    if (growth.isNull())
        return;
    window->resize(width, height);
    // Qt places a dialog when it is shown, unless it has been moved.
    if (!window->isVisible())
        return;
    frame.setSize(frame.size() + growth);
    const auto screen = window->screen()->availableGeometry();
    window->move(
        std::max(screen.x(), std::min(frame.x() - growth.width() / 2, screen.x() + screen.width() - frame.width())),
        std::max(screen.y(), std::min(frame.y(), screen.y() + screen.height() - frame.height())));
}

} // namespace toroid
