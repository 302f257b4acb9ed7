// SPDX-License-Identifier: GPL-3.0-only
#include "app/machine_page.h"

#include "app/graphics.h"
#include "app/look.h"
#include "app/node_map.h"
#include "ui_machine_page.h"

#include <QQmlComponent>
#include <QQmlEngine>
#include <QQmlExtensionPlugin>
#include <QQuickItem>

Q_IMPORT_QML_PLUGIN(ToroidPlugin)
Q_IMPORT_QML_PLUGIN(Toroid_ModelsPlugin)

namespace toroid {

MachinePage::MachinePage(Session& session, Selection& selection, QWidget* parent)
    : Page(session, parent)
    , m_ui(std::make_unique<Ui::MachinePage>())
    , m_torus(selection)
    , m_space(m_torus)
    , m_flat(m_torus)
    , m_map(new NodeMap(selection, this))
{
    m_ui->setupUi(this);
    m_ui->mapLayout->insertWidget(0, m_map, 1);
    m_ui->zoomIn->setIcon(look::icon(QStringLiteral("zoom-in")));
    m_ui->zoomOut->setIcon(look::icon(QStringLiteral("zoom-out")));
    m_ui->explode->setIcon(look::icon(QStringLiteral("explode")));
    m_ui->resetView->setIcon(look::icon(QStringLiteral("reset")));
    m_ui->view->setResizeMode(QQuickWidget::SizeRootObjectToView);
    if (!canDrawInSpace()) {
        m_ui->flat->setChecked(true);
        m_ui->inSpace->setEnabled(false);
        m_ui->inSpace->setToolTip(tr("Three dimensions need OpenGL 3, which this display doesn't offer"));
    }

    m_explosion.setDuration(350);
    m_explosion.setEasingCurve(QEasingCurve::InOutCubic);
    connect(&m_explosion, &QVariantAnimation::valueChanged, this, [this](const QVariant& value) {
        m_space.setExplosion(value.toFloat());
        m_flat.setExplosion(value.toFloat());
    });
    connect(m_ui->explode, &QToolButton::toggled, this, &MachinePage::explode);
    connect(m_ui->flat, &QToolButton::toggled, this, &MachinePage::showProjection);
    connect(m_ui->resetView, &QToolButton::clicked, this, [this] {
        projection().reset();
        m_map->resetView();
    });
    connect(m_ui->zoomIn, &QToolButton::clicked, this, [this] { m_map->zoom(1.4); });
    connect(m_ui->zoomOut, &QToolButton::clicked, this, [this] { m_map->zoom(1 / 1.4); });
    connect(m_map, &NodeMap::legendChanged, this, [this] { m_ui->legend->setEntries(m_map->legend()); });
    connect(m_ui->byJob, &QToolButton::toggled, this, [this](bool byJob) {
        m_torus.setColouring(byJob ? TorusModel::Colouring::ByJob : TorusModel::Colouring::ByState);
        m_map->setColouredByJob(byJob);
    });
}

MachinePage::~MachinePage()
{
    // The scene is bound to the members, so it has to go before they do.
    delete m_ui->view;
}

TorusProjection& MachinePage::projection()
{
    return m_ui->flat->isChecked() ? static_cast<TorusProjection&>(m_flat) : m_space;
}

void MachinePage::refresh()
{
    const bool isTorus = session().state().config->torus.has_value();
    for (auto* widget : std::initializer_list<QWidget*>{m_ui->view, m_ui->depth, m_ui->explode})
        widget->setVisible(isTorus);
    for (auto* widget : std::initializer_list<QWidget*>{m_ui->mapPanel, m_ui->zoomIn, m_ui->zoomOut})
        widget->setVisible(!isTorus);
    m_ui->resetView->setToolTip(
        isTorus ? tr("Drag to orbit, right-drag to pan, and turn the wheel to zoom. This undoes all three.")
                : tr("Fit the map to the window"));
    if (!isTorus) {
        m_map->setSnapshot(session().snapshot());
        return;
    }
    m_torus.setSnapshot(session().snapshot());
    if (m_ui->view->rootObject() == nullptr)
        showProjection();
}

void MachinePage::showProjection()
{
    const auto shown = QVariant::fromValue(&projection());
    if (auto* scene = m_ui->view->rootObject()) {
        scene->setProperty("projection", shown);
        return;
    }
    // QQuickWidget::setSource() has no way to give a required property.
    const QUrl source(QStringLiteral("qrc:/Toroid/MachineView.qml"));
    m_ui->view->engine()->addImportPath(QStringLiteral("qrc:/"));
    auto* component = new QQmlComponent(m_ui->view->engine(), source, m_ui->view);
    m_ui->view->setContent(source, component,
                           component->createWithInitialProperties({{QStringLiteral("projection"), shown}}));
}

void MachinePage::explode(bool exploded)
{
    m_explosion.stop();
    m_explosion.setKeyValues({{0, m_space.explosion()}, {1, exploded ? 1.0F : 0.0F}});
    m_explosion.start();
}

} // namespace toroid
