// SPDX-License-Identifier: GPL-3.0-only
#include "app/cluster_sources.h"

#include "backends/example_workload.h"
#include "config/slurm_conf.h"

#include <QDir>

namespace toroid::sources {
namespace {

// Clusters with small jobs run many more in a day, so less of their time is generated.
constexpr Seconds usualPast = std::chrono::days(7);
constexpr Seconds usualFuture = std::chrono::days(30);
constexpr Seconds busyPast = std::chrono::hours(26);
constexpr Seconds busyFuture = std::chrono::days(14);
constexpr std::uint32_t exampleSeed = 11;

Result<std::vector<ConfigFile>> exampleFiles(const QString& name)
{
    const QDir examples(QStringLiteral(":/examples"));
    if (!examples.entryList().contains(name))
        return fail("there is no example '{}'; choose from: {}", name.toStdString(),
                    examples.entryList().join(u' ').toStdString());

    std::vector<ConfigFile> files;
    for (const auto& entry : QDir(examples.filePath(name)).entryInfoList()) {
        QFile file(entry.filePath());
        file.open(QIODevice::ReadOnly);
        const auto place = entry.fileName() == u"slurm.conf" ? files.begin() : files.end();
        files.insert(place, {entry.filePath().toStdString(), file.readAll().toStdString()});
    }
    return files;
}

} // namespace

Opened fromFile(const std::string& path)
{
    return std::make_unique<Timeline>(TRY(EmulatedBackend::open(path)), path);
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
    const bool isBusy = !config->torus || config->torus->allowsSubBlocks;
    const auto span =
        isBusy ? TimeSpan{now - busyPast, now + busyFuture} : TimeSpan{now - usualPast, now + usualFuture};
    auto agenda = config->torus ? generateWorkload(*config, span, exampleSeed)
                                : generateCampusWorkload(*config, span, now, exampleSeed);
    auto backend = TRY(EmulatedBackend::create({config, span.from, std::move(agenda)}));
    TRY(backend->tick(now - span.from));
    return std::make_unique<Timeline>(std::move(backend), "");
}

} // namespace toroid::sources
