// SPDX-License-Identifier: GPL-3.0-only
#include "backends/recorded/overfill.h"

#include "history/file/event_log.h"
#include "history/file/load_history.h"
#include "history/file/replay.h"
#include "slurmtext/time_text.h"

namespace toroid {

std::string Overfill::text() const
{
    return fmt::format(
        "the history is impossible: at {}, {} {} are in use and {} exist; it is over the machine's size for {} in all",
        formatTime(worstAt), used, countsCpus ? "CPUs" : "nodes", available, formatDuration(lasted));
}

Result<std::optional<Overfill>> updateOverfill(Database& database, const ClusterConfig& config, Time changedFrom)
{
    auto span = TRY(recordedSpan(database));
    const bool wasOverfilled = TRY(database.integer("SELECT 1 FROM incidents WHERE state = 'overfilled'")).has_value();
    if (!wasOverfilled)
        span.from = std::max(span.from, changedFrom);
    Overfill overfill{.available = config.unitCount(), .countsCpus = config.select.sharesNodes()};
    TRY(forEachLoad(database, span, [&](const Load& load, TimeSpan period) {
        if (load.busyUnits <= overfill.available)
            return;
        overfill.lasted += period.length();
        overfill.worstAt = load.busyUnits > overfill.used ? period.from : overfill.worstAt;
        overfill.used = std::max(load.busyUnits, overfill.used);
    }));
    TRY(database.execute("DELETE FROM incidents WHERE state = 'overfilled'"));
    if (overfill.lasted == Seconds())
        return std::nullopt;
    TRY(EventLogWriter(database).add(
        MachineEvent{overfill.worstAt, "hardware", "the whole machine", "overfilled", overfill.text(), true}));
    return overfill;
}

} // namespace toroid
