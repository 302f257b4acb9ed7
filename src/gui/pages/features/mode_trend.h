// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/session/session.h"
#include "history/queries/mode_history.h"

#include <QtQml/qqmlregistration.h>

namespace toroid {

/// Reads the history of the modes around the time bar's position, on the session's worker thread.
class ModeTrend : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The window provides it")
    /// How much of the history is shown: `day`, `week` or `all`.
    Q_PROPERTY(QString range MEMBER m_range NOTIFY rangeChanged)
    /// The cost of the boots in that range, or why it isn't known.
    Q_PROPERTY(QString costText MEMBER m_costText NOTIFY changed)
    Q_PROPERTY(QString costDetails MEMBER m_costDetails NOTIFY changed)

public:
    explicit ModeTrend(Session& session);

    /// Starts to read what the session's snapshot needs. Long reads come in parts, each of which emits
    /// incompleteSeriesRead(); call this again for the next part.
    void update();

    [[nodiscard]] const ModeSeries& series() const { return m_series; }
    [[nodiscard]] Session& session() const { return m_session; }

signals:
    void changed();
    void rangeChanged();
    void incompleteSeriesRead();

private:
    void showSeries(const Result<ModeSeries>& series);
    void describeCost();

    Session& m_session;
    /// Only the worker thread uses the ModeHistory. Each cluster gets a new one.
    std::shared_ptr<ModeHistory> m_history = std::make_shared<ModeHistory>();
    ModeSeries m_series;
    QString m_range = QStringLiteral("week");
    QString m_costText;
    QString m_costDetails;
    BackgroundTask m_task;
};

} // namespace toroid
