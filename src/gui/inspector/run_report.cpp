// SPDX-License-Identifier: GPL-3.0-only
#include "gui/inspector/run_report.h"

#include "gui/session/wording.h"
#include "launch/spool.h"
#include "slurmtext/units.h"

#include <QFile>
#include <QFileInfo>

namespace toroid {
namespace {

constexpr qint64 maxTailBytes = 32'768;

std::optional<RunProgress> readRunProgress(const JobRecord& record, const Snapshot& snapshot)
{
    const auto jobsInState = snapshot.state.jobsNamed(record.userFacingId());
    if (record.ended || snapshot.isReplay || jobsInState.empty())
        return std::nullopt;
    const auto progress =
        Spool::of(snapshot.path).runFolder(jobsInState.front()->startNumber).read<RunProgress>(runFiles::progress);
    return progress ? std::optional(*progress) : std::nullopt;
}

} // namespace

RunReport RunReport::of(const JobRecord& record, const Snapshot& snapshot)
{
    const auto progress = readRunProgress(record, snapshot);
    const auto& measured = progress ? progress->measurement : record.details.measured;
    RunReport report{.outputPath = toQString(record.details.outputPath),
                     .output = readFileTail(record.details.outputPath)};
    if (record.details.errorPath != record.details.outputPath) {
        report.errorPath = toQString(record.details.errorPath);
        report.errors = readFileTail(record.details.errorPath);
    }
    if (measured.peakBytes == 0)
        return report;

    const double cpuSeconds = static_cast<double>(measured.cpuMilliseconds()) / 1000;
    const auto allocatedCpuSeconds =
        std::max<std::int64_t>(1, record.elapsed(snapshot.state.now).count()) * std::max<std::int64_t>(1, record.cpus);
    report.cpu.fraction = std::min(1.0, cpuSeconds / static_cast<double>(allocatedCpuSeconds));
    const auto time = cpuSeconds < 60 ? tr("%1 s").arg(QLocale().toString(cpuSeconds, 'f', 2))
                                      : Wording::duration(Seconds(measured.cpuMilliseconds() / 1000));
    report.cpu.text = tr("CPU time %1, %2 of what it has").arg(time, Wording::percent(report.cpu.fraction));

    const auto peakMb = dividedRoundingUp(measured.peakBytes, megabyte);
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

QString RunReport::readFileTail(const std::string& path)
{
    // Read only regular files. A device or pipe could block, and reading would consume its data.
    QFile file(QFile::decodeName(path.c_str()));
    if (!QFileInfo(file).isFile())
        return {};
    if (!file.open(QIODevice::ReadOnly))
        return tr("(It can't be read: %1)").arg(file.errorString());
    const bool isTruncated = file.size() > maxTailBytes && file.seek(file.size() - maxTailBytes);
    const auto bytes = file.read(maxTailBytes);
    return isTruncated ? u'…' + QString::fromUtf8(bytes.mid(bytes.indexOf('\n') + 1)).prepend(u'\n')
                       : QString::fromUtf8(bytes);
}

} // namespace toroid
