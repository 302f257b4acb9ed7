// SPDX-License-Identifier: GPL-3.0-only
#include "cluster/file_patterns.h"

#include "cluster/cluster_config.h"

#include <algorithm>

namespace toroid {
namespace {

constexpr std::size_t maxZeroPaddedWidth = 10;
/// The value that Slurm gives `%a` in a job that isn't an array task.
constexpr std::int64_t noArrayIndex = 4'294'967'294;

std::optional<std::string> placeholderValue(char letter, std::size_t width, const Job& job,
                                            const FilePatternTarget& target)
{
    const auto zeroPadded = [&](std::int64_t value) {
        return fmt::format("{:0>{}}", value, std::max<std::size_t>(width, 1));
    };
    const auto rawId = job.arrayTask ? job.arrayTask->rawId : job.id;
    const auto step = parseInteger(target.step);
    switch (letter) {
    case '%': return "%";
    case 'j': return zeroPadded(rawId);
    case 'J': return zeroPadded(rawId) + (step ? '.' + target.step : "");
    case 'A': return zeroPadded(job.userFacingId().id);
    case 'a': return zeroPadded(job.arrayTask ? job.arrayTask->index : noArrayIndex);
    case 's': return step ? zeroPadded(*step) : target.step;
    case 't': return zeroPadded(target.task);
    case 'n': return zeroPadded(target.nodeIndex);
    case 'N': return target.nodeName;
    case 'u': return job.request->user;
    case 'x': return job.request->name;
    default: return std::nullopt;
    }
}

std::string batchPath(std::string_view pattern, const Job& job, const ClusterConfig& config)
{
    const FilePatternTarget target{.nodeName = config.nodes.format(job.allocation.resources.nodes.lowest(1))};
    return expandFilePattern(pattern, job, target, job.request->workDirectory);
}

} // namespace

std::string expandFilePattern(std::string_view pattern, const Job& job, const FilePatternTarget& target,
                              const std::string& folder)
{
    if (equalsIgnoringCase(pattern, "none"))
        return "/dev/null";
    // As in Slurm, a backslash anywhere in the pattern turns off all placeholders.
    const bool isLiteral = pattern.find('\\') != std::string_view::npos;
    std::string path;
    for (std::size_t position = 0; position < pattern.size(); ++position) {
        const auto letterPosition = pattern.find_first_not_of("0123456789", position + 1);
        if (pattern[position] == '%' && !isLiteral && letterPosition != std::string_view::npos) {
            const auto width = std::min<std::size_t>(
                parseInteger(pattern.substr(position + 1, letterPosition - position - 1)).value_or(0),
                maxZeroPaddedWidth);
            if (const auto text = placeholderValue(pattern[letterPosition], width, job, target)) {
                path += *text;
                position = letterPosition;
                continue;
            }
        }
        if (pattern[position] != '\\')
            path += pattern[position];
    }
    return pattern.starts_with('/') ? path : folder + (folder.ends_with('/') ? "" : "/") + path;
}

std::string outputPathOf(const Job& job, const ClusterConfig& config)
{
    const auto& pattern = job.request->outputPattern;
    return batchPath(!pattern.empty() ? pattern : job.arrayTask ? "slurm-%A_%a.out" : "slurm-%j.out", job, config);
}

std::string errorPathOf(const Job& job, const ClusterConfig& config)
{
    const auto& pattern = job.request->errorPattern;
    return pattern.empty() ? outputPathOf(job, config) : batchPath(pattern, job, config);
}

std::string inputPathOf(const Job& job, const ClusterConfig& config)
{
    const auto& pattern = job.request->inputPattern;
    return batchPath(pattern.empty() ? "none" : pattern, job, config);
}

} // namespace toroid
