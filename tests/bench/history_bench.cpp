// SPDX-License-Identifier: GPL-3.0-only
#include "backends/recorded/importer.h"
#include "history/file/job_history.h"
#include "history/file/replay.h"
#include "history/queries/extract.h"
#include "support/fixtures.h"

#include <benchmark/benchmark.h>

using namespace toroid;
using namespace toroid::testing;

namespace {

/// Imports the Curie trace once and returns the file's path, or an empty string if the trace is missing.
std::string curie()
{
    static const Scratch scratch;
    const auto trace = environment("TOROID_TRACES") + "/CEA-Curie-2011-2.1-cln.swf.gz";
    if (existsAndIsNotEmpty(trace) && !existsAndIsNotEmpty(scratch.path("curie.toroid")))
        must(importJobs({.files = {trace}, .path = scratch.path("curie.toroid")}));
    return existsAndIsNotEmpty(trace) ? scratch.path("curie.toroid") : "";
}

/// Measures jumps to random moments. The history is cut into the given number of files, which are visited equally.
void jump(benchmark::State& state)
{
    if (curie().empty()) {
        state.SkipWithError("TOROID_TRACES doesn't have the Curie trace");
        return;
    }
    const Scratch scratch;
    auto whole = must(openToroidFile(curie()));
    const auto span = must(recordedSpan(whole));
    const auto count = static_cast<int>(state.range(0));
    const auto length = span.length() / count;
    std::deque<Database> parts;
    std::deque<Replay> replays;
    for (int part = 0; part < count; ++part) {
        const auto path = count > 1 ? scratch.path(std::to_string(part)) : curie();
        must(count > 1 ? writeExtract(whole, {{span.from + part * length, span.from + (part + 1) * length}}, path)
                       : Result<>());
        must(replays.emplace_back(parts.emplace_back(must(openToroidFile(path)))).seek(span.from + part * length));
    }
    Random random(1);
    std::chrono::duration<double, std::milli> slowest{};
    while (state.KeepRunning()) {
        const int part = random.below(count);
        const auto before = std::chrono::steady_clock::now();
        must(replays[part].seek(span.from + part * length + Seconds(random.below(static_cast<int>(length.count())))));
        slowest = std::max<decltype(slowest)>(slowest, std::chrono::steady_clock::now() - before);
    }
    state.counters["slowest_ms"] = slowest.count();
}

void search(benchmark::State& state)
{
    if (curie().empty()) {
        state.SkipWithError("TOROID_TRACES doesn't have the Curie trace");
        return;
    }
    auto history = must(openToroidFile(curie()));
    const JobSearch wanted{.text = "user1", .order = JobSearch::Order::Wait, .descending = true};
    while (state.KeepRunning())
        benchmark::DoNotOptimize(must(readRuns(history, wanted, must(countRuns(history, wanted)) / 2, 600)));
}

} // namespace

// NOLINTBEGIN(cert-err58-cpp,bugprone-throwing-static-initialization): the library's way to add one
BENCHMARK(jump)->Name("curie/jump")->ArgName("parts")->Arg(1)->Arg(10)->Iterations(1000)->Unit(benchmark::kMillisecond);
BENCHMARK(search)->Name("curie/search")->Unit(benchmark::kMillisecond);
// NOLINTEND(cert-err58-cpp,bugprone-throwing-static-initialization)
