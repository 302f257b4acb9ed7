// SPDX-License-Identifier: GPL-3.0-only
#include "backends/emulated/example_workload.h"

#include "backends/emulated/campus_workload.h"
#include "backends/emulated/random_workload.h"

#include <bit>

namespace toroid {
namespace {

using namespace std::chrono_literals;

/// One kind of job. Its user and account are named after its field of research.
struct Project {
    std::string_view field;
    std::string_view program;
    int percentOfJobs = 0;
    std::array<int, 3> midplanes{};
    Seconds longestLimit{};
    bool mesh = false;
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
    int draw = random.below(100);
    return *std::ranges::find_if(projects, [&](const Project& next) { return (draw -= next.percentOfJobs) < 0; });
}

JobRequest requestOf(const Project& project)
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
    auto request = requestOf(project);
    const auto unit = std::bit_floor<unsigned>(std::max(1, config.nodes.count() / 64));
    request.minNodes = request.maxNodes = project.midplanes[random.below(3)] * static_cast<int>(unit);
    // A torus topology only has boxes of certain sizes, so round up to a power of two.
    if (!config.topologies.empty())
        request.minNodes = request.maxNodes = static_cast<int>(std::bit_ceil<unsigned>(request.minNodes));
    if (config.modes.isKnl)
        request.constraint = project.modes;
    if (request.constraint.starts_with("flat"))
        request.gres.push_back(
            {.name = std::string(hbmGres), .count = (std::int64_t{4} << 30U) * (1 + random.below(4))});
    drawOutcome(random, project.longestLimit, request);
    return request;
}

JobRequest drawTorusJob(WorkloadRandom& random, const ClusterConfig& config)
{
    const auto& project = drawProject(random);
    auto request = requestOf(project);
    request.minNodes = request.maxNodes = project.midplanes[random.below(3)] * config.computeNodesPerNode();
    const auto& torus = config.blueGene();
    if (!torus.blocks.empty())
        request.minNodes = request.maxNodes =
            torus.sizeOf(torus.blocks[random.below(std::ssize(torus.blocks))].footprint);
    else if (torus.hasSubBlocks() && request.minNodes == midplaneSize)
        request.minNodes = request.maxNodes = std::array{8, 32, 64, 128, 256, 512}[random.below(6)];
    else
        request.connections.fill(project.mesh ? Connection::Mesh : Connection::Unspecified);
    drawOutcome(random, project.longestLimit, request);
    return request;
}

/// Generates jobs of all projects, which keep the share `load` of the machine busy, and occasional drains.
FutureInputs generateProjectWorkload(const ClusterConfig& config, TimeSpan span, std::uint32_t seed, double load)
{
    WorkloadRandom random(seed);
    FutureInputs inputs;
    // Jobs arrive as fast as the machine finishes them. The head start keeps some jobs waiting.
    Time machineFreeAt = span.from - 7h;
    for (int serial = 1; machineFreeAt < span.until; ++serial) {
        auto request = std::make_shared<const JobRequest>(config.torus ? drawTorusJob(random, config)
                                                                       : drawNodeJob(random, config));
        const double share = 1.0 * request->minNodes / config.computeNodeCount();
        machineFreeAt += WorkloadRandom::scaled(request->trueRunTime.value_or(0s), share / load);
        const auto arrival = std::max(machineFreeAt - random.share(3h, 0), span.from + Seconds(serial));
        inputs.push_back({arrival, {request->user}, SubmitJob{request, std::nullopt}});
    }
    // On a small machine, draining one node or midplane would stop most of the work.
    if (config.nodes.count() > 8)
        addRandomDrains(inputs, random, config, span, config.torus ? "node board replacement" : "memory errors");
    std::ranges::stable_sort(inputs, {}, &Input::time);
    return inputs;
}

/// Adds a power cap that is lower for six hours of each day, and a reservation of watts soon after `present`.
FutureInputs generateCappedWorkload(const ClusterConfig& config, TimeSpan span, Time present, std::uint32_t seed)
{
    auto inputs = generateProjectWorkload(config, span, seed, 0.8);
    const auto cap = config.power.capWatts;
    const auto hour = std::chrono::floor<std::chrono::hours>(present);
    for (auto peak = roundedUp(span.from + 1s, 24h, hour - 10h - std::chrono::days(365)); peak < span.until;
         peak += 24h) {
        inputs.push_back({peak, {"root"}, SetPowerCap{cap * 85 / 100}});
        inputs.push_back({peak + 6h, {"root"}, SetPowerCap{cap}});
    }
    const ReservationSettings test{.start = hour + 5h, .duration = 3h, .users = "root", .watts = cap / 8};
    inputs.push_back({span.from + 1s, {"root"}, UpdateReservation{"chiller-test", true, test}});
    std::ranges::stable_sort(inputs, {}, &Input::time);
    return inputs;
}

/// Generates jobs that share nodes. Some need so many switch windows that others must wait.
FutureInputs generateSwitchWorkload(const ClusterConfig& config, TimeSpan span, std::uint32_t seed)
{
    constexpr std::array networks{"us,instances=2", "us,instances=4",         "us,mpi,lapi",    "us,pami,instances=5",
                                  "us,sn_single",   "us,mpi,upc,instances=3", "us,instances=6", "ip"};
    WorkloadRandom random(seed);
    FutureInputs inputs;
    Time machineFreeAt = span.from - 3h;
    for (int serial = 1; machineFreeAt < span.until; ++serial) {
        auto request = requestOf(drawProject(random));
        request.minNodes = request.maxNodes = std::array{1, 2, 2, 3, 4}[random.below(5)];
        request.tasksPerNode = random.below(2) == 0 ? 16 : 8;
        request.network = networks[random.below(std::ssize(networks))];
        drawOutcome(random, 4h, request);
        // Users add to their time limits to allow for the wait for switch windows.
        request.timeLimit = request.timeLimit.value_or(0s) + 3h;
        const double share = 1.0 * request.minNodes * request.tasksPerNode / static_cast<double>(config.unitCount());
        machineFreeAt += WorkloadRandom::scaled(request.trueRunTime.value_or(0s), share / 0.8);
        const auto arrival = std::max(machineFreeAt - random.share(1h, 0), span.from + Seconds(serial));
        inputs.push_back(
            {arrival, {request.user}, SubmitJob{std::make_shared<const JobRequest>(request), std::nullopt}});
    }
    std::ranges::stable_sort(inputs, {}, &Input::time);
    return inputs;
}

} // namespace

FutureInputs exampleWorkload(const ClusterConfig& config, TimeSpan span, Time present, std::uint32_t seed)
{
    if (config.torus)
        return generateProjectWorkload(config, span, seed, 0.9);
    if (!config.topologies.empty())
        return generateProjectWorkload(config, span, seed, 0.8);
    if (!config.adapters.empty())
        return generateSwitchWorkload(config, span, seed);
    // The load is lower because reboots into other modes take up the rest.
    if (config.modes.isKnl)
        return generateProjectWorkload(config, span, seed, 0.86);
    return config.power.capWatts > 0 ? generateCappedWorkload(config, span, present, seed)
                                     : generateCampusWorkload(config, span, present, seed);
}

} // namespace toroid
