// SPDX-License-Identifier: GPL-3.0-only
#include "backends/local/mode_runner.h"

#include "launch/modes/node_control.h"

#include <atomic>
#include <mutex>
#include <sys/eventfd.h>
#include <thread>

namespace toroid {
namespace {

using namespace std::chrono_literals;
using Clock = ToolRunner::Clock;

/// For reading all modes, and for a power-down.
constexpr auto longestErrand = 5min;
/// A report has to come before the scheduler gives up on the whole boot, or its good nodes would fail too.
constexpr auto reportingMargin = 1500ms;

/// A reconfiguration may have renumbered the nodes since a thread began.
ModeReport renumbered(const ModeReport& report, const NodeTable& earlier, const NodeTable& table)
{
    ModeReport result;
    const auto copy = [&](const auto& from, auto& to) {
        for (const auto& [node, value] : from) {
            if (const auto number = table.find(earlier[node].name))
                to[*number] = value;
        }
    };
    copy(report.modes, result.modes);
    copy(report.failures, result.failures);
    return result;
}

void recordModes(const ModeReport& report, const Bitset& nodes, const ClusterState& state, Facts& facts)
{
    for (auto [found, modes] : report.modesOf(nodes)) {
        const auto same = std::ranges::find(state.activity.modes, modes, &NodeModes::modes);
        if (same != state.activity.modes.end())
            found -= same->nodes;
        if (!found.empty() && !state.activity.modes.empty())
            facts.emplace_back(ModesChanged{{found, modes}});
    }
}

void drainFailed(const ModeReport& report, std::string_view what, const ClusterState& state, Facts& facts)
{
    for (const auto& [node, cause] : report.failures) {
        auto status = state.statusOf(node);
        if (!status.takesJobs())
            continue;
        status.drain = true;
        status.reason = fmt::format("{}: {}", what, cause);
        status.setBy = state.config->slurmUser;
        status.since = std::max(state.now, std::chrono::floor<Seconds>(Clock::now()));
        facts.emplace_back(NodesChanged{{node}, status});
    }
}

void reportBoot(const Bitset& nodes, ModeReport report, const ClusterState& state, Facts& facts)
{
    std::erase_if(report.failures, [&](const auto& failure) { return !nodes.contains(failure.first); });
    // A node that is back in the wrong modes has failed, and yet it is in those.
    recordModes(report, report.failed(), state, facts);
    facts.emplace_back(
        BootReported{nodes, report.modesOf(nodes - report.failed()), report.failureText(state.config->nodes)});
}

bool isReported(const Boot& boot)
{
    return !boot.reported.empty() || !boot.failure.empty();
}

} // namespace

struct ModeRunner::Work {
    /// Its nodes are numbered by this.
    std::shared_ptr<const ClusterConfig> config;
    Boot boot;
    bool powersOff = false;

    /// While it runs programs that change its nodes, nothing else may begin on them.
    std::atomic<bool> isChanging = false;
    std::atomic<bool> isDone = false;
    ModeReport report;
    std::mutex mutex;
    /// A later boot may take some of its nodes over.
    Bitset wanted;
    /// Last, so that it is joined first.
    std::jthread thread;

    /// What is left of its boot; null if nothing is.
    [[nodiscard]] const Boot* bootIn(const ClusterState& state) const
    {
        const auto found = std::ranges::find_if(state.activity.boots, [&](const Boot& other) {
            return other.span.from == boot.span.from && other.job == boot.job && other.modes == boot.modes
                   && boot.nodes.intersects(config->nodes.renumbered(other.nodes, state.config->nodes));
        });
        return powersOff || found == state.activity.boots.end() ? nullptr : &*found;
    }
};

ModeRunner::ModeRunner()
    : m_bell(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK))
{
}

ModeRunner::~ModeRunner()
{
    for (auto& work : m_works)
        work.thread.request_stop();
}

