// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/kit/throttle.h"
#include "gui/session/inquiry.h"
#include "gui/session/selection.h"

#include <QFrame>

class QLabel;
class QPushButton;

namespace toroid {

/// Says on every page what the largest block is that could start now, and selects it when clicked. Hidden without a
/// torus.
class FreeBlockCard : public QFrame {
    Q_OBJECT

public:
    FreeBlockCard(Session& session, Selection& selection, QWidget* parent = nullptr);

private:
    void ask();
    void display(const std::optional<Allocation>& block);

    Session& m_session;
    QPushButton* m_size;
    QLabel* m_shape;
    Places m_places;
    Inquiry<std::optional<Allocation>> m_inquiry;
    Throttle m_throttle;
};

} // namespace toroid
