// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/descriptor.h"

#include <optional>
#include <string>

/// Tells programs within a job, such as poe through libpermapi, that the job is suspended and resumed.
namespace toroid {

/// The variable in which a step's processes find the folder for their JobEventQueue.
constexpr const char* eventFolderVariable = "TOROID_STEP_EVENTS";

/// Each enumerator's value is the byte that is written to a JobEventQueue's pipe.
enum class JobEvent : char { Running = 'r', Suspended = 's', Resumed = 'c' };

/// The events that one listener hasn't taken yet. Each listener has a named pipe of its own, so all of them get every
/// event.
class JobEventQueue {
public:
    /// With an empty `folder`, the queue gets only the events of add().
    static Result<JobEventQueue> open(const std::string& folder);

    /// This descriptor is readable while an event waits.
    [[nodiscard]] const Descriptor& descriptor() const { return m_pipe.reading; }
    void add(JobEvent event) const;
    /// Returns the oldest event without waiting.
    [[nodiscard]] std::optional<JobEvent> take() const;

private:
    explicit JobEventQueue(Pipe pipe)
        : m_pipe(std::move(pipe))
    {
    }

    Pipe m_pipe;
};

/// Adds the event to every open queue in the folder, without blocking. Returns whether any queue took it.
bool announceJobEvent(const std::string& folder, JobEvent event);

} // namespace toroid
