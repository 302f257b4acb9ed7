// SPDX-License-Identifier: GPL-3.0-only
#include "models/timeline.h"

#include "history/toroid_file.h"
#include "launch/spool.h"
#include <filesystem>

namespace toroid {

Timeline::Timeline(std::unique_ptr<Backend> present, std::string path)
    : m_present(std::move(present))
    , m_path(std::move(path))
{
}

Result<> Timeline::seek(Time time)
{
    const auto& state = m_present->state();
    time = std::max(time, state.origin);
    if (time >= state.now) {
        m_past.reset();
        return {};
    }
    if (!m_past)
        m_past = std::make_unique<ReplayBackend>(m_present->history());
    auto result = m_past->seek(time);
    if (!result)
        m_past.reset();
    return result;
}

Result<> Timeline::play(Seconds duration)
{
    if (m_past)
        return seek(m_past->state().now + duration);
    return m_present->nextWake() ? m_present->tick(duration) : Result<>();
}

Transcript Timeline::run(const Words& words, const Caller& caller)
{
    auto& backend = shown();
    auto result = backend.refresh();
    if (result) {
        auto transcript = runCommand(words, backend, caller);
        result = backend.commit();
        if (result)
            return transcript;
    }
    Transcript failure;
    failure.addError(words.front(), result.error());
    return failure;
}

Result<> Timeline::saveAs(const std::string& path)
{
    TRY(m_present->commit());
    const bool isReal = m_present->state().config->execution.isReal;
    if (std::error_code ignored; isReal && std::filesystem::equivalent(path, m_path, ignored))
        return {};
    if (Spool::of(path).isLocked())
        return fail("{}: its jobs are being run, so it can't be replaced", path);
    const auto draft = TRY(DraftFile::create(path));
    TRY(m_present->history().copyTo(draft->database()));
    TRY(draft->publish(DraftFile::Existing::Replace));

    if (isReal)
        return {};
    auto saved = TRY(EmulatedBackend::open(path));
    const auto moment = shown().state().now;
    m_past.reset();
    m_present = std::move(saved);
    m_path = path;
    return seek(moment);
}

Backend& Timeline::shown()
{
    return m_past ? static_cast<Backend&>(*m_past) : *m_present;
}

SnapshotPtr Timeline::snapshot()
{
    return std::make_shared<const Snapshot>(Snapshot{
        .state = shown().state(),
        .present = m_present->state(),
        .isReplay = m_past != nullptr,
        .hasFuture = m_present->nextWake().has_value(),
        .path = m_path,
        .isRunning = m_present->isRunning(),
    });
}

} // namespace toroid
