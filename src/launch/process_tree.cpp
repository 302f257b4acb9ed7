// SPDX-License-Identifier: GPL-3.0-only
#include "launch/process_tree.h"

#include "base/files.h"

#include <algorithm>
#include <csignal>
#include <filesystem>
#include <map>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

namespace toroid {
namespace {

std::vector<pid_t> allProcesses()
{
    std::vector<pid_t> ids;
    std::error_code error;
    for (std::filesystem::directory_iterator entry("/proc", error), end; !error && entry != end;
         entry.increment(error)) {
        if (const auto id = parseInteger(entry->path().filename().string()))
            ids.push_back(static_cast<pid_t>(*id));
    }
    return ids;
}

std::optional<ProcessInfo> readProcessInfo(pid_t id)
{
    const auto text = readFile(fmt::format("/proc/{}/stat", id)).value_or("");
    // Skip past the program's name, which is the second field and may contain spaces and parentheses.
    const auto fields = split(std::string_view(text).substr(text.rfind(')') + 1), ' ');
    // Fields are numbered as in proc(5): 4 is the parent, 14 to 17 are CPU times, 24 is the resident pages, and
    // 34 has a bit for each signal with a handler. fields[0] is the empty rest of field 2.
    constexpr std::size_t highestFieldRead = 34;
    if (fields.size() < highestFieldRead)
        return std::nullopt;
    const auto field = [&](std::size_t number) { return parseInteger(fields[number - 2]).value_or(0); };
    const auto ticksPerSecond = sysconf(_SC_CLK_TCK);
    return ProcessInfo{id,
                       static_cast<pid_t>(field(4)),
                       (field(14) + field(16)) * 1000 / ticksPerSecond,
                       (field(15) + field(17)) * 1000 / ticksPerSecond,
                       field(24) * sysconf(_SC_PAGESIZE),
                       (static_cast<std::uint64_t>(field(34)) & (1U << (SIGTSTP - 1U))) != 0};
}

} // namespace

void adoptOrphans()
{
    prctl(PR_SET_CHILD_SUBREAPER, 1);
}

std::vector<ProcessInfo> descendantsOf(pid_t ancestor)
{
    std::map<pid_t, std::vector<ProcessInfo>> children;
    for (const pid_t id : allProcesses()) {
        if (const auto info = readProcessInfo(id))
            children[info->parent].push_back(*info);
    }
    auto descendants = std::move(children[ancestor]);
    for (std::size_t next = 0; next < descendants.size(); ++next) {
        const auto nextChildren = std::exchange(children[descendants[next].id], {});
        descendants.insert(descendants.end(), nextChildren.begin(), nextChildren.end());
    }
    return descendants;
}

std::vector<pid_t> processesWith(std::string_view variable)
{
    auto ids = allProcesses();
    std::erase_if(ids, [&](pid_t id) {
        const auto variables = readFile(fmt::format("/proc/{}/environ", id)).value_or("");
        return id == getpid() || std::ranges::count(split(variables, '\0'), variable) == 0;
    });
    return ids;
}

Measurement usageOfEndedChildren()
{
    rusage usage{};
    getrusage(RUSAGE_CHILDREN, &usage);
    const auto totalMs = [](timeval time) { return time.tv_sec * 1000 + time.tv_usec / 1000; };
    return {totalMs(usage.ru_utime), totalMs(usage.ru_stime), usage.ru_maxrss * 1024};
}

} // namespace toroid
