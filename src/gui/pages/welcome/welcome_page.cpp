// SPDX-License-Identifier: GPL-3.0-only
#include "gui/pages/welcome/welcome_page.h"

#include "gui/kit/settings.h"
#include "ui_welcome_page.h"

#include <QMenu>

namespace toroid {
namespace {

QList<MenuEntry> entriesWithStatusTips(const QList<QAction*>& actions)
{
    QList<MenuEntry> entries;
    for (auto* action : actions) {
        if (!action->statusTip().isEmpty())
            entries.append({action, plainTitle(action->text()), action->statusTip()});
    }
    return entries;
}

} // namespace

WelcomePage::WelcomePage(Session& session, const QList<QAction*>& openActions, QMenu& recent, const QMenu& examples)
    : Page(session)
    , m_ui(std::make_unique<Ui::WelcomePage>())
    , m_recent(recent)
{
    m_ui->setupUi(this);
    m_ui->openActions->display(entriesWithStatusTips(openActions));
    m_ui->examples->display(entriesWithStatusTips(examples.actions()));
    for (const auto* list : {m_ui->openActions, m_ui->recent, m_ui->examples})
        connect(list, &ActionList::chosen, this, [](QAction* action) { action->trigger(); });

    // The menu recreates its actions each time it is shown, so reload the list then.
    connect(&recent, &QMenu::aboutToShow, this, &WelcomePage::showRecent);
    connect(&recent, &QMenu::triggered, &recent, &QMenu::aboutToShow, Qt::QueuedConnection);

    m_ui->showsAtStart->setChecked(settings::startsWithWelcome());
    connect(m_ui->showsAtStart, &QCheckBox::toggled, this, &settings::setStartsWithWelcome);
}

WelcomePage::~WelcomePage() = default;

void WelcomePage::showEvent(QShowEvent* /*event*/)
{
    settings::markWelcomeSeen();
    emit m_recent.aboutToShow();
}

void WelcomePage::showRecent()
{
    m_ui->recent->display(entriesWithStatusTips(m_recent.actions()));
    m_ui->recent->setVisible(m_ui->recent->count() > 0);
    m_ui->nothingRecent->setVisible(m_ui->recent->count() == 0);
}

} // namespace toroid
