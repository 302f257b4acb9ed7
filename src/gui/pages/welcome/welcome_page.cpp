// SPDX-License-Identifier: GPL-3.0-only
#include "gui/pages/welcome/welcome_page.h"

#include "gui/kit/page_ids.h"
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

PageInfo welcomePageInfo()
{
    return {
        .id = pageId::welcome,
        .title = WelcomePage::tr("Welcome"),
        .icon = "welcome",
        .create = createPage<WelcomePage>,
        .shortcut = Qt::ALT | Qt::Key_Home,
    };
}

WelcomePage::WelcomePage(const PageContext& context)
    : Page(context)
    , m_ui(std::make_unique<Ui::WelcomePage>())
{
    m_ui->setupUi(this);
    m_ui->openActions->display(entriesWithStatusTips(context.openActions));
    m_ui->examples->display(entriesWithStatusTips(context.exampleMenu.actions()));
    for (const auto* list : {m_ui->openActions, m_ui->recent, m_ui->examples})
        connect(list, &ActionList::chosen, this, [](QAction* action) { action->trigger(); });

    // The Recent menu recreates its actions on aboutToShow(), so the page's list is reloaded then. To bring both up to
    // date, the page emits that signal itself when it is shown and after a recent file is opened.
    connect(&context.recentMenu, &QMenu::aboutToShow, this, &WelcomePage::showRecent);
    connect(&context.recentMenu, &QMenu::triggered, &context.recentMenu, &QMenu::aboutToShow, Qt::QueuedConnection);

    m_ui->showsAtStart->setChecked(settings::startsWithWelcome());
    connect(m_ui->showsAtStart, &QCheckBox::toggled, this, &settings::setStartsWithWelcome);
}

WelcomePage::~WelcomePage() = default;

void WelcomePage::showEvent(QShowEvent* /*event*/)
{
    emit context().recentMenu.aboutToShow();
}

void WelcomePage::showRecent()
{
    m_ui->recent->display(entriesWithStatusTips(context().recentMenu.actions()));
    m_ui->recent->setVisible(m_ui->recent->count() > 0);
    m_ui->nothingRecent->setVisible(m_ui->recent->count() == 0);
}

} // namespace toroid
