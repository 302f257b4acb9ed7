// SPDX-License-Identifier: GPL-3.0-only
#include "gui/open/cluster_menus.h"

#include "gui/kit/home_path.h"
#include "gui/kit/menu_entries.h"
#include "gui/kit/page_ids.h"
#include "gui/kit/settings.h"
#include "gui/kit/style.h"
#include "gui/open/file_actions.h"
#include "gui/session/wording.h"

#include <QFileInfo>
#include <QMenu>

namespace toroid {
namespace {

struct Example {
    QString name;
    /// The page to show first.
    QString page;
    QString icon;
    QString title;
    QString description;
};

/// Returns the path that reopens this cluster. It is empty for an example, and for a live cluster with no file.
std::string reopenPath(const Snapshot& snapshot)
{
    const auto& files = snapshot.present.config->files;
    // An example's files are Qt resources, whose paths start with a colon.
    const bool hasConfigOnDisk = !snapshot.live && !files.empty() && files.front().path.starts_with('/');
    return snapshot.path.empty() && hasConfigOnDisk ? files.front().path : snapshot.path;
}

} // namespace

ClusterMenus::ClusterMenus(Session& session, FileActions& files, QMenu& examples, QMenu& recent, QObject* parent)
    : QObject(parent)
    , m_session(session)
    , m_fileActions(files)
    , m_recentMenu(recent)
{
    fillExamples(examples);
    connect(&recent, &QMenu::aboutToShow, this, &ClusterMenus::fillRecent);
    connect(&session, &Session::snapshotChanged, this, &ClusterMenus::addToRecentFiles);
    addToRecentFiles();
}

void ClusterMenus::fillExamples(QMenu& menu)
{
    const std::array examples{
        Example{"tensor", pageId::overview, "overview", tr("Te&nsor: a Month on a GPU Cluster"),
                tr("512 nodes with limits, failures and reports")},
        Example{"campus", pageId::machine, "nodes", tr("&Campus: Shared Nodes and GPUs"),
                tr("152 nodes with arrays, accounts and reservations")},
        Example{"mira", pageId::machine, "machine", tr("&Mira: a Torus of 96 Midplanes"),
                tr("A BlueGene/Q whose jobs compete for cables")},
        Example{"sequoia", pageId::machine, "machine", tr("&Sequoia: 192 Midplanes, with Sub-Blocks"),
                tr("Small jobs that share the inside of a midplane")},
        Example{"rack", pageId::blocks, "blocks", tr("&Rack: Fixed and Small Blocks"),
                tr("One rack, divided by its administrator")},
        Example{"theta", pageId::features, "features", tr("&Theta: 4,392 Knights Landing Nodes"),
                tr("Nodes that reboot into the modes jobs need")},
        Example{"capped", pageId::layouts, "layouts", tr("Ca&pped: a Cluster Under a Power Cap"),
                tr("320 nodes whose jobs wait for watts")},
        Example{"pe", pageId::network, "network", tr("P&E: Steps That Share Switch Windows"),
                tr("12 nodes whose steps wait for their adapters")},
        Example{"pods", pageId::machine, "machine", tr("P&ods: Boxes on a Torus of Nodes"),
                tr("128 nodes in a torus from topology.yaml")},
    };
    for (const auto& example : examples) {
        auto* action = menu.addAction(style::icon(example.icon), example.title);
        action->setStatusTip(example.description);
        connect(action, &QAction::triggered, this,
                [this, example] { m_fileActions.openExample(example.name, example.page); });
    }
}

void ClusterMenus::fillRecent()
{
    m_recentMenu.clear();
    // Don't check that the files exist, because a dead network mount would freeze the window.
    const auto paths = settings::recentFiles();
    for (const auto& path : paths) {
        const QFileInfo file(path);
        const auto icon = path.endsWith(u".conf") ? QStringLiteral("configuration") : QStringLiteral("file");
        const auto folder = abbreviateHome(file.path());
        auto* action = m_recentMenu.addAction(style::icon(icon), menuText(file.fileName()) + u'\t' + menuText(folder));
        action->setStatusTip(folder);
        connect(action, &QAction::triggered, this, [this, path] { m_fileActions.reopen(path); });
    }
    m_recentMenu.addSeparator();
    m_recentMenu.addAction(tr("&Forget the Recent Files"), this, &settings::clearRecentFiles)
        ->setEnabled(!paths.isEmpty());
}

void ClusterMenus::addToRecentFiles()
{
    const auto source = reopenPath(*m_session.snapshot());
    if (std::exchange(m_lastAddedFile, source) != source && !source.empty())
        settings::addRecentFile(toQString(source));
}

} // namespace toroid
