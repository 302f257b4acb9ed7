// SPDX-License-Identifier: GPL-3.0-only
#include "gui/shell/command_palette.h"

#include "gui/kit/action_list.h"
#include "gui/kit/style.h"
#include "gui/shell/fuzzy.h"

#include <QAbstractButton>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QVBoxLayout>

#include <map>

namespace toroid {
namespace {

constexpr int paletteWidth = 620;
constexpr int maxVisibleRows = 13;
constexpr int topOffset = 56;

/// Ranks an entry as a (tier, score) pair. A fuzzy match in the title ranks highest, then an exact phrase in the status
/// tip, then a fuzzy match that also needs the menu's name.
std::optional<std::pair<int, int>> rankEntry(const MenuEntry& entry, const QString& query)
{
    if (const auto score = fuzzyScore(query, entry.title))
        return std::pair(2, *score);
    if (entry.action != nullptr && (u' ' + entry.action->statusTip()).contains(u' ' + query, Qt::CaseInsensitive))
        return std::pair(1, 0);
    if (const auto score = fuzzyScore(query, entry.detail + u' ' + entry.title))
        return std::pair(0, *score);
    return std::nullopt;
}

} // namespace

CommandPalette::CommandPalette(QList<MenuEntry> entries, QWidget* window)
    : QFrame(window, Qt::Popup)
    , m_entries(std::move(entries))
    , m_input(new QLineEdit)
    , m_matches(new ActionList)
    , m_noMatchesLabel(new QLabel(tr("Nothing matches.")))
{
    setObjectName("CommandPalette");
    setAttribute(Qt::WA_DeleteOnClose);
    setAccessibleName(tr("Command palette"));
    m_entries.removeIf([](const MenuEntry& entry) { return !entry.action->isEnabled(); });

    m_input->setPlaceholderText(tr("An action, a page, an example or a recent file"));
    m_input->setAccessibleName(m_input->placeholderText());
    m_input->addAction(style::icon(QStringLiteral("search")), QLineEdit::LeadingPosition);
    m_matches->setDensity(ActionList::Density::Compact);
    m_matches->setFocusPolicy(Qt::NoFocus);
    m_matches->setAccessibleName(tr("Matches"));
    m_noMatchesLabel->setTextFormat(Qt::PlainText);
    m_noMatchesLabel->setMargin(6);
    style::setRole(m_noMatchesLabel, "muted");
    auto* column = new QVBoxLayout(this);
    column->addWidget(m_input);
    column->addWidget(m_matches, 1);
    column->addWidget(m_noMatchesLabel, 1);

    connect(m_input, &QLineEdit::textChanged, this, &CommandPalette::showMatches);
    connect(m_input, &QLineEdit::returnPressed, m_matches, &ActionList::chooseCurrent);
    connect(m_matches, &ActionList::chosen, this, [this](QAction* action) {
        // Hide first, so that the focus returns to the window. The action may move the focus or depend on it.
        hide();
        action->trigger();
        close();
    });
}

void CommandPalette::addButtonsOf(const QWidget& container, const QString& containerTitle)
{
    for (auto* button : container.findChildren<QAbstractButton*>()) {
        const auto title = plainTitle(button->text().isEmpty() ? button->accessibleName() : button->text());
        if (title.isEmpty() || !button->isVisible() || !button->isEnabled())
            continue;
        auto* action = new QAction(this);
        // animateClick() delays the click. A button's menu runs its own event loop, which must start only after the
        // palette has closed.
        connect(action, &QAction::triggered, button, &QAbstractButton::animateClick);
        m_entries.append({action, title, containerTitle});
    }
}

void CommandPalette::popUp()
{
    const auto* window = parentWidget();
    showMatches();
    move(window->mapToGlobal(QPoint((window->width() - width()) / 2, topOffset)));
    show();
    m_input->setFocus();
}

void CommandPalette::showMatches()
{
    const auto query = m_input->text().trimmed();
    std::multimap<std::tuple<int, int, qsizetype>, MenuEntry, std::greater<>> entriesByRank;
    for (const auto& entry : std::as_const(m_entries)) {
        // Among equal scores the shorter title comes first, because more of it has been typed.
        if (const auto rank = rankEntry(entry, query))
            entriesByRank.emplace(std::tuple(rank->first, rank->second, query.isEmpty() ? 0 : -entry.title.size()),
                                  entry);
    }
    QList<MenuEntry> matches;
    for (const auto& [rank, entry] : entriesByRank)
        matches.append(entry);
    m_matches->display(matches);
    m_matches->setHidden(matches.isEmpty());
    m_noMatchesLabel->setVisible(matches.isEmpty());
    m_matches->setFixedHeight(std::min(m_matches->count(), maxVisibleRows) * std::max(m_matches->sizeHintForRow(0), 0));
    layout()->activate();
    resize(std::min(paletteWidth, parentWidget()->width()), layout()->sizeHint().height());
}

void CommandPalette::keyPressEvent(QKeyEvent* event)
{
    const int rows = m_matches->count();
    const int row = m_matches->currentRow();
    const int pageRows = m_matches->height() / std::max(m_matches->sizeHintForRow(0), 1);
    switch (event->key()) {
    case Qt::Key_Down: m_matches->setCurrentRow(row + 1 < rows ? row + 1 : 0); break;
    case Qt::Key_Up: m_matches->setCurrentRow((row > 0 ? row : rows) - 1); break;
    case Qt::Key_PageDown: m_matches->setCurrentRow(std::min(row + pageRows, rows - 1)); break;
    case Qt::Key_PageUp: m_matches->setCurrentRow(std::max(row - pageRows, 0)); break;
    default: QFrame::keyPressEvent(event);
    }
}

} // namespace toroid
