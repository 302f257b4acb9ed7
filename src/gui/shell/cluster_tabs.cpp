// SPDX-License-Identifier: GPL-3.0-only
#include "gui/shell/cluster_tabs.h"

#include "base/fraction.h"
#include "cluster/tracked_resources.h"
#include "gui/kit/menu_entries.h"
#include "gui/open/file_actions.h"
#include "gui/session/theme.h"
#include "gui/session/wording.h"

#include <QTextDocument>

namespace toroid {
namespace {

QString stateOfCluster(const Snapshot& snapshot)
{
    if (snapshot.live && !snapshot.live->isConnected())
        return ClusterTabs::tr("offline");
    if (snapshot.cannotBeContinued())
        return snapshot.kind == BackendKind::Imported ? ClusterTabs::tr("imported") : ClusterTabs::tr("recorded");
    const auto& state = snapshot.present;
    const auto [resource, total] = mainResourceOf(*state.config);
    QStringList parts{
        snapshot.live                    ? ClusterTabs::tr("live")
        : state.config->execution.isReal ? ClusterTabs::tr("local")
                                         : ClusterTabs::tr("emulated"),
        ClusterTabs::tr("%1 busy").arg(Wording::percent(fractionOf(busyAmountOf(resource, state.index.load), total)))};
    if (const int count = state.index.unavailable.count(); count > 0)
        parts.append(ClusterTabs::tr("%n out", "nodes that are out of service", count));
    return parts.join(QStringLiteral(", "));
}

} // namespace

ClusterTabs::ClusterTabs(Session& session, FileActions& files, QWidget* parent)
    : QTabBar(parent)
    , m_session(session)
{
    setObjectName("clusterTabs");
    setAccessibleName(tr("Open clusters"));
    setAutoHide(true);
    setDrawBase(false);
    setExpanding(false);
    setTabsClosable(true);
    connect(this, &QTabBar::currentChanged, this, [this, &files](int index) {
        files.showCluster(tabData(index).toInt());
        // The tab follows once the cluster is shown, which the user may have cancelled.
        refresh();
    });
    connect(this, &QTabBar::tabCloseRequested, this,
            [this, &files](int index) { files.closeCluster(tabData(index).toInt()); });
    connect(&session, &Session::clustersChanged, this, &ClusterTabs::refresh);
    connect(&session, &Session::snapshotChanged, this, &ClusterTabs::refresh);
    refresh();
}

void ClusterTabs::refresh()
{
    const QSignalBlocker blocker(this);
    const auto& clusters = m_session.clusters();
    while (count() > std::ssize(clusters))
        removeTab(count() - 1);
    for (int index = 0; const auto& cluster : clusters) {
        if (index == count())
            addTab({});
        const auto& snapshot = *cluster.snapshot;
        if (clusters.size() > 1)
            setTabText(
                index,
                menuText(
                    tr("%1  ·  %2").arg(toQString(excerpt(snapshot.present.config->name)), stateOfCluster(snapshot))));
        setTabData(index, cluster.id);
        setTabToolTip(
            index, Qt::convertFromPlainText(snapshot.path.empty() ? snapshot.machineText() : toQString(snapshot.path)));
        setTabTextColor(index, snapshot.live && !snapshot.live->isConnected() ? Theme::instance().danger() : QColor());
        if (cluster.id == m_session.shownCluster())
            setCurrentIndex(index);
        ++index;
    }
}

} // namespace toroid
