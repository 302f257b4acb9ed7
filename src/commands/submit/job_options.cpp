// SPDX-License-Identifier: GPL-3.0-only
#include "commands/submit/job_options.h"

#include "cluster/gres_options.h"
#include "cluster/job_option.h"

namespace toroid {
namespace {

void appendSection(std::vector<OptionSpec>& specs, JobOption::Section section)
{
    for (const auto& option : jobOptionTable()) {
        if (option.section == section)
            specs.push_back({option.name, option.letter, option.value, option.help, option.alias});
    }
}

} // namespace

std::span<const OptionSpec> sbatchOptions()
{
    static const auto specs = [] {
        std::vector<OptionSpec> programOptions;
        appendSection(programOptions, JobOption::Section::SbatchOnly);
        return allocationOptionsWith(programOptions);
    }();
    return specs;
}

std::vector<OptionSpec> allocationOptionsWith(std::span<const OptionSpec> programOptions)
{
    std::vector<OptionSpec> specs;
    appendSection(specs, JobOption::Section::Common);
    specs.insert(specs.end(), programOptions.begin(), programOptions.end());
    appendSection(specs, JobOption::Section::Ignored);
    return specs;
}

Result<> readJobOptions(const Options& options, Time now, JobRequest& request)
{
    std::vector<const JobOption*> presentOptions;
    for (const auto& option : jobOptionTable()) {
        if (option.read && options.isGivenAndNotOverridden(option.name, option.opposite))
            presentOptions.push_back(&option);
    }
    std::ranges::stable_sort(presentOptions, {}, &JobOption::precedence);
    for (const auto* option : presentOptions) {
        const auto result = option->read(options.value(option->name).value_or(""), now, request);
        if (!result)
            return option->hasErrorsWithoutPrefix
                       ? result
                       : withErrorContext(fmt::format("Invalid --{} specification", option->name), result);
    }
    if (options.has("mem") && options.has("mem-per-cpu"))
        return fail("--mem and --mem-per-cpu are mutually exclusive");
    // As in Slurm, --ntasks-per-core makes it ignore --hint.
    if (options.has("ntasks-per-core") && !options.has("threads-per-core") && !options.has("extra-node-info"))
        request.threadsPerCore = 0;
    TRY(finishGresOptions(request));
    return checkNameAndComment(request.name, request.comment);
}

Result<> checkNameAndComment(std::string_view name, std::string_view comment)
{
    constexpr std::size_t maxBytes = 1024;
    if (std::max(name.size(), comment.size()) > maxBytes)
        return failBecause("Pathname of a file, directory or other parameter too long", "a job's {} may have {} bytes",
                           name.size() > maxBytes ? "name" : "comment", maxBytes);
    return {};
}

} // namespace toroid
