// SPDX-License-Identifier: GPL-3.0-only
#include "backends/backend.h"

#include "backends/history_commands.h"
#include "backends/job_inspection.h"
#include "history/file/job_history.h"
#include "history/file/notes.h"
#include "history/file/replay.h"
#include "history/file/toroid_file.h"
#include "launch/spool.h"
#include "slurmtext/time_text.h"

#include <pwd.h>
#include <unistd.h>

namespace toroid {
namespace {

std::string loginName()
{
    passwd entry{};
    passwd* found = nullptr;
    std::array<char, 16'384> strings{};
    getpwuid_r(geteuid(), &entry, strings.data(), strings.size(), &found);
    return found != nullptr ? found->pw_name : std::to_string(geteuid());
}

} // namespace

CommandResult Backend::run(const Words& words, const Caller& caller)
{
    return runCommand(words, *this, caller, clusterHistoryPrograms());
}

bool Backend::isFromRealSlurm()
{
    const auto kind = readBackendKind(history()).value_or(BackendKind::Emulated);
    return kind == BackendKind::Imported || kind == BackendKind::Slurm;
}

Result<std::vector<JobRecord>> Backend::finishedJobs(JobQuery query)
{
    query.ended.until = std::min(query.ended.until, state().now);
    return readFinishedJobs(history(), query);
}

Result<> Backend::readJournal(const std::function<void(const Event&, const ClusterState&)>& callback)
{
    // Commit first, because the latest events may not be in the database yet.
    TRY(commit());
    return toroid::readJournal(history(), state().now, callback);
}

TimeSpan Backend::span()
{
    return {recordedSpan(history()).value_or(TimeSpan{state().origin}).from, state().now};
}

Result<Database> openHistory(const std::string& path, FileAccess access)
{
    if (access == FileAccess::Write && Spool::of(path).isLocked() && hasOlderFormat(path))
        return fail("{}: an older Toroid still runs or records this cluster; restart it, which harms no job", path);
    return openToroidFile(path, access);
}

Result<JobRecord> Backend::findRun(const JobReference& reference)
{
    return toroid::findRun(*this, reference);
}

void Backend::completeInspection(JobInspection& inspection)
{
    if (state().config->execution.isReal)
        readLocalFiles(inspection);
}

Result<Time> parseMoment(std::string_view text, TimeSpan history)
{
    const auto time =
        text.starts_with('+') ? history.from + TRY(parseDuration(text.substr(1))) : TRY(parseIsoTime(text));
    if (time < history.from && history.until == endOfTime)
        return fail("{} is earlier than {}", formatTime(time), formatTime(history.from));
    if (time < history.from || time > history.until) {
        return fail("{} is outside the history, which runs from {} to {} (+{})", formatTime(time),
                    formatTime(history.from), formatTime(history.until), history.length().count());
    }
    return time;
}

Result<Time> parseMoment(std::string_view text, Database& history)
{
    for (const auto& [name, time] : TRY(readBookmarks(history))) {
        if (name == text)
            return time;
    }
    return parseMoment(text, TRY(recordedSpan(history)));
}

Actor actorNamed(const std::string& name)
{
    const auto login = loginName();
    return {.name = name.empty() ? login : name, .ownsCluster = name.empty() || name == login};
}

Time wallClock()
{
    return std::chrono::floor<Seconds>(std::chrono::system_clock::now());
}

} // namespace toroid
