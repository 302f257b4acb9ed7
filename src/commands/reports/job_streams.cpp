// SPDX-License-Identifier: GPL-3.0-only
#include "commands/reports/job_streams.h"

#include "cluster/file_patterns.h"

namespace toroid {
namespace {

/// `files` is a JobRequest or a RunDetails.
std::string patternOrDefault(const auto& files, JobStream stream, bool isArrayTask)
{
    if (files.kind != JobKind::Batch)
        return {};
    if (stream == JobStream::Error)
        return files.errorPattern;
    if (stream == JobStream::Input)
        return files.inputPattern.empty() ? "/dev/null" : files.inputPattern;
    return !files.outputPattern.empty() ? files.outputPattern : isArrayTask ? "slurm-%A_%a.out" : "slurm-%j.out";
}

} // namespace

std::string streamPattern(const Job& job, JobStream stream)
{
    return patternOrDefault(*job.request, stream, job.arrayTask.has_value());
}

std::string streamPattern(const JobRecord& run, JobStream stream)
{
    return patternOrDefault(run.details, stream, run.details.arrayIndex.has_value());
}

std::string streamPath(const Job& job, JobStream stream, const std::string& firstNode)
{
    const auto pattern = streamPattern(job, stream);
    return pattern.empty() ? "" : expandFilePattern(pattern, job, {.nodeName = firstNode}, job.request->workDirectory);
}

std::string streamPath(const JobRecord& run, JobStream stream)
{
    const auto pattern = streamPattern(run, stream);
    if (pattern.empty())
        return {};
    // A job with just the members that the placeholders stand for.
    auto request = std::make_shared<JobRequest>();
    request->user = run.user;
    request->name = run.name;
    Job job{.id = run.id, .request = std::move(request)};
    if (const auto index = run.details.arrayIndex)
        job.arrayTask = {.arrayId = run.id, .index = *index, .rawId = run.details.rawId};
    return expandFilePattern(pattern, job, {.nodeName = run.details.firstNode}, run.details.workDirectory);
}

} // namespace toroid
