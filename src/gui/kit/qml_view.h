// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <QQuickWidget>

namespace toroid {

/// Shows a file from qml/. Destroy the view before the objects that were passed to its scene.
class QmlView : public QQuickWidget {
    Q_OBJECT

public:
    explicit QmlView(QWidget* parent = nullptr);

    /// Only the first call loads anything, so a page can call this whenever it is shown.
    void load(const QString& file, const QVariantMap& properties);

protected:
    /// Lets Tab leave the scene after its last item. QQuickWidget would cycle inside it for ever.
    bool focusNextPrevChild(bool next) override;
    void focusInEvent(QFocusEvent* event) override;

private:
    /// Returns the first or last item that Tab stops at, or null if there is none.
    [[nodiscard]] QQuickItem* endOfTabChain(bool last) const;
};

} // namespace toroid
