// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <QObject>

namespace toroid {

class MainWindow;

/// Gives a window the shape that the last one had when it closed: its geometry, panels, splitters and page.
class WindowMemory : public QObject {
    Q_OBJECT

public:
    explicit WindowMemory(MainWindow& window);

    /// The very first window is maximised if the screen has no room for it and its frame.
    void showWindow() const;

    /// Empty at the first run.
    [[nodiscard]] static QString lastPage();

    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void save() const;

    MainWindow& m_window;
    bool m_knowsGeometry;
};

} // namespace toroid
