// SPDX-License-Identifier: GPL-3.0-only
#include "backends/example_workload.h"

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
};

constexpr auto campaigns = std::to_array<Campaign>({
    {"materials", "dft-relax", 22, {1, 1, 2}, 6h},
    {"biology", "protein-md", 17, {1, 1, 2}, 8h},
    {"climate", "ensemble", 14, {1, 2, 4}, 8h},
    {"engines", "spray-les", 12, {2, 2, 3}, 6h, true},
    {"fusion", "gyrokinetic", 12, {2, 4, 4}, 8h},
    {"lattice", "gauge-field", 11, {4, 4, 8}, 10h},
    {"seismic", "rupture", 6, {6, 8, 12}, 6h, true},
    {"cosmology", "nbody", 6, {16, 16, 32}, 8h},
});

constexpr double targetLoad = 0.9;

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

JobRequest drawJob(Dice& dice, const ClusterConfig& config)
{
    int ticket = dice.below(100);
    const auto& campaign =
        *std::ranges::find_if(campaigns, [&](const Campaign& next) { return (ticket -= next.jobsInHundred) < 0; });
    JobRequest request{
        .name = std::string(campaign.program),
        .user = std::string(campaign.field),
        .account = std::string(campaign.field),
    };
    request.minNodes = request.maxNodes = campaign.midplanes[dice.below(3)] * config.computeNodesPerNode();
    request.connections.fill(campaign.mesh ? Connection::Mesh : Connection::Unspecified);
    const auto limit = 30min * (2 + dice.below(campaign.longestLimit / 30min - 1));
    request.timeLimit = limit;
    // Most jobs end well before their limit, and a few run into it or fail.
    request.trueRunTime = dice.share(Dice::scaled(limit, 1.04), 0.35);
    request.trueExitCode = dice.below(25) == 0 ? 1 : 0;
    return request;
}

} // namespace

Agenda generateWorkload(const ClusterConfig& config, TimeSpan span, std::uint32_t seed)
{
    Dice dice(seed);
    Agenda agenda;
    // Arrivals follow the work done, with a head start that keeps a queue waiting.
    Time machineFreeAt = span.from - 7h;
    for (int serial = 1; machineFreeAt < span.until; ++serial) {
        auto request = std::make_shared<const JobRequest>(drawJob(dice, config));
        const double share = 1.0 * request->minNodes / config.computeNodeCount();
        machineFreeAt += Dice::scaled(request->trueRunTime.value_or(0s), share / targetLoad);
        const auto arrival = std::max(machineFreeAt - dice.share(3h, 0), span.from + Seconds(serial));
        agenda.push_back({arrival, {request->user}, SubmitJob{request, std::nullopt}});
    }

    for (auto fault = span.from + 20h; fault < span.until; fault += dice.share(72h, 0.5)) {
        const auto& midplane = config.nodes[dice.below(config.nodes.count())].name;
        agenda.push_back({fault, {"root"}, UpdateNodes{midplane, NodeAction::Drain, "node board replacement"}});
        agenda.push_back({fault + dice.share(14h, 0.6), {"root"}, UpdateNodes{midplane, NodeAction::Resume, ""}});
    }
    std::ranges::stable_sort(agenda, {}, &Input::time);
    return agenda;
}

} // namespace toroid
