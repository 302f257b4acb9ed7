// SPDX-License-Identifier: GPL-3.0-only
#include "app/qml_view.h"

#include <QQmlComponent>
#include <QQmlEngine>
#include <QtQml/qqmlextensionplugin.h>

Q_IMPORT_QML_PLUGIN(ToroidPlugin)
Q_IMPORT_QML_PLUGIN(Toroid_ModelsPlugin)

namespace toroid {

QmlView::QmlView(QWidget* parent)
    : QQuickWidget(parent)
{
    setResizeMode(SizeRootObjectToView);
    setFocusPolicy(Qt::StrongFocus);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void QmlView::load(const QString& file, const QVariantMap& properties)
{
    if (!source().isEmpty())
        return;
    // QQuickWidget::setSource() has no way to give a required property.
    const QUrl url(QStringLiteral("qrc:/Toroid/") + file);
    engine()->addImportPath(QStringLiteral("qrc:/"));
    auto* component = new QQmlComponent(engine(), url, this);
    setContent(url, component, component->createWithInitialProperties(properties));
}

} // namespace toroid
