// SPDX-License-Identifier: GPL-3.0-only
#include "history/file/export_values.h"

namespace toroid {
namespace {

/// Long options may be abbreviated, and anything shorter than this could also be `--exclude` or `--exclusive`.
constexpr std::string_view shortestExportOption = "--exp";

/// Returns the end of the shell word that begins at `wordStart`. Quoted blanks are part of the word.
std::size_t endOfWord(std::string_view line, std::size_t wordStart)
{
    char quote = 0;
    auto end = wordStart;
    for (; end < line.size() && (quote != 0 || !isBlank(line[end])); ++end) {
        if (line[end] == '\\' && quote != '\'')
            ++end;
        else if (line[end] == quote)
            quote = 0;
        else if (quote == 0 && (line[end] == '"' || line[end] == '\''))
            quote = line[end];
    }
    return std::min(end, line.size());
}

/// A `#PBS -v` line is an export list too. It is cut at its first value.
std::string withoutPbsValues(std::string_view line)
{
    const auto equals = line.find('=', std::min(line.find(" -v"), line.find("\t-v")));
    return equals == std::string_view::npos ? std::string(line) : fmt::format("{}=...", line.substr(0, equals));
}

/// Editing `#SBATCH` lines is safe, because the shell treats them as comments.
SharedText withoutDirectiveValues(const SharedText& script)
{
    const auto text = script.view();
    if (text.find(shortestExportOption) == std::string_view::npos && text.find("#PBS") == std::string_view::npos)
        return script;
    Words lines;
    for (const auto line : split(text, '\n')) {
        const bool isDirective = line.starts_with("#SBATCH") || line.starts_with("#SLURM");
        lines.push_back(isDirective                ? withoutExportValues(line)
                        : line.starts_with("#PBS") ? withoutPbsValues(line)
                                                   : std::string(line));
    }
    return SharedText(joined(lines, "\n"));
}

void dropExportValues(std::shared_ptr<const JobRequest>& request)
{
    auto script = withoutDirectiveValues(request->script);
    if (!hasExportValues(*request) && script == request->script)
        return;
    auto copy = std::make_shared<JobRequest>(*request);
    copy->script = std::move(script);
    // The names are dropped too, because in `A=x,y` the `y` could be a name or a part of A's value.
    if (hasExportValues(*request))
        copy->exports = contains(listItems(uppered(request->exports)), "ALL") ? "ALL" : "NONE";
    request = std::move(copy);
}

constexpr auto dropValuesIfItHasRequest = [](auto& holder) {
    if constexpr (requires { holder.request->exports; })
        dropExportValues(holder.request);
    if constexpr (requires { holder.laterComponents; }) {
        for (auto& request : holder.laterComponents)
            dropExportValues(request);
    }
};

} // namespace

bool hasExportValues(const JobRequest& request)
{
    return request.exports.find('=') != std::string::npos;
}

std::string withoutExportValues(std::string_view line)
{
    std::string result;
    bool followsExportOption = false;
    for (std::size_t wordStart = 0; wordStart < line.size();) {
        if (isBlank(line[wordStart])) {
            result += line[wordStart++];
            continue;
        }
        const auto word = line.substr(wordStart, endOfWord(line, wordStart) - wordStart);
        wordStart += word.size();
        const auto equals = word.find('=');
        auto option = word.substr(0, equals);
        option.remove_prefix(option.starts_with('\'') || option.starts_with('"') ? 1 : 0);
        const bool isExportOption =
            option.starts_with(shortestExportOption) && std::string_view("--export").starts_with(option);
        const bool hasAttachedList = isExportOption && equals != std::string_view::npos;
        const auto equalsBeforeValue = hasAttachedList       ? word.find('=', equals + 1)
                                       : followsExportOption ? equals
                                                             : std::string_view::npos;
        followsExportOption = isExportOption && !hasAttachedList;
        if (equalsBeforeValue == std::string_view::npos) {
            result += word;
        } else {
            std::ranges::copy_if(word.substr(0, equalsBeforeValue), std::back_inserter(result),
                                 [](char c) { return c != '"' && c != '\''; });
            result += "=...";
        }
    }
    return result;
}

void dropExportValues(Command& command)
{
    std::visit(dropValuesIfItHasRequest, command);
}

void dropExportValues(Fact& fact)
{
    if (auto* accepted = std::get_if<CommandAccepted>(&fact))
        dropExportValues(accepted->command);
    else
        std::visit(dropValuesIfItHasRequest, fact);
}

ClusterState withoutExportValues(ClusterState state)
{
    // The tasks of an array have consecutive ids. Reuse the last result, so that they still share one request.
    std::shared_ptr<const JobRequest> originalRequest;
    std::shared_ptr<const JobRequest> cleanedRequest;
    // The loop visits a copy of the table, because it edits the original.
    SharedTable<Job>(state.jobs).forEach([&](JobId id, const Job& job) {
        if (job.request != originalRequest) {
            cleanedRequest = originalRequest = job.request;
            dropExportValues(cleanedRequest);
        }
        if (cleanedRequest != originalRequest)
            state.jobs.edit(id)->request = cleanedRequest;
    });
    return state;
}

} // namespace toroid
