// SPDX-License-Identifier: GPL-3.0-only
#include "history/file/future_commands.h"

#include "history/codec/codec.h"
#include "history/file/checksums.h"
#include "history/file/export_values.h"

namespace toroid {
namespace {

/// Lets `editFunction` edit the list of jobs that a command is about.
void editJobIds(Command& command, const std::function<void(std::vector<JobId>&)>& editFunction)
{
    std::visit(
        [&]<class Kind>(Kind& typedCommand) {
            if constexpr (requires { typedCommand.ids; }) {
                editFunction(typedCommand.ids);
            } else if constexpr (requires {
                                     { typedCommand.id } -> std::same_as<JobId&>;
                                 }) {
                std::vector ids{typedCommand.id};
                editFunction(ids);
                typedCommand.id = ids.empty() ? 0 : ids.front();
            }
        },
        command);
}

Result<TimedCommand> decodeStoredInput(const Database& database, std::string_view bytes)
{
    return withErrorContext(database.name() + ": the file is damaged: its agenda", codec::decodeInput(bytes));
}

} // namespace

Result<> FutureCommandsWriter::add(TimedCommand input, const ClusterState& state)
{
    dropExportValues(input.command);
    Words labels;
    editJobIds(input.command, [&](const std::vector<JobId>& ids) {
        for (const JobId id : ids) {
            if (const auto* job = state.jobs.find(id))
                labels.push_back(job->label());
        }
    });
    if (!m_insert)
        m_insert = TRY(m_database->prepare(tables::agenda.replaceStatement()));
    return m_insert->with(input.time, Blob{codec::encode(input)}, joined(labels, ",")).run();
}

Result<FutureCommandsReader> FutureCommandsReader::open(Database& database, Time now)
{
    FutureCommandsReader reader(database, now);
    TRY(reader.readNextBatch());
    return reader;
}

Result<> FutureCommandsReader::readNextBatch()
{
    auto rows = TRY(tables::agenda.select(*m_database, {.selectList = "time, id, input, jobs",
                                                        .range = "(time, id) > (?, ?)",
                                                        .orderAndLimit = "ORDER BY time, id LIMIT 256"}));
    rows.with(m_lastTime, m_lastId);
    while (TRY(rows.step())) {
        auto input = TRY(decodeStoredInput(*m_database, rows.bytes(2)));
        m_entries.push_back({std::move(input), listItems(rows.bytes(3))});
        m_lastTime = rows.time(0);
        m_lastId = rows.integer(1);
    }
    return {};
}

std::optional<Time> FutureCommandsReader::nextTime() const
{
    return m_entries.empty() ? std::nullopt : std::optional(m_entries.front().input.time);
}

Result<StoredInput> FutureCommandsReader::take()
{
    // Read ahead before the last entry goes, because nextTime() looks only at the entries in memory.
    if (m_entries.size() == 1)
        TRY(readNextBatch());
    auto entry = std::move(m_entries.front());
    m_entries.pop_front();
    return entry;
}

TimedCommand StoredInput::resolvedIn(const ClusterState& state) &&
{
    if (jobLabels.empty())
        return std::move(input);

    const bool includesFinishedJobs = std::holds_alternative<RequeueJobs>(input.command);
    editJobIds(input.command, [&](std::vector<JobId>& ids) {
        ids.clear();
        for (const auto& label : jobLabels) {
            for (const auto* job : state.jobsNamed(parseJobReference(label).value_or(JobReference()))) {
                if (includesFinishedJobs || !job->isFinished())
                    ids.push_back(job->id);
            }
        }
        // No job has id 0, so the command will be refused instead of succeeding without effect.
        if (ids.empty())
            ids.push_back(0);
    });
    return std::move(input);
}

Result<std::optional<Time>> endOfFutureCommands(Database& database)
{
    const auto last = TRY(database.integer("SELECT max(time) FROM agenda"));
    return last ? std::optional(fromUnixSeconds(*last)) : std::nullopt;
}

Result<> copyFutureCommands(Database& source, Database& target, Time time)
{
    auto rows = TRY(tables::agenda.select(
        source, {.selectList = "time, input, jobs", .range = "time > ?", .orderAndLimit = "ORDER BY time, id"}));
    auto insert = TRY(target.prepare(tables::agenda.replaceStatement()));
    rows.with(time);
    while (TRY(rows.step())) {
        auto input = TRY(decodeStoredInput(source, rows.bytes(1)));
        dropExportValues(input.command);
        TRY(insert.with(rows.time(0), Blob{codec::encode(input)}, rows.bytes(2)).run());
    }
    return {};
}

Result<> editFutureCommands(Database& database, const std::function<Result<InputEdit>(StoredInput&)>& editFunction)
{
    auto rows = TRY(tables::agenda.select(database, {.selectList = "id, input, jobs", .orderAndLimit = "ORDER BY id"}));
    while (TRY(rows.step())) {
        StoredInput stored{TRY(decodeStoredInput(database, rows.bytes(1))), listItems(rows.bytes(2))};
        const auto edit = TRY(editFunction(stored));
        if (edit == InputEdit::Deleted) {
            TRY(database.run("DELETE FROM agenda WHERE id = ?", rows.integer(0)));
        } else if (edit == InputEdit::Changed) {
            TRY(database.run("UPDATE agenda SET input = ? WHERE id = ?", Blob{codec::encode(stored.input)},
                             rows.integer(0)));
            TRY(database.run(tables::agenda.checksumUpdate("id = ?"), rows.integer(0)));
        }
    }
    return {};
}

} // namespace toroid
