// SPDX-License-Identifier: GPL-3.0-only
#include "cluster/gres_options.h"

#include "cluster/gres_needs.h"
#include "cluster/job_option_parsers.h"
#include "cluster/job_option_row.h"
#include "slurmtext/units.h"

#include <algorithm>

namespace toroid {
namespace {

using GresList = std::vector<GresRequest>;

bool hasGpusPer(GresRequest::Per per, const JobRequest& request)
{
    return std::ranges::any_of(request.gres,
                               [per](const GresRequest& gres) { return gres.per == per && isGpu(gres.name); });
}

std::string_view withoutGpuPrefix(std::string_view text)
{
    for (const std::string_view prefix : {"gres/gpu", "gres:gpu", "gpu"}) {
        if (text.starts_with(prefix) && text.find_first_of(":=", prefix.size()) == prefix.size())
            return text.substr(prefix.size() + 1);
    }
    return text;
}

/// Parses a list in which `=` may stand before the counts.
Result<GresList> parseTresList(std::string_view text, GresRequest::Per per)
{
    std::string list(text);
    std::ranges::replace(list, '=', ':');
    return parseGres(list, per);
}

Result<> addLicencePerTask(std::string_view text, JobRequest& request)
{
    const auto separator = text.find_first_of("=:");
    const std::int64_t count = separator == std::string_view::npos ? 1 : TRY(parseCount(text.substr(separator + 1)));
    const auto tasksForNodes = std::int64_t{std::max(1, request.minNodes)} * std::max(1, request.tasksPerNode);
    request.licences.add(text.substr(0, separator),
                         count
                             * std::min<std::int64_t>(request.tasks > 0 ? request.tasks : tasksForNodes, anyNodeCount));
    return {};
}

std::string describeGresList(std::string_view key, const GresList& list)
{
    Words items;
    for (const auto& gres : list)
        items.push_back(fmt::format("gres/{}:{}", GresNeed{gres.name, gres.type}.fullName(), gres.count));
    return formatSetting(key, items);
}

Result<> checkExclusiveOptions(const JobRequest& request)
{
    if (request.cpusPerGpu > 0 && request.isCpusPerTaskGiven)
        return fail("--cpus-per-task, --tres-per-task=cpu:#, and --cpus-per-gpu are mutually exclusive");
    if (request.memoryPerGpuMb > 0 && (request.memoryPerNodeMb > 0 || request.allMemory || request.memoryPerCpuMb > 0))
        return fail("--mem, --mem-per-cpu, and --mem-per-gpu are mutually exclusive");
    if (request.specialisedCores && request.specialisedThreads)
        return fail("-S/--core-spec and --thread-spec options are mutually exclusive");
    if (request.threadsPerCore > 0 && request.tasksPerCore > request.threadsPerCore)
        return fail("--ntasks-per-core ({}) can not be bigger than --threads-per-core ({})", request.tasksPerCore,
                    request.threadsPerCore);
    if (request.tasksPerGpu == 0)
        return {};
    const std::string_view other = hasGpusPer(GresRequest::Per::Task, request)     ? "--gpus-per-task"
                                   : hasGpusPer(GresRequest::Per::Socket, request) ? "--gpus-per-socket"
                                   : request.tasksPerNode > 0                      ? "--ntasks-per-node"
                                                                                   : "";
    if (!other.empty())
        return fail("{} is mutually exclusive with --ntasks-per-gpu", other);
    return {};
}

} // namespace

Result<> readCpusPerTask(std::string_view text, JobRequest& request)
{
    request.cpusPerTask = TRY(parsePositiveCount(text));
    request.isCpusPerTaskGiven = true;
    return {};
}

Result<> readTresPerTask(std::string_view text, JobRequest& request)
{
    constexpr std::string_view licencePrefix = "license/";
    const bool hasGpusPerTask = hasGpusPer(GresRequest::Per::Task, request);
    for (const auto& item : listItems(text)) {
        if (item.starts_with("cpu=") || item.starts_with("cpu:")) {
            if (request.isCpusPerTaskGiven)
                return fail("You can not have --tres-per-task=cpu= and --cpus-per-task");
            TRY(readCpusPerTask(std::string_view(item).substr(4), request));
        } else if (item.starts_with(licencePrefix)) {
            TRY(addLicencePerTask(std::string_view(item).substr(licencePrefix.size()), request));
        } else if (item.starts_with("gres/") || item.starts_with("gres:")) {
            for (auto& gres : TRY(parseTresList(item, GresRequest::Per::Task))) {
                if (hasGpusPerTask && isGpu(gres.name))
                    return fail("You can not have --tres-per-task=gres/gpu= and --gpus-per-task");
                request.gres.push_back(std::move(gres));
            }
        } else {
            return fail("'{}' is not cpu=COUNT, gres/NAME=COUNT or license/NAME=COUNT", excerpt(item));
        }
    }
    return {};
}

Result<> readGresFlags(std::string_view text, JobRequest& request)
{
    for (const auto& flag : listItems(lowered(text))) {
        if (flag == "enforce-binding" || flag == "disable-binding") {
            const auto binding = flag == "enforce-binding" ? GresBinding::Enforced : GresBinding::Disabled;
            if (request.gresBinding != GresBinding::Preferred && request.gresBinding != binding)
                return fail("enforce-binding and disable-binding are mutually exclusive");
            request.gresBinding = binding;
        } else if (flag == "one-task-per-sharing" || flag == "multiple-tasks-per-sharing") {
            request.hasOneTaskPerSharedGpu = flag == "one-task-per-sharing";
        } else if (flag != "allow-task-sharing") {
            return fail("{}; use enforce-binding, disable-binding, one-task-per-sharing or multiple-tasks-per-sharing",
                        excerpt(flag));
        }
    }
    return {};
}

Result<int> parseCpusPerGpu(std::string_view text)
{
    return parseCount(withoutGpuPrefix(text));
}

Result<std::int64_t> parseMemoryPerGpu(std::string_view text)
{
    return parseMemoryMb(withoutGpuPrefix(text));
}

Result<int> parseSpecialisedCount(std::string_view text)
{
    return parseCount(text);
}

JobOptionUpdate gresUpdate(GresRequest::Per per)
{
    // In the order of GresRequest::Per.
    constexpr auto keys = std::to_array<std::pair<std::string_view, std::optional<GresRequestList> UpdateJob::*>>({
        {"TresPerNode", &UpdateJob::gresPerNode},
        {"TresPerJob", &UpdateJob::gresPerJob},
        {"TresPerTask", &UpdateJob::gresPerTask},
        {"TresPerSocket", &UpdateJob::gresPerSocket},
    });
    const auto key = keys[static_cast<std::size_t>(per)].first;
    const auto target = keys[static_cast<std::size_t>(per)].second;
    JobOptionUpdate update{.key = {key}, .when = Changeable::WhilePendingWithRecheck};
    if (per == GresRequest::Per::Node)
        update.alias = {"Gres"};
    update.listingOrder = option_rows::listingOrderOf(target);
    update.read = [=](std::string_view text, Time /*now*/, UpdateJob& command) -> Result<> {
        auto items = TRY(parseTresList(text, per));
        command.*target = GresRequestList{std::move(items)};
        return {};
    };
    update.describe = [=](const UpdateJob& command) {
        const auto& list = command.*target;
        return list ? describeGresList(key, list->items) : std::string();
    };
    update.apply = [=](const UpdateJob& command, JobRequest& request) {
        if (const auto& list = command.*target) {
            std::erase_if(request.gres, [per](const GresRequest& gres) { return gres.per == per; });
            request.gres.insert(request.gres.end(), list->items.begin(), list->items.end());
            addCountsImpliedByGres(request);
        }
    };
    return update;
}

Result<> finishGresOptions(JobRequest& request)
{
    TRY(checkExclusiveOptions(request));
    addCountsImpliedByGres(request);
    return {};
}

} // namespace toroid
