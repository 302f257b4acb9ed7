// SPDX-License-Identifier: GPL-3.0-only
#include "backends/recorded/submit_line.h"

#include "commands/submit/job_options.h"

namespace toroid {

std::optional<JobRequest> optionsOfSubmitLine(const JobRecord& run)
{
    // Slurm joins the words with blanks and no quotes, so what follows --wrap can't be told from options.
    const std::string_view line = run.details.submitLine;
    Words words;
    for (const auto word : split(line.substr(0, std::min(line.find(" --wrap"), line.find('\n'))), ' ')) {
        if (!word.empty() && word != "--pty")
            words.emplace_back(word);
    }
    if (words.size() < 2 || !words[1].starts_with('-'))
        return std::nullopt;
    const auto options = Options::parse(std::span(words).subspan(1), sbatchOptions(), Operands::EndOptions);
    JobRequest request;
    return options && readJobOptions(*options, run.submitted, {}, request) ? std::optional(std::move(request))
                                                                           : std::nullopt;
}

std::string constraintOf(const JobRecord& run)
{
    const auto options = run.details.constraint.empty() ? optionsOfSubmitLine(run) : std::nullopt;
    return options ? options->constraint : run.details.constraint;
}

} // namespace toroid
