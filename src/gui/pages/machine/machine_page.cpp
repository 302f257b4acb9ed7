// SPDX-License-Identifier: GPL-3.0-only
#include "gui/pages/machine/machine_page.h"

#include "gui/actions/cluster_actions.h"
#include "gui/kit/graphics.h"
#include "gui/kit/page_ids.h"
#include "gui/kit/remote_display.h"
#include "gui/kit/style.h"
#include "gui/pages/machine/midplane_view.h"
#include "gui/pages/machine/node_map.h"
#include "gui/session/wording.h"
#include "ui_machine_page.h"

#include <ranges>

namespace toroid {

PageInfo machinePageInfo()
{
    return {
        .id = pageId::machine,
        .title = MachinePage::tr("Machine"),
        .icon = "machine",
        .create = createPage<MachinePage>,
    };
}

MachinePage::MachinePage(const PageContext& context)
    : Page(context)
    , m_ui(std::make_unique<Ui::MachinePage>())
    , m_torus(selection())
    , m_projection3D(m_torus)
    , m_projection2D(m_torus)
    , m_reporter(session(), selection(), m_torus)
    , m_map(new NodeMap(selection(), this))
    , m_midplaneView(new MidplaneView(selection(), this))
{
    m_ui->setupUi(this);
    m_ui->mapLayout->insertWidget(0, m_map, 1);
    m_ui->mapLayout->insertWidget(0, m_midplaneView, 1);
    m_ui->zoomIn->setIcon(style::icon(QStringLiteral("zoom-in")));
    m_ui->zoomOut->setIcon(style::icon(QStringLiteral("zoom-out")));
    m_ui->explode->setIcon(style::icon(QStringLiteral("explode")));
    m_ui->resetView->setIcon(style::icon(QStringLiteral("reset")));
    // Hide these until they are needed, because all the tools together would make the window too wide.
    for (auto* tool : QWidgetList{m_ui->back, m_ui->midplaneTitle, m_ui->topology, m_ui->zoomIn, m_ui->zoomOut,
                                  m_ui->slice, m_ui->isolate, m_ui->drawBox})
        tool->hide();
    if (!canDraw3D()) {
        m_ui->flat->setChecked(true);
        m_ui->in3D->setEnabled(false);
        m_ui->in3D->setToolTip(isRemoteDisplay()
                                   ? tr("Three dimensions would be too slow on a remote display")
                                   : tr("Three dimensions need OpenGL 3, which this display doesn't offer"));
    }

    connectTorusTools();
    connect(m_ui->resetView, &QToolButton::clicked, this, [this] {
        projection().reset();
        m_map->resetView();
    });
    connect(m_ui->zoomIn, &QToolButton::clicked, this, [this] { m_map->zoom(1.4); });
    connect(m_ui->zoomOut, &QToolButton::clicked, this, [this] { m_map->zoom(1 / 1.4); });
    connect(m_map, &NodeMap::legendChanged, this, [this] {
        if (!m_map->isHidden())
            m_ui->legend->setEntries(m_map->legend());
    });
    connect(m_ui->colouring, &QComboBox::currentIndexChanged, this, &MachinePage::applyColouring);
    connect(m_ui->topology, &QComboBox::activated, this, &MachinePage::refresh);
    connect(&m_torus, &TorusModel::activated, this, [this](int midplane) { showMidplaneView(midplane); });
    connect(m_ui->back, &QToolButton::clicked, m_midplaneView, &MidplaneView::goBack);
    connect(m_midplaneView, &MidplaneView::closed, this, [this] { showMidplaneView(std::nullopt); });
    connect(m_midplaneView, &MidplaneView::changed, this, &MachinePage::updateMidplaneTitle);
}

void MachinePage::connectTorusTools()
{
    m_explosionAnimation.setDuration(350);
    m_explosionAnimation.setEasingCurve(QEasingCurve::InOutCubic);
    connect(&m_explosionAnimation, &QVariantAnimation::valueChanged, this,
            [this](const QVariant& value) { projection().setExplosion(value.toFloat()); });
    connect(m_ui->explode, &QToolButton::clicked, this, &MachinePage::explode);
    connect(m_ui->flat, &QToolButton::toggled, this, [this] {
        m_explosionAnimation.stop();
        m_ui->view->display(projection());
        updateTorusTools();
    });
    connect(m_ui->isolate, &QToolButton::clicked, &m_torus, &TorusModel::setIsolating);
    connect(m_ui->drawBox, &QToolButton::toggled, &m_torus, &TorusModel::setDrawsBoxes);
    connect(m_ui->slice, &QComboBox::activated, this, [this](int index) {
        const auto slice = m_ui->slice->itemData(index).toPoint();
        m_torus.setSlice(index == 0 ? std::nullopt : std::optional(TorusSlice{slice.x(), slice.y()}));
    });
    // This is queued because the model emits it while it updates.
    connect(&m_torus, &TorusModel::highlightedElsewhere, this, &MachinePage::showTorusWith, Qt::QueuedConnection);
    connect(&m_torus, &TorusModel::toolsChanged, this, &MachinePage::updateTorusTools);
    connect(&m_torus, &TorusModel::reservationRequested, &clusterActions(), &ClusterActions::createReservation);
    connect(&m_torus, &TorusModel::blockRequested, this, [this](const Bitset& midplanes) {
        context().showPage(pageId::blocks);
        emit clusterActions().blockDesignRequested(midplanes);
    });
    connect(&session(), &Session::actorChanged, this, &MachinePage::refreshIfVisible);
    updateTorusTools();
}

/// Each item of the Slice combo box has a QPoint as its data: x is the dimension, and y the position.
void MachinePage::updateTorusTools()
{
    auto* box = m_ui->slice;
    box->clear();
    box->addItem(tr("No slice"));
    for (int dimension = 0; dimension < torusDimensions; ++dimension) {
        const int length = m_torus.shape().size[dimension];
        for (int position = 0; position < length && length > 1; ++position)
            box->addItem(m_torus.planeName(dimension, position), QPoint(dimension, position));
    }
    const auto& slice = m_torus.slice();
    box->setCurrentIndex(slice ? box->findData(QPoint(slice->dimension, slice->position)) : 0);
    m_ui->isolate->setChecked(m_torus.isIsolating());
    m_ui->explode->setChecked(projection().explosion() > 0);
}

void MachinePage::hideEvent(QHideEvent* /*event*/)
{
    m_reporter.stop();
    m_torus.pause();
}

MachinePage::~MachinePage()
{
    // The QML scene refers to this page's members, so destroy it first.
    delete m_ui->view;
}

TorusProjection& MachinePage::projection()
{
    return m_ui->flat->isChecked() ? static_cast<TorusProjection&>(m_projection2D) : m_projection3D;
}

void MachinePage::refresh()
{
    const auto& config = *session().state().config;
    fillTopologyBox(config);
    m_torus.setMayAdminister(session().mayAdminister());
    const bool isTorus = applyChosenTopology(config) || config.torus;
    m_showsMidplane = m_showsMidplane && canLookInside(m_midplaneView->midplane());
    const auto showIf = [](bool isShown, std::initializer_list<QWidget*> widgets) {
        for (auto* widget : widgets)
            widget->setVisible(isShown);
    };
    showIf(isTorus && !m_showsMidplane,
           {m_ui->view, m_ui->depth, m_ui->slice, m_ui->isolate, m_ui->drawBox, m_ui->explode});
    showIf(!isTorus, {m_map, m_ui->zoomIn, m_ui->zoomOut});
    showIf(m_showsMidplane, {m_midplaneView, m_ui->back, m_ui->midplaneTitle});
    showIf(!isTorus || m_showsMidplane, {m_ui->mapPanel});
    showIf(!m_showsMidplane, {m_ui->resetView});
    m_ui->resetView->setToolTip(
        isTorus ? tr("Drag to orbit, right-drag to pan, and turn the wheel to zoom. This undoes all three.")
                : tr("Fit the map to the window"));
    // The torus has so many tools that there is no room for the reset button's text or the colouring's label.
    m_ui->resetView->setToolButtonStyle(isTorus ? Qt::ToolButtonIconOnly : Qt::ToolButtonTextBesideIcon);
    showIf(!isTorus || config.topologies.empty(), {m_ui->colourLabel});
    if (isTorus && !m_showsMidplane)
        m_reporter.follow();
    else
        m_reporter.stop();
    fillColouringBox(config, isTorus);
    if (!isTorus) {
        m_map->setSnapshot(session().snapshot());
        return;
    }
    m_ui->view->display(projection());
    if (m_showsMidplane)
        m_midplaneView->setContent(session().snapshot(), m_torus.areas());
}

/// Each item has a QPoint as its data: x is the index of the topology, and y that of the torus among its domains. The
/// combo box is refilled only if the items change, so that the user's choice stays.
void MachinePage::fillTopologyBox(const ClusterConfig& config)
{
    const std::array labelFormats{tr("%1 (flat)"), tr("%1 (tree)"), tr("%1 (blocks)"), tr("%1 (rings)"),
                                  tr("%1 (torus)")};
    QList<std::pair<QString, QPoint>> entries;
    qsizetype preselectedEntry = -1;
    for (int topologyIndex = 0; topologyIndex < std::ssize(config.topologies); ++topologyIndex) {
        const auto& topology = config.topologies[topologyIndex];
        const bool isTorus = topology.kind == TopologyKind::Torus;
        // Preselect the first torus, or else the default topology.
        const auto isTorusPreselected = [&] {
            return preselectedEntry >= 0
                   && config.topologies[entries[preselectedEntry].second.x()].kind == TopologyKind::Torus;
        };
        if (isTorus ? !isTorusPreselected() : preselectedEntry < 0 && topology.isDefault)
            preselectedEntry = entries.size();
        for (int torus = 0; torus < (isTorus ? std::ssize(topology.domains) : 1); ++torus) {
            const auto name = isTorus && topology.domains.size() > 1
                                  ? topology.name + '/' + topology.domains[torus].name
                                  : topology.name;
            entries.append({labelFormats.at(static_cast<std::size_t>(topology.kind)).arg(toQString(name)),
                            {topologyIndex, torus}});
        }
    }

    auto* box = m_ui->topology;
    box->setVisible(!entries.isEmpty());
    const auto isListed = [&](int row) {
        return std::pair(box->itemText(row), box->itemData(row).toPoint()) == entries[row];
    };
    if (box->count() == entries.size() && std::ranges::all_of(std::views::iota(0, box->count()), isListed))
        return;
    box->clear();
    for (const auto& [text, indexes] : std::as_const(entries))
        box->addItem(text, indexes);
    box->setCurrentIndex(static_cast<int>(std::max<qsizetype>(preselectedEntry, 0)));
}

bool MachinePage::applyChosenTopology(const ClusterConfig& config)
{
    const auto indexes = m_ui->topology->currentData().toPoint();
    const auto* topology = config.topologies.empty() ? nullptr : &config.topologies.at(indexes.x());
    const bool isTorus = topology != nullptr && topology->kind == TopologyKind::Torus && !topology->domains.empty();
    m_map->setTopology(topology != nullptr ? topology->name : "");
    if (isTorus || config.torus)
        m_torus.setSnapshot(session().snapshot(),
                            isTorus ? std::optional(topology->domains.at(indexes.y())) : std::nullopt);
    else
        m_torus.pause();
    return isTorus;
}

void MachinePage::showTorusWith(const Bitset& nodes)
{
    const auto& topologies = session().state().config->topologies;
    for (int row = 0; row < m_ui->topology->count(); ++row) {
        const auto indexes = m_ui->topology->itemData(row).toPoint();
        if (indexes.x() >= std::ssize(topologies))
            continue;
        const auto& topology = topologies[indexes.x()];
        if (topology.kind == TopologyKind::Torus && indexes.y() < std::ssize(topology.domains)
            && topology.domains[indexes.y()].members().intersects(nodes)) {
            m_ui->topology->setCurrentIndex(row);
            refreshIfVisible();
            return;
        }
    }
}

/// Each item's data is a Colouring for a torus, and a NodeMap::ColourBy for the node map.
void MachinePage::fillColouringBox(const ClusterConfig& config, bool isTorus)
{
    QStringList texts;
    QVariantList values;
    const auto offer = [&](const QString& text, auto value, bool isOffered = true) {
        if (isOffered) {
            texts.append(text);
            values.append(QVariant::fromValue(value));
        }
    };
    if (isTorus) {
        using enum Colouring;
        for (const auto colouring : {ByJob, ByState, ByBlock, ByUser, ByReservation})
            offer(TorusColouring::nameOf(colouring), colouring, colouring != ByBlock || config.torus);
    } else {
        using ColourBy = NodeMap::ColourBy;
        offer(TorusColouring::nameOf(Colouring::ByJob), ColourBy::Job);
        offer(TorusColouring::nameOf(Colouring::ByState), ColourBy::State);
        offer(TorusColouring::nameOf(Colouring::ByUser), ColourBy::User);
        offer(tr("Account"), ColourBy::Account);
        offer(tr("Partition"), ColourBy::Partition, config.partitions.size() > 1);
        offer(tr("Load"), ColourBy::Load, config.select.sharesNodes());
        offer(tr("GPUs"), ColourBy::Gpus, contains(config.gresTypes, "gpu"));
        offer(tr("Mode"), ColourBy::Mode, !config.modes.groups.empty());
    }

    auto* box = m_ui->colouring;
    const auto isListed = [&](int row) { return box->itemText(row) == texts[row]; };
    if (box->count() == texts.size() && std::ranges::all_of(std::views::iota(0, box->count()), isListed))
        return;
    const QSignalBlocker blocker(box);
    const auto chosen = box->currentText();
    box->clear();
    for (qsizetype row = 0; row < texts.size(); ++row)
        box->addItem(texts[row], values.value(row));
    box->setCurrentIndex(std::max(box->findText(chosen), 0));
    applyColouring();
}

void MachinePage::applyColouring()
{
    const auto value = m_ui->colouring->currentData();
    if (value.metaType() == QMetaType::fromType<Colouring>())
        m_torus.setColouring(value.value<Colouring>());
    else
        m_map->setColourBy(value.value<NodeMap::ColourBy>());
    m_midplaneView->setContent(session().snapshot(), m_torus.areas());
}

bool MachinePage::canLookInside(int midplane) const
{
    const auto& config = *session().state().config;
    return config.torus && config.blueGene().dividesMidplanes() && midplane < config.nodes.count();
}

void MachinePage::showMidplaneView(std::optional<int> midplane)
{
    if (midplane && !canLookInside(*midplane))
        return;
    m_showsMidplane = midplane.has_value();
    m_torus.setHovered(-1);
    m_midplaneView->showMidplane(midplane.value_or(0));
    refresh();
    (m_showsMidplane ? static_cast<QWidget*>(m_midplaneView) : m_ui->view)->setFocus();
}

void MachinePage::updateMidplaneTitle()
{
    if (!m_showsMidplane)
        return;
    const auto name = toQString(session().state().config->nodes.format({m_midplaneView->midplane()}));
    const auto board = m_midplaneView->board();
    m_ui->back->setText(tr("‹ %1").arg(board ? name : tr("Torus")));
    m_ui->midplaneTitle->setText(board ? tr("Node board %1").arg(*board) : name);
    m_ui->legend->setEntries(m_midplaneView->legend());
}

void MachinePage::explode(bool exploded)
{
    m_explosionAnimation.stop();
    m_explosionAnimation.setKeyValues({{0, projection().explosion()}, {1, exploded ? 1.0F : 0.0F}});
    m_explosionAnimation.start();
}

} // namespace toroid
