// SPDX-License-Identifier: GPL-3.0-only
#include "backends/open/open_backend.h"
#include "backends/slurm/slurm_backend.h"
#include "history/file/toroid_file.h"
#include "studies/fork.h"
#include "support/private_slurm.h"

#include <benchmark/benchmark.h>

#include <thread>

using namespace toroid;
using namespace toroid::testing;

namespace {

constexpr int jobCount = 200;

/// Half of the jobs take whole nodes, up to half the machine, and the rest take some cores of one node. Time limits are
/// up to three times the run time.
std::string submissions(int seed)
{
    Random random(seed);
    std::string script;
    for (int job = 0; job < jobCount; ++job) {
        const int seconds = random.between(15, 75);
        const auto size =
            random.oneIn(2)
                ? fmt::format("-N 1 -c {}", random.between(1, 4))
                : fmt::format("--exclusive -N {}", std::array{1, 1, 1, 2, 2, 2, 3, 4, 4, 6, 8, 16}[random.below(12)]);
        script += fmt::format("sbatch -Q -o /dev/null {} -t {} --wrap 'sleep {}'\n", size,
                              (seconds * random.between(1, 3) + 69) / 60, seconds);
    }
    return script;
}

struct Figures {
    double meanWait = 0;
    double makespan = 0;
};

/// A fork's history lacks the jobs that ended before the fork, so those are taken from the real runs.
Figures figuresOf(const std::vector<JobRecord>& runs, const std::vector<JobRecord>& real)
{
    Figures figures;
    const auto first = std::ranges::min(real, {}, &JobRecord::submitted).submitted;
    for (const auto& job : real) {
        const auto same = std::ranges::find(runs, job.id, &JobRecord::id);
        const auto& run = same != runs.end() ? *same : job;
        figures.meanWait += static_cast<double>(run.waited({}).count()) / jobCount;
        figures.makespan = std::max(figures.makespan, static_cast<double>((run.ended.value_or(first) - first).count()));
    }
    return figures;
}

void fidelity(benchmark::State& state, const std::string& scheduler)
{
    while (state.KeepRunning()) {
        const PrivateSlurm slurm(fmt::format("SchedulerType=sched/{}\nPriorityType=priority/basic\nSelectType=select/"
                                             "cons_tres\nSelectTypeParameters=CR_Core\n"
                                             "NodeName=n[01-32] CPUs=4\nPartitionName=main Nodes=ALL Default=YES\n",
                                             scheduler));
        const auto kept = environment("TOROID_KEEP");
        const auto path = [&](const char* kind) {
            return fmt::format("{}/{}-{}-{}.toroid", kept.empty() ? slurm.scratch().folder() : kept, scheduler,
                               state.range(0), kind);
        };
        const auto cluster = must(SlurmBackend::connect(std::make_shared<SlurmLink>(SlurmAddress()), path("real")));
        std::ignore = slurm.shell(submissions(static_cast<int>(state.range(0))));
        while (cluster->state().submissionCount < jobCount || !cluster->state().index.queue.empty()
               || !cluster->state().index.running.empty()) {
            std::this_thread::sleep_for(Seconds(1));
            must(cluster->refresh());
        }

        const auto real = must(cluster->finishedJobs({}));
        const auto point = must(ForkPoint::of(cluster->history(),
                                              std::ranges::max(real, {}, &JobRecord::submitted).submitted + Seconds(1),
                                              ForkPoint::Future::Kept));
        must(makeFork(*point, {.path = path("twin"), .until = endOfTime}));
        const auto emulated = must(must(openBackend(path("twin")))->finishedJobs({}));

        const auto wanted = figuresOf(real, real);
        const auto found = figuresOf(emulated, real);
        state.counters = {{"twin_jobs", static_cast<double>(emulated.size())},
                          {"wait_slurm_s", wanted.meanWait},
                          {"wait_twin_s", found.meanWait},
                          {"makespan_slurm_s", wanted.makespan},
                          {"makespan_twin_s", found.makespan}};
    }
}

// NOLINTBEGIN(cert-err58-cpp,bugprone-throwing-static-initialization): the library's way to add one
BENCHMARK_CAPTURE(fidelity, builtin, "builtin")
    ->ArgName("seed")
    ->DenseRange(1, 3)
    ->Iterations(1)
    ->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(fidelity, backfill, "backfill")
    ->ArgName("seed")
    ->DenseRange(1, 3)
    ->Iterations(1)
    ->Unit(benchmark::kSecond);
// NOLINTEND(cert-err58-cpp,bugprone-throwing-static-initialization)

} // namespace
