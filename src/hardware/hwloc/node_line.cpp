// SPDX-License-Identifier: GPL-3.0-only
#include "hardware/hwloc/node_line.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <functional>

namespace toroid {
namespace {

using Kind = TopologyPart::Kind;
using Source = KnlMode::Source;

/// Drops the host's domain, and replaces characters that a host list or slurm.conf would read as syntax.
std::string nodeNameOf(std::string_view host)
{
    std::string name(trimmed(host.substr(0, host.find('.'))));
    const auto isPlain = [](char c) { return isLetterOrDigit(c) || c == '_'; };
    std::ranges::replace_if(name, std::not_fn(isPlain), '-');
    return name.empty() || equalsIgnoringCase(name, "DEFAULT") || equalsIgnoringCase(name, "ALL") ? "node" : name;
}

/// Counts the cores of each package or, on a KNL, of each NUMA cluster.
std::vector<int> coresBySocket(const NodeTopology& topology)
{
    std::vector<int> cores;
    for (const auto* part : topology.machine.all(topology.knl ? Kind::Group : Kind::Package)) {
        if (const auto counts = part->counts(); !topology.knl || counts.numaNodes > 0)
            cores.push_back(counts.cores);
    }
    return cores;
}

bool areAllEqual(const std::vector<int>& numbers)
{
    return std::ranges::adjacent_find(numbers, std::not_equal_to()) == numbers.end();
}

/// Slurm assumes identical sockets and identical cores. If the real ones differ, the numbers of sockets, cores and
/// threads are adjusted so that the CPU count stays right.
std::string formatCpuSettings(const NodeTopology& topology, Words& notes)
{
    const auto counts = topology.counts();
    std::vector<int> threads;
    for (const auto* core : topology.machine.all(Kind::Core))
        threads.push_back(core->threads);
    const int threadsPerCore = !threads.empty() && areAllEqual(threads) ? threads.front() : 1;
    if (!areAllEqual(threads))
        notes.push_back(fmt::format("the {} cores differ in their threads, so each of the {} threads counts as a core",
                                    counts.cores, counts.threads));

    const int cores = counts.threads / threadsPerCore;
    const int expectedSockets = topology.knl ? clustersIn(topology.knl->numa.word) : std::max(counts.packages, 1);
    const int sockets = cores % expectedSockets == 0 ? expectedSockets : 1;
    const std::string_view socketNoun = topology.knl ? "NUMA clusters" : "packages";
    if (sockets != expectedSockets)
        notes.push_back(fmt::format("{} cores don't divide among {} {}, so they count as one socket to keep all usable",
                                    cores, expectedSockets, socketNoun));
    else if (const auto realCoreCounts = coresBySocket(topology); !areAllEqual(realCoreCounts))
        notes.push_back(fmt::format("the {} have {} cores; each counts as {} to keep all usable", socketNoun,
                                    fmt::join(realCoreCounts, ", "), cores / sockets));
    return fmt::format("CPUs={} Boards=1 SocketsPerBoard={} CoresPerSocket={} ThreadsPerCore={}", counts.threads,
                       sockets, cores / sockets, threadsPerCore);
}

Words gresOf(const TopologyCounts& counts)
{
    Words gres;
    if (counts.gpus > 0)
        gres.push_back(fmt::format("gpu:{}", counts.gpus));
    if (const auto megabytes = counts.hbmBytes / bytesPerMb; megabytes > 0)
        gres.push_back(megabytes % 1024 == 0 ? fmt::format("hbm:{}G", megabytes / 1024)
                                             : fmt::format("hbm:{}M", megabytes));
    return gres;
}

void addNotesAboutModes(const KnlModes& modes, const TopologyCounts& counts, Words& notes)
{
    const auto* whyUnknown = counts.memoryBytes + counts.hbmBytes == 0    ? "there is no memory to infer it from"
                             : counts.numaNodes - counts.mcdramNodes == 1 ? "a2a, hemi and quad look alike"
                                                                          : "the NUMA nodes fit no mode";
    if (modes.mcdram.source == Source::Shape)
        notes.push_back(fmt::format("no MemoryMode attribute names the MCDRAM mode; {} is inferred from {} MB of "
                                    "MCDRAM as memory",
                                    modes.mcdram.word, counts.hbmBytes / bytesPerMb));
    if (modes.mcdram.source == Source::Unknown)
        notes.push_back(
            fmt::format("no MemoryMode attribute names the MCDRAM mode, and {}; add it to Features", whyUnknown));
    if (modes.numa.source == Source::Shape)
        notes.push_back(fmt::format("no ClusterMode attribute names the NUMA mode; {} is inferred from {} clusters",
                                    modes.numa.word, clustersIn(modes.numa.word)));
    if (modes.numa.source == Source::Unknown)
        notes.push_back(
            fmt::format("no ClusterMode attribute names the NUMA mode, and {}; add it to Features", whyUnknown));
}

} // namespace

NodeLine nodeLineOf(const NodeTopology& topology, std::string_view fallbackName)
{
    NodeLine line;
    const auto& host = topology.machine.name;
    const auto name = nodeNameOf(host.empty() ? fallbackName : host);
    if (host.empty())
        line.notes.push_back(fmt::format("no host is named, so the node is called {}", name));
    line.text = fmt::format("NodeName={} {}", name, formatCpuSettings(topology, line.notes));

    const auto counts = topology.counts();
    if (counts.memoryBytes >= bytesPerMb)
        line.text += fmt::format(" RealMemory={}", counts.memoryBytes / bytesPerMb);
    else
        line.notes.emplace_back("no memory size is given, as when hwloc reads only CPUID; add RealMemory");
    if (const auto gres = gresOf(counts); !gres.empty())
        line.text += " Gres=" + joined(gres, ",");
    if (topology.knl) {
        Words features{"knl", topology.knl->mcdram.word, topology.knl->numa.word};
        std::erase(features, "");
        line.text += " Features=" + joined(features, ",");
        addNotesAboutModes(*topology.knl, counts, line.notes);
    }
    return line;
}

} // namespace toroid
