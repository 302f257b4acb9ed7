// SPDX-License-Identifier: GPL-3.0-only
#include "gui/shell/navigation.h"

#include "gui/kit/page_ids.h"
#include "gui/kit/style.h"

#include <QMenu>
#include <QStackedWidget>

namespace toroid {
namespace {

/// The width of the icon plus the style sheet's padding.
constexpr int titleMargin = 62;

} // namespace

void Navigation::attach(QStackedWidget& stack, QMenu& menu)
{
    m_stack = &stack;
    m_menu = &menu;
    connect(this, &QListWidget::currentRowChanged, &stack, &QStackedWidget::setCurrentIndex);
}

void Navigation::addPage(const PageInfo& info, Page* page)
{
    auto* action = new QAction(info.title, this);
    action->setShortcut(info.shortcut);
    connect(action, &QAction::triggered, this, [this, id = info.id] { showPage(id); });
    m_menu->insertAction(m_menu->actions().value(count()), action);
    m_entries.push_back({info, action});
    m_stack->addWidget(page);
    addItem(new QListWidgetItem(style::icon(info.icon), info.title));
    setFixedWidth(std::max(minimumWidth(), fontMetrics().horizontalAdvance(info.title) + titleMargin));
}

void Navigation::showPagesFor(const ClusterConfig& config)
{
    int shortcutNumber = 0;
    for (int row = 0; row < count(); ++row) {
        const auto& entry = m_entries[row];
        const bool applies = entry.info.appliesTo(config);
        // The first ten visible pages without a shortcut of their own get Ctrl+1 to Ctrl+9, and then Ctrl+0.
        const bool isNumbered = entry.info.shortcut.isEmpty();
        shortcutNumber += applies && isNumbered ? 1 : 0;
        const auto digit = static_cast<Qt::Key>(Qt::Key_0 + shortcutNumber % 10);
        if (isNumbered)
            entry.action->setShortcut(applies && shortcutNumber <= 10 ? QKeySequence(Qt::CTRL | digit)
                                                                      : QKeySequence());
        entry.action->setVisible(applies);
        if (isRowHidden(row) == applies)
            setRowHidden(row, !applies);
    }
    if (currentRow() >= 0 && isRowHidden(currentRow()))
        showPage(pageId::overview);
}

QStringList Navigation::visiblePages() const
{
    QStringList ids;
    for (int row = 0; row < count(); ++row) {
        if (!isRowHidden(row))
            ids.append(m_entries[row].info.id);
    }
    return ids;
}

QString Navigation::currentPage() const
{
    return currentRow() >= 0 ? m_entries[currentRow()].info.id : QString();
}

void Navigation::showPage(const QString& id)
{
    const auto idOf = [](const Entry& entry) { return entry.info.id; };
    const auto row = static_cast<int>(std::ranges::find(m_entries, id, idOf) - m_entries.begin());
    if (row < count() && !isRowHidden(row))
        setCurrentRow(row);
}

void Navigation::step(int distance)
{
    const auto ids = visiblePages();
    showPage(ids[(ids.indexOf(currentPage()) + distance + ids.size()) % ids.size()]);
}

} // namespace toroid
