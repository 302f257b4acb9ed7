// SPDX-License-Identifier: GPL-3.0-only
#include "backends/emulated/example_workload.h"

#include "backends/emulated/gpu_site_workload.h"
#include "backends/emulated/workload_random.h"
#include "cluster/tracked_resources.h"

#include "cluster/cluster_config.h"

#include <bit>
#include <cmath>

namespace toroid {
namespace {

using namespace std::chrono_literals;

/// Gives the request a random time limit, run time and exit code.
void drawOutcome(WorkloadRandom& random, Seconds longestLimit, JobRequest& request)
{
    const auto limit = 30min * (2 + random.integerBelow(longestLimit / 30min - 1));
    request.timeLimit = limit;
    // Most jobs end well before their limit, and a few run into it or fail.
    request.emulatedRunTime = random.partOf(WorkloadRandom::scaled(limit, 1.04), 0.35);
    request.emulatedExitCode = random.integerBelow(25) == 0 ? 1 : 0;
}

/// Every few days, drains a random node for some hours.
void addRandomDrains(FutureCommands& inputs, WorkloadRandom& random, const ClusterConfig& config, TimeSpan span,
                     const char* reason)
{
    for (auto fault = span.from + 20h; fault < span.until; fault += random.partOf(72h, 0.5)) {
        const auto& node = config.nodes[random.integerBelow(config.nodes.count())].name;
        inputs.push_back({fault, {"root"}, UpdateNodes{node, NodeAction::Drain, reason}});
        inputs.push_back({fault + random.partOf(14h, 0.6), {"root"}, UpdateNodes{node, NodeAction::Resume, ""}});
    }
}

/// One kind of job. Its user and account are named after its field of research.
struct Project {
    std::string_view field;
    std::string_view program;
    int percentOfJobs = 0;
    /// The sizes in midplanes, of which each job gets one at random.
    std::array<int, 3> midplanes{};
    Seconds longestLimit{};
    bool usesMeshWiring = false;
    /// The constraint that the job has on a KNL machine.
    std::string_view modes = "cache,quad";
};

constexpr auto projects = std::to_array<Project>({
    {"materials", "dft-relax", 22, {1, 1, 2}, 6h, false, "flat,quad"},
    {"biology", "protein-md", 17, {1, 1, 2}, 8h},
    {"climate", "ensemble", 14, {1, 2, 4}, 8h},
    {"engines", "spray-les", 12, {2, 2, 3}, 6h, true, "equal,hemi"},
    {"fusion", "gyrokinetic", 12, {2, 4, 4}, 8h},
    {"lattice", "gauge-field", 11, {4, 4, 8}, 10h, false, "flat,snc4"},
    {"seismic", "rupture", 6, {6, 8, 12}, 6h, true},
    {"cosmology", "nbody", 6, {16, 16, 32}, 8h},
});

const Project& drawProject(WorkloadRandom& random)
{
    int draw = random.integerBelow(100);
    return *std::ranges::find_if(projects, [&](const Project& next) { return (draw -= next.percentOfJobs) < 0; });
}

JobRequest baseRequestFor(const Project& project)
{
    JobRequest request;
    request.name = project.program;
    request.user = request.account = project.field;
    return request;
}

/// Draws a job for a machine of plain nodes, on which each of the project's midplanes counts as 1/64 of the machine.
JobRequest drawNodeJob(WorkloadRandom& random, const ClusterConfig& config)
{
    const auto& project = drawProject(random);
    auto request = baseRequestFor(project);
    const auto nodesPerMidplane = std::bit_floor<unsigned>(std::max(1, config.nodes.count() / 64));
    request.minNodes = request.maxNodes =
        project.midplanes[random.integerBelow(3)] * static_cast<int>(nodesPerMidplane);
    // A torus topology only has boxes of certain sizes, so round up to a power of two.
    if (!config.topologies.empty())
        request.minNodes = request.maxNodes = static_cast<int>(std::bit_ceil<unsigned>(request.minNodes));
    if (config.modes.isKnl)
        request.constraint = project.modes;
    if (request.constraint.starts_with("flat"))
        request.gres.push_back(
            {.name = std::string(hbmGres), .count = (std::int64_t{4} << 30U) * (1 + random.integerBelow(4))});
    drawOutcome(random, project.longestLimit, request);
    return request;
}

JobRequest drawTorusJob(WorkloadRandom& random, const ClusterConfig& config)
{
    const auto& project = drawProject(random);
    auto request = baseRequestFor(project);
    request.minNodes = request.maxNodes = project.midplanes[random.integerBelow(3)] * config.computeNodesPerNode();
    const auto& torus = config.blueGene();
    if (!torus.blocks.empty())
        request.minNodes = request.maxNodes =
            torus.sizeOf(torus.blocks[random.integerBelow(std::ssize(torus.blocks))].footprint);
    else if (torus.hasSubBlocks() && request.minNodes == midplaneSize)
        request.minNodes = request.maxNodes = std::array{8, 32, 64, 128, 256, 512}[random.integerBelow(6)];
    else
        request.connections.fill(project.usesMeshWiring ? Connection::Mesh : Connection::Unspecified);
    drawOutcome(random, project.longestLimit, request);
    return request;
}

/// Generates jobs of all projects, which keep the share `load` of the machine busy, and occasional drains.
FutureCommands generateProjectWorkload(const ClusterConfig& config, TimeSpan span, std::uint32_t seed, double load)
{
    WorkloadRandom random(seed);
    FutureCommands inputs;
    // Jobs arrive as fast as the machine finishes them. Seven hours of work arrive at once, so that some jobs wait.
    Time workDoneAt = span.from - 7h;
    for (int serial = 1; workDoneAt < span.until; ++serial) {
        auto request = std::make_shared<const JobRequest>(config.torus ? drawTorusJob(random, config)
                                                                       : drawNodeJob(random, config));
        const double machineShare = 1.0 * request->minNodes / config.computeNodeCount();
        workDoneAt += WorkloadRandom::scaled(request->emulatedRunTime.value_or(0s), machineShare / load);
        const auto arrival = std::max(workDoneAt - random.partOf(3h, 0), span.from + Seconds(serial));
        inputs.push_back({arrival, {request->user}, SubmitJob{request, std::nullopt}});
    }
    // On a small machine, draining one node or midplane would stop most of the work.
    if (config.nodes.count() > 8)
        addRandomDrains(inputs, random, config, span, config.torus ? "node board replacement" : "memory errors");
    std::ranges::stable_sort(inputs, {}, &TimedCommand::time);
    return inputs;
}

/// Adds a power cap that is lower for six hours of each day, and a reservation of watts soon after `present`.
FutureCommands generateCappedWorkload(const ClusterConfig& config, TimeSpan span, Time present, std::uint32_t seed)
{
    auto inputs = generateProjectWorkload(config, span, seed, 0.8);
    const auto cap = config.power.capWatts;
    const auto hour = std::chrono::floor<std::chrono::hours>(present);
    // One peak begins 10 h before the present. roundedUp() needs an origin before the span, so go back a year.
    const auto earlyPeak = hour - 10h - std::chrono::days(365);
    for (auto peak = roundedUp(span.from + 1s, 24h, earlyPeak); peak < span.until; peak += 24h) {
        inputs.push_back({peak, {"root"}, SetPowerCap{cap * 85 / 100}});
        inputs.push_back({peak + 6h, {"root"}, SetPowerCap{cap}});
    }
    const ReservationSettings chillerTest{.start = hour + 5h, .duration = 3h, .users = "root", .watts = cap / 8};
    inputs.push_back({span.from + 1s, {"root"}, UpdateReservation{"chiller-test", true, chillerTest}});
    std::ranges::stable_sort(inputs, {}, &TimedCommand::time);
    return inputs;
}

/// Generates jobs that share nodes. Some need so many switch windows that others must wait.
FutureCommands generateSwitchWorkload(const ClusterConfig& config, TimeSpan span, std::uint32_t seed)
{
    constexpr double load = 0.8;
    constexpr std::array networks{"us,instances=2", "us,instances=4",         "us,mpi,lapi",    "us,pami,instances=5",
                                  "us,sn_single",   "us,mpi,upc,instances=3", "us,instances=6", "ip"};
    WorkloadRandom random(seed);
    FutureCommands inputs;
    Time workDoneAt = span.from - 3h;
    for (int serial = 1; workDoneAt < span.until; ++serial) {
        auto request = baseRequestFor(drawProject(random));
        request.minNodes = request.maxNodes = std::array{1, 2, 2, 3, 4}[random.integerBelow(5)];
        request.tasksPerNode = random.integerBelow(2) == 0 ? 16 : 8;
        request.network = networks[random.integerBelow(std::ssize(networks))];
        drawOutcome(random, 4h, request);
        // Users add to their time limits to allow for the wait for switch windows.
        request.timeLimit = request.timeLimit.value_or(0s) + 3h;
        const double machineShare =
            1.0 * request.minNodes * request.tasksPerNode / static_cast<double>(config.unitCount());
        workDoneAt += WorkloadRandom::scaled(request.emulatedRunTime.value_or(0s), machineShare / load);
        const auto arrival = std::max(workDoneAt - random.partOf(1h, 0), span.from + Seconds(serial));
        inputs.push_back(
            {arrival, {request.user}, SubmitJob{std::make_shared<const JobRequest>(request), std::nullopt}});
    }
    std::ranges::stable_sort(inputs, {}, &TimedCommand::time);
    return inputs;
}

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

void addJobsForPattern(FutureCommands& inputs, WorkloadRandom& random, const UserPattern& pattern,
                       const ClusterConfig& config, TimeSpan span)
{
    const auto partition = std::ranges::find(config.partitions, pattern.partition, &Partition::name);
    if (partition == config.partitions.end())
        return;
    double cpusKeptBusy = 0;
    for (const int node : partition->nodes)
        cpusKeptBusy += pattern.load * config.nodes[node].cpus;

    for (Time workDoneAt = span.from - pattern.longestLimit / 2; workDoneAt < span.until;) {
        JobRequest request;
        request.name = pattern.program;
        request.user = pattern.user;
        request.account = pattern.account;
        request.partition = partition->name;
        const int cpus = setSize(request, pattern.shape, pattern.sizes[random.integerBelow(3)]);
        if (!pattern.licence.empty())
            request.licences.add(pattern.licence, 1);
        drawOutcome(random, pattern.longestLimit, request);
        workDoneAt += WorkloadRandom::scaled(request.emulatedRunTime.value_or(0s), cpus / cpusKeptBusy);
        // Round the times, because people submit several jobs at once.
        const auto arrival = roundedUp(std::max(workDoneAt - random.partOf(2h, 0), span.from), 20min, span.from) + 1s;
        inputs.push_back(
            {arrival, {request.user}, SubmitJob{std::make_shared<const JobRequest>(request), std::nullopt}});
    }
}

void addReservations(FutureCommands& inputs, Time start, Time present)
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

/// Generates the campus example's workload: jobs on whole nodes, on a few cores and on GPUs, arrays, and two
/// reservations that begin within a day of `present`.
FutureCommands generateCampusWorkload(const ClusterConfig& config, TimeSpan span, Time present, std::uint32_t seed)
{
    WorkloadRandom random(seed);
    FutureCommands inputs;
    addReservations(inputs, span.from, present);
    for (const auto& pattern : userPatterns)
        addJobsForPattern(inputs, random, pattern, config, span);
    addRandomDrains(inputs, random, config, span, "memory errors");
    std::ranges::stable_sort(inputs, {}, &TimedCommand::time);
    return inputs;
}

} // namespace

FutureCommands exampleWorkload(const ClusterConfig& config, TimeSpan span, Time present, std::uint32_t seed)
{
    if (config.torus)
        return generateProjectWorkload(config, span, seed, 0.9);
    if (mainResourceOf(config).name == tres::gpus)
        return gpuSiteWorkload(span, present, seed);
    if (!config.topologies.empty())
        return generateProjectWorkload(config, span, seed, 0.8);
    if (!config.adapters.empty())
        return generateSwitchWorkload(config, span, seed);
    // This load leaves room for the time that nodes spend rebooting into other modes.
    if (config.modes.isKnl)
        return generateProjectWorkload(config, span, seed, 0.86);
    return config.power.capWatts > 0 ? generateCappedWorkload(config, span, present, seed)
                                     : generateCampusWorkload(config, span, present, seed);
}

} // namespace toroid
