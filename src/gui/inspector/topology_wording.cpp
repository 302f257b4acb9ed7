// SPDX-License-Identifier: GPL-3.0-only
#include "gui/inspector/topology_wording.h"

#include "gui/session/wording.h"

#include <algorithm>

namespace toroid {
namespace {

using Kind = TopologyPart::Kind;
using Source = KnlMode::Source;

QString joinWithDots(QStringList items)
{
    items.removeAll(QString());
    return items.join(QStringLiteral(" · "));
}

/// Appends the ancestors of `target`, innermost first. Returns false if `part` doesn't contain it.
bool findAncestors(const TopologyPart& part, const TopologyPart& target, std::vector<const TopologyPart*>& ancestors)
{
    if (&part == &target)
        return true;
    if (std::ranges::none_of(part.parts, [&](const auto& child) { return findAncestors(child, target, ancestors); }))
        return false;
    ancestors.push_back(&part);
    return true;
}

} // namespace

QString TopologyWording::size(std::int64_t bytes)
{
    if (bytes == 0)
        return {};
    // Use KB for small sizes, so that a 1,280 KB cache isn't shown as 1 MB.
    if (bytes < bytesPerMb || (bytes < 8 * bytesPerMb && bytes % bytesPerMb != 0))
        return tr("%1 KB").arg(Wording::number(bytes / 1024));
    return Wording::memory(bytes / bytesPerMb);
}

QString TopologyWording::cores(int count)
{
    return tr("%n core(s)", nullptr, count);
}

QString TopologyWording::mode(const KnlMode& mode)
{
    if (mode.source == Source::Unknown)
        return tr("unknown");
    return mode.source == Source::Shape ? tr("%1 (inferred)").arg(toQString(mode.word)) : toQString(mode.word);
}

QStringList TopologyWording::modeNotes(const KnlModes& modes)
{
    QStringList lines;
    if (modes.mcdramMb > 0)
        lines.append(tr("%1 of MCDRAM in all").arg(Wording::memory(modes.mcdramMb)));
    if (modes.mcdram.source == Source::Shape || modes.numa.source == Source::Shape)
        lines.append(tr("A mode that hwloc doesn't name is inferred from the NUMA nodes."));
    if (modes.mcdram.source == Source::Unknown)
        lines.append(tr("Without sizes of memory, the MCDRAM mode can't be told."));
    else if (modes.numa.source == Source::Unknown)
        lines.append(tr("The NUMA nodes don't tell the mode: a2a, hemi and quad look alike."));
    return lines;
}

QStringList TopologyWording::summary(const NodeTopology& topology)
{
    const auto counts = topology.counts();
    QStringList lines{
        joinWithDots({cores(counts.cores), tr("%n thread(s)", nullptr, counts.threads), size(counts.memoryBytes),
                      counts.gpus > 0 ? tr("%n GPU(s)", nullptr, counts.gpus) : QString()})};
    if (const auto& knl = topology.knl)
        lines.append(joinWithDots({tr("MCDRAM %1").arg(mode(knl->mcdram)), tr("NUMA %1").arg(mode(knl->numa))}));
    return lines;
}

QString TopologyWording::label(const TopologyPart& part, int count)
{
    auto name = toQString(part.name).simplified();
    switch (part.kind) {
    case Kind::Machine: return name;
    case Kind::Package: return tr("Package %1").arg(part.number);
    case Kind::Group:
        return (part.name == "Cluster" ? tr("Cluster %1")
                : part.name == "Die"   ? tr("Die %1")
                                       : tr("Group %1"))
            .arg(part.number);
    case Kind::NumaNode:
        return joinWithDots({part.isMcdram ? tr("MCDRAM") : tr("NUMA %1").arg(part.number), size(part.bytes)});
    case Kind::MemorySideCache: return joinWithDots({tr("Cache"), size(part.bytes)});
    case Kind::Cache: {
        const auto cacheLabel = joinWithDots({tr("L%1").arg(part.cacheLevel), size(part.bytes)});
        return count > 1 ? tr("%1 × %2").arg(count).arg(cacheLabel) : cacheLabel;
    }
    case Kind::Core: return tr("Core %1").arg(part.number);
    case Kind::Gpu: return joinWithDots({tr("GPU %1").arg(part.number), name});
    }
    return {};
}

QStringList TopologyWording::details(const NodeTopology& topology, const TopologyPart& part, int count)
{
    const auto counts = part.counts();
    const auto threads = tr("%n thread(s)", nullptr, counts.threads);
    QStringList lines{label(part, count)};
    switch (part.kind) {
    case Kind::Machine: lines += summary(topology) + (topology.knl ? modeNotes(*topology.knl) : QStringList()); break;
    case Kind::Package: lines.append(toQString(part.name).simplified()); [[fallthrough]];
    case Kind::Group: lines.append(joinWithDots({cores(counts.cores), threads, size(counts.memoryBytes)})); break;
    case Kind::NumaNode:
        lines.append(part.isMcdram ? tr("High-bandwidth memory, as NUMA node %1").arg(part.number) : tr("Main memory"));
        lines.append(part.bytes > 0 ? tr("%1 MB").arg(Wording::number(part.bytes / bytesPerMb)) : tr("Size unknown"));
        break;
    case Kind::MemorySideCache:
        lines.append(topology.knl ? tr("MCDRAM as a memory-side cache") : tr("Memory-side cache"));
        break;
    case Kind::Cache:
        lines.append((count > 1 ? tr("Each serves %1") : tr("Serves %1")).arg(cores(counts.cores)));
        break;
    case Kind::Core: {
        std::vector<const TopologyPart*> ancestors;
        findAncestors(topology.machine, part, ancestors);
        lines.append(threads);
        for (const auto* ancestor : ancestors)
            lines.append(ancestor->kind == Kind::Machine ? QString() : label(*ancestor));
        break;
    }
    case Kind::Gpu: lines.append(part.address.empty() ? QString() : tr("PCI %1").arg(toQString(part.address))); break;
    }
    lines.removeAll(QString());
    return lines;
}

} // namespace toroid
