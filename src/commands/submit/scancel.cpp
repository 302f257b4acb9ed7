// SPDX-License-Identifier: GPL-3.0-only
#include "commands/core/programs.h"
#include "commands/core/steps.h"
#include "slurmtext/signal_names.h"

#include <csignal>
#include <set>

namespace toroid {
namespace {

constexpr auto scancelOptions = std::to_array<OptionSpec>({
    {"user", 'u', "NAMES", "only jobs of these users"},
    {"me", 0, "", "only your own jobs"},
    {"account", 'A', "NAMES", "only jobs of these accounts"},
    {"partition", 'p', "NAMES", "only jobs in these partitions"},
    {"name", 'n', "NAMES", "only jobs with these names", "jobname"},
    {"qos", 'q', "NAMES", "only jobs with these QOS"},
    {"reservation", 'R', "NAMES", "only jobs in these reservations"},
    {"state", 't', "STATE", "only PENDING, RUNNING or SUSPENDED jobs"},
    {"nodelist", 'w', "HOSTS", "only jobs that run on these nodes"},
    {"signal", 's', "SIGNAL", "send this, by name or number, instead"},
    {"batch", 'b', "", "signal a real job's script, and not its steps"},
    {"full", 'f', "", "signal all of a real job's processes"},
    {"quiet", 'Q', "", "say nothing of jobs that have ended"},
    {"wckey", 0, "KEYS", "only jobs with these wckeys"},
    {"clusters", 'M', "NAME", "no effect, if it names this cluster"},
    {"ctld", 0, "", "no effect"},
    {"cron", 'c', "", "no effect: there is no scrontab"},
    {"hurry", 'H', "", "no effect: there are no burst buffers"},
    {"verbose", 'v', "", "no effect"},
    {"interactive", 'i', "", "refused: no command asks questions"},
    {"sibling", 0, "NAME", "refused: there are no federations"},
});

constexpr auto filterOptions = std::to_array<std::string_view>(
    {"user", "me", "account", "partition", "name", "qos", "reservation", "state", "nodelist", "wckey"});

/// These signals don't end a process, so an emulated step ignores them.
constexpr std::array harmlessSignals{SIGCHLD, SIGCONT, SIGSTOP, SIGTSTP, SIGTTIN, SIGTTOU, SIGURG, SIGWINCH};

Result<int> parseSignal(const std::string& text)
{
    return withErrorContext("Unknown job signal", parseSignalName(text));
}

bool isRunningStep(const Job& job, int number)
{
    const auto step = std::ranges::find(job.steps, number, &Step::number);
    return step != job.steps.end() ? !step->ended : !job.isPending() && number == implicitStepNumber(job.request->kind);
}

/// Collects the jobs and steps that one scancel command cancels or signals.
class Cancellation {
public:
    Cancellation(Invocation& invocation, const Options& options, int signal)
        : m_invocation(invocation)
        , m_options(options)
        , m_signal(signal)
    {
    }

    /// As in Slurm, a job that has already ended gives only a warning.
    void add(const JobSelector& selector, const JobFilter& filter)
    {
        auto jobs = selector.jobsIn(m_invocation.state());
        std::erase_if(jobs, [&](const Job* job) {
            return job->isFinished() || (selector.step && !isRunningStep(*job, *selector.step));
        });
        if (jobs.empty() && !m_options.has("quiet"))
            m_invocation.warnings.push_back(
                fmt::format("{} {} is unknown or has ended already", selector.step ? "step" : "job", selector.text));

        // An array's pending tasks are skipped if they can't take the signal. A lone job isn't, so that it gives an
        // error.
        for (const auto* job : jobs) {
            if (!filter.passes(*job))
                continue;
            if (selector.step)
                addStep(*job, *selector.step);
            else if (jobs.size() == 1 || (canReceiveSignal(*job) && !isLoneWaitingComponent(*job)))
                m_jobIds.insert(job->id);
        }
    }

