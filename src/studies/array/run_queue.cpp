// SPDX-License-Identifier: GPL-3.0-only
#include "studies/array/run_queue.h"

#include "studies/array/task_failure.h"
#include "studies/array/task_script.h"

#include <filesystem>
#include <thread>

namespace toroid {
namespace {

using namespace std::chrono_literals;

/// A task may reach its time limit during any run, but a run that ends several tasks is itself the cause.
constexpr int mostTasksForOneRun = 3;

/// Each line of the input has a run's number and its order. `read` drops a line that a broken connection cut short.
constexpr std::string_view offerRunsScript = R"sh(
touch heartbeat
while read -r run order; do
    printf '%s\n' "$order" >"waiting/draft-$run"
    mv "waiting/draft-$run" "waiting/$run"
done
)sh";

/// The input names the results to remove. A task writes its result before it gives up its run, and `left` follows
/// `working`, so this order misses nothing.
constexpr std::string_view listFolderScript = R"sh(
touch heartbeat
while read -r run; do rm -f "results/$run" "results/$run.toroid"; done
for name in taken working left results; do printf '%s\n' "$name"/*; done
)sh";

} // namespace

RunQueue::RunQueue(ArraySetup setup)
    : m_setup(std::move(setup))
    , m_link(m_setup.cluster)
{
}

RunQueue::~RunQueue()
{
    close(Ending::Cancelled);
}

Result<> RunQueue::open(ArrayResources wanted, const Progress& progress)
{
    TRY(checkSbatchOptions(m_setup.sbatchOptions));
    wanted.tasks = std::min(wanted.tasks, m_setup.maxTasks);
    m_request.resources = TRY(fitToCluster(wanted, m_setup.sbatchOptions, m_link));
    const auto showOutage = [this](const std::string& outage) {
        auto status = m_status;
        status.outage = outage;
        setStatus(status);
    };
    m_folder = std::make_unique<SharedFolder>(TRY(SharedFolder::createIn(m_setup.sharedFolder, m_link, showOutage)));
    TRY(folder().run("mkdir -p inputs waiting taken results working left logs", {}, progress));
    m_request.script = TRY(installTaskProgram(m_setup, folder(), progress));
    m_request.name = std::filesystem::path(folder().path()).filename();
    m_request.logFolder = folder().path() + "/logs";
    m_request.sbatchOptions = m_setup.sbatchOptions;
    return {};
}

Result<> RunQueue::withdrawRuns(const Progress& progress)
{
    if (!m_runs.empty())
        TRY(folder().run("rm -f waiting/*; rm -f taken/*", {}, progress));
    m_runs.clear();
    m_failedRuns.clear();
    return {};
}

Result<> RunQueue::add(std::vector<Run> runs, const Progress& progress)
{
    std::vector<std::int64_t> numbers;
    for (auto& run : runs) {
        numbers.push_back(++m_lastRun);
        m_runs.emplace(m_lastRun, std::move(run));
    }
    return offer(numbers, progress);
}

Result<> RunQueue::offer(const std::vector<std::int64_t>& numbers, const Progress& progress)
{
    std::string lines;
    for (const auto number : numbers)
        lines += fmt::format("{} {}\n", number, encodeRunOrder(m_runs.at(number).order));
    TRY(folder().run(offerRunsScript, {}, progress, lines));
    return {};
}

Result<> RunQueue::submit()
{
    m_array = std::make_unique<JobArray>(TRY(JobArray::submit(m_request, m_link)));
    m_tasks.clear();
    m_arrayHasDelivered = false;
    m_nextTaskReading = m_submittedAt = Clock::now();
    setStatus({.jobId = m_array->id(), .pendingTasks = m_request.resources.tasks});
    return {};
}

Result<> RunQueue::waitForResults(const Progress& progress)
{
    const auto total = static_cast<double>(m_runs.size());
    auto lastResultAt = Clock::now();
    auto countedUntil = lastResultAt;
    while (!m_runs.empty()) {
        const auto count = m_runs.size();
        const double done = 1 - static_cast<double>(count) / total;
        // The queue's time is added before each report, because tune's deadline is checked there.
        const Progress waiting{[&](double /*fraction*/) {
            const auto before = std::exchange(countedUntil, Clock::now());
            if (m_status.runningTasks == 0)
                m_timeInQueue += countedUntil - before;
            return progress.report(done).has_value();
        }};
        TRY(waiting.report(0));
        if (!m_array)
            TRY(submit());
        TRY(poll(waiting));
        if (m_runs.size() < count)
            lastResultAt = Clock::now();
        // Short runs are fetched soon, and long ones cost the login node little.
        const auto pause = std::chrono::duration_cast<std::chrono::milliseconds>(Clock::now() - lastResultAt) / 10;
        if (!m_runs.empty())
            TRY(sleepUnlessCancelled(std::clamp(pause, 100ms, 5000ms), waiting));
    }
    if (!m_failedRuns.empty())
        return fail("{}", joined(std::exchange(m_failedRuns, {}), "\n"));
    return {};
}

