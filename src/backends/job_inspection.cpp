// SPDX-License-Identifier: GPL-3.0-only
#include "backends/job_inspection.h"

#include "base/descriptor.h"
#include "commands/submit/request_options.h"
#include "forecast/run_ending.h"
#include "history/file/event_log.h"
#include "history/file/replay.h"
#include "history/file/toroid_file.h"

#include <filesystem>
#include <fstream>

namespace toroid {
namespace {

/// Returns null if the history begins after the job had left the cluster.
Result<std::shared_ptr<const JobRequest>> requestOf(const JobRecord& run, Database& history, const ClusterState& state)
{
    const auto requestIn = [&](const ClusterState& moment) {
        const auto jobs = moment.jobsNamed(run.userFacingId());
        return !jobs.empty() && jobs.front()->request->user == run.user ? jobs.front()->request : nullptr;
    };
    if (!run.ended || *run.ended + state.config->minJobAge > state.now)
        return requestIn(state);
    Replay replay(history);
    const auto beginning = TRY(recordedSpan(history)).from;
    TRY(replay.seek(std::max(beginning, run.started.value_or(run.submitted))));
    return requestIn(replay.state());
}

/// Names the node that failed under the run, with the reason that it was given.
Result<std::string> describeNodeFault(const JobRecord& run, Database& history, const ClusterState& state)
{
    // A poll may see the node's state a little before or after the job's.
    constexpr std::chrono::minutes margin{10};
    const auto& table = state.config->nodes;
    const auto nodes = table.parse(run.nodeList).value_or(Bitset());
    const auto ended = run.ended.value_or(state.now);
    for (const auto& event : TRY(readMachineEvents(history, {{ended - margin, std::min(state.now, ended + margin)}}))) {
        if (const auto failed = table.parse(event.subject).value_or(Bitset()) & nodes; event.isFault && !failed.empty())
            return fmt::format(" {} was {}{}.", table.format(failed), event.state,
                               event.reason.empty() ? "" : ": " + event.reason);
    }
    return "";
}

void readLocalFile(JobInspection::File& file)
{
    // Reading a device or a pipe could block, and would consume its data.
    std::error_code error;
    if (file.path.empty() || !std::filesystem::is_regular_file(file.path, error))
        return;
    const auto size = std::filesystem::file_size(file.path, error);
    std::ifstream stream(file.path, std::ios::binary);
    if (!stream) {
        file.problem = systemFailure("it can't be read").value().message();
        return;
    }
    std::string bytes(std::min<std::uintmax_t>(size, JobInspection::maxTailBytes), '\0');
    stream.seekg(static_cast<std::streamoff>(size - bytes.size())).read(bytes.data(), std::ssize(bytes));
    bytes.resize(stream.gcount());
    file.setTail(std::move(bytes));
}

} // namespace

void JobInspection::File::setTail(std::string bytes)
{
    tail = bytes.size() < maxTailBytes ? std::move(bytes) : "…\n" + bytes.substr(bytes.find('\n') + 1);
}

Result<JobInspection> inspectJob(Database& history, const ClusterState& state, JobRecord run)
{
    JobInspection inspection{.output = {run.details.outputPath}};
    if (run.details.errorPath != run.details.outputPath)
        inspection.errors.path = run.details.errorPath;
    if (run.ended)
        inspection.ending = describeEnding(run);
    if (run.state == JobState::NodeFail)
        inspection.ending += TRY(describeNodeFault(run, history, state));
    if (const auto request = TRY(requestOf(run, history, state))) {
        auto again = *request;
        again.array = run.details.arrayIndex ? std::to_string(*run.details.arrayIndex) : "";
        if (state.config->execution.isReal || TRY(readBackendKind(history)) != BackendKind::Emulated)
            static_cast<EmulationOptions&>(again) = {};
        inspection.script = request->script.view();
        inspection.options = sbatchOptionsFor(again);
        inspection.arguments = request->arguments;
    }
    inspection.run = std::move(run);
    return inspection;
}

void readLocalFiles(JobInspection& inspection)
{
    readLocalFile(inspection.output);
    readLocalFile(inspection.errors);
}

} // namespace toroid
