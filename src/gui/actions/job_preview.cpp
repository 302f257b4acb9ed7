// SPDX-License-Identifier: GPL-3.0-only
#include "gui/actions/job_preview.h"

#include "commands/submit/sbatch.h"
#include "forecast/explanation.h"
#include "gui/session/wording.h"

namespace toroid {
namespace {

QStringList describeStart(const Forecast& jobForecast, bool isArray, const ClusterState& state)
{
    const auto& config = *state.config;
    QStringList sentences;
    const auto& allocation = jobForecast.allocation;
    const auto& size = allocation.size;
    QStringList parts{Wording::size(size.computeNodes, config)};
    if (config.select.sharesNodes())
        parts.append(Wording::units(size.cpus, config));
    if (config.select.tracksMemory && size.memoryMb > 0)
        parts.append(Wording::memory(size.memoryMb));
    if (!size.gres.empty())
        parts.append(Wording::counts(size.gres));
    const auto partition = toQString(jobForecast.partition);
    const auto resources = parts.join(QStringLiteral(", "));
    if (jobForecast.start <= state.now)
        sentences.append((isArray ? JobPreview::tr("Its first task would start now in partition %1, with %2.")
                                  : JobPreview::tr("It would start now in partition %1, with %2."))
                             .arg(partition, resources));
    else
        sentences.append((isArray ? JobPreview::tr("Its first task would start in %1 (%2) in partition %3, with %4.")
                                  : JobPreview::tr("It would start in %1 (%2) in partition %3, with %4."))
                             .arg(Wording::duration(jobForecast.start - state.now), Wording::moment(jobForecast.start),
                                  partition, resources));
    const auto hosts = toQString(excerpt(formatPlaces(allocation.resources.places(), config)));
    if (!hosts.isEmpty())
        sentences.append(JobPreview::tr("It would run on %1.").arg(hosts));
    if (config.torus && allocation.resources.nodes.count() > 1)
        sentences.append(JobPreview::tr("That is a block of %1 midplanes with %n cable(s).", nullptr,
                                        allocation.resources.cables.count())
                             .arg(Wording::geometry(config.torus->shape.extentOf(allocation.resources.nodes), config)));
    for (const auto& [nodes, modes] : allocation.reboots) {
        if (!modes.empty())
            sentences.append(JobPreview::tr("%1 would reboot into %2.")
                                 .arg(Wording::size(nodes.count(), config), Wording::list(modes)));
    }
    if (const auto& power = allocation.power; power.kilohertz > 0)
        sentences.append(JobPreview::tr("It would draw %1, at %2.")
                             .arg(Wording::watts(power.watts), Wording::frequency(power.kilohertz)));
    else if (power.watts > 0)
        sentences.append(JobPreview::tr("It would draw %1.").arg(Wording::watts(power.watts)));
    if (allocation.overhead.isConfiguring)
        sentences.append(JobPreview::tr("Booting would take %1.").arg(Wording::duration(allocation.overhead.before)));
    return sentences;
}

} // namespace

Prediction JobPreview::predict(const Words& words, const DryRunResult& result, const Snapshot& snapshot,
                               const Caller& caller)
{
    const auto& state = snapshot.present;
    const auto request = parseSbatch(Arguments(words).subspan(1), caller, state.now, *state.config);
    if (!result.command.succeeded || !request)
        return {};
    const auto jobForecast = forecast(*request, caller.actor, state).value_or(std::nullopt);

    auto sentences = jobForecast ? describeStart(*jobForecast, !request->array.empty(), state)
                                 : QStringList{tr("It would be accepted, but wait.")};
    bool mayNeverStart = false;
    // The explanation names what holds the job, such as a limit of its QOS.
    if (!jobForecast || jobForecast->start > state.now) {
        const auto& after = result.after;
        if (const auto jobs = after.jobsNamed({after.lastJobId}); !jobs.empty() && after.lastJobId != state.lastJobId) {
            const auto explanation = explain(*jobs.front(), after);
            sentences.append(Wording::withMoments(explanation.obstacle));
            // A hold is meant, and a job far back in a long queue has no forecast either.
            mayNeverStart = !jobForecast && jobs.front()->hold == Hold::None && explanation.jobsInTheWay.empty();
        }
    }
    if (const auto maxWait = state.config->scheduler.maxSwitchWait; request->switchWait > maxWait)
        sentences.append(tr("This cluster lets it wait at most %1 for its switches.").arg(Wording::duration(maxWait)));
    if (state.config->execution.isReal)
        sentences.append(tr("Its folder is %1.").arg(toQString(request->workDirectory)));
    if (snapshot.isReplay)
        sentences.append(
            tr("The past can't be changed, so it is submitted now, at %1.").arg(Wording::moment(state.now)));
    return {sentences.join(u' '), jobForecast.value_or(Forecast()).allocation.resources, mayNeverStart};
}

} // namespace toroid