Result<> RunQueue::poll(const Progress& progress)
{
    const bool hasReadTasks = TRY(readTasksIfDue());
    if (hasReadTasks)
        TRY(noteRequeuedTasks(progress));
    // This listing comes after squeue's, so it has all that an ended task wrote.
    TRY(readListing(progress));
    TRY(progress.report(0));
    updateStatus();
    TRY(fetchResults(progress));
    for (const auto& task : m_tasks) {
        if (task.hasEnded() && m_endedTasks.insert(task.id).second && !m_listing.leftTasks.contains(task.id))
            TRY(noteEndOf(task, progress));
    }
    return m_runs.empty() || !hasReadTasks ? Result<>() : checkThatTasksRemain();
}

Result<bool> RunQueue::readTasksIfDue()
{
    const auto now = Clock::now();
    if (now < m_nextTaskReading)
        return false;
    // Most faults show at once. Later, the controller is asked seldom.
    m_nextTaskReading = now + std::clamp<Clock::duration>((now - m_submittedAt) / 10, 1s, 30s);
    auto tasks = m_array->readTasks();
    auto status = m_status;
    status.outage = tasks ? "" : tasks.error().message();
    setStatus(status);
    if (tasks) {
        m_tasks = std::move(*tasks);
        m_controllerSilentSince.reset();
        return true;
    }
    // The tasks work on without the controller.
    m_controllerSilentSince = m_controllerSilentSince.value_or(now);
    if (now - *m_controllerSilentSince > longestClusterOutage)
        return failBecause("Slurm doesn't answer", "{}", status.outage);
    return false;
}

/// A task that was at work in the last listing, and is pending after that, has been requeued.
Result<> RunQueue::noteRequeuedTasks(const Progress& progress)
{
    m_requeuedTasks.clear();
    for (const auto& task : m_tasks) {
        if (task.isPending() && m_listing.workingTasks.contains(task.id)) {
            m_requeuedTasks.insert(task.id);
            TRY(takeRunFrom(task, progress));
        }
    }
    return {};
}

Result<> RunQueue::readListing(const Progress& progress)
{
    const auto text = TRY(folder().run(listFolderScript, {}, progress, joined(m_fetchedResults, "")));
    m_fetchedResults.clear();
    m_listing = {};
    for (const auto line : splitLines(text)) {
        const auto subfolder = line.substr(0, line.find('/'));
        const std::string name(line.substr(line.find('/') + 1));
        const auto dot = name.find('.');
        const auto run = parseInteger(name.substr(0, dot));
        if (subfolder == "results" && run && dot == std::string::npos)
            m_listing.results.insert(*run);
        else if (subfolder == "taken" && run)
            m_listing.runByTask[name.substr(dot + 1)] = *run;
        else if (subfolder == "working")
            m_listing.workingTasks.insert(name);
        else if (subfolder == "left")
            m_listing.leftTasks.insert(name);
    }
    return {};
}

Result<> RunQueue::fetchResults(const Progress& progress)
{
    for (const auto number : m_listing.results) {
        m_arrayHasDelivered = true;
        m_controllerSilentSince.reset();
        // The run is unknown if it was withdrawn, or was played twice.
        if (const auto run = m_runs.find(number); run != m_runs.end()) {
            const auto name = fmt::format("results/{}", number);
            const auto bytes = TRY(folder().download(name, progress));
            auto result = decodeRunResult(bytes);
            if (const auto error = result ? result->error : result.error().message(); !error.empty())
                m_failedRuns.push_back(fmt::format("{}: {}", run->second.title, error));
            else
                TRY(run->second.onResult(std::move(*result), name + ".toroid", progress));
            m_runs.erase(run);
        }
        m_fetchedResults.push_back(fmt::format("{}\n", number));
    }
    return {};
}

Result<> RunQueue::noteEndOf(const ListedTask& task, const Progress& progress)
{
    const bool hasStarted = m_listing.workingTasks.contains(task.id);
    auto& [description, count] = m_failuresByState[task.state + (hasStarted ? "" : " at the start")];
    if (count++ == 0) {
        const auto log =
            folder().run(R"([ ! -f "logs/$1" ] || tail -n 4 "logs/$1" | tail -c 2000)", {task.id}, progress);
        description = describeTaskFailure(task, hasStarted, log.value_or(""));
    }
    // The other tasks would most likely do the same, each after its wait in the queue.
    if (!hasStarted && (task.state == "FAILED" || task.state == "COMPLETED"))
        return fail("the tasks of job array {} don't start", m_array->id());
    return takeRunFrom(task, progress);
}

