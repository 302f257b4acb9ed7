// SPDX-License-Identifier: GPL-3.0-only
#include "backends/emulated/example_workload.h"

#include <bit>
#include <cmath>
#include <random>

namespace toroid {
namespace {

using namespace std::chrono_literals;

/// A kind of work, submitted by a user named after its field.
struct Campaign {
    std::string_view field;
    std::string_view program;
    int jobsInHundred = 0;
    std::array<int, 3> midplanes{};
    Seconds longestLimit{};
    bool mesh = false;
    /// On a KNL machine.
    std::string_view modes = "cache,quad";
};

constexpr auto campaigns = std::to_array<Campaign>({
    {"materials", "dft-relax", 22, {1, 1, 2}, 6h, false, "flat,quad"},
    {"biology", "protein-md", 17, {1, 1, 2}, 8h},
    {"climate", "ensemble", 14, {1, 2, 4}, 8h},
    {"engines", "spray-les", 12, {2, 2, 3}, 6h, true, "equal,hemi"},
    {"fusion", "gyrokinetic", 12, {2, 4, 4}, 8h},
    {"lattice", "gauge-field", 11, {4, 4, 8}, 10h, false, "flat,snc4"},
    {"seismic", "rupture", 6, {6, 8, 12}, 6h, true},
    {"cosmology", "nbody", 6, {16, 16, 32}, 8h},
});

/// The standard distributions differ between libraries; the engine's output doesn't.
class Dice {
public:
    explicit Dice(std::uint32_t seed)
        : m_engine(seed)
    {
    }

    double fraction() { return (static_cast<double>(m_engine()) + 0.5) / (std::mt19937::max() + 1.0); }
    int below(std::int64_t count) { return static_cast<int>(fraction() * static_cast<double>(count)); }
    Seconds share(Seconds whole, double least) { return scaled(whole, least + (1 - least) * fraction()); }
    static Seconds scaled(Seconds whole, double factor)
    {
        return Seconds(std::llround(static_cast<double>(whole.count()) * factor));
    }

private:
    std::mt19937 m_engine;
};

/// One user's usual job on the campus cluster. Its size is drawn from `scales`.
struct Habit {
    enum class Shape : std::uint8_t { WholeNodes, Cores, Gpus, Array };

