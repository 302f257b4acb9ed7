// SPDX-License-Identifier: GPL-3.0-only
#include "launch/process.h"

#include "base/files.h"

#include <algorithm>
#include <charconv>
#include <csignal>
#include <cstring>
#include <dirent.h>
#include <fcntl.h>
#include <filesystem>
#include <poll.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

namespace toroid {
namespace {

namespace fs = std::filesystem;

std::string programPath(const ProcessSpec& spec)
{
    const auto& name = spec.command.front();
    const auto searchPath = variableIn(spec.environment, "PATH");
    for (const auto folder :
         split(searchPath.empty() ? "/usr/local/bin:/usr/bin:/bin" : std::string_view(searchPath), ':')) {
        std::error_code ignored;
        const auto path = fs::path(spec.folder) / folder / name;
        if (name.find('/') == std::string::npos && access(path.c_str(), X_OK) == 0 && !fs::is_directory(path, ignored))
            return fs::path(folder) / name;
    }
    // Like srun, fall back to a program in the working directory.
    return name;
}

struct StartFailure {
    bool isChdirFailure = false;
    int errorNumber = 0;
};

/// Does what close_range() does since Linux 5.11, which is newer than Rocky 8's. It allocates nothing, so it is safe
/// after fork.
void closeAboveStderrOnExec()
{
    const Descriptor folder(open("/proc/self/fd", O_RDONLY | O_DIRECTORY | O_CLOEXEC));
    alignas(dirent64) std::array<char, 4096> entries{};
    while (true) {
        const auto size = syscall(SYS_getdents64, folder.number(), entries.data(), entries.size());
        if (size <= 0)
            return;
        for (long offset = 0; offset < size;) {
            const auto* entry = reinterpret_cast<const dirent64*>(entries.data() + offset);
            int descriptor = 0;
            std::from_chars(entry->d_name, entry->d_name + std::strlen(entry->d_name), descriptor);
            if (descriptor > STDERR_FILENO)
                fcntl(descriptor, F_SETFD, FD_CLOEXEC);
            offset += entry->d_reclen;
        }
    }
}

/// Writes a byte to `descriptor` when the process exits, and leaves its status for waitFor(). A pidfd would need no
/// thread, but Rocky 8's Linux may have none.
void announceExit(pid_t process, int descriptor)
{
    siginfo_t ignored{};
    TEMP_FAILURE_RETRY(waitid(P_PID, static_cast<id_t>(process), &ignored, WEXITED | WNOWAIT));
    std::ignore = write(descriptor, "", 1);
}

/// Runs in the child after fork. If the program can't be started, it writes a StartFailure to `report`.
[[noreturn]] void execProgram(const ProcessSpec& spec, const char* path, char* const* arguments, char* const* variables,
                              int report)
{
    constexpr int firstFreeDescriptor = 4;
    // First copy each descriptor to a number above 3, or dup2() below could overwrite one that is still needed.
    report = fcntl(report, F_DUPFD_CLOEXEC, firstFreeDescriptor);
    std::array sources{spec.streams[0], spec.streams[1], spec.streams[2], spec.extraDescriptor};
    for (int& source : sources)
        source =
            fcntl(source >= 0 ? source : open("/dev/null", O_RDWR | O_CLOEXEC), F_DUPFD_CLOEXEC, firstFreeDescriptor);
    closeAboveStderrOnExec();
    const int passedDescriptorCount = spec.extraDescriptor >= 0 ? 4 : 3;
    for (int target = 0; target < passedDescriptorCount; ++target)
        dup2(sources[target], target);

    if (spec.startsSession)
        setsid();
    for (int number = 1; number < NSIG; ++number)
        std::ignore = signal(number, SIG_DFL);
    sigset_t emptyMask;
    sigemptyset(&emptyMask);
    pthread_sigmask(SIG_SETMASK, &emptyMask, nullptr);
    if (spec.prepare)
        spec.prepare();

    StartFailure failure{.isChdirFailure = !spec.folder.empty() && chdir(spec.folder.c_str()) != 0};
    if (!failure.isChdirFailure)
        execve(path, arguments, variables);
    failure.errorNumber = errno;
    std::ignore = write(report, &failure, sizeof failure);
    _exit(EXIT_FAILURE);
}

} // namespace

std::vector<char*> pointersTo(Words& words)
{
    std::vector<char*> pointers;
    std::ranges::transform(words, std::back_inserter(pointers), [](std::string& word) { return word.data(); });
    pointers.push_back(nullptr);
    return pointers;
}

Result<pid_t> startProcess(const ProcessSpec& spec)
{
    if (spec.command.empty())
        return fail("no program is named");
    const auto path = programPath(spec);
    auto command = spec.command;
    Words variables;
    for (const auto& [name, value] : spec.environment)
        variables.push_back(fmt::format("{}={}", name, value));
    const auto argumentPointers = pointersTo(command);
    const auto variablePointers = pointersTo(variables);

    auto report = TRY(Pipe::create());
    const pid_t process = fork();
    if (process == 0)
        execProgram(spec, path.c_str(), argumentPointers.data(), variablePointers.data(), report.writing.number());
    if (process < 0)
        return systemFailure("cannot start " + command.front());
    // With this writing end closed, the read below returns nothing once exec has closed the child's.
    std::ignore = std::exchange(report.writing, {});
    StartFailure failure;
    if (TEMP_FAILURE_RETRY(read(report.reading.number(), &failure, sizeof failure)) <= 0)
        return process;
    waitFor(process);
    if (failure.isChdirFailure)
        return fail("cannot go to the working directory: {}: {}", spec.folder, systemErrorText(failure.errorNumber));
    return tl::make_unexpected(
        Error{"cannot run " + command.front(), systemErrorText(failure.errorNumber), ErrorCode::CannotExecute});
}

ExitStatus ExitStatus::ofWait(int status)
{
    return WIFSIGNALED(status) ? ExitStatus{.signal = WTERMSIG(status)} : ExitStatus{.code = WEXITSTATUS(status)};
}

std::string ExitStatus::text() const
{
    return signal != 0 ? fmt::format("signal {}", signal) : fmt::format("exit code {}", code);
}

ExitStatus waitFor(pid_t process)
{
    int status = 0;
    TEMP_FAILURE_RETRY(waitpid(process, &status, 0));
    return ExitStatus::ofWait(status);
}

Result<ProgramRun> runProgram(ProcessSpec spec, std::chrono::milliseconds timeout, RunLimits limits)
{
    using namespace std::chrono;
    auto output = TRY(Pipe::create());
    auto errors = TRY(Pipe::create());
    const auto exitNotice = TRY(Pipe::create());
    spec.streams = {spec.streams[0], output.writing.number(), errors.writing.number()};
    spec.startsSession = true;
    const pid_t process = TRY(startProcess(spec));
    // Wait for the process to exit, not for the pipes to close: a daemon that it starts may keep them open.
    const std::jthread exitWatcher(announceExit, process, exitNotice.writing.number());

    ProgramRun run;
    std::array<pollfd, 4> pollEntries{{{output.reading.number(), POLLIN},
                                       {errors.reading.number(), POLLIN},
                                       {exitNotice.reading.number(), POLLIN},
                                       {limits.interrupt, POLLIN}}};
    const auto& [outputPoll, errorsPoll, exitPoll, interruptPoll] = pollEntries;
    for (const auto deadline = steady_clock::now() + timeout;
         steady_clock::now() < deadline && interruptPoll.revents == 0;) {
        poll(pollEntries.data(), pollEntries.size(),
             static_cast<int>(
                 std::min<milliseconds>(ceil<milliseconds>(deadline - steady_clock::now()), hours(1)).count()));
        for (const auto& [pipe, text] : {std::pair(outputPoll, &run.output), {errorsPoll, &run.errors}}) {
            if (pipe.revents != 0)
                *text += readSome(pipe.fd).substr(0, limits.maxBytes - text->size());
        }
        if (exitPoll.revents != 0 && outputPoll.revents == 0 && errorsPoll.revents == 0) {
            run.status = waitFor(process);
            return run;
        }
    }
    kill(-process, SIGKILL);
    waitFor(process);
    if (interruptPoll.revents != 0)
        return fail("{} was interrupted", spec.command.front());
    return fail("{} took more than {} s", spec.command.front(), duration<double>(timeout).count());
}

std::string errorTextOf(const ProgramRun& run)
{
    constexpr std::size_t maxLines = 3;
    const auto lines = splitLines(trimmed(run.errors));
    const auto last = std::span(lines).last(std::min(lines.size(), maxLines));
    return trimmed(run.errors).empty() ? run.status.text() : joined(Words(last.begin(), last.end()), "\n");
}

Result<std::string> toroidctlProgram()
{
    std::error_code ignored;
    const auto folder = fs::read_symlink("/proc/self/exe", ignored).parent_path();
    for (const auto& searchFolder : {folder, fs::path(variableIn(ownEnvironment(), "TOROID_BIN"))}) {
        if (const auto path = searchFolder / "toroidctl"; !searchFolder.empty() && access(path.c_str(), X_OK) == 0)
            return path.string();
    }
    return fail("there is no toroidctl in {}, and jobs can't be run without it", folder.string());
}

} // namespace toroid
