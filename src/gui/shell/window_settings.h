// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <QObject>

namespace toroid {

class MainWindow;

/// Saves the main window's geometry, panels, splitters and page, and restores them at the next start.
class WindowSettings : public QObject {
    Q_OBJECT

public:
    explicit WindowSettings(MainWindow& window);

    /// Shows the window. At the first start, a window that doesn't fit on the screen with its frame is maximised.
    void showWindow() const;

    /// Returns the id of the page that was open last, or an empty string at the first start.
    [[nodiscard]] static QString lastPage();

    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void save() const;

    MainWindow& m_window;
    bool m_hasSavedGeometry;
};

} // namespace toroid
