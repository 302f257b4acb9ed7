// SPDX-License-Identifier: GPL-3.0-only
#include "commands/reports/sacct_columns.h"

#include "commands/core/programs.h"
#include "commands/core/report.h"
#include "commands/core/resource_text.h"
#include "commands/reports/job_streams.h"
#include "hardware/network/allocation_text.h"

#include <cmath>

namespace toroid {
namespace {

constexpr bool jobsOnly = true;

std::string limitInMinutes(const SacctRow& row)
{
    const auto limit = row.job.timeLimit;
    return limit >= unlimited ? "UNLIMITED" : std::to_string(std::chrono::ceil<std::chrono::minutes>(limit).count());
}

std::string kilobytesText(std::int64_t kilobytes, BinaryUnit unit)
{
    constexpr std::string_view letters = "KMGTP";
    const auto steps = static_cast<int>(unit) - static_cast<int>(BinaryUnit::Kilo);
    const double amount = std::ldexp(static_cast<double>(kilobytes), -10 * steps);
    return fmt::format("{:.{}f}{}", amount, amount == std::floor(amount) ? 0 : 2, letters[steps]);
}

std::string megabytesText(std::int64_t megabytes, const MemoryStyle& style)
{
    if (megabytes == 0 || (!style.unit && style.choosesUnit))
        return formatMemory(megabytes);
    return kilobytesText(std::min(megabytes, largestAmount) * 1024, style.unit.value_or(BinaryUnit::Mega));
}

std::string peakMemory(const SacctRow& row)
{
    const auto bytes = row.measured().peakBytes;
    return bytes > 0 ? kilobytesText(bytes / 1024, row.memoryStyle.unit.value_or(BinaryUnit::Kilo)) : "";
}

std::string tresText(const Counts& tres, const SacctRow& row)
{
    auto items = listItems(formatTres(tres));
    for (auto& item : items) {
        if (item.starts_with("mem="))
            item = "mem=" + megabytesText(tres["mem"], row.memoryStyle);
    }
    // sacct sorts the items, unlike squeue and scontrol. Scripts that read a file of 22.05 rely on squeue's order.
    if (row.state.config->slurmVersion > SlurmVersion())
        std::ranges::sort(items);
    return joined(items, ",");
}

std::string numericIdText(std::string_view name)
{
    const auto id = numericIdOf(name);
    return id ? std::to_string(*id) : "";
}

std::string countOrEmpty(std::int64_t count)
{
    return count > 0 ? std::to_string(count) : "";
}

/// A real job has the path of the file that it wrote.
std::string streamText(const SacctRow& row, JobStream stream, const std::string& realPath = {})
{
    if (!realPath.empty() || row.isFromRealSlurm)
        return realPath;
    return row.expandsPatterns ? streamPath(row.job, stream) : streamPattern(row.job, stream);
}

/// For a value that Toroid doesn't measure or keep.
std::string notKept(const SacctRow& /*row*/)
{
    return {};
}

/// Formats the energy in joules, with K, M or G for powers of 1000.
std::string consumedEnergy(const SacctRow& row)
{
    if (row.isFromRealSlurm)
        return {};
    auto joules = static_cast<double>(row.job.joules(row.state.now));
    std::string_view unit;
    for (const auto* largerUnit : {"K", "M", "G"}) {
        if (joules < 1000)
            break;
        joules /= 1000;
        unit = largerUnit;
    }
    return fmt::format("{:.{}f}{}", joules, unit.empty() ? 0 : 2, unit);
}

std::string frequency(const SacctRow& row)
{
    const auto kilohertz = row.job.details.kilohertz;
    return kilohertz > 0 ? fmt::format("{:.2f}G", static_cast<double>(kilohertz) / 1e6) : "";
}

std::string exitCode(const SacctRow& row)
{
    const auto [code, signal] = row.exitCodeAndSignal();
    return fmt::format("{}:{}", code, signal);
}

/// Formats a CPU time, as `MM:SS.mmm` if it is below an hour.
std::string cpuTime(std::int64_t milliseconds)
{
    if (milliseconds == 0 || milliseconds >= 3'600'000)
        return formatPaddedDuration(Seconds(milliseconds / 1000));
    return fmt::format("{:02}:{:02}.{:03}", milliseconds / 60'000, milliseconds / 1000 % 60, milliseconds % 1000);
}

std::string totalCpu(const SacctRow& row)
{
    if (!row.isFromRealSlurm)
        return cpuTime(row.measured().cpuMilliseconds());
    const auto reportedMilliseconds =
        row.step != nullptr ? row.step->totalCpuMilliseconds : row.job.details.totalCpuMilliseconds;
    return reportedMilliseconds ? cpuTime(*reportedMilliseconds) : "";
}

std::string timeInQueueText(const SacctRow& row)
{
    return formatPaddedDuration(row.timeInQueue());
}

// An abbreviation stands for the first column that it fits.
// clang-format off
constexpr auto sacctColumns = std::to_array<SacctColumn>({
    {"JobID", -12, [](const SacctRow& r) { return r.label; }},
    {"JobIDRaw", -12, [](const SacctRow& r) { return r.step != nullptr ? rawStepLabel(r.job, *r.step) : std::to_string(r.rawId()); }},
    {"JobName", 10, [](const SacctRow& r) { return r.step != nullptr ? r.step->name : r.job.name; }},
    {"User", 9, [](const SacctRow& r) { return r.job.user; }, jobsOnly},
    {"Account", 10, [](const SacctRow& r) { return r.job.account; }},
    {"Partition", 10, [](const SacctRow& r) { return r.job.partition; }, jobsOnly},
    {"Cluster", 10, [](const SacctRow& r) { return r.clusterName(); }},
    {"Comment", 14, [](const SacctRow& r) { return r.job.comment; }, jobsOnly},
    {"State", 10, [](const SacctRow& r) { return std::string(nameOf(r.step != nullptr ? r.step->state : r.job.state)); }},
    {"ExitCode", 8, exitCode},
    {"Submit", 19, [](const SacctRow& r) { return Cell::time(r.step != nullptr ? r.step->started : r.job.submitted, "").text; }},
    {"Start", 19, [](const SacctRow& r) { return Cell::time(r.started(), r.job.ended ? "None" : "Unknown").text; }},
    {"End", 19, [](const SacctRow& r) { return Cell::time(r.ended(), "Unknown").text; }},
    {"Elapsed", 10, [](const SacctRow& r) { return formatPaddedDuration(r.elapsed()); }},
    {"ElapsedRaw", 10, [](const SacctRow& r) { return std::to_string(r.elapsed().count()); }},
    {"Planned", 10, timeInQueueText, jobsOnly},
    {"Reserved", 10, timeInQueueText, jobsOnly},
    {"Timelimit", 10, [](const SacctRow& r) { return formatPaddedDuration(r.job.timeLimit); }, jobsOnly},
    {"TimelimitRaw", 12, limitInMinutes, jobsOnly},
    {"NNodes", 8, [](const SacctRow& r) { return std::to_string(r.nodes()); }},
    {"AllocNodes", 10, [](const SacctRow& r) { return std::to_string(r.countIfStarted(r.nodes())); }},
    {"NCPUS", 10, [](const SacctRow& r) { return std::to_string(r.cpus()); }},
    {"AllocCPUS", 10, [](const SacctRow& r) { return std::to_string(r.countIfStarted(r.cpus())); }},
    {"CPUTime", 10, [](const SacctRow& r) { return formatPaddedDuration(r.elapsed() * r.cpus()); }},
    {"CPUTimeRAW", 10, [](const SacctRow& r) { return std::to_string(r.elapsed().count() * r.cpus()); }},
    {"NodeList", 15, [](const SacctRow& r) { return r.nodeList(); }},
    {"ConnType", 8, [](const SacctRow& r) { return r.job.connections; }, jobsOnly},
    {"BlockID", 16, [](const SacctRow& r) { return r.job.details.block; }, jobsOnly},
    {"Flags", 19, [](const SacctRow& r) { return schedulerFlagOf(r.job); }, jobsOnly},
    {"QOS", 10, [](const SacctRow& r) { return r.job.details.qos; }, jobsOnly},
    {"Reservation", 20, [](const SacctRow& r) { return r.job.details.reservation; }, jobsOnly},
    {"Eligible", 19, [](const SacctRow& r) { return Cell::time(r.eligible(), "Unknown").text; }},
    {"Suspended", 10, [](const SacctRow& r) { return formatPaddedDuration(r.job.details.suspendedFor); }, jobsOnly},
    {"AllocTRES", 10, [](const SacctRow& r) { return tresText(r.allocatedTres(), r); }},
    {"ReqTRES", 10, [](const SacctRow& r) { return tresText(r.requestedTres(), r); }, jobsOnly},
    {"ReqMem", 10, [](const SacctRow& r) { return megabytesText(r.requestedTres()["mem"], r.memoryStyle); }, jobsOnly},
    {"ConsumedEnergy", 14, consumedEnergy, jobsOnly},
    {"ConsumedEnergyRaw", 17, [](const SacctRow& r) { return r.isFromRealSlurm ? "" : std::to_string(r.job.joules(r.state.now)); }, jobsOnly},
    {"AveCPUFreq", 10, frequency, jobsOnly},
    {"TotalCPU", 10, totalCpu},
    {"UserCPU", 10, [](const SacctRow& r) { return r.isFromRealSlurm ? "" : cpuTime(r.measured().userMilliseconds); }},
    {"SystemCPU", 10, [](const SacctRow& r) { return r.isFromRealSlurm ? "" : cpuTime(r.measured().systemMilliseconds); }},
    {"MaxRSS", 10, peakMemory},
    {"Failure", 40, [](const SacctRow& r) { return r.measured().failure; }},
    {"StdOut", 40, [](const SacctRow& r) { return streamText(r, JobStream::Output, r.job.details.outputPath); }, jobsOnly},
    {"StdErr", 40, [](const SacctRow& r) { return streamText(r, JobStream::Error, r.job.details.errorPath); }, jobsOnly},
    {"NTasks", 8, [](const SacctRow& r) { return r.step != nullptr && r.step->tasks > 0 ? std::to_string(r.step->tasks) : ""; }},
    {"Network", 20, [](const SacctRow& r) { return r.step != nullptr ? r.step->network : ""; }},
    {"Windows", 8, [](const SacctRow& r) { return r.step != nullptr && !r.step->adapterAllocations.empty() ? std::to_string(windowCountOf(r.step->adapterAllocations)) : ""; }},
    {"Grants", 40, [](const SacctRow& r) { return r.step != nullptr ? joined(formatAdapterAllocations(r.step->adapterAllocations), "; ") : ""; }},
    {"StdIn", 20, [](const SacctRow& r) { return streamText(r, JobStream::Input); }, jobsOnly},
    {"WorkDir", 20, [](const SacctRow& r) { return r.job.details.workDirectory; }, jobsOnly},
    {"ReqCPUS", 8, [](const SacctRow& r) { return std::to_string(r.step != nullptr ? r.cpus() : r.requestedCpus()); }},
    {"ReqNodes", 8, [](const SacctRow& r) { return std::to_string(r.step != nullptr || r.job.details.requestedTres.empty() ? r.nodes() : r.requestedTres()["node"]); }},
    {"PlannedCPU", 10, [](const SacctRow& r) { return formatPaddedDuration(r.timeInQueue() * r.requestedCpus()); }, jobsOnly},
    {"PlannedCPURAW", 13, [](const SacctRow& r) { return std::to_string(r.timeInQueue().count() * r.requestedCpus()); }, jobsOnly},
    {"ResvCPU", 10, [](const SacctRow& r) { return formatPaddedDuration(r.timeInQueue() * r.requestedCpus()); }, jobsOnly},
    {"ResvCPURAW", 10, [](const SacctRow& r) { return std::to_string(r.timeInQueue().count() * r.requestedCpus()); }, jobsOnly},
    {"Priority", 10, [](const SacctRow& r) { return r.isFromRealSlurm ? countOrEmpty(r.job.details.priority) : std::to_string(r.job.details.priority); }, jobsOnly},
    {"Restarts", 8, [](const SacctRow& r) { return r.isFromRealSlurm ? countOrEmpty(r.job.details.restarts) : std::to_string(r.job.details.restarts); }, jobsOnly},
    {"Reason", 22, [](const SacctRow& r) { return r.reason(); }, jobsOnly},
    {"DerivedExitCode", 15, [](const SacctRow& r) { return fmt::format("{}:0", highestExitCode(r.job.details.steps)); }, jobsOnly},
    {"Group", 9, [](const SacctRow& r) { return r.isFromRealSlurm ? r.job.details.group : r.groupName(); }, jobsOnly},
    {"GID", 6, [](const SacctRow& r) { return numericIdText(r.isFromRealSlurm ? r.job.details.group : r.groupName()); }, jobsOnly},
    {"UID", 6, [](const SacctRow& r) { return numericIdText(r.job.user); }, jobsOnly},
    {"QOSREQ", 10, [](const SacctRow& r) { return r.job.details.requestedQos; }, jobsOnly},
    {"ReqReservation", 20, [](const SacctRow& r) { return r.job.details.reservation; }, jobsOnly},
    {"Constraints", 19, [](const SacctRow& r) { return r.job.details.constraint; }, jobsOnly},
    {"Licenses", 10, [](const SacctRow& r) { return formatLicences(r.job.details.licences); }, jobsOnly},
    {"SegmentSize", 11, [](const SacctRow& r) { return countOrEmpty(r.job.details.segmentSize); }, jobsOnly},
    {"Exclusive", 14, [](const SacctRow& r) { return std::string(r.isFromRealSlurm ? "" : nameOf(r.job.details.exclusivity)); }, jobsOnly},
    {"OverSubscribe", 14, [](const SacctRow& r) { return std::string(r.isFromRealSlurm ? "" : nameOf(r.job.details.oversubscription)); }, jobsOnly},
    {"WCKey", 10, [](const SacctRow& r) { return r.job.details.wckey; }, jobsOnly},
    {"McsLabel", 12, [](const SacctRow& r) { return r.job.details.mcsLabel; }, jobsOnly},
    {"Extra", 14, [](const SacctRow& r) { return r.job.details.extra; }, jobsOnly},
    {"SubmitLine", 20, [](const SacctRow& r) { return r.job.details.submitLine; }, jobsOnly},
    {"AdminComment", 15, notKept}, {"AssocID", 7, notKept}, {"AveCPU", 10, notKept}, {"AveDiskRead", 14, notKept},
    {"AveDiskWrite", 14, notKept}, {"AvePages", 10, notKept}, {"AveRSS", 10, notKept}, {"AveVMSize", 10, notKept},
    {"Container", 19, notKept}, {"DBIndex", 21, notKept}, {"FailedNode", 8, notKept}, {"Layout", 9, notKept},
    {"MaxDiskRead", 12, notKept}, {"MaxDiskReadNode", 15, notKept}, {"MaxDiskReadTask", 15, notKept},
    {"MaxDiskWrite", 12, notKept}, {"MaxDiskWriteNode", 16, notKept}, {"MaxDiskWriteTask", 16, notKept},
    {"MaxPages", 8, notKept}, {"MaxPagesNode", 12, notKept}, {"MaxPagesTask", 14, notKept}, {"MaxRSSNode", 10, notKept},
    {"MaxRSSTask", 10, notKept}, {"MaxVMSize", 10, notKept}, {"MaxVMSizeNode", 14, notKept},
    {"MaxVMSizeTask", 14, notKept}, {"MinCPU", 10, notKept}, {"MinCPUNode", 10, notKept}, {"MinCPUTask", 10, notKept},
    {"OriginalSLUID", 14, notKept}, {"QOSRAW", 6, notKept}, {"ReqCPUFreq", 10, notKept}, {"ReqCPUFreqGov", 13, notKept},
    {"ReqCPUFreqMax", 13, notKept}, {"ReqCPUFreqMin", 13, notKept}, {"ReservationId", 8, notKept},
    {"SLUID", 14, notKept}, {"SystemComment", 15, notKept},
    {"TRESUsageInAve", 14, notKept}, {"TRESUsageInMax", 14, notKept}, {"TRESUsageInMaxNode", 18, notKept},
    {"TRESUsageInMaxTask", 18, notKept}, {"TRESUsageInMin", 14, notKept}, {"TRESUsageInMinNode", 18, notKept},
    {"TRESUsageInMinTask", 18, notKept}, {"TRESUsageInTot", 14, notKept}, {"TRESUsageOutAve", 15, notKept},
    {"TRESUsageOutMax", 15, notKept}, {"TRESUsageOutMaxNode", 19, notKept}, {"TRESUsageOutMaxTask", 19, notKept},
    {"TRESUsageOutMin", 15, notKept}, {"TRESUsageOutMinNode", 19, notKept}, {"TRESUsageOutMinTask", 19, notKept},
    {"TRESUsageOutTot", 15, notKept}, {"WCKeyID", 10, notKept},
});
// clang-format on

/// Parses `Name`, `Name%30` or `Name%-30`.
Result<SacctColumn> parseSacctColumn(std::string_view item)
{
    const auto percent = item.find('%');
    const auto name = item.substr(0, percent);
    const auto* column = std::ranges::find_if(
        sacctColumns, [&](const SacctColumn& candidate) { return equalsIgnoringCase(name, candidate.name); });
    if (column == sacctColumns.end())
        column = std::ranges::find_if(sacctColumns,
                                      [&](const SacctColumn& candidate) { return abbreviates(name, candidate.name); });
    const auto width =
        percent == std::string_view::npos ? std::optional<std::int64_t>(0) : parseInteger(item.substr(percent + 1));
    constexpr int maxWidth = 10'000;
    if (column == sacctColumns.end() || !width || *width < -maxWidth || *width > maxWidth)
        return failBecause("Invalid field requested", "\"{}\"; --helpformat lists the fields", excerpt(item));
    return SacctColumn{column->name, *width != 0 ? static_cast<int>(*width) : column->width, column->text,
                       column->isForJobsOnly};
}

} // namespace

Counts SacctRow::allocatedTres() const
{
    if (step == nullptr)
        return job.started ? job.details.tres : Counts();
    // A batch step has all that its job has on the first node.
    Counts tres;
    if (step->number == batchStep && job.computeNodes == 1)
        tres = job.details.tres;
    std::erase_if(tres.items,
                  [](const Count& item) { return item.name == "billing" || item.name.starts_with("license/"); });
    tres.set("cpu", cpus());
    tres.set("node", nodes());
    return tres;
}

Seconds SacctRow::timeInQueue() const
{
    const auto waitEnd = job.started.value_or(job.ended.value_or(state.now));
    return std::max(Seconds(), waitEnd - eligible().value_or(waitEnd));
}

std::pair<int, int> SacctRow::exitCodeAndSignal() const
{
    constexpr int outOfMemorySignal = 125;
    if (job.state == JobState::OutOfMemory && (step == nullptr || step->number == batchStep))
        return {0, outOfMemorySignal};
    const bool showsSignal = step != nullptr || isFromRealSlurm || job.state == JobState::Failed;
    return {step != nullptr ? step->exitCode : job.exitCode, showsSignal ? measured().signal : 0};
}

std::string SacctRow::reason() const
{
    return job.details.lastBlockingReason.empty() && !isFromRealSlurm ? "None" : job.details.lastBlockingReason;
}

std::string SacctRow::nodeList() const
{
    const auto& list = step != nullptr ? step->nodeList : job.nodeList;
    return list.empty() ? "None assigned" : list;
}

Result<std::vector<SacctColumn>> parseSacctColumns(std::string_view list)
{
    std::vector<SacctColumn> columns;
    for (const auto& item : listItems(list)) {
        if (equalsIgnoringCase(item, "ALL"))
            std::ranges::copy(allSacctColumns(), std::back_inserter(columns));
        else
            columns.push_back(TRY(parseSacctColumn(item)));
    }
    return columns;
}

std::vector<SacctColumn> allSacctColumns()
{
    std::vector columns(sacctColumns.begin(), sacctColumns.end());
    std::ranges::sort(columns, {}, [](const SacctColumn& column) { return lowered(column.name); });
    return columns;
}

std::string schedulerFlagOf(const JobRecord& job)
{
    return !job.started ? "" : job.backfilled ? "SchedBackfill" : "SchedMain";
}

} // namespace toroid
