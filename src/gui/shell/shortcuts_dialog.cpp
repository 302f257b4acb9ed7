// SPDX-License-Identifier: GPL-3.0-only
#include "gui/shell/shortcuts_dialog.h"

#include <QDialogButtonBox>
#include <QHeaderView>
#include <QLineEdit>
#include <QTreeWidget>
#include <QVBoxLayout>

namespace toroid {

ShortcutsDialog::ShortcutsDialog(const QList<MenuEntry>& entries, QWidget* parent)
    : QDialog(parent)
    , m_list(new QTreeWidget)
{
    setWindowTitle(tr("Keyboard Shortcuts"));
    setAttribute(Qt::WA_DeleteOnClose);
    resize(720, 600);
    auto* filterEdit = new QLineEdit;
    filterEdit->setPlaceholderText(tr("Filter"));
    filterEdit->setAccessibleName(filterEdit->placeholderText());
    m_list->setAccessibleName(windowTitle());
    m_list->setColumnCount(2);
    m_list->setHeaderHidden(true);
    m_list->setRootIsDecorated(false);
    m_list->setItemsExpandable(false);
    m_list->setIndentation(12);
    m_list->header()->setSectionResizeMode(0, QHeaderView::ResizeToContents);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    auto* column = new QVBoxLayout(this);
    column->addWidget(filterEdit);
    column->addWidget(m_list);
    column->addWidget(buttons);
    connect(filterEdit, &QLineEdit::textChanged, this, &ShortcutsDialog::filterRows);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

    for (const auto& entry : entries) {
        if (const auto keys = entry.action->shortcut(); !keys.isEmpty())
            addShortcut(entry.detail, entry.title, keys.toString(QKeySequence::NativeText));
    }
    addViewKeys();
    m_list->expandAll();
}

void ShortcutsDialog::addViewKeys()
{
    const auto addGroup = [this](const QString& title, std::initializer_list<std::pair<QString, QString>> rows) {
        for (const auto& [description, keys] : rows)
            addShortcut(title, description, keys);
    };
    const std::pair zoomKeys(tr("Zoom; reset the view"), tr("+, -; Home"));
    const std::pair clearKeys(tr("Clear the selection"), tr("Esc"));
    addGroup(tr("Tables and pictures"), {{tr("Actions on the selection"), tr("Menu, Shift+F10")}});
    addGroup(tr("Torus"), {{tr("Orbit, or pan the flat view"), tr("Arrows")},
                           {tr("Select the next midplane in a dimension"), tr("A, X, Y, Z")},
                           {tr("Grow the selected box"), tr("Shift+A, X, Y, Z")},
                           {tr("Look inside the midplane"), tr("Enter")},
                           zoomKeys,
                           clearKeys});
    addGroup(tr("Inside a midplane"), {{tr("Select a c-node; a box"), tr("Arrows; with Shift")},
                                       {tr("Previous or next node board"), tr("Page Up, Page Down")},
                                       {tr("Open the board; go back"), tr("Enter; Esc")}});
    addGroup(tr("Node map and switch windows"), {{tr("Select a node"), tr("Arrows")},
                                                 {tr("Go through the node's jobs"), tr("Enter")},
                                                 {tr("Zoom the node map; fit it"), tr("+, -; Home")},
                                                 clearKeys});
    addGroup(tr("Features"), {{tr("Choose a cell of the matrix"), tr("Left, Right")},
                              {tr("Change the modes of the selected nodes"), tr("Enter")}});
    addGroup(tr("Schedule"), {{tr("Pan"), tr("Arrows")},
                              {tr("Select the next or previous job in sight"), tr("J, Shift+J")},
                              {tr("Select the next or previous reservation"), tr("R, Shift+R")},
                              zoomKeys,
                              clearKeys});
    addGroup(tr("Timeline of reservations"), {{tr("Pan"), tr("Left, Right")},
                                              {tr("Select the next or previous reservation"), tr("Down, Up")},
                                              zoomKeys,
                                              clearKeys});
    addGroup(tr("Reserving in the schedule or the timeline"), {{tr("Start a new reservation"), tr("N")},
                                                               {tr("Move the reservation"), tr("Shift+Left, Right")},
                                                               {tr("Move its end"), tr("Ctrl+Left, Right")},
                                                               {tr("Move its start"), tr("Ctrl+Shift+Left, Right")},
                                                               {tr("Open its form; cancel"), tr("Enter; Esc")}});
    addGroup(tr("Layouts"),
             {{tr("Move in the tree; go to the parent"), tr("Arrows; Backspace")},
              {tr("Close or open a branch"), tr("Enter")},
              {tr("Unfold all branches; fold as at the start"), QStringLiteral("*; /")},
              zoomKeys,
              {tr("Undo the latest edit"), QKeySequence(QKeySequence::Undo).toString(QKeySequence::NativeText)},
              {tr("Fill the treemap with the entity"), tr("Enter")},
              {tr("Move in the treemap; go back up"), tr("Arrows; Backspace")}});
    addGroup(tr("Time bar"), {{tr("Move a little; further"), tr("Arrows; Page Up, Page Down")},
                              {tr("Go to the start; to now"), tr("Home; End")}});
    addGroup(tr("Console"), {{tr("Complete the word"), tr("Tab")}, {tr("Recall a command"), tr("Up, Down")}});
}

void ShortcutsDialog::addShortcut(const QString& group, const QString& description, const QString& keys)
{
    auto* heading = m_list->findItems(group, Qt::MatchExactly).value(0);
    if (heading == nullptr) {
        heading = new QTreeWidgetItem(m_list, {group});
        auto boldFont = font();
        boldFont.setWeight(QFont::DemiBold);
        heading->setFont(0, boldFont);
    }
    heading->addChild(new QTreeWidgetItem({description, keys}));
}

void ShortcutsDialog::filterRows(const QString& text)
{
    for (int group = 0; group < m_list->topLevelItemCount(); ++group) {
        auto* heading = m_list->topLevelItem(group);
        bool hasMatch = false;
        for (int index = 0; index < heading->childCount(); ++index) {
            auto* row = heading->child(index);
            const auto rowText = QStringList{heading->text(0), row->text(0), row->text(1)}.join(u' ');
            row->setHidden(!rowText.contains(text.trimmed(), Qt::CaseInsensitive));
            hasMatch = hasMatch || !row->isHidden();
        }
        heading->setHidden(!hasMatch);
    }
}

} // namespace toroid
