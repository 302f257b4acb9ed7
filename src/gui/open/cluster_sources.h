// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/progress.h"
#include "gui/session/timeline.h"

namespace toroid {
class SlurmLink;
}

/// These functions open or create a cluster for the window. They may run on any thread.
namespace toroid::sources {

using Opened = Result<std::unique_ptr<Timeline>>;

/// An import is shown at its last busy moment, because a dump usually ends with a machine that empties.
Opened fromFile(const std::string& path);

/// Creates an emulated cluster, in memory if `path` is empty.
Opened fromConfig(std::shared_ptr<const ClusterConfig> config, const std::string& path = {});

/// Opens the Local cluster in `path`, or in the default file if `path` is empty. Creates and starts it if necessary.
Opened fromThisComputer(const std::string& path, const std::string& configPath, Words& warnings);
/// Returns a link whose ssh asks for passwords in a dialog, if this program can show one; see askpass.h.
std::shared_ptr<SlurmLink> linkTo(const std::string& host, const std::string& commandFolder);
/// Connects to a real Slurm cluster and records it in `path`, or in memory if `path` is empty.
/// A new recording begins with as much of the past as `past` says, if slurmdbd knows it.
Opened fromSlurm(std::shared_ptr<SlurmLink> link, const std::string& path, Seconds interval,
                 std::chrono::days past = {}, const Progress& progress = {});
/// Connects without asking the user: a new recording begins with the usual past. If that can't be fetched, or
/// the fetch is cancelled, it begins now, and a warning says so.
Opened fromSlurmAsUsual(const std::shared_ptr<SlurmLink>& link, const std::string& path, Seconds interval,
                        const Progress& progress, Words& warnings);
/// Creates a cluster from resources/examples in memory, with generated jobs in its past and future.
Opened fromExample(const QString& name);

/// Long enough to set last week beside the week before it.
inline constexpr std::chrono::days usualPast{30};
inline constexpr QLatin1StringView defaultExample("mira");

} // namespace toroid::sources
