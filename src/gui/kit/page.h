// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/session/selection.h"
#include "gui/session/session.h"

#include <QWidget>

namespace toroid {

/// A page of the window. It is brought up to date only while it can be seen.
class Page : public QWidget {
    Q_OBJECT

public:
    explicit Page(Session& session, QWidget* parent = nullptr)
        : QWidget(parent)
        , m_session(session)
    {
        connect(&session, &Session::snapshotChanged, this, [this] {
            if (isVisible())
                refresh();
        });
    }

    /// Pages that don't apply to a machine are hidden.
    [[nodiscard]] virtual bool appliesTo(const ClusterConfig& /*config*/) const { return true; }

protected:
    virtual void refresh() = 0;
    void showEvent(QShowEvent* /*event*/) override { refresh(); }
    [[nodiscard]] Session& session() const { return m_session; }

private:
    Session& m_session;
};

} // namespace toroid
