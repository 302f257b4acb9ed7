// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <QQuickWidget>

namespace toroid {

/// Shows one of the files of qml/. It must be destroyed before the objects that its scene was given.
class QmlView : public QQuickWidget {
    Q_OBJECT

public:
    explicit QmlView(QWidget* parent = nullptr);

    /// Does nothing the second time, so a page can leave it until it is first shown.
    void load(const QString& file, const QVariantMap& properties);

protected:
    /// Lets Tab leave the scene after its last item, where it would go round for ever.
    bool focusNextPrevChild(bool next) override;
    void focusInEvent(QFocusEvent* event) override;

private:
    /// The first or the last item that Tab stops at; null if there is none.
    [[nodiscard]] QQuickItem* endOfTabChain(bool last) const;
};

} // namespace toroid
