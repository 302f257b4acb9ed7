// SPDX-License-Identifier: GPL-3.0-only
#include "studies/array/array_task.h"

#include "backends/emulated/emulated_backend.h"
#include "backends/slurm/shared_folder.h"
#include "base/files.h"
#include "studies/array/array_files.h"
#include "studies/runner.h"

#include <fcntl.h>
#include <filesystem>
#include <set>
#include <thread>
#include <unistd.h>

namespace toroid {
namespace {

using namespace std::chrono_literals;

/// Unlike replaceFile(), this waits for the file server, which reports a full quota only then.
Result<> publishOnSharedDisk(const std::string& path, const std::string& taskId, std::string_view bytes)
{
    const auto draftPath = fmt::format("{}.draft-{}", path, taskId);
    const auto file = TRY(Descriptor::open(draftPath, O_WRONLY | O_CREAT | O_TRUNC));
    TRY(withErrorContext(path, writeAll(file.number(), bytes)));
    if (fsync(file.number()) != 0 || rename(draftPath.c_str(), path.c_str()) != 0)
        return systemFailure(path);
    return {};
}

class ArrayWorker {
public:
    ArrayWorker(std::string folder, std::string taskId)
        : m_folder(std::move(folder))
        , m_taskId(std::move(taskId))
    {
    }

    Result<> work()
    {
        TRY(Descriptor::open(pathOf("working/" + m_taskId), O_WRONLY | O_CREAT));
        // Slurm may have requeued this task in the middle of a run.
        for (const auto run : runsIn("taken"))
            move(takenName(run), fmt::format("waiting/{}", run));
        for (auto pause = 50ms; !has("finished");) {
            if (const auto run = takeRun()) {
                TRY(play(*run));
                pause = 50ms;
            } else if (isAbandoned()) {
                break;
            } else {
                std::this_thread::sleep_for(pause);
                pause = std::min(pause + 10ms, 2000ms);
            }
        }
        move("working/" + m_taskId, "left/" + m_taskId);
        return {};
    }

private:
    [[nodiscard]] std::string pathOf(std::string_view name) const { return fmt::format("{}/{}", m_folder, name); }
    [[nodiscard]] std::string takenName(std::int64_t run) const { return fmt::format("taken/{}.{}", run, m_taskId); }
    [[nodiscard]] bool has(std::string_view name) const { return access(pathOf(name).c_str(), F_OK) == 0; }
    void move(std::string_view from, std::string_view to) const
    {
        std::ignore = rename(pathOf(from).c_str(), pathOf(to).c_str());
    }

    [[nodiscard]] std::set<std::int64_t> runsIn(std::string_view subfolder) const
    {
        std::set<std::int64_t> runs;
        std::error_code error;
        for (std::filesystem::directory_iterator entry(pathOf(subfolder), error); !error && entry != end(entry);
             entry.increment(error)) {
            if (const auto run = parseInteger(entry->path().stem().string()))
                runs.insert(*run);
        }
        return runs;
    }

    [[nodiscard]] std::optional<std::int64_t> takeRun() const
    {
        for (const auto run : runsIn("waiting")) {
            // Over NFS, a rename may report a failure although it took place.
            move(fmt::format("waiting/{}", run), takenName(run));
            if (has(takenName(run)))
                return run;
        }
        return std::nullopt;
    }

    /// A study that was killed must not leave tasks that hold their CPUs up to the time limit.
    [[nodiscard]] bool isAbandoned() const
    {
        std::error_code error;
        const auto heartbeat = std::filesystem::last_write_time(pathOf("heartbeat"), error);
        return error || std::chrono::file_clock::now() - heartbeat > longestClusterOutage;
    }

    Result<> play(std::int64_t run)
    {
        auto nextCheck = std::chrono::steady_clock::now();
        const Progress whileWanted{[&](double /*fraction*/) {
            if (std::chrono::steady_clock::now() < nextCheck)
                return true;
            nextCheck = std::chrono::steady_clock::now() + 2s;
            return has(takenName(run));
        }};
        auto result = resultOf(run, whileWanted);
        if (!has(takenName(run)))
            return {};
        if (!result)
            result = RunResult{.error = result.error().message()};
        TRY(publishOnSharedDisk(pathOf(fmt::format("results/{}", run)), m_taskId, encodeRunResult(*result)));
        unlink(pathOf(takenName(run)).c_str());
        return {};
    }

    Result<RunResult> resultOf(std::int64_t run, const Progress& progress)
    {
        const auto text = TRY(read(takenName(run)));
        const auto order = TRY(decodeRunOrder(text));
        if (!order.forkSpan) {
            TRY(loadPoint(order.input));
            auto times = TRY(runTrialWith(order.settings, *m_point, order.setup, progress));
            return RunResult{.times = std::move(times)};
        }
        const auto cluster = TRY(loadCluster(order.input));
        TRY(runFork(*cluster, *order.forkSpan, order.setup.until, progress));
        const auto bytes = TRY(cluster->history().toBytes());
        TRY(publishOnSharedDisk(pathOf(fmt::format("results/{}.toroid", run)), m_taskId, bytes));
        return RunResult{.refusals = cluster->refusals()};
    }

    Result<std::string> read(std::string_view name) const
    {
        return withErrorContext(pathOf(name), readFile(pathOf(name), std::string::npos));
    }

    Result<std::unique_ptr<EmulatedBackend>> loadCluster(const std::string& input) const
    {
        auto database = TRY(Database::openInMemory());
        auto bytes = TRY(read(input));
        TRY(database.loadBytes(std::move(bytes)));
        return EmulatedBackend::adopt(std::move(database));
    }

    Result<> loadPoint(const std::string& input)
    {
        if (m_point && m_inputOfPoint == input)
            return {};
        m_point.reset();
        const auto cluster = TRY(loadCluster(input));
        auto database = TRY(cluster->history().copyIntoMemory());
        m_point = std::make_unique<ForkPoint>(std::move(database), cluster->state(), ForkPoint::Origin());
        m_inputOfPoint = input;
        return {};
    }

    std::string m_folder;
    std::string m_taskId;
    /// The point of the last trial, at which the next is likely to begin too.
    std::unique_ptr<ForkPoint> m_point;
    std::string m_inputOfPoint;
};

} // namespace

Result<> workAsArrayTask(const std::string& folder, const std::string& taskId)
{
    return ArrayWorker(folder, taskId).work();
}

} // namespace toroid