Facts ModeRunner::start(const ClusterState& state)
{
    const auto& config = *state.config;
    if (!config.execution.drivesModes)
        return {};
    m_poweredDown = state.activity.poweredDown;
    const NodeControl control(config, ToolRunner(Clock::now() + longestErrand));
    const auto resting = Bitset::filled(config.nodes.count()) - state.activity.booting() - m_poweredDown;
    const auto report = control.read(resting);
    Facts facts;
    recordModes(report, resting, state, facts);
    drainFailed(report, "Can't read its modes", state, facts);

    for (const auto& boot : state.activity.boots) {
        if (isReported(boot))
            continue;
        // One whose time ran out while no server was there gets a single look.
        if (boot.span.until - 10s < Clock::now())
            reportBoot(boot.nodes, control.readBack(boot.nodes, boot), state, facts);
        else
            begin(boot, true, state);
    }
    return facts;
}

void ModeRunner::follow(const ClusterState& state)
{
    if (!state.config->execution.drivesModes)
        return;
    // A boot's work is kept until its end is committed, or it would be begun again.
    m_works.remove_if([&](Work& work) {
        const auto* boot = work.bootIn(state);
        const std::scoped_lock lock(work.mutex);
        work.wanted = boot != nullptr ? work.config->nodes.renumbered(boot->nodes, state.config->nodes) : Bitset();
        return work.isDone && !work.powersOff && boot == nullptr;
    });
    for (const auto& boot : state.activity.boots) {
        const bool isBegun =
            std::ranges::any_of(m_works, [&](const Work& work) { return work.bootIn(state) == &boot; });
        if (!isBegun && !isReported(boot) && !boot.nodes.intersects(changing(state)))
            begin(boot, false, state);
    }
    m_poweredDown &= state.activity.poweredDown;
    if (const auto due = state.activity.poweredDown - m_poweredDown - changing(state); !due.empty())
        powerOff(due, state);
}

Facts ModeRunner::news(const ClusterState& state)
{
    eventfd_t rings = 0;
    eventfd_read(m_bell.number(), &rings);
    Facts facts;
    m_works.remove_if([&](const Work& work) {
        if (!work.isDone)
            return false;
        const auto report = renumbered(work.report, work.config->nodes, state.config->nodes);
        if (work.powersOff)
            drainFailed(report, "Can't power it off", state, facts);
        else if (const auto* boot = work.bootIn(state); boot != nullptr && !isReported(*boot))
            reportBoot(boot->nodes, report, state, facts);
        return work.powersOff;
    });
    return facts;
}

bool ModeRunner::isIdle() const
{
    return m_works.empty();
}

void ModeRunner::begin(const Boot& boot, bool isResumed, const ClusterState& state)
{
    auto& work = m_works.emplace_back();
    work.config = state.config;
    work.boot = boot;
    work.wanted = boot.nodes;
    work.isChanging = !isResumed;
    work.thread = std::jthread([this, &work](const std::stop_token& stop) {
        const NodeControl control(*work.config, ToolRunner(work.boot.span.until - reportingMargin, stop));
        auto begun = work.isChanging ? control.beginBoot(work.boot) : ModeReport();
        work.isChanging = false;
        eventfd_write(m_bell.number(), 1);
        work.report = control.awaitBoot(work.boot, std::move(begun), [&] {
            const std::scoped_lock lock(work.mutex);
            return work.wanted;
        });
        work.isDone = true;
        eventfd_write(m_bell.number(), 1);
    });
}

void ModeRunner::powerOff(const Bitset& nodes, const ClusterState& state)
{
    m_poweredDown |= nodes;
    auto& work = m_works.emplace_back();
    work.config = state.config;
    work.boot.nodes = nodes;
    work.powersOff = true;
    work.isChanging = true;
    work.thread = std::jthread([this, &work](const std::stop_token& stop) {
        work.report =
            NodeControl(*work.config, ToolRunner(Clock::now() + longestErrand, stop)).powerOff(work.boot.nodes);
        work.isChanging = false;
        work.isDone = true;
        eventfd_write(m_bell.number(), 1);
    });
}

Bitset ModeRunner::changing(const ClusterState& state) const
{
    Bitset nodes;
    for (const auto& work : m_works) {
        if (work.isChanging)
            nodes |= state.config->nodes.renumbered(work.boot.nodes, work.config->nodes);
    }
    return nodes;
}

} // namespace toroid
