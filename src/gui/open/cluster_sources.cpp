// SPDX-License-Identifier: GPL-3.0-only
#include "gui/open/cluster_sources.h"

#include "backends/emulated/example_workload.h"
#include "backends/local/default_cluster.h"
#include "backends/local/local_client.h"
#include "backends/open/open_backend.h"
#include "backends/slurm/fetched_past.h"
#include "backends/slurm/slurm_backend.h"
#include "cluster/tracked_resources.h"
#include "config/slurm_conf.h"
#include "gui/open/askpass.h"
#include "gui/session/refusal.h"
#include "history/file/load_history.h"
#include "history/file/toroid_file.h"

#include <QDir>
#include <QDirIterator>

namespace toroid::sources {
namespace {

// These are the lengths of an example's generated history and future. Clusters with small jobs run many more jobs per
// day, so their history and future are shorter.
constexpr Seconds longPast = std::chrono::days(7);
constexpr Seconds longFuture = std::chrono::days(30);
constexpr Seconds shortPast = std::chrono::hours(26);
constexpr Seconds shortFuture = std::chrono::days(14);
constexpr Seconds mediumPast = std::chrono::days(3);
constexpr Seconds monthOfHistory = std::chrono::days(31);
constexpr std::uint32_t exampleSeed = 11;

Result<std::vector<ConfigFile>> exampleFiles(const QString& name)
{
    const QDir examples(QStringLiteral(":/examples"));
    if (!examples.entryList().contains(name))
        return Refusal::of(
            Refusal::tr("there is no example '%1'; choose from: %2").arg(name, examples.entryList().join(u' ')));

    std::vector<ConfigFile> files;
    for (QDirIterator entries(examples.filePath(name), QDir::Files, QDirIterator::Subdirectories); entries.hasNext();) {
        QFile file(entries.next());
        if (!file.open(QIODevice::ReadOnly))
            return Refusal::of(file.errorString());
        const auto insertPosition = entries.fileName() == u"slurm.conf" ? files.begin() : files.end();
        files.insert(insertPosition, {file.fileName().toStdString(), file.readAll().toStdString()});
    }
    return files;
}

TimeSpan exampleTimeSpan(const ClusterConfig& config, Time now)
{
    if (mainResourceOf(config).name == tres::gpus)
        return {now - monthOfHistory, now + shortFuture};
    if (config.modes.isKnl || config.power.capWatts > 0 || !config.topologies.empty())
        return {now - mediumPast, now + shortFuture};
    const bool hasSmallJobs = !config.torus || config.torus->allowsSubBlocks;
    return hasSmallJobs ? TimeSpan{now - shortPast, now + shortFuture} : TimeSpan{now - longPast, now + longFuture};
}

/// Returns the last moment at which the machine was at least as busy as on average.
Result<Time> lastBusyMoment(Backend& cluster)
{
    const auto span = cluster.span();
    const auto bins = TRY(readLoad(cluster.history(), span, 1)).bins;
    auto moment = span.until;
    const double mean = bins.empty() ? 0 : bins.front().busyUnits;
    if (static_cast<double>(cluster.state().index.load.busyUnits) < mean / 2)
        TRY(forEachLoad(cluster.history(), span, [&](const Load& load, TimeSpan period) {
            if (static_cast<double>(load.busyUnits) >= mean)
                moment = period.until - Seconds(1);
        }));
    return moment;
}

} // namespace

Opened fromFile(const std::string& path)
{
    auto timeline = std::make_unique<Timeline>(TRY(openBackend(path)), path);
    if (auto& cluster = timeline->present(); TRY(readBackendKind(cluster.history())) == BackendKind::Imported) {
        const auto moment = TRY(lastBusyMoment(cluster));
        TRY(timeline->seek(moment));
    }
    return timeline;
}

std::shared_ptr<SlurmLink> linkTo(const std::string& host, const std::string& commandFolder)
{
    return std::make_shared<SlurmLink>(SlurmAddress{host, commandFolder, askpass::environment()});
}

Opened fromThisComputer(const std::string& path, const std::string& configPath, Words& warnings)
{
    const auto file = path.empty() ? TRY(defaultLocalFile()) : path;
    warnings = TRY(LocalClient::ensureServer(file, configPath));
    return std::make_unique<Timeline>(TRY(LocalClient::open(file)), file);
}

Opened fromSlurm(std::shared_ptr<SlurmLink> link, const std::string& path, Seconds interval, std::chrono::days past,
                 const Progress& progress)
{
    const auto since = wallClock() - past;
    if (past.count() > 0 && path.empty())
        return std::make_unique<Timeline>(
            TRY(SlurmBackend::connectWithPast(std::move(link), since, progress, interval)), path);
    if (past.count() > 0 && !existsAndIsNotEmpty(path))
        TRY(fetchPast(*link, path, since, progress));
    return std::make_unique<Timeline>(TRY(SlurmBackend::connect(std::move(link), path, interval)), path);
}

Opened fromSlurmAsUsual(const std::shared_ptr<SlurmLink>& link, const std::string& path, Seconds interval,
                        const Progress& progress, Words& warnings)
{
    // The fetch reports progress only once the cluster has answered. If it hasn't, trying again would be of no use.
    bool hasAnswered = false;
    auto opened = fromSlurm(link, path, interval, usualPast, {[&](double fraction) {
                                hasAnswered = true;
                                return progress.report(fraction).has_value();
                            }});
    if (opened || !hasAnswered)
        return opened;
    warnings.push_back("the history begins now, because the past wasn't fetched: " + opened.error().message());
    return fromSlurm(link, path, interval);
}

Opened fromConfig(std::shared_ptr<const ClusterConfig> config, const std::string& path)
{
    return std::make_unique<Timeline>(TRY(EmulatedBackend::create({std::move(config), wallClock()}, path)), path);
}

Opened fromExample(const QString& name)
{
    const auto files = TRY(exampleFiles(name));
    const auto config = TRY(loadConfig(files)).config;
    const auto now = wallClock();
    const auto span = exampleTimeSpan(*config, now);
    auto backend = TRY(EmulatedBackend::create({config, span.from, exampleWorkload(*config, span, now, exampleSeed)}));
    TRY(backend->tick(now - span.from));
    return std::make_unique<Timeline>(std::move(backend), "");
}

} // namespace toroid::sources
