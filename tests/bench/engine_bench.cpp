// SPDX-License-Identifier: GPL-3.0-only
#include "history/file/replay.h"
#include "history/file/toroid_file.h"
#include "studies/simulation.h"
#include "support/fixtures.h"

#include <benchmark/benchmark.h>

#include <iostream>

using namespace toroid;
using namespace toroid::testing;

namespace {

std::shared_ptr<const ClusterConfig> mira()
{
    return configOf(torusConf("bgq[0000x1233]"));
}

/// Generates 10,000 jobs of 1 to 32 units that keep a machine of 96 units about 80% full.
Trace generatedTrace(int nodesPerUnit)
{
    Trace trace{.path = "generated", .maxProcessors = 96 * nodesPerUnit, .maxNodes = 96 * nodesPerUnit};
    Random random(1);
    auto time = newYear;
    for (int number = 1; number <= 10'000; ++number) {
        time += Seconds(random.below(1000));
        const Seconds runTime(random.between(1, 7200));
        trace.jobs.push_back({number, time, runTime, nodesPerUnit << random.below(6), runTime * random.between(1, 3)});
    }
    return trace;
}

void simulation(benchmark::State& state, const Trace& trace, const SimulationSetup& setup)
{
    while (state.KeepRunning())
        benchmark::DoNotOptimize(must(simulate(trace, setup)));
    state.SetItemsProcessed(state.iterations() * std::ssize(trace.jobs));
}

/// Measures placing a block of the given number of midplanes on a Mira that random jobs have half filled.
void torusPlacement(benchmark::State& state)
{
    const auto hardware = Hardware::of(mira());
    const JobRequest request;
    const auto demandFor = [&](int midplanes) {
        return Demand{.request = &request,
                      .minNodes = midplanes,
                      .usable = Bitset::filled(96),
                      .computeNodes = midplanes * midplaneSize};
    };
    Random random(1);
    std::vector<Resources> machines(64);
    for (auto& busy : machines) {
        while (busy.nodeCount < 48) {
            auto demand = demandFor(1 << random.below(4));
            demand.required = {random.below(96)};
            busy += hardware->place(demand, busy).value_or(Allocation()).resources;
        }
    }
    const auto demand = demandFor(static_cast<int>(state.range(0)));
    for (std::size_t turn = 0; state.KeepRunning(); ++turn)
        benchmark::DoNotOptimize(hardware->place(demand, machines[turn % machines.size()]));
}

void replayJump(benchmark::State& state)
{
    const Scratch scratch;
    const auto path = scratch.path("history.toroid");
    must(simulate(generatedTrace(512), {.config = mira(), .policy = Policy::Easy, .path = path}));
    auto database = must(openToroidFile(path));
    const auto span = must(recordedSpan(database));
    Replay replay(database);
    Random random(1);
    while (state.KeepRunning())
        must(replay.seek(span.from + Seconds(random.below(static_cast<int>(span.length().count())))));
}

void addSimulations(const std::string& name, const Trace& trace, const std::shared_ptr<const ClusterConfig>& config)
{
    for (const auto& [policy, word] : policies) {
        const SimulationSetup setup{.config = config, .policy = policy};
        benchmark::RegisterBenchmark(fmt::format("simulate/{}/{}", name, word).c_str(), simulation, trace, setup)
            ->Unit(benchmark::kMillisecond);
    }
}

void addRealTrace(const std::string& name, const std::shared_ptr<const ClusterConfig>& config = nullptr)
{
    if (const auto path = fmt::format("{}/{}.swf.gz", environment("TOROID_TRACES"), name); existsAndIsNotEmpty(path))
        addSimulations(name, must(readSwf(path)), config);
}

} // namespace

int main(int argc, char** argv)
{
    benchmark::Initialize(&argc, argv);
    if (benchmark::ReportUnrecognizedArguments(argc, argv))
        return EXIT_FAILURE;
    try {
        benchmark::RegisterBenchmark("place/midplanes", torusPlacement)->RangeMultiplier(4)->Range(1, 32);
        benchmark::RegisterBenchmark("replay/jump", replayJump)->Unit(benchmark::kMillisecond);
        addSimulations("generated-flat", generatedTrace(1), nullptr);
        addSimulations("generated-torus", generatedTrace(512), mira());
        addRealTrace("KTH-SP2.easy");
        addRealTrace("SDSC-SP2.easy");
        addRealTrace("mira-2018", mira());
        benchmark::RunSpecifiedBenchmarks();
    } catch (const std::exception& exception) {
        std::cerr << exception.what() << '\n';
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
