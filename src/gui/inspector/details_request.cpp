// SPDX-License-Identifier: GPL-3.0-only
// The part of Details that says what a job asked for.
#include "gui/inspector/details.h"

#include "gui/session/wording.h"
#include "slurmtext/signal_names.h"

namespace toroid {
namespace {

QString describeGresRequest(const GresRequest& gres)
{
    const auto amount = Wording::counts({{{gres.type.empty() ? gres.name : gres.name + ':' + gres.type, gres.count}}});
    switch (gres.per) {
    case GresRequest::Per::Node: return Details::tr("%1 per node").arg(amount);
    case GresRequest::Per::Task: return Details::tr("%1 per task").arg(amount);
    case GresRequest::Per::Socket: return Details::tr("%1 per socket").arg(amount);
    case GresRequest::Per::Job: break;
    }
    return Details::tr("%1 in all").arg(amount);
}

QStringList amountsPerGpu(const JobRequest& request)
{
    QStringList parts;
    if (request.tasksPerGpu > 0)
        parts.append(Details::tr("%n task(s)", nullptr, request.tasksPerGpu));
    if (request.cpusPerGpu > 0)
        parts.append(Details::tr("%n CPU(s)", nullptr, request.cpusPerGpu));
    if (request.memoryPerGpuMb > 0)
        parts.append(Wording::memory(request.memoryPerGpuMb));
    return parts;
}

QString describeSharing(const JobRequest& request)
{
    switch (request.exclusiveTo) {
    case ExclusiveTo::User: return Details::tr("Only with its user's jobs");
    case ExclusiveTo::McsLabel: return Details::tr("Only with jobs of its MCS label");
    case ExclusiveTo::Topology: return Details::tr("Takes whole blocks");
    case ExclusiveTo::Nobody: break;
    }
    return request.exclusive ? Details::tr("Takes whole nodes") : QString();
}

QStringList placementRules(const JobRequest& request)
{
    QStringList rules;
    if (request.isContiguous)
        rules.append(Details::tr("consecutive nodes"));
    if (request.isSpread)
        rules.append(Details::tr("spread over many nodes"));
    if (request.segmentSize > 0)
        rules.append(Details::tr("segments of %n node(s)", nullptr, request.segmentSize));
    if (request.gresBinding == GresBinding::Enforced)
        rules.append(Details::tr("CPUs beside its GPUs"));
    return rules;
}

} // namespace

void Details::addJobRequest(const JobRequest& request)
{
    const auto comma = QStringLiteral(", ");
    QStringList gres;
    std::ranges::transform(request.gres, std::back_inserter(gres), describeGresRequest);
    add(tr("Asked for"), gres.join(comma));
    add(tr("Per GPU"), amountsPerGpu(request).join(comma));
    if (request.tmpDiskMb > 0)
        add(tr("Temporary disk"), tr("at least %1").arg(Wording::memory(request.tmpDiskMb)));
    add(tr("Licences"), Wording::counts(request.licences));
    add(tr("Features"), toQString(request.constraint));
    add(tr("Preferred"), toQString(request.preferredFeatures));
    add(tr("Sharing"), describeSharing(request));
    add(tr("Placement"), placementRules(request).join(comma));
    if (const auto names = listItems(request.qos); names.size() > 1)
        add(tr("QOS choices"), Wording::list(names));
    add(tr("Deadline"), Wording::moment(request.deadline));
    if (request.warningSignal != 0) {
        const auto name = toQString(std::string(signalName(request.warningSignal)));
        add(tr("Warning"), tr("signal %1, %2 before its limit")
                               .arg(name.isEmpty() ? QString::number(request.warningSignal) : name,
                                    Wording::duration(request.warningTime)));
    }
    add(tr("WCKey"), toQString(request.wckey));
}

} // namespace toroid
