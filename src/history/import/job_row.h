// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/job_record.h"
#include "history/import/written_time.h"

namespace toroid {

/// What a column can mean.
enum class JobField : std::uint8_t {
    Id,
    Submit,
    Start,
    Wait,
    End,
    Elapsed,
    Nodes,
    Cpus,
    Limit,
    LimitMinutes,
    State,
    Name,
    User,
    Account,
    Partition,
    NodeList,
    Eligible,
    ExitCode,
    Qos,
    Reservation,
    Comment,
    Memory,
    Tres,
    Flags,
    RawId,
    Cluster,
    TotalCpu,
    RequestedCpus,
    RequestedTres,
};

/// As `--map` names them.
constexpr auto jobFields = std::to_array<Keyword<JobField>>({
    {JobField::Id, "id"},
    {JobField::Submit, "submit"},
    {JobField::Start, "start"},
    {JobField::Wait, "wait"},
    {JobField::End, "end"},
    {JobField::Elapsed, "elapsed"},
    {JobField::Nodes, "nodes"},
    {JobField::Cpus, "cpus"},
    {JobField::Limit, "limit"},
    {JobField::LimitMinutes, "limit-minutes"},
    {JobField::State, "state"},
    {JobField::Name, "name"},
    {JobField::User, "user"},
    {JobField::Account, "account"},
    {JobField::Partition, "partition"},
    {JobField::NodeList, "node-list"},
    {JobField::Eligible, "eligible"},
    {JobField::ExitCode, "exit-code"},
    {JobField::Qos, "qos"},
    {JobField::Reservation, "reservation"},
    {JobField::Comment, "comment"},
    {JobField::Memory, "memory"},
    {JobField::Tres, "tres"},
    {JobField::Flags, "flags"},
    {JobField::RawId, "raw-id"},
    {JobField::Cluster, "cluster"},
    {JobField::TotalCpu, "total-cpu"},
    {JobField::RequestedCpus, "requested-cpus"},
    {JobField::RequestedTres, "requested-tres"},
});

/// One row of a list of jobs, with its values understood but not yet put together.
struct JobRow {
    int line = 0;
    /// The id as it was written, less any step.
    std::string label;
    /// `batch` or `0`, in a step's row.
    std::string step;
    /// Of an array whose tasks share the row, as in `7_[1-9%2]`.
    std::vector<int> tasks;
    /// All but the times and the state.
    JobRecord record;
    std::optional<JobState> state;
    std::optional<WrittenTime> submit;
    std::optional<WrittenTime> eligible;
    std::optional<WrittenTime> start;
    std::optional<WrittenTime> end;
    std::optional<Seconds> wait;
    std::optional<Seconds> elapsed;
    std::string memory;
    /// For a job that was given nothing: from 23.02.5 on, sacct counts no CPUs for one that hasn't started.
    std::int64_t requestedCpus = 0;
    Counts requestedTres;

    /// sacct gives such a job its end for a start.
    bool hadNoNodes = false;

    /// The error says what the text should have been.
    Result<> read(JobField field, std::string_view text);
    /// Fills in the size and the TRES from each other, once all cells are read.
    void settleSize();
};

} // namespace toroid
