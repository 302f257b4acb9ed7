// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/session/timeline.h"

#include <QStringList>

/// The ways of coming by a cluster to show. They may run on any thread.
namespace toroid {
class SlurmLink;
}

namespace toroid::sources {

using Opened = Result<std::unique_ptr<Timeline>>;

Opened fromFile(const std::string& path);

/// A fresh cluster, in memory if `path` is empty.
Opened fromConfig(std::shared_ptr<const ClusterConfig> config, const std::string& path = {});

/// The Local cluster in `path`, or in the usual file if that is empty. It is made and started if need be.
Opened fromThisComputer(const std::string& path, const std::string& configPath, Words& warnings);
/// A real Slurm cluster, which is recorded in `path`, or in memory if that is empty.
Opened fromSlurm(std::shared_ptr<SlurmLink> link, const std::string& path, Seconds interval);
/// One of resources/examples, in memory, with some days of generated work behind it and more to come.
Opened fromExample(const QString& name);

inline constexpr QLatin1StringView defaultExample("mira");

} // namespace toroid::sources
