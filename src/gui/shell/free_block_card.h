// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/kit/throttle.h"
#include "gui/session/background_task.h"
#include "gui/session/selection.h"
#include "gui/session/session.h"

#include <QFrame>

class QLabel;
class QPushButton;

namespace toroid {

/// Shows the largest block that could start now, and selects it when clicked. The card is hidden on a machine without a
/// torus.
class FreeBlockCard : public QFrame {
    Q_OBJECT

public:
    FreeBlockCard(Session& session, Selection& selection, QWidget* parent = nullptr);

private:
    void findLargestBlock();
    void display(const std::optional<Allocation>& block);

    Session& m_session;
    QPushButton* m_sizeButton;
    QLabel* m_shapeLabel;
    Places m_places;
    BackgroundTask m_task;
    Throttle m_throttle;
};

} // namespace toroid
