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

/// Longer than a writer that waits for the lock sleeps between its tries.
constexpr std::chrono::milliseconds pauseForOtherWriters{5};

Emulator::Listener recordingTo(Recorder& recorder)
{
    return [&recorder](const Event& event, const ClusterState& state) { recorder.record(event, state); };
}

BackendKind kindOf(const EmulatedBackend::Blueprint& blueprint)
{
    return blueprint.config->execution.isReal ? BackendKind::Local : BackendKind::Emulated;
}

Result<> writeBeginning(Database& database, const EmulatedBackend::Blueprint& blueprint)
{
    TRY(database.execute("BEGIN"));
    TRY(setBackend(database, kindOf(blueprint)));
    Recorder recorder(database);
    const Emulator emulator(blueprint.config, blueprint.start, recordingTo(recorder));
    TRY(recorder.flush(emulator.state()));
    FutureInputsWriter agenda(database);
    for (const auto& input : blueprint.agenda)
        TRY(agenda.add(input));
    TRY(writeStatistics(database, {.since = blueprint.start}));
    return database.execute("COMMIT");
}

} // namespace

EmulatedBackend::Running::Running(Database& database, ClusterState state, FutureInputsReader inputs)
    : recorder(database, state.now)
    , emulator(std::move(state), recordingTo(recorder))
    , agenda(std::move(inputs))
{
}

Result<std::unique_ptr<EmulatedBackend>> EmulatedBackend::create(const Blueprint& blueprint, const std::string& path)
{
    if (path.empty()) {
        auto database = TRY(createInMemory());
        TRY(writeBeginning(database, blueprint));
        return adopt(std::move(database));
    }

    const auto draft = TRY(DraftFile::create(path));
    TRY(writeBeginning(draft->database(), blueprint));
    // If another process has made the file meanwhile, that one is the cluster.
    if (auto published = draft->publish(); !published && !holdsData(path))
        return tl::make_unexpected(published.error());
    return open(path, kindOf(blueprint));
}

Result<std::unique_ptr<EmulatedBackend>> EmulatedBackend::open(const std::string& path, BackendKind kind)
{
    auto database = TRY(openHistory(path));
    if (const auto found = TRY(backendOf(database)); found != BackendKind::Emulated && found != BackendKind::Local)
        return fail("{}: it holds a recorded history, which can't be continued; fork it", path);
    if (TRY(backendOf(database)) != kind)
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

/// Within a transaction, so that all of it comes from one version of the file.
Result<> EmulatedBackend::load()
{
    const auto span = TRY(recordedSpan(m_database));
    const auto version = TRY(m_database.dataVersion());
    if (version == m_dataVersion)
        return {};
    Replay replay(m_database);
    TRY(replay.seek(span.until));
    m_running =
        std::make_unique<Running>(m_database, replay.state(), TRY(FutureInputsReader::open(m_database, span.until)));
    const auto planned = TRY(readNote(m_database, Note::HighestJob));
    m_running->highestPlannedId = static_cast<JobId>(parseInteger(planned.value_or("")).value_or(0));
    m_running->emulator.setStatistics(TRY(readStatistics(m_database)).value_or(Statistics{.since = span.from}));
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
    if (submission != nullptr && !submission->id && state().lastJobId < m_running->highestPlannedId)
        submission->id = m_running->highestPlannedId + 1;
    return m_running->emulator.execute(actor, std::move(command));
}

Result<> EmulatedBackend::edit(const std::function<void(Emulator&)>& change)
{
    TRY(beginWrite());
    change(m_running->emulator);
    return {};
}

Result<> EmulatedBackend::resetStatistics()
{
    TRY(beginWrite());
    m_running->emulator.setStatistics({.since = state().now});
    return {};
}

std::optional<Time> EmulatedBackend::nextWake()
{
    const auto wake = m_running->emulator.nextWake();
    const auto input = m_running->agenda.nextTime();
    return input ? std::min(*input, wake.value_or(endOfTime)) : wake;
}

Result<> EmulatedBackend::advance(Seconds duration)
{
    TRY(beginWrite());
    if (state().now + duration > endOfTime)
        return fail("the clock can't go beyond the year 9999");

    while (true) {
        const auto target = state().now + duration;
        TRY(advanceForAWhile(target));
        // Counted as a duration, because another writer may move the clock as well.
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

/// Stops early, between two seconds of the cluster's clock, once a commit is due.
Result<> EmulatedBackend::advanceForAWhile(Time target)
{
    const auto isCommitDue = [this, due = std::chrono::steady_clock::now() + m_commitInterval] {
        return m_database.isSharedFile() && std::chrono::steady_clock::now() >= due;
    };
    auto& emulator = m_running->emulator;
    auto& agenda = m_running->agenda;
    do {
        emulator.advanceTo(std::min(target, nextWake().value_or(target)));
        for (auto time = agenda.nextTime(); time && *time <= state().now; time = agenda.nextTime()) {
            auto input = TRY(agenda.take(state()));
            dropExportValues(input.command);
            // Slurm's part of a refusal is the same for all of a kind; the particulars after it aren't.
            if (const auto reply = emulator.execute(input.actor, std::move(input.command)); !reply)
                ++m_refusals[std::string(split(reply.error().message(), ':').front())];
        }
    } while (state().now < target && !isCancelled() && !isCommitDue());
    return {};
}

Result<> EmulatedBackend::tick(Seconds duration)
{
    if (const auto target = state().now + duration; target < nextWake().value_or(endOfTime)) {
        m_running->emulator.advanceTo(target);
        return {};
    }
    const auto advanced = advance(duration);
    const auto committed = commit();
    return advanced ? committed : advanced;
}

Result<> EmulatedBackend::commit()
{
    if (!m_writing && m_running->recorder.isUpToDate(state()))
        return {};
    TRY(beginWrite());
    m_writing = false;
    auto written = m_running->recorder.flush(state());
    if (written)
        written = writeStatistics(m_database, m_running->emulator.statistics());
    if (written)
        written = m_database.execute("COMMIT");
    if (!written) {
        std::ignore = m_database.execute("ROLLBACK");
        std::ignore = reload();
    }
    return written;
}

} // namespace toroid
