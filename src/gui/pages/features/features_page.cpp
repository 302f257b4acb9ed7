// SPDX-License-Identifier: GPL-3.0-only
#include "gui/pages/features/features_page.h"

#include "gui/kit/page_ids.h"
#include "gui/kit/style.h"
#include "gui/session/theme.h"
#include "gui/session/wording.h"
#include "ui_features_page.h"

#include <QMenu>

namespace toroid {

using namespace std::chrono_literals;

PageInfo featuresPageInfo()
{
    return {
        .id = pageId::features,
        .title = FeaturesPage::tr("Features"),
        .icon = "features",
        .create = createPage<FeaturesPage>,
        .appliesTo =
            [](const ClusterConfig& config) {
                return std::ranges::any_of(config.nodes.list(),
                                           [](const NodeConfig& node) { return !node.features.empty(); });
            },
    };
}

FeaturesPage::FeaturesPage(const PageContext& context)
    : Page(context)
    , m_ui(std::make_unique<Ui::FeaturesPage>())
    , m_table(selection())
    , m_trend(session())
    , m_modesThrottle(200ms, [this] { showModes(); })
    , m_trendThrottle(1s, [this] { showTrend(); })
{
    m_ui->setupUi(this);
    m_ui->filter->setFont(style::literalFont());
    auto* menu = new QMenu(this);
    m_ui->actions->setMenu(menu);
    connect(menu, &QMenu::aboutToShow, this, [this, menu] {
        menu->clear();
        auto nodeActions = clusterActions().forNodes(m_table.picked());
        nodeActions.push_back(
            {tr("Copy Host List"), [this] { m_table.copyPicked(); }, ClusterActions::Action::Kind::Jump});
        ClusterActions::fill(*menu, std::move(nodeActions));
    });
    connect(&m_table, &ModeTable::menuRequested, menu, [this, menu](QPointF point) {
        if (!m_table.picked().empty())
            menu->popup(m_ui->view->mapToGlobal(point.toPoint()));
    });

    connect(m_ui->filter, &QLineEdit::textChanged, this, &FeaturesPage::showNodes);
    for (const auto* scope : {m_ui->all, m_ui->changing, m_ui->poweredDown})
        connect(scope, &QToolButton::clicked, this, &FeaturesPage::showNodes);
    connect(&m_summary, &ModeSummary::chosenChanged, this, &FeaturesPage::showModes);
    connect(&m_summary, &ModeSummary::remedyRequested, this, [this] {
        const auto remedy = m_summary.remedy();
        clusterActions().changeModes(remedy.nodes, remedy.modes);
    });
    connect(&m_trend, &ModeTrend::rangeChanged, this, &FeaturesPage::showTrend);
    connect(&m_trend, &ModeTrend::incompleteSeriesRead, this, &FeaturesPage::showTrend);
    connect(&m_table, &ModeTable::pickChanged, this, &FeaturesPage::updateControls);
    connect(&session(), &Session::actorChanged, this, &FeaturesPage::refreshIfVisible);
    connect(&session(), &Session::actorChanged, this, &FeaturesPage::updateControls);
    connect(&Theme::instance(), &Theme::changed, this, &FeaturesPage::refreshIfVisible);
    connect(&m_table, &ModeTable::activated, this, &FeaturesPage::changeModes);
    connect(m_ui->change, &QPushButton::clicked, this, &FeaturesPage::changeModes);
    connect(&session(), &Session::clusterChanged, this, [this] {
        m_table.resetForNewCluster();
        m_ui->all->setChecked(true);
        m_ui->filter->clear();
        m_summary.choose({});
        // Update at once. Through the throttle, the old cluster's rows and suggested reboot would stay clickable for a
        // moment.
        if (isVisible())
            showModes();
        showTrend();
    });
}

FeaturesPage::~FeaturesPage()
{
    // The QML scene refers to this page's members, so destroy it first.
    delete m_ui->view;
}

void FeaturesPage::refresh()
{
    m_modesThrottle.request();
    m_trendThrottle.request();
    m_ui->view->load(QStringLiteral("FeaturesView.qml"), {{"summary", QVariant::fromValue(&m_summary)},
                                                          {"table", QVariant::fromValue(&m_table)},
                                                          {"trend", QVariant::fromValue(&m_trend)}});
}

void FeaturesPage::showModes()
{
    const auto& state = session().state();
    m_ui->poweredDown->setVisible(state.config->savesPower());
    m_ui->change->setVisible(!state.config->modes.groups.empty());
    m_summary.show(state, session().mayAdminister());
    showNodes();
}

void FeaturesPage::showTrend()
{
    if (isVisible())
        m_trend.update();
}

void FeaturesPage::showNodes()
{
    using enum FeatureFilter::Scope;
    const auto scope = m_ui->changing->isChecked() ? Changing : m_ui->poweredDown->isChecked() ? PoweredDown : All;
    m_table.show(session().snapshot(),
                 {scope, m_ui->filter->text().split(u' ', Qt::SkipEmptyParts), m_summary.chosenNodes()});
}

void FeaturesPage::updateControls()
{
    const int nodeCount = session().state().config->nodes.count();
    const int pickedCount = m_table.picked().count();
    const int shownCount = m_table.shown().count();
    const auto shownCountText =
        shownCount < nodeCount ? Wording::share(shownCount, nodeCount) : Wording::number(nodeCount);
    m_ui->count->setText(pickedCount > 1 ? tr("%1, %2 selected").arg(shownCountText, Wording::number(pickedCount))
                                         : shownCountText);
    m_ui->actions->setEnabled(pickedCount > 0);
    m_ui->change->setEnabled(pickedCount > 0 && session().mayAdminister());
    m_ui->change->setToolTip(session().mayAdminister() ? tr("Reboots the selected nodes into other modes")
                                                       : tr("An administrator can change modes, in the present"));
}

void FeaturesPage::changeModes()
{
    if (m_ui->change->isEnabled() && !m_ui->change->isHidden())
        clusterActions().changeModes(m_table.picked());
}

} // namespace toroid