Result<> RunQueue::takeRunFrom(const ListedTask& task, const Progress& progress)
{
    const auto taken = m_listing.runByTask.extract(task.id);
    if (!taken || !m_runs.contains(taken.mapped()))
        return {};
    const auto number = taken.mapped();
    TRY(folder().run(R"(rm -f "taken/$1")", {fmt::format("{}.{}", number, task.id)}, progress));
    if (task.isPending() || ++m_lossesByRun[number] < mostTasksForOneRun)
        return offer({number}, progress);
    m_failedRuns.push_back(
        fmt::format("{}: {} tasks ended while they played it", m_runs.at(number).title, mostTasksForOneRun));
    m_runs.erase(number);
    return {};
}

Result<> RunQueue::checkThatTasksRemain()
{
    const auto isOfNoUse = [](const ListedTask& task) { return task.hasEnded() || task.canNeverStart(); };
    if (!std::ranges::all_of(m_tasks, isOfNoUse))
        return {};
    if (const auto task = std::ranges::find_if(m_tasks, &ListedTask::canNeverStart); task != m_tasks.end())
        return fail("job array {} would never start, for the reason {}; give sbatch other options", m_array->id(),
                    task->reason);
    // The tasks leave if the study stops polling, as it does while a laptop sleeps.
    const auto hasLeft = [this](const ListedTask& task) { return m_listing.leftTasks.contains(task.id); };
    if (m_arrayHasDelivered && std::ranges::any_of(m_tasks, hasLeft))
        return submit();
    m_failedRuns.push_back(
        fmt::format("job array {} has ended with {} of its runs unfinished", m_array->id(), m_runs.size()));
    return fail("{}", joined(std::exchange(m_failedRuns, {}), "\n"));
}

void RunQueue::updateStatus()
{
    if (m_tasks.empty())
        return;
    ArrayStatus status{.jobId = m_array->id(), .outage = m_status.outage};
    for (const auto& task : m_tasks) {
        if (task.hasEnded() || m_listing.leftTasks.contains(task.id))
            continue;
        // The folder tells of a start sooner than squeue, which is asked seldom.
        if (m_listing.workingTasks.contains(task.id) && !m_requeuedTasks.contains(task.id)
            && task.state != "SUSPENDED") {
            ++status.runningTasks;
            continue;
        }
        ++status.pendingTasks;
        if (task.reason != "None")
            status.reason = task.reason;
    }
    setStatus(status);
}

void RunQueue::setStatus(const ArrayStatus& status)
{
    if (std::exchange(m_status, status) != status && m_setup.onStatus)
        m_setup.onStatus(m_status);
}

Words RunQueue::failures() const
{
    Words texts;
    for (const auto& [state, failure] : m_failuresByState) {
        texts.push_back(failure.first);
        if (failure.second > 1)
            texts.back() += fmt::format("\n    {} tasks ended in this way", failure.second);
    }
    return texts;
}

/// Lets the tasks end by themselves, so that the cluster's accounts show them as completed.
void RunQueue::awaitEndOfTasks()
{
    constexpr int mostReadings = 10;
    if (!m_array->cancelPendingTasks() || !folder().run("touch finished", {}, SharedFolder::onlyOnce()))
        return;
    for (int reading = 0; reading < mostReadings; ++reading) {
        std::this_thread::sleep_for(500ms);
        const auto tasks = m_array->readTasks();
        if (!tasks || std::ranges::all_of(*tasks, [](const ListedTask& task) {
                return task.hasEnded() || task.state == "COMPLETING";
            }))
            return;
    }
}

Words RunQueue::close(Ending ending)
{
    Words notes;
    if (m_array && ending == Ending::Finished)
        awaitEndOfTasks();
    if (const auto cancelled = m_array ? m_array->cancel() : Result<>(); !cancelled)
        notes.push_back(fmt::format("job array {0} may still be there, so run `scancel {0}`: {1}", m_array->id(),
                                    cancelled.error().message()));
    if (m_folder) {
        const bool keepsEvidence = m_array && ending == Ending::Failed;
        // A listing removes the results that were fetched last.
        if (keepsEvidence && !m_fetchedResults.empty())
            std::ignore = readListing(SharedFolder::onlyOnce());
        if (const auto removed = folder().removeAllBut(keepsEvidence ? Words{"logs", "results"} : Words()); !removed)
            notes.push_back(fmt::format("{} holds job history, and couldn't be removed: {}", folder().address(),
                                        removed.error().message()));
        else if (keepsEvidence)
            notes.push_back(
                fmt::format("the tasks' output, and any result that wasn't fetched, stays in {}", folder().address()));
    }
    m_array.reset();
    m_folder.reset();
    return notes;
}

} // namespace toroid
