// SPDX-License-Identifier: GPL-3.0-only
#include "permapi/resource_manager.h"

#include "base/files.h"
#include "launch/process.h"
#include "launch/step_spec.h"

#include <algorithm>
#include <cstdio>
#include <dlfcn.h>
#include <filesystem>
#include <poll.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

namespace toroid {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

/// Returns the toroidctl that was installed with this library, or else the one on the PATH.
std::string toroidctlOfLibrary()
{
    static const char addressInLibrary = 0;
    Dl_info library{};
    if (dladdr(&addressInLibrary, &library) == 0)
        return "toroidctl";
    std::error_code ignored;
    const auto program =
        (fs::canonical(library.dli_fname, ignored).parent_path() / "../../bin/toroidctl").lexically_normal();
    return program.is_absolute() && access(program.c_str(), X_OK) == 0 ? program.string() : "toroidctl";
}

/// Returns the words of each line that `toroidctl pe REQUEST` prints.
Result<std::vector<Words>> askToroidctl(const std::string& request, std::size_t wordsPerLine)
{
    // A year stands for no time limit, because the job may be suspended in the middle of the call.
    const auto run = TRY(runProgram({{toroidctlOfLibrary(), "pe", request}, ownEnvironment()}, std::chrono::years(1),
                                    {.maxBytes = 16 * largestTextFile}));
    if (!run.status.isSuccess() || !run.errors.empty())
        return fail("{}", errorTextOf(run));
    std::vector<Words> rows;
    for (const auto line : splitLines(trimmed(run.output))) {
        const auto words = split(line, ' ');
        if (words.size() != wordsPerLine)
            return fail("'toroidctl pe {}' printed '{}'", request, excerpt(line));
        rows.emplace_back(words.begin(), words.end());
    }
    return rows;
}

/// A negative timeout is endless. The wait is counted in short slices, so that a suspension of the job, however long,
/// uses up only one slice of the timeout.
bool becomesReadable(const Descriptor& descriptor, int timeoutSeconds)
{
    constexpr int sliceMs = 100;
    pollfd entry{descriptor.number(), POLLIN, 0};
    for (auto leftMs = std::int64_t{1000} * timeoutSeconds; leftMs > 0; leftMs -= sliceMs) {
        if (TEMP_FAILURE_RETRY(poll(&entry, 1, sliceMs)) > 0)
            return true;
    }
    return TEMP_FAILURE_RETRY(poll(&entry, 1, timeoutSeconds < 0 ? -1 : 0)) > 0;
}

std::string loopbackAddress(std::size_t number)
{
    return fmt::format("127.{}.{}.{}", number >> 16U, (number >> 8U) & 0xFFU, number & 0xFFU);
}

} // namespace

ResourceManager::ResourceManager(JobEventQueue events)
    : m_events(std::move(events))
{
}

/// Gives each `toroidctl pe connect` time to see its daemon exit and record a failure. Daemons that are still running
/// afterwards end with the step.
ResourceManager::~ResourceManager()
{
    // Count pauses instead of setting a deadline, which could pass while the job is suspended.
    constexpr auto pause = 5ms;
    auto pausesLeft = 5s / pause;
    for (const pid_t child : m_children) {
        while (waitpid(child, nullptr, WNOHANG) == 0 && pausesLeft-- > 0)
            std::this_thread::sleep_for(pause);
    }
}

bool ResourceManager::isWithinStep()
{
    return !variableIn(ownEnvironment(), credentialVariable).empty();
}

