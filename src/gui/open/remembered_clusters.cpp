// SPDX-License-Identifier: GPL-3.0-only
#include "gui/open/remembered_clusters.h"

#include "gui/kit/settings.h"
#include "gui/session/timeline.h"
#include "gui/session/wording.h"
#include "launch/slurm_link.h"

#include <QFileInfo>
#include <QSettings>

namespace toroid {
namespace {

/// Each entry has `file`, `isShown` and, for a real cluster, `host`, `folder` and `interval`.
QVariantList rememberedEntries()
{
    return QSettings().value("openClusters").toList();
}

QVariantMap entryOf(const Snapshot& snapshot, bool isShown)
{
    QVariantMap entry{{"file", snapshot.path.empty() ? QString() : snapshot.identity()}, {"isShown", isShown}};
    if (const auto& live = snapshot.live)
        entry.insert({{"host", toQString(live->host)},
                      {"folder", toQString(live->commandFolder)},
                      {"interval", qlonglong{live->interval.count()}}});
    return entry;
}

std::string fileOf(const QVariant& entry)
{
    return entry.toMap()["file"].toString().toStdString();
}

} // namespace

bool RememberedClusters::isEmpty()
{
    return rememberedEntries().isEmpty();
}

std::unique_ptr<Timeline> RememberedClusters::openLastFile()
{
    for (const auto& entry : rememberedEntries()) {
        if (entry.toMap()["isShown"].toBool() && !fileOf(entry).empty()) {
            auto opened = sources::fromFile(fileOf(entry));
            return opened ? std::move(*opened) : nullptr;
        }
    }
    return nullptr;
}

RememberedClusters::RememberedClusters(Session& session)
    : m_session(session)
{
    connect(&session, &Session::clustersChanged, this, &RememberedClusters::save);
}

RememberedClusters::~RememberedClusters()
{
    save();
    for (const auto& link : m_links) {
        if (const auto connecting = link.lock())
            connecting->interrupt();
    }
}

void RememberedClusters::restore()
{
    m_unrestored = rememberedEntries();
    for (const auto& entry : QVariantList(m_unrestored))
        restoreOne(entry.toMap());
}

void RememberedClusters::restoreOne(const QVariantMap& entry)
{
    const auto file = fileOf(entry);
    const bool isLive = entry.contains("host");
    const bool isOpen = !file.empty() && file == m_session.snapshot()->path;
    if (isOpen && !isLive) {
        m_unrestored.removeAll(entry);
        return;
    }
    const auto link =
        isLive ? sources::linkTo(entry["host"].toString().toStdString(), entry["folder"].toString().toStdString())
               : nullptr;
    m_links.push_back(link);
    using Outcome = std::tuple<std::shared_ptr<sources::Opened>, std::optional<Error>, Words>;
    m_tasks.emplace_back(std::make_unique<BackgroundTask>())
        ->run(
            [link, file, isOpen,
             interval = std::max(Seconds(1), Seconds(entry["interval"].toLongLong()))](const Progress& progress) {
                Words warnings;
                auto opened = link ? sources::fromSlurmAsUsual(link, file, interval, progress, warnings)
                                   : sources::fromFile(file);
                const auto error = opened ? std::nullopt : std::optional(opened.error());
                // What has been recorded is still worth showing.
                if (error && link && !file.empty() && !isOpen)
                    opened = sources::fromFile(file);
                return Outcome(std::make_shared<sources::Opened>(std::move(opened)), error, warnings);
            },
            [this, entry, isLive](const Outcome& outcome) {
                const auto& [opened, error, warnings] = outcome;
                emit warned(warnings);
                if (!error || !isLive || fileOf(entry).empty())
                    m_unrestored.removeAll(entry);
                if (*opened)
                    m_session.open([cluster = opened] { return std::move(*cluster); },
                                   entry["isShown"].toBool() ? Session::Opening::InFront
                                                             : Session::Opening::InBackground);
                if (error)
                    emit failed(tr("A cluster that was open last time can't be opened now: %1")
                                    .arg(toQString(error->message())));
            });
}

void RememberedClusters::save() const
{
    const bool isRestoring = std::ranges::any_of(m_tasks, &BackgroundTask::isBusy);
    QVariantList entries;
    for (const auto& cluster : m_session.clusters()) {
        auto entry = entryOf(*cluster.snapshot, cluster.id == m_session.shownCluster());
        // A recording stays one to be continued, although its cluster was out of reach this time.
        if (const auto earlier = std::ranges::find(m_unrestored, fileOf(entry), fileOf);
            earlier != m_unrestored.end() && !cluster.snapshot->live && !fileOf(entry).empty()) {
            const auto isShown = entry["isShown"];
            entry = earlier->toMap();
            entry["isShown"] = isShown;
        }
        if (cluster.snapshot->live || !cluster.snapshot->path.empty())
            entries.append(entry);
    }
    // A look at an example mustn't make Toroid forget the user's own clusters.
    if (isRestoring || (entries.isEmpty() && m_tasks.empty()) || entries == rememberedEntries())
        return;
    settings::makeFolderPrivate();
    QSettings().setValue("openClusters", entries);
}

} // namespace toroid
