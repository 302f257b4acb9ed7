// SPDX-License-Identifier: GPL-3.0-only
// The part of Session that keeps several clusters open.
#include "backends/slurm/slurm_backend.h"
#include "gui/session/session.h"
#include "gui/session/timeline.h"
#include "gui/session/wording.h"

#include <filesystem>

namespace toroid {
namespace {

bool haveSameFile(const Timeline& first, const Timeline& second)
{
    std::error_code ignored;
    return std::filesystem::equivalent(first.path(), second.path(), ignored);
}

const SlurmBackend* liveBackendOf(Timeline& timeline)
{
    return dynamic_cast<const SlurmBackend*>(&timeline.present());
}

/// A cluster that is out of sight is polled less often, and mustn't be left unlocked.
void sendToBackground(Timeline& timeline)
{
    // Only the clock's position can still be uncommitted, so a failure loses no work.
    std::ignore = timeline.present().commit();
    if (const auto* live = liveBackendOf(timeline)) {
        live->connection()->setHidden(true);
        live->connection()->setUnlocked(false);
    }
}

} // namespace

int Session::addTimeline(std::unique_ptr<Timeline> timeline)
{
    // A file that is being recorded is already shown in the best way.
    const auto replace = [&](std::unique_ptr<Timeline>& old) {
        if (liveBackendOf(*old) == nullptr)
            old = std::move(timeline);
    };
    if (haveSameFile(*m_timeline, *timeline)) {
        replace(m_timeline);
        ++m_clustersOpenedByWorker;
        return m_frontCluster;
    }
    sendToBackground(*timeline);
    for (auto& [id, old] : m_backgroundTimelines) {
        if (haveSameFile(*old, *timeline)) {
            replace(old);
            return id;
        }
    }
    m_backgroundTimelines.emplace(++m_lastClusterId, std::move(timeline));
    return m_lastClusterId;
}

void Session::bringToFront(int id)
{
    auto next = m_backgroundTimelines.extract(id);
    if (next.empty())
        return;
    sendToBackground(*m_timeline);
    m_backgroundTimelines.emplace(std::exchange(m_frontCluster, id),
                                  std::exchange(m_timeline, std::move(next.mapped())));
    // Another program may have written the file meanwhile. If it can't be read, the next command says so.
    std::ignore = m_timeline->present().refresh();
    ++m_clustersOpenedByWorker;
}

Session::Continuation Session::reportClusters()
{
    std::map<int, SnapshotPtr> snapshots{{m_frontCluster, m_timeline->snapshot()}};
    for (const auto& [id, timeline] : m_backgroundTimelines)
        snapshots.emplace(id, timeline->snapshot());
    return [this, snapshots, front = m_frontCluster, switches = m_clustersOpenedByWorker] {
        shownEntry().configPath = m_caller.configPath;
        std::erase_if(m_clusters, [&](const OpenCluster& cluster) { return !snapshots.contains(cluster.id); });
        for (const auto& [id, snapshot] : snapshots) {
            const auto known = std::ranges::find(m_clusters, id, &OpenCluster::id);
            (known != m_clusters.end() ? *known : m_clusters.emplace_back(OpenCluster{id})).snapshot = snapshot;
        }
        m_shownCluster = front;
        if (std::exchange(m_clustersShown, switches) != switches) {
            m_caller.configPath = shownEntry().configPath;
            publish(snapshots.at(front));
            emit clusterChanged();
        }
        const bool anyRunsInBackground = std::ranges::any_of(
            m_clusters, [&](const OpenCluster& cluster) { return cluster.id != front && cluster.snapshot->isRunning; });
        if (!anyRunsInBackground)
            m_backgroundTimer.stop();
        else if (!m_backgroundTimer.isActive())
            m_backgroundTimer.start();
        emit clustersChanged();
    };
}

void Session::refreshBackgroundClusters()
{
    request([this] {
        for (const auto& [id, timeline] : m_backgroundTimelines) {
            if (!timeline->present().isRunning())
                continue;
            if (const auto refreshed = timeline->present().refresh(); !refreshed)
                return Continuation([this, error = refreshed.error()] { emit failed(toQString(error.message())); });
        }
        return reportClusters();
    });
}

void Session::open(Opener opener, Opening opening)
{
    if (opening == Opening::InFront)
        setPlaying(false);
    const int placeholder =
        opening == Opening::InFront && m_placeholder == m_shownCluster && !hasUnsavedWork() ? m_placeholder : 0;
    request([this, opener = std::move(opener), opening, placeholder]() -> Continuation {
        std::ignore = m_timeline->present().commit();
        auto timeline = opener();
        if (!timeline)
            return [this, error = timeline.error()] { emit failed(toQString(error.message())); };
        const int id = addTimeline(std::move(*timeline));
        if (opening == Opening::InFront)
            bringToFront(id);
        m_backgroundTimelines.erase(placeholder);
        return reportClusters();
    });
}

void Session::showCluster(int id, std::function<void()> onShown)
{
    setPlaying(false);
    request([this, id, onShown = std::move(onShown)]() -> Continuation {
        bringToFront(id);
        return [report = reportClusters(), onShown] {
            report();
            if (onShown)
                onShown();
        };
    });
}

void Session::closeCluster(int id)
{
    if (id == m_shownCluster)
        setPlaying(false);
    request([this, id] {
        if (id == m_frontCluster && !m_backgroundTimelines.empty())
            bringToFront(m_backgroundTimelines.rbegin()->first);
        m_backgroundTimelines.erase(id);
        return reportClusters();
    });
}

} // namespace toroid
