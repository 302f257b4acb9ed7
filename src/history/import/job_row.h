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
    Planned,
    Constraints,
    SubmitLine,
    Priority,
    Gres,
    RequestedGres,
    MaxRss,
    Tasks,
    /// These five are as `export csv` writes them.
    Gpus,
    GpuTypes,
    MemoryMb,
    CpuSeconds,
    PeakMemoryMb,
};

/// The names that `--map` takes.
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
    {JobField::Planned, "planned"},
    {JobField::Constraints, "constraints"},
    {JobField::SubmitLine, "submit-line"},
    {JobField::Priority, "priority"},
    {JobField::Gres, "gres"},
    {JobField::RequestedGres, "requested-gres"},
    {JobField::MaxRss, "max-rss"},
    {JobField::Tasks, "tasks"},
});

/// The parsed cells of one row. Its times are not yet converted, as that depends on the other rows.
struct JobRow {
    int line = 0;
    /// The id as it was written, without any step.
    std::string label;
    /// In a step's row, the step, such as `batch` or `0`.
    std::string step;
    /// The indexes of the array tasks that share the row, as in `7_[1-9%2]`.
    std::vector<int> tasks;
    /// The record has everything but the times and the state.
    JobRecord record;
    std::optional<JobState> state;
    std::optional<WrittenTime> submit;
    std::optional<WrittenTime> eligible;
    std::optional<WrittenTime> start;
    std::optional<WrittenTime> end;
    std::optional<Seconds> wait;
    /// sacct's Planned: the wait since the job became eligible.
    std::optional<Seconds> planned;
    std::optional<Seconds> elapsed;
    /// AllocGRES for the whole job and ReqGRES for each node, which sacct had before 20.11. They are named as TRES.
    Counts gres;
    Counts requestedGresPerNode;
    int taskCount = 0;
    std::int64_t totalMemoryMb = 0;
    std::string memory;
    std::int64_t requestedCpus = 0;

    /// For a job without nodes, sacct prints the end time as the start time.
    bool hadNoNodes = false;

    /// Parses one cell. The error says what the cell should have been.
    Result<> read(JobField field, std::string_view text);
    /// Fills in a missing size from the TRES, and missing TRES from the other cells. Call it after all cells are read.
    void completeSize();

private:
    void addGresToTres();
    void addMemoryToTres();
    void completeRequestedTres();
};

} // namespace toroid
