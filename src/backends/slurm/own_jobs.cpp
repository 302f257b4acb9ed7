// SPDX-License-Identifier: GPL-3.0-only
#include "backends/slurm/own_jobs.h"

#include "commands/core/job_names.h"
#include "commands/core/programs.h"
#include "slurmtext/key_value.h"

#include <algorithm>
#include <set>

namespace toroid {
namespace {

using Ids = std::set<std::string>;

Ids parseJobIdSet(const Words& names)
{
    Ids ids;
    for (const auto& selector : parseJobSelectors(names, StepIds::Allowed).value_or(std::vector<JobSelector>())) {
        ids.insert(std::to_string(selector.id));
        // For `7+1`, Slurm may act on job 7 too.
        ids.insert(std::to_string(selector.id - static_cast<JobId>(selector.hetOffset.value_or(0))));
    }
    return ids;
}

/// Returns no ids if the command may change anything but jobs, or selects jobs by name.
Ids idsInScontrol(const Words& words)
{
    if (words.size() < 3)
        return {};
    const auto namesJobs = [](const std::string& word) {
        const auto parts = splitKeyValue(word);
        return parts.hasEquals && abbreviates(parts.key, "JobId", 3);
    };
    const auto isSetting = [](const std::string& word) {
        return splitKeyValue(word).hasEquals && !word.starts_with('-');
    };
    const auto verb = lowered(words[1]);
    Words names(words.begin() + 2, words.end());
    if (abbreviates(verb, "update", 2)) {
        // scontrol also takes `update job 7` for `update JobId=7`.
        if (abbreviates(names.front(), "JobId", 3) && names.size() > 1) {
            names[1].insert(0, "JobId=");
            names.erase(names.begin());
        }
        if (!std::ranges::all_of(names, isSetting))
            return {};
        std::erase_if(names, std::not_fn(namesJobs));
    } else if (!contains({"hold", "uhold", "release", "requeue", "requeuehold"}, verb)) {
        return {};
    }
    for (auto& name : names)
        name = namesJobs(name) ? std::string(splitKeyValue(name).value) : name;
    return parseJobIdSet(names);
}

/// Returns the ids of the only jobs that the command can change, or none if it isn't limited to given ids.
Ids idsChangedBy(const Words& words)
{
    if (words.front() == "scontrol")
        return idsInScontrol(words);
    const auto options = Options::parse(std::span(words).subspan(1), scancelProgram().options);
    return words.front() == "scancel" && options ? parseJobIdSet(options->operands()) : Ids();
}

/// Returns whether the command is an scancel with only filters, and has no `--user` for someone else, which would
/// override an added one.
bool takesUserFilter(const Words& words, const std::string& user)
{
    const auto options = Options::parse(std::span(words).subspan(1), scancelProgram().options);
    return words.front() == "scancel" && options && options->operands().empty()
           && std::ranges::count(options->values("user"), user) == options->count("user");
}

Result<> checkOwner(Ids ids, const std::string& user, SlurmLink& link)
{
    const auto list = joined(Words(ids.begin(), ids.end()), ",");
    const auto answer = TRY(withErrorContext(
        "nothing is sent, as Slurm doesn't say whose jobs these are",
        link.runQueries({{{"squeue", "--all", "--noheader", "--states=all", "--format=%A %F %u", "--jobs=" + list}}})));
    for (const auto line : splitLines(trimmed(answer.front()))) {
        // The cells are the job's id, its array's id and its user, whose name may contain spaces.
        const auto cells = split(line, ' ');
        if (cells.size() < 3 || line.substr(cells[0].size() + cells[1].size() + 2) != user)
            return fail("job {} is not yours, and this connection is locked", excerpt(cells.front()));
        ids.erase(std::string(cells[0]));
        ids.erase(std::string(cells[1]));
    }
    if (!ids.empty())
        return fail("Invalid job id specified: Slurm has no job {}", *ids.begin());
    return {};
}

} // namespace

bool canBeConfined(const Words& words, const std::string& user)
{
    return !idsChangedBy(words).empty() || takesUserFilter(words, user);
}

Result<Words> confineToOwnJobs(Words words, const std::string& user, SlurmLink& link)
{
    // A command that gives job ids gets no --user: with --user, the scancel of 22.05 cancels all pending tasks of an
    // array when it is given one task.
    if (const auto ids = idsChangedBy(words); !ids.empty())
        TRY(checkOwner(ids, user, link));
    else if (takesUserFilter(words, user))
        words.insert(words.begin() + 1, "--user=" + user);
    return words;
}

} // namespace toroid
