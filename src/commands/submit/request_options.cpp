// SPDX-License-Identifier: GPL-3.0-only
#include "commands/submit/request_options.h"

#include "commands/submit/batch_script.h"
#include "slurmtext/time_text.h"
#include "slurmtext/units.h"

#include <fmt/ranges.h>

namespace toroid {
namespace {

/// Collects options, and leaves out those whose value is empty or 0.
class OptionWriter {
public:
    void text(std::string_view name, const std::string& value)
    {
        if (!value.empty())
            m_words.push_back(fmt::format("--{}={}", name, value));
    }
    void count(std::string_view name, std::int64_t value) { text(name, value != 0 ? std::to_string(value) : ""); }
    void memory(std::string_view name, std::int64_t megabytes)
    {
        text(name, megabytes == 0          ? ""
                   : megabytes % 1024 == 0 ? fmt::format("{}G", megabytes / 1024)
                                           : fmt::format("{}M", megabytes));
    }
    void duration(std::string_view name, std::optional<Seconds> value)
    {
        text(name, value ? formatDuration(*value) : "");
    }
    void flag(std::string_view name, bool isSet)
    {
        if (isSet)
            m_words.push_back(fmt::format("--{}", name));
    }

    Words take() && { return std::move(m_words); }

private:
    Words m_words;
};

void writeSize(OptionWriter& options, const JobRequest& request)
{
    if (!request.nodeCounts.empty())
        options.text("nodes", fmt::format("{}", fmt::join(request.nodeCounts, ",")));
    else if (request.maxNodes > request.minNodes)
        options.text("nodes", fmt::format("{}-{}", request.minNodes, request.maxNodes));
    else
        options.count("nodes", request.minNodes);
    options.count("ntasks", request.tasks);
    options.count("ntasks-per-node", request.tasksPerNode);
    options.count("ntasks-per-socket", request.tasksPerSocket);
    options.count("ntasks-per-core", request.tasksPerCore);
    options.count("ntasks-per-gpu", request.tasksPerGpu);
    options.count("cpus-per-task", request.isCpusPerTaskGiven || request.cpusPerTask > 1 ? request.cpusPerTask : 0);
    options.count("cpus-per-gpu", request.cpusPerGpu);
    options.count("mincpus", request.minCpusPerNode);
    options.count("sockets-per-node", request.socketsPerNode);
    options.count("cores-per-socket", request.coresPerSocket);
    options.count("threads-per-core", request.threadsPerCore);
    options.text("mem", request.allMemory ? "0" : "");
    options.memory("mem", request.memoryPerNodeMb);
    options.memory("mem-per-cpu", request.memoryPerCpuMb);
    options.memory("mem-per-gpu", request.memoryPerGpuMb);
    options.memory("tmp", request.tmpDiskMb);
    options.flag("overcommit", request.overcommit);
}

void writeGres(OptionWriter& options, const JobRequest& request)
{
    // These are in the order of GresRequest::Per.
    constexpr auto gpuOptions = std::to_array<std::string_view>({"gres", "gpus", "gpus-per-task", "gpus-per-socket"});
    std::map<std::string_view, Words> values;
    for (const auto& gres : request.gres) {
        const auto amount =
            gres.type.empty() ? std::to_string(gres.count) : fmt::format("{}:{}", gres.type, gres.count);
        if (gres.per == GresRequest::Per::Node)
            values["gres"].push_back(gres.name + ':' + amount);
        else if (gres.name == "gpu")
            values[gpuOptions.at(static_cast<std::size_t>(gres.per))].push_back(amount);
        else
            values["tres-per-task"].push_back(fmt::format("gres/{}:{}", gres.name, amount));
    }
    for (const auto& [name, items] : values)
        options.text(name, joined(items, ","));
    Words licences;
    for (const auto& [name, amount] : request.licenceChoices.empty() ? request.licences.items : request.licenceChoices)
        licences.push_back(fmt::format("{}:{}", name, amount));
    options.text("licenses", joined(licences, request.licenceChoices.empty() ? "," : "|"));
}

void writePlacement(OptionWriter& options, const JobRequest& request)
{
    constexpr auto exclusiveWords = std::to_array<const char*>({"", "user", "mcs", "topo"});
    options.text("constraint", request.constraint);
    options.text("prefer", request.preferredFeatures);
    options.text("nodelist", request.requiredNodes);
    options.text("exclude", request.excludedNodes);
    options.text("reservation", request.submittedReservation.value_or(request.reservation));
    options.flag("exclusive", request.exclusive);
    options.text("exclusive", exclusiveWords.at(static_cast<std::size_t>(request.exclusiveTo)));
    options.flag("oversubscribe", request.oversubscribe);
    options.flag("contiguous", request.isContiguous);
    options.flag("spread-job", request.isSpread);
    options.flag("gres-flags=enforce-binding", request.gresBinding == GresBinding::Enforced);
    options.count("segment", request.segmentSize);
    options.count("switches", request.switches);
    options.text("network", request.network);
}

} // namespace

Words sbatchOptionsFor(const JobRequest& request)
{
    OptionWriter options;
    options.text("job-name", request.name);
    options.text("partition", request.partition);
    options.text("account", request.account);
    options.text("qos", request.qos);
    options.duration("time", request.timeLimit);
    options.duration("time-min", request.minTime);
    writeSize(options, request);
    writeGres(options, request);
    writePlacement(options, request);
    options.text("array", request.array);
    options.count("nice", request.nice);
    options.flag("no-requeue", !request.requeue);
    options.text("comment", request.comment);
    options.text("wckey", request.wckey);
    options.text("chdir", request.workDirectory);
    options.text("input", request.inputPattern);
    options.text("output", request.outputPattern);
    options.text("error", request.errorPattern);
    options.text("mail-type", request.mailEvents);
    options.text("mail-user", request.mailUser);
    // A script such as `sleep 60` gives the run time itself, and may be changed before it is submitted again.
    if (const auto outcome = outcomeOf(request.script.view()); !outcome || outcome->runTime != request.emulatedRunTime)
        options.duration("sim-runtime", request.emulatedRunTime);
    options.memory("sim-memory", request.emulatedMemoryMb);
    options.count("sim-cpu-use", request.emulatedCpuPercent);
    return std::move(options).take();
}

} // namespace toroid
