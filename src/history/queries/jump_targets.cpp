// SPDX-License-Identifier: GPL-3.0-only
#include "history/queries/jump_targets.h"

#include "history/codec/codec.h"
#include "history/file/checksums.h"

namespace toroid {
namespace {

template <class... Kinds>
bool holdsNoneOf(const Fact& fact)
{
    return (!std::holds_alternative<Kinds>(fact) && ...);
}

Result<std::optional<Time>> findEvent(Database& database, Time from, bool forward)
{
    auto chunks = TRY(database.prepare(
        forward ? "SELECT events FROM journal WHERE last_time > ? ORDER BY last_time, chunk"
                : "SELECT events FROM journal WHERE chunk <= coalesce((SELECT chunk FROM journal WHERE last_time >= ? "
                  "ORDER BY last_time, chunk LIMIT 1), (SELECT max(chunk) FROM journal)) ORDER BY chunk DESC"));
    chunks.with(from);
    while (TRY(chunks.step())) {
        auto events = TRY(withErrorContext(database.name() + ": the file is damaged: its journal",
                                           codec::decodeEvents(chunks.bytes(0))));
        if (!forward)
            std::ranges::reverse(events);
        for (const auto& [time, fact] : events) {
            if ((forward ? time > from : time < from)
                && holdsNoneOf<ClockAdvanced, PassTimers, JobWaiting, JobPlanned, PrioritiesChanged, BootedNodesHeld,
                               UsageReported>(fact))
                return std::optional(time);
        }
    }
    return std::optional<Time>();
}

} // namespace

Result<std::optional<Time>> findJumpTarget(Database& database, JumpTarget target, Time from, TimeDirection direction)
{
    const bool forward = direction == TimeDirection::Future;
    if (target == JumpTarget::Event)
        return findEvent(database, from, forward);
    const bool isFault = target == JumpTarget::Fault;
    auto row = TRY((isFault ? tables::incidents : tables::bookmarks)
                       .select(database, {"time", forward ? "time > ?" : "time < ?", isFault ? "is_fault" : "1",
                                          forward ? "ORDER BY time LIMIT 1" : "ORDER BY time DESC LIMIT 1"}));
    return TRY(row.with(from).step()) ? std::optional(row.time(0)) : std::nullopt;
}

} // namespace toroid
