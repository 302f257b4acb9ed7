// SPDX-License-Identifier: GPL-3.0-only
#include "launch/job_events.h"

#include <fmt/format.h>

#include <atomic>
#include <cerrno>
#include <fcntl.h>
#include <filesystem>
#include <sys/stat.h>
#include <unistd.h>

namespace toroid {

Result<JobEventQueue> JobEventQueue::open(const std::string& folder)
{
    if (folder.empty()) {
        auto pipe = TRY(Pipe::create());
        fcntl(pipe.reading.number(), F_SETFL, O_NONBLOCK);
        return JobEventQueue(std::move(pipe));
    }
    static std::atomic<int> queueCount;
    const auto path = fmt::format("{}/{}-{}", folder, getpid(), queueCount++);
    // The pipe of an earlier process with the same id is empty, and can be used again.
    if ((mkdir(folder.c_str(), S_IRWXU) != 0 && errno != EEXIST)
        || (mkfifo(path.c_str(), S_IRUSR | S_IWUSR) != 0 && errno != EEXIST))
        return systemFailure("cannot create " + path);
    // The listener keeps a writing end too. Without one, poll() would keep reporting a hang-up once announceJobEvent()
    // has closed its own.
    Pipe pipe;
    pipe.reading = TRY(Descriptor::open(path, O_RDONLY | O_NONBLOCK));
    pipe.writing = TRY(Descriptor::open(path, O_WRONLY | O_NONBLOCK));
    return JobEventQueue(std::move(pipe));
}

void JobEventQueue::add(JobEvent event) const
{
    std::ignore = write(m_pipe.writing.number(), &event, 1);
}

std::optional<JobEvent> JobEventQueue::take() const
{
    JobEvent event = JobEvent::Running;
    return read(m_pipe.reading.number(), &event, 1) == 1 ? std::optional(event) : std::nullopt;
}

bool announceJobEvent(const std::string& folder, JobEvent event)
{
    bool hasListener = false;
    std::error_code error;
    for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end;
         entry.increment(error)) {
        // A pipe whose listener has gone can't be opened.
        if (const auto pipe = Descriptor::open(entry->path(), O_WRONLY | O_NONBLOCK))
            hasListener = write(pipe->number(), &event, 1) == 1 || hasListener;
    }
    return hasListener;
}

} // namespace toroid
