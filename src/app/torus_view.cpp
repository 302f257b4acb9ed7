// SPDX-License-Identifier: GPL-3.0-only
#include "app/torus_view.h"

#include <QQmlComponent>
#include <QQmlEngine>
#include <QQuickItem>
#include <QtQml/qqmlextensionplugin.h>

Q_IMPORT_QML_PLUGIN(ToroidPlugin)
Q_IMPORT_QML_PLUGIN(Toroid_ModelsPlugin)

namespace toroid {

TorusView::TorusView(QWidget* parent)
    : QQuickWidget(parent)
{
    setResizeMode(SizeRootObjectToView);
    setFocusPolicy(Qt::StrongFocus);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void TorusView::display(TorusProjection& projection, bool isBare)
{
    const auto shown = QVariant::fromValue(&projection);
    if (auto* scene = rootObject()) {
        scene->setProperty("projection", shown);
        return;
    }
    // QQuickWidget::setSource() has no way to give a required property.
    const QUrl source(QStringLiteral("qrc:/Toroid/MachineView.qml"));
    engine()->addImportPath(QStringLiteral("qrc:/"));
    auto* component = new QQmlComponent(engine(), source, this);
    setContent(source, component,
               component->createWithInitialProperties(
                   {{QStringLiteral("projection"), shown}, {QStringLiteral("bare"), isBare}}));
    if (isBare)
        setFocusPolicy(Qt::NoFocus);
}

} // namespace toroid
