// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "history/file/future_commands.h"
#include "support/random_commands.h"

namespace toroid::testing {

/// Two days of jobs of all sizes for 16 nodes, at about 90% load.
inline FutureCommands busyDays(Time start, int seed)
{
    Random random(seed);
    FutureCommands inputs;
    const auto end = start + std::chrono::days(2);
    for (auto time = start + std::chrono::minutes(1); time < end; time += Seconds(random.between(1, 680))) {
        auto request = std::make_shared<JobRequest>();
        request->user = request->account = random.oneIn(2) ? "ann" : "bob";
        request->minNodes = request->maxNodes = random.oneIn(6) ? 12 : random.between(1, 2);
        request->timeLimit = request->emulatedRunTime = std::chrono::minutes(random.between(2, 48));
        inputs.push_back({time, {request->user}, SubmitJob{request}});
    }
    return inputs;
}

} // namespace toroid::testing