    void addMatchingJobs(const JobFilter& filter)
    {
        // Without --user, an ordinary user's filters match only their own jobs. With --user they may match another
        // user's, which admit() then refuses.
        const auto& state = m_invocation.state();
        const auto& actor = m_invocation.caller.actor;
        const bool onlyCallersJobs = !m_options.has("user") && !actor.administers(*state.config);
        for (const auto* job : state.jobs.all()) {
            if (canReceiveSignal(*job) && (!onlyCallersJobs || job->request->user == actor.name) && filter.passes(*job)
                && !isLoneWaitingComponent(*job))
                m_jobIds.insert(job->id);
        }
    }

    Result<> execute()
    {
        std::vector<Command> commands;
        commands.reserve(m_steps.size() + 2);
        for (const auto& [id, step] : m_steps)
            commands.push_back(runsRealJobs() && m_signal != SIGKILL
                                   ? Command(SignalJobs{.ids = {id}, .signal = m_signal, .step = step})
                                   : CancelStep{id, step});
        using enum SignalJobs::Scope;
        if (!m_scriptJobIds.empty())
            commands.emplace_back(SignalJobs{{m_scriptJobIds.begin(), m_scriptJobIds.end()}, m_signal, Shell});
        const std::vector<JobId> ids(m_jobIds.begin(), m_jobIds.end());
        const auto scope = m_options.has("full") ? All : m_options.has("batch") ? Shell : Steps;
        if (!ids.empty())
            commands.push_back(m_signal == SIGKILL ? Command(CancelJobs{ids}) : SignalJobs{ids, m_signal, scope});
        return executeAll(m_invocation, std::move(commands));
    }

private:
    [[nodiscard]] bool runsRealJobs() const { return m_invocation.state().config->execution.isReal; }

    [[nodiscard]] bool canReceiveSignal(const Job& job) const
    {
        return !job.isFinished() && (m_signal == SIGKILL || !job.isPending());
    }

    /// A filter passes over a waiting component unless it has matched the leader, as it can't be cancelled alone.
    [[nodiscard]] bool isLoneWaitingComponent(const Job& job) const
    {
        return job.isPending() && job.id != job.hetLeaderId() && !m_jobIds.contains(job.hetLeaderId())
               && !m_invocation.state().config->scheduler.actsOnWholeHetJob;
    }

    void addStep(const Job& job, int step)
    {
        // --batch and --full reach the script anyway, and it mustn't get the signal twice.
        const bool needsOwnScope =
            runsRealJobs() && m_signal != SIGKILL && !m_options.has("batch") && !m_options.has("full");
        if (step == batchStep && needsOwnScope)
            m_scriptJobIds.insert(job.id);
        else if (step == implicitStepNumber(job.request->kind))
            m_jobIds.insert(job.id);
        else if (runsRealJobs() || std::ranges::count(harmlessSignals, m_signal) == 0)
            m_steps.emplace(job.id, step);
    }

    Invocation& m_invocation;
    const Options& m_options;
    int m_signal;
    std::set<JobId> m_jobIds;
    /// The jobs that were named as `7.batch`, whose scripts get the signal.
    std::set<JobId> m_scriptJobIds;
    std::set<std::pair<JobId, int>> m_steps;
};

Result<> scancel(Invocation& invocation, const Options& options)
{
    if (options.has("sibling"))
        return fail("--sibling needs a federation, which Toroid doesn't have");
    if (options.has("interactive"))
        return fail("--interactive can't ask for confirmation here; 'preview scancel' says which jobs would end");
    TRY(checkClustersOption(options, *invocation.state().config));
    const auto selectors = TRY(parseJobSelectors(options.operands(), StepIds::Allowed));
    if (selectors.empty() && std::ranges::none_of(filterOptions, [&](auto name) { return options.has(name); }))
        return fail("No job identification provided");

    const auto filter = TRY(JobFilter::of(invocation, options, "state"));
    Cancellation cancellation(invocation, options, TRY(parseSignal(options.value("signal").value_or("KILL"))));
    if (selectors.empty())
        cancellation.addMatchingJobs(filter);
    for (const auto& selector : selectors)
        cancellation.add(selector, filter);
    return cancellation.execute();
}

} // namespace

Program scancelProgram()
{
    return {.name = "scancel",
            .synopsis = "[OPTION]... [JOB[_TASKS|+COMPONENT][.STEP]]...",
            .summary = "Cancel or signal jobs and steps",
            .options = scancelOptions,
            .run = scancel};
}

} // namespace toroid
