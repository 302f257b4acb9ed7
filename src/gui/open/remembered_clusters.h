// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/open/cluster_sources.h"
#include "gui/session/background_task.h"
#include "gui/session/session.h"

namespace toroid {

/// Notes in the settings which files and real clusters are open, so that a start without arguments comes back to them.
/// Recordings then go on.
class RememberedClusters : public QObject {
    Q_OBJECT

public:
    /// Opens the file that was shown last, if there is one. Connecting can be slow, so that is left to restore().
    static std::unique_ptr<Timeline> openLastFile();
    static bool isEmpty();

    explicit RememberedClusters(Session& session);
    ~RememberedClusters() override;

    /// Opens the other clusters, and connects to the real ones, in the background.
    void restore();

signals:
    void warned(const toroid::Words& warnings);
    void failed(const QString& message);

private:
    void restoreOne(const QVariantMap& entry);
    void save() const;

    Session& m_session;
    /// The entries that aren't open again yet, and recordings whose cluster couldn't be reached.
    QVariantList m_unrestored;
    std::vector<std::weak_ptr<SlurmLink>> m_links;
    std::vector<std::unique_ptr<BackgroundTask>> m_tasks;
};

} // namespace toroid
