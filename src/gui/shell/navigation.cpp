// SPDX-License-Identifier: GPL-3.0-only
#include "gui/shell/navigation.h"

#include "gui/kit/page.h"
#include "gui/kit/style.h"

#include <QMenu>
#include <QStackedWidget>

namespace toroid {
namespace {

/// The width of the icon plus the style sheet's padding.
constexpr int titleMargin = 62;

} // namespace

Navigation::Navigation(QWidget* parent)
    : QListWidget(parent)
{
}

void Navigation::attach(QStackedWidget& stack, QMenu& menu)
{
    m_stack = &stack;
    m_menu = &menu;
    connect(this, &QListWidget::currentRowChanged, &stack, &QStackedWidget::setCurrentIndex);
}

void Navigation::addPage(const QString& name, const QString& title, Page* page, const QKeySequence& keys)
{
    auto* action = new QAction(title, this);
    action->setShortcut(keys);
    connect(action, &QAction::triggered, this, [this, name] { showPage(name); });
    m_menu->insertAction(m_menu->actions().value(count()), action);
    m_entries.push_back({name, page, action, keys.isEmpty()});
    m_stack->addWidget(page);
    addItem(new QListWidgetItem(style::icon(name), title));
    setFixedWidth(std::max(minimumWidth(), fontMetrics().horizontalAdvance(title) + titleMargin));
}

void Navigation::showPagesFor(const ClusterConfig& config)
{
    int shown = 0;
    for (int row = 0; row < count(); ++row) {
        const auto& entry = m_entries[row];
        const bool applies = entry.page->appliesTo(config);
        shown += applies && entry.isNumbered ? 1 : 0;
        const auto digit = static_cast<Qt::Key>(Qt::Key_0 + shown % 10);
        if (entry.isNumbered)
            entry.action->setShortcut(applies && shown <= 10 ? QKeySequence(Qt::CTRL | digit) : QKeySequence());
        entry.action->setVisible(applies);
        if (isRowHidden(row) == applies)
            setRowHidden(row, !applies);
    }
    if (currentRow() >= 0 && isRowHidden(currentRow()))
        showPage(QStringLiteral("overview"));
}

QStringList Navigation::visiblePages() const
{
    QStringList names;
    for (int row = 0; row < count(); ++row) {
        if (!isRowHidden(row))
            names.append(m_entries[row].name);
    }
    return names;
}

QString Navigation::currentPage() const
{
    return currentRow() >= 0 ? m_entries[currentRow()].name : QString();
}

void Navigation::showPage(const QString& name)
{
    const auto row = static_cast<int>(std::ranges::find(m_entries, name, &Entry::name) - m_entries.begin());
    if (row < count() && !isRowHidden(row))
        setCurrentRow(row);
}

void Navigation::step(int distance)
{
    const auto names = visiblePages();
    showPage(names[(names.indexOf(currentPage()) + distance + names.size()) % names.size()]);
}

} // namespace toroid
