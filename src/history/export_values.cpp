// SPDX-License-Identifier: GPL-3.0-only
#include "history/export_values.h"

namespace toroid {
namespace {

void dropExportValues(std::shared_ptr<const JobRequest>& request)
{
    if (!hasExportValues(*request))
        return;
    // Not even the names stay, as a value may have commas in it.
    auto copy = std::make_shared<JobRequest>(*request);
    copy->exports = contains(listItems(uppered(request->exports)), "ALL") ? "ALL" : "NONE";
    request = std::move(copy);
}

constexpr auto dropInRequest = [](auto& holder) {
    if constexpr (requires { holder.request->exports; })
        dropExportValues(holder.request);
};

} // namespace

bool hasExportValues(const JobRequest& request)
{
    return request.exports.find('=') != std::string::npos;
}

void dropExportValues(Command& command)
{
    std::visit(dropInRequest, command);
}

void dropExportValues(Fact& fact)
{
    if (auto* accepted = std::get_if<CommandAccepted>(&fact))
        dropExportValues(accepted->command);
    else
        std::visit(dropInRequest, fact);
}

ClusterState withoutExportValues(ClusterState state)
{
    SharedTable<Job>(state.jobs).forEach([&](JobId id, const Job& job) {
        if (hasExportValues(*job.request))
            dropExportValues(state.jobs.edit(id)->request);
    });
    return state;
}

} // namespace toroid