/// Only a process that the job's supervisor starts is within the job's limits, so poe can't carry on in this process.
Result<> ResourceManager::restartWithinStep(const Environment& variables, const Words& taskHosts)
{
    const auto commandLine = TRY(withErrorContext("cannot read poe's arguments", readFile("/proc/self/cmdline")));
    const auto poeWords = split(commandLine, '\0');
    // The first piece is poe itself, and the last is the empty one after the final null.
    if (poeWords.size() < 3)
        return fail("name the program on poe's command line");
    Words command{toroidctlOfLibrary(), "pe", "run"};
    command.insert(command.end(), poeWords.begin() + 1, poeWords.end() - 1);

    auto environment = ownEnvironment();
    overlay(environment, variables);
    // srun looks for poe on the PATH. An empty entry there would stand for the current folder.
    if (const fs::path poe = poeWords.front(); poe.has_parent_path()) {
        auto& searchPath = environment["PATH"];
        searchPath += (searchPath.empty() ? "" : ":") + fs::absolute(poe).parent_path().string();
    }
    // A memfd stays open across exec, and leaves no file to remove.
    const Descriptor hostFile(taskHosts.empty() ? -1 : memfd_create("hosts", 0));
    if (!taskHosts.empty()) {
        TRY(writeAll(hostFile.number(), joined(taskHosts, "\n") + '\n'));
        environment["MP_HOSTFILE"] = fmt::format("/proc/self/fd/{}", hostFile.number());
    }

    Words assignments;
    for (const auto& [name, value] : environment)
        assignments.push_back(fmt::format("{}={}", name, value));
    std::ignore = std::fflush(nullptr);
    execvpe(command.front().c_str(), pointersTo(command).data(), pointersTo(assignments).data());
    return systemFailure("cannot run " + command.front());
}

Result<std::vector<ResourceManager::Host>> ResourceManager::hosts()
{
    std::vector<Host> found;
    // Each row is TASK NODE WINDOWS, and a node's tasks are consecutive.
    for (const auto& row : TRY(askToroidctl("tasks", 3))) {
        if (found.empty() || found.back().name != row[1])
            found.push_back({row[1], loopbackAddress(found.size() + 1)});
        found.back().tasks.push_back(TRY(parseCount(row[0])));
    }
    return found;
}

Result<std::vector<ResourceManager::NetworkTable>> ResourceManager::networkTables()
{
    std::vector<NetworkTable> tables;
    // Each row is PROTOCOL MODE ADAPTER INSTANCE.
    for (const auto& row : TRY(askToroidctl("network", 4))) {
        const int instance = TRY(parseCount(row[3]));
        tables.push_back({row[0], row[1], row[2] == "-" ? "" : row[2], instance});
    }
    return tables;
}

std::optional<JobEvent> ResourceManager::takeEvent(int timeoutSeconds) const
{
    return becomesReadable(m_events.descriptor(), timeoutSeconds) ? m_events.take() : std::nullopt;
}

Result<std::vector<Descriptor>> ResourceManager::connect(const Words& machines, const std::string& daemon,
                                                         int timeoutSeconds)
{
    const auto stepHosts = TRY(hosts());
    Words nodes;
    for (const auto& machine : machines) {
        const auto host = std::ranges::find_if(stepHosts, [&](const Host& candidate) {
            return candidate.name == machine || candidate.address == machine;
        });
        if (host == stepHosts.end())
            return fail("{} is not one of the step's nodes", excerpt(machine));
        nodes.push_back(host->name);
    }
    std::vector<Descriptor> sockets;
    sockets.reserve(nodes.size());
    for (const auto& node : nodes)
        sockets.push_back(TRY(startDaemon(node, daemon, timeoutSeconds)));
    return sockets;
}

Result<Descriptor> ResourceManager::startDaemon(const std::string& node, const std::string& daemon, int timeoutSeconds)
{
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
        return systemFailure("cannot make a socket for " + node);
    Descriptor poesEnd(ends[0]);
    const Descriptor daemonsEnd(ends[1]);
    auto report = TRY(Pipe::create());
    const ProcessSpec process{.command = {toroidctlOfLibrary(), "pe", "connect", node, daemon},
                              .environment = ownEnvironment(),
                              .streams = {daemonsEnd.number(), daemonsEnd.number(), STDERR_FILENO},
                              .extraDescriptor = report.writing.number()};
    m_children.push_back(TRY(startProcess(process)));
    std::ignore = std::exchange(report.writing, {}); // Closes this process's copy.

    // To poe, a timeout of 0 means "try only once". That one try takes a moment, so it gets no time limit.
    if (!becomesReadable(report.reading, timeoutSeconds == 0 ? -1 : timeoutSeconds))
        return fail("the daemon on {} didn't start within {} s", node, timeoutSeconds);
    const auto answer = readSome(report.reading.number());
    if (answer != "started\n")
        return fail("{}", answer.empty() ? "toroidctl ended without starting the daemon on " + node : trimmed(answer));
    return poesEnd;
}

} // namespace toroid
