// SPDX-License-Identifier: GPL-3.0-only
// The part of MainWindow that connects the menus' actions.
#include "gui/shell/main_window.h"

#include "gui/actions/submit_dialog.h"
#include "gui/inspector/inspector.h"
#include "gui/kit/page_ids.h"
#include "gui/kit/settings.h"
#include "gui/kit/tab_order.h"
#include "gui/session/theme.h"
#include "gui/shell/command_palette.h"
#include "gui/shell/console.h"
#include "gui/shell/keyboard_navigation.h"
#include "gui/shell/live_panel.h"
#include "gui/shell/shortcuts_dialog.h"
#include "gui/shell/time_bar.h"
#include "ui_main_window.h"

#include <QActionGroup>
#include <QContextMenuEvent>
#include <QMessageBox>

namespace toroid {

void MainWindow::connectActions()
{
    connect(m_ui->openAction, &QAction::triggered, &m_fileActions, &FileActions::open);
    connect(m_ui->emulateAction, &QAction::triggered, &m_fileActions, &FileActions::emulateConfiguration);
    connect(m_ui->localAction, &QAction::triggered, &m_fileActions, &FileActions::runOnThisComputer);
    connect(m_ui->simulateAction, &QAction::triggered, &m_fileActions, &FileActions::simulateTrace);
    connect(m_ui->saveAsAction, &QAction::triggered, &m_fileActions, &FileActions::saveAs);
    connect(m_ui->quitAction, &QAction::triggered, this, &QWidget::close);

    connect(m_ui->submitAction, &QAction::triggered, this, &MainWindow::showSubmitDialog);
    connect(m_ui->submitButton, &QPushButton::clicked, this, &MainWindow::showSubmitDialog);
    connect(&m_clusterActions, &ClusterActions::submissionRequested, this, [this](const JobInspection& job) {
        // It has a dialog of its own, so that another user's script doesn't stay in the usual one.
        auto* dialog = makeSubmitDialog();
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        dialog->fillIn(job.script, job.options, job.arguments);
        dialog->open();
    });
    connect(m_ui->closeClusterAction, &QAction::triggered, this,
            [this] { m_fileActions.closeCluster(m_session.shownCluster()); });
    connect(m_ui->reserveAction, &QAction::triggered, this, [this] { m_clusterActions.createReservation({}); });
    connect(m_ui->reconfigureAction, &QAction::triggered, &m_clusterActions, &ClusterActions::reconfigure);
    connect(m_ui->playAction, &QAction::triggered, this, [this] { m_session.setPlaying(!m_session.isPlaying()); });
    connect(m_ui->presentAction, &QAction::triggered, &m_session, &Session::goToPresent);

    connect(m_ui->commandAction, &QAction::triggered, this, [this] {
        if (currentPage() == pageId::welcome)
            showPage(pageId::overview);
        m_ui->consoleAction->setChecked(true);
        m_console->setFocus();
    });
    connect(m_ui->importAction, &QAction::triggered, this, [this] { m_fileActions.import({}); });
    connect(m_ui->extractAction, &QAction::triggered, &m_fileActions, &FileActions::extract);
    connect(m_ui->pruneAction, &QAction::triggered, &m_clusterActions, &ClusterActions::prune);
    m_timeActions.addTo(*m_ui->timeMenu);
    connect(&m_timeActions, &TimeActions::refused, this, &MainWindow::showError);
    connect(m_ui->aboutAction, &QAction::triggered, this, &MainWindow::showAbout);
}

void MainWindow::connectKeyboard()
{
    new KeyboardNavigation(this);
    connect(m_ui->paletteAction, &QAction::triggered, this, &MainWindow::showPalette);
    connect(m_ui->shortcutsAction, &QAction::triggered, this,
            [this] { (new ShortcutsDialog(collectVisibleActions(*menuBar()), this))->open(); });
    connect(m_ui->selectionMenu, &QMenu::aboutToShow, this, &MainWindow::fillSelectionMenu);
    connect(m_ui->nextPageAction, &QAction::triggered, this, [this] { m_ui->navigation->step(1); });
    connect(m_ui->previousPageAction, &QAction::triggered, this, [this] { m_ui->navigation->step(-1); });
    const QWidgetList areas{m_ui->header, m_ui->navigation, m_ui->pages, m_inspector, m_console, findChild<TimeBar*>()};
    connect(m_ui->nextAreaAction, &QAction::triggered, this, [areas] { focusNextArea(areas, 1); });
    connect(m_ui->previousAreaAction, &QAction::triggered, this, [areas] { focusNextArea(areas, -1); });
}

void MainWindow::connectThemes()
{
    auto* themes = new QActionGroup(this);
    themes->addAction(m_ui->lightAction)->setChecked(!Theme::instance().isDark());
    themes->addAction(m_ui->darkAction)->setChecked(Theme::instance().isDark());
    connect(themes, &QActionGroup::triggered, this, [this] {
        Theme::instance().setDark(m_ui->darkAction->isChecked());
        settings::setDark(m_ui->darkAction->isChecked());
    });
}

void MainWindow::showPalette()
{
    auto entries = collectVisibleActions(*menuBar());
    entries.removeIf([this](const MenuEntry& entry) { return entry.action == m_ui->paletteAction; });
    auto* palette = new CommandPalette(entries, this);
    palette->addButtonsOf(*m_ui->pages->currentWidget(), m_ui->navigation->currentItem()->text());
    palette->addButtonsOf(*findChild<LivePanel*>(), plainTitle(m_ui->clusterMenu->title()));
    palette->popUp();
}

void MainWindow::fillSelectionMenu()
{
    auto& menu = *m_ui->selectionMenu;
    menu.clear();
    ClusterActions::fill(menu, m_inspector->offeredActions());
    if (menu.isEmpty())
        menu.addAction(tr("Select a job, a node or a reservation first"))->setEnabled(false);
}

/// Opens the Selection menu when the Menu key is pressed in a view that has no context menu.
void MainWindow::contextMenuEvent(QContextMenuEvent* event)
{
    if (event->reason() == QContextMenuEvent::Keyboard)
        m_ui->selectionMenu->popup(event->globalPos());
}

void MainWindow::showSubmitDialog()
{
    // The dialog is reused, so that the next job starts from the last one's values.
    if (m_submitDialog == nullptr)
        m_submitDialog = makeSubmitDialog();
    m_submitDialog->open();
}

SubmitDialog* MainWindow::makeSubmitDialog()
{
    auto* dialog = new SubmitDialog(m_session, this);
    connect(dialog, &SubmitDialog::submitted, this,
            [this](JobId id) { m_selection.selectJob({id}, m_session.state()); });
    return dialog;
}

void MainWindow::showAbout()
{
    QMessageBox::about(
        this, tr("About Toroid"),
        tr("Toroid %1\nA workbench for Slurm-style clusters.\n\nIt is free software under version 3 of the "
           "GNU General Public License, and comes with no warranty.")
            .arg(QCoreApplication::applicationVersion()));
}

} // namespace toroid
