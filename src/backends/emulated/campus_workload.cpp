// SPDX-License-Identifier: GPL-3.0-only
#include "backends/emulated/campus_workload.h"

#include "backends/emulated/random_workload.h"

namespace toroid {
namespace {

using namespace std::chrono_literals;

/// One user's typical job. Its size is drawn from `sizes`, which count nodes, cores, GPUs or array tasks.
struct UserPattern {
    enum class Shape : std::uint8_t { WholeNodes, Cores, Gpus, Array };

    std::string_view user;
    std::string_view account;
    std::string_view program;
    std::string_view partition;
    Shape shape = Shape::Cores;
    std::array<int, 3> sizes{};
    Seconds longestLimit{};
    /// The share of the partition's CPUs that these jobs keep busy.
    double load = 0;
    std::string_view licence;
};

constexpr auto userPatterns = std::to_array<UserPattern>({
    {"emeka", "physics", "lattice-qcd", "batch", UserPattern::Shape::WholeNodes, {8, 16, 24}, 12h, 0.27},
    {"freya", "physics", "plasma-pic", "batch", UserPattern::Shape::WholeNodes, {4, 6, 12}, 10h, 0.16},
    {"ines", "mechanics", "wing-cfd", "batch", UserPattern::Shape::WholeNodes, {2, 4, 4}, 12h, 0.08, "fluent"},
    {"chen", "chemistry", "dft-scan", "batch", UserPattern::Shape::Cores, {12, 16, 24}, 16h, 0.1},
    {"amara", "biology", "align-reads", "batch", UserPattern::Shape::Array, {8, 12, 24}, 8h, 0.05},
    {"goran", "computing", "fit-model", "batch", UserPattern::Shape::Cores, {4, 8, 8}, 10h, 0.01, "matlab"},
    {"hana", "computing", "train-net", "gpu", UserPattern::Shape::Gpus, {2, 4, 4}, 16h, 0.36},
    {"dalia", "chemistry", "protein-md", "gpu", UserPattern::Shape::Gpus, {1, 1, 2}, 12h, 0.22},
    {"bjorn", "biology", "assemble", "bigmem", UserPattern::Shape::Cores, {12, 24, 48}, 20h, 0.7},
});

constexpr int cpusPerGpu = 6;
constexpr int cpusPerArrayTask = 8;
constexpr int usualCpusPerNode = 32;

/// Sets the request's size, and returns roughly how many CPUs it takes.
int setSize(JobRequest& request, UserPattern::Shape shape, int size)
{
    switch (shape) {
    case UserPattern::Shape::WholeNodes:
        request.minNodes = request.maxNodes = size;
        request.exclusive = true;
        return size * usualCpusPerNode;
    case UserPattern::Shape::Gpus:
        request.gres.push_back({.name = "gpu", .count = size});
        request.cpusPerTask = size * cpusPerGpu;
        return request.cpusPerTask;
    case UserPattern::Shape::Array:
        request.array = fmt::format("1-{}", size);
        request.cpusPerTask = cpusPerArrayTask;
        return size * cpusPerArrayTask;
    case UserPattern::Shape::Cores: break;
    }
    request.cpusPerTask = size;
    return size;
}

void addJobsOf(FutureInputs& inputs, WorkloadRandom& random, const UserPattern& pattern, const ClusterConfig& config,
               TimeSpan span)
{
    const auto partition = std::ranges::find(config.partitions, pattern.partition, &Partition::name);
    if (partition == config.partitions.end())
        return;
    double cpusKeptBusy = 0;
    for (const int node : partition->nodes)
        cpusKeptBusy += pattern.load * config.nodes[node].cpus;

    for (Time doneAt = span.from - pattern.longestLimit / 2; doneAt < span.until;) {
        JobRequest request;
        request.name = pattern.program;
        request.user = pattern.user;
        request.account = pattern.account;
        request.partition = partition->name;
        const int cpus = setSize(request, pattern.shape, pattern.sizes[random.below(3)]);
        if (!pattern.licence.empty())
            request.licences.add(pattern.licence, 1);
        drawOutcome(random, pattern.longestLimit, request);
        doneAt += WorkloadRandom::scaled(request.trueRunTime.value_or(0s), cpus / cpusKeptBusy);
        // Round the times, because people submit several jobs at once.
        const auto arrival = roundedUp(std::max(doneAt - random.share(2h, 0), span.from), 20min, span.from) + 1s;
        inputs.push_back(
            {arrival, {request.user}, SubmitJob{std::make_shared<const JobRequest>(request), std::nullopt}});
    }
}

void addReservations(FutureInputs& inputs, Time start, Time present)
{
    const auto reserve = [&](const char* name, const ReservationSettings& settings) {
        inputs.push_back({start + 1s, {"root"}, UpdateReservation{name, true, settings}});
    };
    const auto hour = std::chrono::floor<std::chrono::hours>(present);
    reserve("maintenance", {.start = hour + 20h,
                            .duration = 3h,
                            .nodes = "ALL",
                            .users = "root",
                            .flags = ReservationFlags{.maintenance = true, .repeat = std::chrono::days(7)}});
    reserve("workshop", {.start = hour + 5h, .duration = 6h, .nodes = "gpu[17-24]", .accounts = "computing"});
}

} // namespace

FutureInputs generateCampusWorkload(const ClusterConfig& config, TimeSpan span, Time present, std::uint32_t seed)
{
    WorkloadRandom random(seed);
    FutureInputs inputs;
    addReservations(inputs, span.from, present);
    for (const auto& pattern : userPatterns)
        addJobsOf(inputs, random, pattern, config, span);
    addRandomDrains(inputs, random, config, span, "memory errors");
    std::ranges::stable_sort(inputs, {}, &Input::time);
    return inputs;
}

} // namespace toroid
