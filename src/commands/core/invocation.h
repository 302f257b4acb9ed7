// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"
#include "cluster/job_record.h"
#include "cluster/statistics.h"
#include "commands/core/options.h"

#include <functional>
#include <map>
#include <utility>

namespace toroid {

/// The interface through which command lines read and change a cluster. Every backend implements it.
class Controller {
public:
    Controller() = default;
    Controller(const Controller&) = delete;
    Controller& operator=(const Controller&) = delete;
    virtual ~Controller() = default;

    [[nodiscard]] virtual const ClusterState& state() const = 0;

    /// Returns true if the jobs are known only from a real cluster's reports, so their resource usage is unknown.
    [[nodiscard]] virtual bool isFromRealSlurm() { return false; }

    /// Has a Local cluster's server commit the jobs that sbatch has just sent it, so that they appear in state().
    virtual Result<> settle() { return {}; }

    /// Returns the runs that had ended by the state's time, latest first.
    virtual Result<std::vector<JobRecord>> finishedJobs(JobQuery query) = 0;

    /// Calls `callback` for each event up to the state's time, with the state before that event.
    virtual Result<> readJournal(const std::function<void(const Event&, const ClusterState&)>& callback) = 0;
    virtual Result<Reply> execute(const Actor& actor, Command command) = 0;
    virtual Result<> advance(Seconds duration) = 0;

    /// Returns sdiag's statistics. They aren't part of the history, so a replay has none.
    virtual Result<Statistics> statistics() = 0;
    virtual Result<> resetStatistics() = 0;
};

/// The user who runs a command, and the environment that their shell would provide.
struct Caller {
    Actor actor;
    std::string workDirectory;
    /// The path that `scontrol reconfigure` reads. If it is empty, the current configuration's path is used.
    std::string configPath;
    /// Reads standard input, for an sbatch without a script name. The function may be unset.
    std::function<Result<std::string>()> readInput;
    /// True if the caller can block until a real job ends, as srun, salloc and `sbatch --wait` need.
    bool canWaitForJob = false;
    /// The id of the real job that the caller runs inside, if any.
    std::string enclosingJob;
    /// The variables that set options, such as SBATCH_PARTITION. Only a command that was typed in a shell has any, so
    /// that a form, the console and a file of commands submit just what they show.
    std::map<std::string, std::string> variables;
    /// Prints a part of a long report at once, and returns false if it can't. The function may be unset.
    std::function<bool(const std::string&)> writeOutput;

    /// Returns an empty string for a variable that isn't set.
    [[nodiscard]] std::string variable(const std::string& name) const
    {
        const auto found = variables.find(name);
        return found != variables.end() ? found->second : "";
    }
};

/// Tells the caller to wait for a real job once the command has been committed.
struct JobWait {
    enum class Kind : std::uint8_t { AwaitEnd, RunStep, HoldAllocation };

    Kind kind = Kind::AwaitEnd;
    JobId job = 0;
    /// True if this command created the job, which then ends when the command does.
    bool ownsJob = true;
    /// The options of the srun, salloc or sbatch that waits.
    Options options;
    std::shared_ptr<const JobRequest> request;
};

/// The context of one running command line. Output is buffered, because it must not confirm changes before they are
/// committed.
struct Invocation {
    Controller& cluster;
    const Caller& caller;
    std::string output;
    Words warnings;
    /// Informational lines that Slurm prints on standard error.
    Words notes;
    std::optional<JobWait> jobWait;
    /// The cluster's answer to the last command that execute() sent.
    Reply reply;
    /// Set by `--iterate`: the caller is to run the command again after this pause, until it is interrupted.
    std::optional<Seconds> repeatAfter;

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

    /// Passes the output on once it has grown, so that a long report needn't fit in memory. Only a command that changes
    /// nothing may call this.
    Result<> flushLongOutput()
    {
        constexpr std::size_t longOutput = std::size_t{64} * 1024;
        if (output.size() >= longOutput && caller.writeOutput && !caller.writeOutput(std::exchange(output, {})))
            return fail("cannot write the output");
        return {};
    }
};

using Arguments = std::span<const std::string>;

} // namespace toroid
