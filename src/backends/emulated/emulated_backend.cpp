// SPDX-License-Identifier: GPL-3.0-only
#include "backends/emulated/emulated_backend.h"

#include "base/cancellation.h"
#include "history/file/draft_file.h"
#include "history/file/export_values.h"
#include "history/file/notes.h"
#include "history/file/replay.h"
#include "history/file/stored_statistics.h"
#include "history/file/toroid_file.h"
#include "slurmtext/time_text.h"

#include <thread>

namespace toroid {
namespace {

/// The pause between two commits. It is longer than a waiting writer sleeps between its attempts to take the lock.
constexpr std::chrono::milliseconds pauseForOtherWriters{5};

Emulator::Listener recordingTo(Recorder& recorder)
{
    return [&recorder](const Event& event, const ClusterState& state) { recorder.record(event, state); };
}

BackendKind kindOf(const EmulatedBackend::Setup& setup)
{
    return setup.config->execution.isReal ? BackendKind::Local : BackendKind::Emulated;
}

Result<> writeInitialState(Database& database, const EmulatedBackend::Setup& setup)
{
    TRY(database.execute("BEGIN"));
    TRY(setBackend(database, kindOf(setup)));
    Recorder recorder(database);
    const Emulator emulator(setup.config, setup.start, recordingTo(recorder));
    TRY(recorder.flush(emulator.state()));
    FutureCommandsWriter writer(database);
    for (const auto& input : setup.futureInputs)
        TRY(writer.add(input));
    TRY(writeStatistics(database, {.since = setup.start}));
    return database.execute("COMMIT");
}

} // namespace

EmulatedBackend::Loaded::Loaded(Database& database, ClusterState state, FutureCommandsReader inputs)
    : recorder(database, state.now)
    , emulator(std::move(state), recordingTo(recorder))
    , futureInputs(std::move(inputs))
{
}

Result<std::unique_ptr<EmulatedBackend>> EmulatedBackend::create(const Setup& setup, const std::string& path)
{
    if (path.empty()) {
        auto database = TRY(createInMemory());
        TRY(writeInitialState(database, setup));
        return adopt(std::move(database));
    }

    const auto draft = TRY(DraftFile::create(path));
    TRY(writeInitialState(draft->database(), setup));
    // If another process has created the file meanwhile, use that file.
    if (auto published = draft->publish(); !published && !existsAndIsNotEmpty(path))
        return tl::make_unexpected(published.error());
    return open(path, kindOf(setup));
}

Result<std::unique_ptr<EmulatedBackend>> EmulatedBackend::open(const std::string& path, BackendKind kind)
{
    auto database = TRY(openHistory(path));
    const auto storedKind = TRY(readBackendKind(database));
    if (storedKind != BackendKind::Emulated && storedKind != BackendKind::Local)
        return fail("{}: it holds a recorded history, which can't be continued; fork it", path);
    if (storedKind != kind)
        return fail("{}: {}", path,
                    kind == BackendKind::Local
                        ? "it holds an emulated cluster, and no job of that is ever run; choose another file"
                        : "its jobs really run, so it can't be emulated");
    return adopt(std::move(database));
}

Result<std::unique_ptr<EmulatedBackend>> EmulatedBackend::adopt(Database database)
{
    std::unique_ptr<EmulatedBackend> backend(new EmulatedBackend(std::move(database)));
    TRY(backend->refresh());
    return backend;
}

Result<> EmulatedBackend::refresh()
{
    return m_writing ? Result<>() : m_database.inspect([this] { return load(); });
}

Result<> EmulatedBackend::reload()
{
    m_dataVersion.reset();
    return refresh();
}

/// Must be called within a transaction, so that everything comes from one version of the file.
Result<> EmulatedBackend::load()
{
    const auto span = TRY(recordedSpan(m_database));
    const auto version = TRY(m_database.dataVersion());
    if (version == m_dataVersion)
        return {};
    Replay replay(m_database);
    TRY(replay.seek(span.until));
    m_loaded =
        std::make_unique<Loaded>(m_database, replay.state(), TRY(FutureCommandsReader::open(m_database, span.until)));
    const auto highestJobNote = TRY(readNote(m_database, Note::HighestJob));
    m_loaded->highestFutureJobId = static_cast<JobId>(parseInteger(highestJobNote.value_or("")).value_or(0));
    m_loaded->emulator.setStatistics(TRY(readStatistics(m_database)).value_or(Statistics{.since = span.from}));
    m_dataVersion = version;
    return {};
}

Result<> EmulatedBackend::beginWrite()
{
    if (m_writing)
        return {};
    TRY(m_database.beginWrite());
    auto loaded = load();
    m_writing = loaded.has_value();
    if (!m_writing)
        std::ignore = m_database.execute("ROLLBACK");
    return loaded;
}

Result<Reply> EmulatedBackend::execute(const Actor& actor, Command command)
{
    TRY(beginWrite());
    dropExportValues(command);
    auto* submission = std::get_if<SubmitJob>(&command);
    if (submission != nullptr && !submission->id && state().lastJobId < m_loaded->highestFutureJobId)
        submission->id = m_loaded->highestFutureJobId + 1;
    return m_loaded->emulator.execute(actor, std::move(command));
}

Result<> EmulatedBackend::edit(const std::function<void(Emulator&)>& change)
{
    TRY(beginWrite());
    change(m_loaded->emulator);
    return {};
}

Result<> EmulatedBackend::resetStatistics()
{
    TRY(beginWrite());
    m_loaded->emulator.setStatistics(m_loaded->emulator.statistics().afterReset(state().now));
    return {};
}

std::optional<Time> EmulatedBackend::nextWake()
{
    const auto wake = m_loaded->emulator.nextWake();
    const auto input = m_loaded->futureInputs.nextTime();
    return input ? std::min(*input, wake.value_or(endOfTime)) : wake;
}

Result<> EmulatedBackend::advance(Seconds duration)
{
    TRY(beginWrite());
    if (state().now + duration > endOfTime)
        return fail("the clock can't go beyond the year 9999");

    while (true) {
        const auto target = state().now + duration;
        TRY(advanceUntilCommitDue(target));
        // Track the remaining duration, not the target, because another writer may move the clock too.
        duration = target - state().now;
        if (duration == Seconds())
            return {};
        TRY(commit());
        if (isCancelled())
            return fail("cancelled at {}", formatTime(state().now));
        std::this_thread::sleep_for(pauseForOtherWriters);
        TRY(beginWrite());
    }
}

/// Advances to the target, but stops early, between two emulated seconds, when a commit is due.
Result<> EmulatedBackend::advanceUntilCommitDue(Time target)
{
    const auto isCommitDue = [this, due = std::chrono::steady_clock::now() + m_commitInterval] {
        return m_database.isOpenToOtherProcesses() && std::chrono::steady_clock::now() >= due;
    };
    auto& emulator = m_loaded->emulator;
    auto& futureInputs = m_loaded->futureInputs;
    do {
        emulator.advanceTo(std::min(target, nextWake().value_or(target)));
        for (auto time = futureInputs.nextTime(); time && *time <= state().now; time = futureInputs.nextTime()) {
            auto input = TRY(futureInputs.take()).resolvedIn(state());
            dropExportValues(input.command);
            if (const auto reply = emulator.execute(input.actor, std::move(input.command)); !reply)
                ++m_refusals[reply.error().summary];
        }
    } while (state().now < target && !isCancelled() && !isCommitDue());
    return {};
}

Result<> EmulatedBackend::tick(Seconds duration)
{
    if (const auto target = state().now + duration; target < nextWake().value_or(endOfTime)) {
        m_loaded->emulator.advanceTo(target);
        return {};
    }
    const auto advanced = advance(duration);
    const auto committed = commit();
    return advanced ? committed : advanced;
}

Result<> EmulatedBackend::commit()
{
    if (!m_writing && m_loaded->recorder.isUpToDate(state()))
        return {};
    TRY(beginWrite());
    m_writing = false;
    auto written = m_loaded->recorder.flush(state());
    if (written)
        written = writeStatistics(m_database, m_loaded->emulator.statistics());
    if (written)
        written = m_database.execute("COMMIT");
    if (!written) {
        std::ignore = m_database.execute("ROLLBACK");
        std::ignore = reload();
    }
    return written;
}

} // namespace toroid
