// SPDX-License-Identifier: GPL-3.0-only
#include "gui/session/timeline.h"

#include "backends/open/open_backend.h"
#include "backends/slurm/slurm_backend.h"
#include "gui/session/refusal.h"
#include "history/file/draft_file.h"
#include "history/file/toroid_file.h"
#include "launch/spool.h"

#include <QThreadPool>
#include <filesystem>

namespace toroid {
namespace {

/// Deletes a snapshot, on another thread if it is large. Its last owner is usually a view, and freeing a long queue on
/// the GUI thread would freeze the window.
void deleteSnapshot(const Snapshot* snapshot)
{
    constexpr int largeJobCount = 5000;
    std::shared_ptr<const Snapshot> lastOwner(snapshot);
    if (auto* pool = QThreadPool::globalInstance(); pool != nullptr && lastOwner->state.jobs.size() > largeJobCount)
        pool->start([lastOwner = std::move(lastOwner)] {});
}

} // namespace

Timeline::Timeline(std::unique_ptr<Backend> present, std::string path)
    : m_present(std::move(present))
    , m_path(std::move(path))
{
}

Result<> Timeline::seek(Time time)
{
    const auto& state = m_present->state();
    time = std::max(time, m_present->span().from);
    if (time >= state.now) {
        m_past.reset();
        return {};
    }
    if (!m_past)
        m_past = std::make_unique<ReplayBackend>(m_present->history(), state.jobs);
    auto status = m_past->seek(time);
    if (!status)
        m_past.reset();
    return status;
}

Result<> Timeline::jump(JumpTarget target, TimeDirection direction)
{
    const auto from = shown().state().now;
    const bool mayAdvance = target == JumpTarget::Event && direction == TimeDirection::Future;
    // Limit the attempts, because the scheduler's timers may fire forever without causing an event.
    constexpr int maxAttempts = 1000;
    for (int attempts = 0; attempts < maxAttempts; ++attempts) {
        if (const auto time = TRY(findJumpTarget(m_present->history(), target, from, direction)))
            return seek(*time);
        const auto nextWakeTime = m_present->nextWake();
        if (!mayAdvance || !nextWakeTime)
            break;
        TRY(m_present->tick(std::max(Seconds(1), *nextWakeTime - m_present->state().now)));
    }
    if (target == JumpTarget::Event)
        return seek(mayAdvance ? endOfTime : Time());
    return Refusal::of(direction == TimeDirection::Past ? Refusal::tr("the history has no earlier fault")
                                                        : Refusal::tr("the history has no later fault"));
}

Result<> Timeline::play(Seconds duration)
{
    if (m_past)
        return seek(m_past->state().now + duration);
    return m_present->nextWake() ? m_present->tick(duration) : Result<>();
}

CommandResult Timeline::run(const Words& words, const Caller& caller)
{
    // `prune` acts on the whole history, whichever time is shown.
    const bool isPrune = words.front() == "prune";
    auto& backend = isPrune ? *m_present : shown();
    auto status = backend.refresh();
    if (status) {
        auto result = backend.run(words, caller);
        status = backend.commit();
        if (status && isPrune && m_past)
            status = seek(m_past->state().now);
        if (status)
            return result;
    }
    CommandResult failure;
    failure.addError(words.front(), status.error());
    return failure;
}

Result<> Timeline::saveAs(const std::string& path)
{
    TRY(m_present->commit());
    const bool isReal = m_present->state().config->execution.isReal || m_present->isRunning();
    if (std::error_code ignored; isReal && std::filesystem::equivalent(path, m_path, ignored))
        return {};
    if (Spool::of(path).isLocked())
        return Refusal::of(Refusal::tr("%1: its jobs are being run or recorded, so it can't be replaced")
                               .arg(QString::fromStdString(path)));
    const auto draft = TRY(DraftFile::create(path));
    TRY(m_present->history().copyTo(draft->database()));
    TRY(draft->publish(DraftFile::Existing::Replace));

    if (isReal)
        return {};
    auto savedBackend = TRY(openBackend(path));
    const auto moment = shown().state().now;
    m_past.reset();
    m_present = std::move(savedBackend);
    m_path = path;
    return seek(moment);
}

Backend& Timeline::shown()
{
    return m_past ? static_cast<Backend&>(*m_past) : *m_present;
}

SnapshotPtr Timeline::snapshot()
{
    auto& history = m_present->history();
    Snapshot snapshot{
        .state = shown().state(),
        .present = m_present->state(),
        .isReplay = m_past != nullptr,
        .hasFuture = m_present->nextWake().has_value(),
        .path = m_path,
        .isRunning = m_present->isRunning(),
        .kind = readBackendKind(history).value_or(BackendKind::Emulated),
        .beginning = m_present->span().from,
        .bookmarks = readBookmarks(history).value_or(std::vector<Bookmark>()),
        .isInferred = readNote(history, Note::InferredMachine).value_or(std::nullopt).has_value(),
    };
    if (snapshot.kind == BackendKind::Slurm)
        snapshot.gaps = readContactGaps(history).value_or(std::vector<TimeSpan>());
    if (const auto* live = dynamic_cast<const SlurmBackend*>(m_present.get())) {
        snapshot.live = live->connection()->status();
        snapshot.connection = live->connection();
    }
    return {new Snapshot(std::move(snapshot)), deleteSnapshot};
}

} // namespace toroid