    std::string_view user;
    std::string_view account;
    std::string_view program;
    std::string_view partition;
    Shape shape = Shape::Cores;
    std::array<int, 3> scales{};
    Seconds longestLimit{};
    /// How much of its partition's CPUs this work keeps busy.
    double load = 0;
    std::string_view licence;
};

constexpr auto habits = std::to_array<Habit>({
    {"emeka", "physics", "lattice-qcd", "batch", Habit::Shape::WholeNodes, {8, 16, 24}, 12h, 0.27},
    {"freya", "physics", "plasma-pic", "batch", Habit::Shape::WholeNodes, {4, 6, 12}, 10h, 0.16},
    {"ines", "mechanics", "wing-cfd", "batch", Habit::Shape::WholeNodes, {2, 4, 4}, 12h, 0.08, "fluent"},
    {"chen", "chemistry", "dft-scan", "batch", Habit::Shape::Cores, {12, 16, 24}, 16h, 0.1},
    {"amara", "biology", "align-reads", "batch", Habit::Shape::Array, {8, 12, 24}, 8h, 0.05},
    {"goran", "computing", "fit-model", "batch", Habit::Shape::Cores, {4, 8, 8}, 10h, 0.01, "matlab"},
    {"hana", "computing", "train-net", "gpu", Habit::Shape::Gpus, {2, 4, 4}, 16h, 0.36},
    {"dalia", "chemistry", "protein-md", "gpu", Habit::Shape::Gpus, {1, 1, 2}, 12h, 0.22},
    {"bjorn", "biology", "assemble", "bigmem", Habit::Shape::Cores, {12, 24, 48}, 20h, 0.7},
});

constexpr int cpusPerGpu = 6;
constexpr int cpusPerArrayTask = 8;
constexpr int usualCpusPerNode = 32;

void drawOutcome(Dice& dice, Seconds longestLimit, JobRequest& request)
{
    const auto limit = 30min * (2 + dice.below(longestLimit / 30min - 1));
    request.timeLimit = limit;
    // Most jobs end well before their limit, and a few run into it or fail.
    request.trueRunTime = dice.share(Dice::scaled(limit, 1.04), 0.35);
    request.trueExitCode = dice.below(25) == 0 ? 1 : 0;
}

const Campaign& drawCampaign(Dice& dice)
{
    int ticket = dice.below(100);
    return *std::ranges::find_if(campaigns, [&](const Campaign& next) { return (ticket -= next.jobsInHundred) < 0; });
}

JobRequest requestOf(const Campaign& campaign)
{
    JobRequest request;
    request.name = campaign.program;
    request.user = campaign.field;
    request.account = campaign.field;
    return request;
}

/// A campaign's midplanes count as 64ths of the machine.
JobRequest drawNodeJob(Dice& dice, const ClusterConfig& config)
{
    const auto& campaign = drawCampaign(dice);
    auto request = requestOf(campaign);
    const auto unit = std::bit_floor<unsigned>(std::max(1, config.nodes.count() / 64));
    request.minNodes = request.maxNodes = campaign.midplanes[dice.below(3)] * static_cast<int>(unit);
    // A torus of nodes has boxes only of some sizes.
    if (!config.topologies.empty())
        request.minNodes = request.maxNodes = static_cast<int>(std::bit_ceil<unsigned>(request.minNodes));
    if (config.modes.isKnl)
        request.constraint = campaign.modes;
    if (request.constraint.starts_with("flat"))
        request.gres.push_back({.name = std::string(hbmGres), .count = (std::int64_t{4} << 30U) * (1 + dice.below(4))});
    drawOutcome(dice, campaign.longestLimit, request);
    return request;
}

JobRequest drawTorusJob(Dice& dice, const ClusterConfig& config)
{
    const auto& campaign = drawCampaign(dice);
    auto request = requestOf(campaign);
    request.minNodes = request.maxNodes = campaign.midplanes[dice.below(3)] * config.computeNodesPerNode();
    const auto& torus = config.blueGene();
    if (!torus.blocks.empty())
        request.minNodes = request.maxNodes =
            torus.sizeOf(torus.blocks[dice.below(std::ssize(torus.blocks))].footprint);
    else if (torus.hasSubBlocks() && request.minNodes == midplaneSize)
        request.minNodes = request.maxNodes = std::array{8, 32, 64, 128, 256, 512}[dice.below(6)];
    else
        request.connections.fill(campaign.mesh ? Connection::Mesh : Connection::Unspecified);
    drawOutcome(dice, campaign.longestLimit, request);
    return request;
}

/// Returns about how many CPUs that is.
int giveSize(JobRequest& request, Habit::Shape shape, int scale)
{
    switch (shape) {
    case Habit::Shape::WholeNodes:
        request.minNodes = request.maxNodes = scale;
        request.exclusive = true;
        return scale * usualCpusPerNode;
    case Habit::Shape::Gpus:
        request.gres.push_back({.name = "gpu", .count = scale});
        request.cpusPerTask = scale * cpusPerGpu;
        return request.cpusPerTask;
    case Habit::Shape::Array:
        request.array = fmt::format("1-{}", scale);
        request.cpusPerTask = cpusPerArrayTask;
        return scale * cpusPerArrayTask;
    case Habit::Shape::Cores: break;
    }
    request.cpusPerTask = scale;
    return scale;
}

void addHabit(Agenda& agenda, Dice& dice, const Habit& habit, const ClusterConfig& config, TimeSpan span)
{
    const auto partition = std::ranges::find(config.partitions, habit.partition, &Partition::name);
    if (partition == config.partitions.end())
        return;
    double cpusKeptBusy = 0;
    for (const int node : partition->nodes)
        cpusKeptBusy += habit.load * config.nodes[node].cpus;

    for (Time doneAt = span.from - habit.longestLimit / 2; doneAt < span.until;) {
        JobRequest request;
        request.name = std::string(habit.program);
        request.user = std::string(habit.user);
        request.account = std::string(habit.account);
        request.partition = partition->name;
        const int cpus = giveSize(request, habit.shape, habit.scales[dice.below(3)]);
        if (!habit.licence.empty())
            request.licences.add(habit.licence, 1);
        drawOutcome(dice, habit.longestLimit, request);
        doneAt += Dice::scaled(request.trueRunTime.value_or(0s), cpus / cpusKeptBusy);
        // Like people, they hand in several jobs at a sitting.
        const auto arrival = roundedUp(std::max(doneAt - dice.share(2h, 0), span.from), 20min, span.from) + 1s;
        agenda.push_back(
            {arrival, {request.user}, SubmitJob{std::make_shared<const JobRequest>(request), std::nullopt}});
    }
}

void addReservations(Agenda& agenda, Time start, Time present)
{
    const auto reserve = [&](const char* name, const ReservationSettings& settings) {
        agenda.push_back({start + 1s, {"root"}, UpdateReservation{name, true, settings}});
    };
    const auto hour = std::chrono::floor<std::chrono::hours>(present);
    reserve("maintenance", {.start = hour + 20h,
                            .duration = 3h,
                            .nodes = "ALL",
                            .users = "root",
                            .flags = ReservationFlags{.maintenance = true, .repeat = std::chrono::days(7)}});
    reserve("workshop", {.start = hour + 5h, .duration = 6h, .nodes = "gpu[17-24]", .accounts = "computing"});
}

void addFaults(Agenda& agenda, Dice& dice, const ClusterConfig& config, TimeSpan span, const char* reason)
{
    for (auto fault = span.from + 20h; fault < span.until; fault += dice.share(72h, 0.5)) {
        const auto& node = config.nodes[dice.below(config.nodes.count())].name;
        agenda.push_back({fault, {"root"}, UpdateNodes{node, NodeAction::Drain, reason}});
        agenda.push_back({fault + dice.share(14h, 0.6), {"root"}, UpdateNodes{node, NodeAction::Resume, ""}});
    }
}

Agenda campaignWork(const ClusterConfig& config, TimeSpan span, std::uint32_t seed, double load)
{
    Dice dice(seed);
    Agenda agenda;
    // Arrivals follow the work done, with a head start that keeps a queue waiting.
    Time machineFreeAt = span.from - 7h;
    for (int serial = 1; machineFreeAt < span.until; ++serial) {
        auto request =
            std::make_shared<const JobRequest>(config.torus ? drawTorusJob(dice, config) : drawNodeJob(dice, config));
        const double share = 1.0 * request->minNodes / config.computeNodeCount();
        machineFreeAt += Dice::scaled(request->trueRunTime.value_or(0s), share / load);
        const auto arrival = std::max(machineFreeAt - dice.share(3h, 0), span.from + Seconds(serial));
        agenda.push_back({arrival, {request->user}, SubmitJob{request, std::nullopt}});
    }
    // Draining one of a few midplanes would stop most of the work.
    if (config.nodes.count() > 8)
        addFaults(agenda, dice, config, span, config.torus ? "node board replacement" : "memory errors");
    std::ranges::stable_sort(agenda, {}, &Input::time);
    return agenda;
}

} // namespace

Agenda exampleWorkload(const ClusterConfig& config, TimeSpan span, Time present, std::uint32_t seed)
{
    if (config.torus)
        return generateWorkload(config, span, seed);
    if (!config.topologies.empty())
        return campaignWork(config, span, seed, 0.8);
    if (!config.adapters.empty())
        return generateSwitchWorkload(config, span, seed);
    if (config.modes.isKnl)
        return generateModeWorkload(config, span, seed);
    return config.power.capWatts > 0 ? generateCappedWorkload(config, span, present, seed)
                                     : generateCampusWorkload(config, span, present, seed);
}

Agenda generateWorkload(const ClusterConfig& config, TimeSpan span, std::uint32_t seed)
{
    return campaignWork(config, span, seed, 0.9);
}

Agenda generateModeWorkload(const ClusterConfig& config, TimeSpan span, std::uint32_t seed)
{
    // Reboots take up the rest.
    return campaignWork(config, span, seed, 0.86);
}

Agenda generateCappedWorkload(const ClusterConfig& config, TimeSpan span, Time present, std::uint32_t seed)
{
    auto agenda = campaignWork(config, span, seed, 0.8);
    const auto cap = config.power.capWatts;
    const auto hour = std::chrono::floor<std::chrono::hours>(present);
    for (auto peak = roundedUp(span.from + 1s, 24h, hour - 10h - std::chrono::days(365)); peak < span.until;
         peak += 24h) {
        agenda.push_back({peak, {"root"}, SetPowerCap{cap * 85 / 100}});
        agenda.push_back({peak + 6h, {"root"}, SetPowerCap{cap}});
    }
    const ReservationSettings test{.start = hour + 5h, .duration = 3h, .users = "root", .watts = cap / 8};
    agenda.push_back({span.from + 1s, {"root"}, UpdateReservation{"chiller-test", true, test}});
    std::ranges::stable_sort(agenda, {}, &Input::time);
    return agenda;
}

Agenda generateSwitchWorkload(const ClusterConfig& config, TimeSpan span, std::uint32_t seed)
{
    constexpr std::array networks{"us,instances=2", "us,instances=4",         "us,mpi,lapi",    "us,pami,instances=5",
                                  "us,sn_single",   "us,mpi,upc,instances=3", "us,instances=6", "ip"};
    Dice dice(seed);
    Agenda agenda;
    Time machineFreeAt = span.from - 3h;
    for (int serial = 1; machineFreeAt < span.until; ++serial) {
        auto request = requestOf(drawCampaign(dice));
        request.minNodes = request.maxNodes = std::array{1, 2, 2, 3, 4}[dice.below(5)];
        request.tasksPerNode = dice.below(2) == 0 ? 16 : 8;
        request.network = networks[dice.below(std::ssize(networks))];
        drawOutcome(dice, 4h, request);
        // Their owners have learnt to allow for the wait.
        request.timeLimit = request.timeLimit.value_or(0s) + 3h;
        const double share = 1.0 * request.minNodes * request.tasksPerNode / static_cast<double>(config.unitCount());
        machineFreeAt += Dice::scaled(request.trueRunTime.value_or(0s), share / 0.8);
        const auto arrival = std::max(machineFreeAt - dice.share(1h, 0), span.from + Seconds(serial));
        agenda.push_back(
            {arrival, {request.user}, SubmitJob{std::make_shared<const JobRequest>(request), std::nullopt}});
    }
    std::ranges::stable_sort(agenda, {}, &Input::time);
    return agenda;
}

Agenda generateCampusWorkload(const ClusterConfig& config, TimeSpan span, Time present, std::uint32_t seed)
{
    Dice dice(seed);
    Agenda agenda;
    addReservations(agenda, span.from, present);
    for (const auto& habit : habits)
        addHabit(agenda, dice, habit, config, span);
    addFaults(agenda, dice, config, span, "memory errors");
    std::ranges::stable_sort(agenda, {}, &Input::time);
    return agenda;
}

} // namespace toroid
