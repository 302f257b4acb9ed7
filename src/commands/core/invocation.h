// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"
#include "cluster/job_record.h"
#include "cluster/statistics.h"
#include "commands/core/options.h"

#include <functional>

namespace toroid {

/// What command lines need of a cluster. Every backend provides it.
class Controller {
public:
    Controller() = default;
    Controller(const Controller&) = delete;
    Controller& operator=(const Controller&) = delete;
    virtual ~Controller() = default;

    [[nodiscard]] virtual const ClusterState& state() const = 0;

    /// Whether the jobs ran on a real cluster and are known only from its reports, so that what they used is unknown.
    [[nodiscard]] virtual bool isObserved() { return false; }

    /// Jobs that sbatch has just sent to another process show in the state only after this.
    virtual Result<> settle() { return {}; }

    /// Runs that ended no later than the state's time, latest first.
    virtual Result<std::vector<JobRecord>> finishedJobs(JobQuery query) = 0;

    /// All that has happened up to the state's time, each event with the state before it.
    virtual Result<> readJournal(const std::function<void(const Event&, const ClusterState&)>& hear) = 0;
    virtual Result<Reply> execute(const Actor& actor, Command command) = 0;
    virtual Result<> advance(Seconds duration) = 0;

    /// Measurements aren't part of the history, so a replay has none.
    virtual Result<Statistics> statistics() = 0;
    virtual Result<> resetStatistics() = 0;
};

/// Who gives commands, and what a shell would provide them with.
struct Caller {
    Actor actor;
    std::string workDirectory;
    /// Where `scontrol reconfigure` reads from. If empty, from where the configuration came last time.
    std::string configPath;
    /// Where sbatch gets a script that isn't named. May be empty.
    std::function<Result<std::string>()> readInput;
    /// Whether it can stay with a real job, as srun, salloc and `sbatch --wait` do.
    bool canAttend = false;
    /// The real job that it runs in; empty for none.
    std::string enclosingJob;
};

/// What is left for the caller to do once a command on a real job has been committed.
struct JobWait {
    enum class Kind : std::uint8_t { AwaitEnd, RunStep, HoldAllocation };

    Kind kind = Kind::AwaitEnd;
    JobId job = 0;
    /// The job was made for this command, and ends with it.
    bool ownsJob = true;
    Options options;
    std::shared_ptr<const JobRequest> request;
};

/// One command line being carried out. Its output is held back, as it acknowledges changes not yet committed.
struct Invocation {
    Controller& cluster;
    const Caller& caller;
    std::string output;
    Words warnings;
    /// What Slurm says on standard error although nothing is wrong.
    Words notes;
    std::optional<JobWait> attendance;
    Reply reply;

    [[nodiscard]] const ClusterState& state() const { return cluster.state(); }

    Result<> execute(Command command)
    {
        reply = TRY(cluster.execute(caller.actor, std::move(command)));
        return {};
    }

    void printLine(std::string_view line)
    {
        output += line;
        output += '\n';
    }
};

using Arguments = std::span<const std::string>;

} // namespace toroid
