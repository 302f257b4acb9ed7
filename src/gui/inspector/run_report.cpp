// SPDX-License-Identifier: GPL-3.0-only
#include "gui/inspector/run_report.h"

#include "base/fraction.h"
#include "cluster/run_usage.h"
#include "gui/session/wording.h"
#include "launch/spool.h"
#include "slurmtext/units.h"

namespace toroid {

std::optional<RunProgress> RunReport::readProgress(const JobRecord& record, const Snapshot& snapshot)
{
    const auto jobsInState = snapshot.state.jobsNamed(record.userFacingId());
    if (!snapshot.state.config->execution.isReal || !record.started || record.ended || snapshot.isReplay
        || jobsInState.empty())
        return std::nullopt;
    const auto progress =
        Spool::of(snapshot.path).runFolder(jobsInState.front()->startNumber).read<RunProgress>(runFiles::progress);
    return progress ? std::optional(*progress) : std::nullopt;
}

RunReport RunReport::of(const JobRecord& record, Time now, const std::optional<RunProgress>& progress)
{
    auto run = record;
    if (progress)
        run.details.measured = progress->measurement;
    RunReport report;
    if (const auto milliseconds = cpuMillisecondsOf(run)) {
        const double seconds = static_cast<double>(*milliseconds) / 1000;
        const auto allocatedSeconds =
            std::max<std::int64_t>(1, run.elapsed(now).count()) * std::max<std::int64_t>(1, run.cpus);
        report.cpu.fraction = std::min(1.0, fractionOf(seconds, allocatedSeconds));
        const auto time = seconds < 60 ? tr("%1 s").arg(QLocale().toString(seconds, 'f', 2))
                                       : Wording::duration(Seconds(*milliseconds / 1000));
        report.cpu.text = tr("CPU time %1, %2 of that allocated").arg(time, Wording::percent(report.cpu.fraction));
    }
    const auto peakMb = peakMemoryMbOf(run).value_or(0);
    if (peakMb == 0)
        return report;
    const auto requestedMb = record.details.tres["mem"];
    report.memory.fraction =
        requestedMb > 0 ? std::min(1.0, static_cast<double>(peakMb) / static_cast<double>(requestedMb)) : 0;
    report.memory.text = requestedMb > 0
                             ? tr("Peak memory %1 of %2").arg(Wording::memory(peakMb), Wording::memory(requestedMb))
                             : tr("Peak memory %1").arg(Wording::memory(peakMb));
    if (progress && !progress->unenforced.empty())
        report.warning = tr("No cgroup enforces its limits on: %1.").arg(Wording::list(progress->unenforced));
    return report;
}

} // namespace toroid
