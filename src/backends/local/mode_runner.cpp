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

/// The timeout for reading all modes, and for a power-down.
constexpr auto operationTimeout = 5min;
/// A boot's result is reported this long before the scheduler's timeout, which would fail even the nodes that did come
/// back.
constexpr auto reportingMargin = 1500ms;
/// A new server goes on waiting for an earlier server's boot only if its timeout is at least this far off.
constexpr auto minTimeToResumeBoot = 10s;

/// Maps a report to the current node numbers, which a reconfiguration may have changed since its thread began.
ModeReport renumbered(const ModeReport& report, const NodeTable& oldTable, const NodeTable& table)
{
    ModeReport result;
    const auto copy = [&](const auto& from, auto& to) {
        for (const auto& [node, value] : from) {
            if (const auto number = table.find(oldTable[node].name))
                to[*number] = value;
        }
    };
    copy(report.modes, result.modes);
    copy(report.failures, result.failures);
    return result;
}

/// Adds a ModesChanged for those of `nodes` whose reported modes differ from the state's.
void recordModes(const ModeReport& report, const Bitset& nodes, const ClusterState& state, Facts& facts)
{
    for (auto [changedNodes, modes] : report.modesOf(nodes)) {
        const auto sameModesEntry = std::ranges::find(state.activity.modes, modes, &NodeModes::modes);
        if (sameModesEntry != state.activity.modes.end())
            changedNodes -= sameModesEntry->nodes;
        if (!changedNodes.empty() && !state.activity.modes.empty())
            facts.emplace_back(ModesChanged{{changedNodes, modes}});
    }
}

void drainFailedNodes(const ModeReport& report, std::string_view reasonPrefix, const ClusterState& state, Facts& facts)
{
    for (const auto& [node, cause] : report.failures) {
        auto status = state.statusOf(node);
        if (!status.takesJobs())
            continue;
        status.drain = true;
        status.reason = fmt::format("{}: {}", reasonPrefix, cause);
        status.setBy = state.config->slurmUser;
        status.since = std::max(state.now, std::chrono::floor<Seconds>(Clock::now()));
        facts.emplace_back(NodesChanged{{node}, status});
    }
}

void reportBoot(const Bitset& nodes, ModeReport report, const ClusterState& state, Facts& facts)
{
    std::erase_if(report.failures, [&](const auto& failure) { return !nodes.contains(failure.first); });
    // A node that came back in the wrong modes has failed, but those modes must still be recorded.
    recordModes(report, report.failed(), state, facts);
    facts.emplace_back(
        BootReported{nodes, report.modesOf(nodes - report.failed()), report.failureText(state.config->nodes)});
}

bool isReported(const Boot& boot)
{
    return !boot.reported.empty() || !boot.failure.empty();
}

} // namespace

/// One boot or power-down, with the thread that carries it out.
struct ModeRunner::Operation {
    /// The configuration that gives this operation's node numbers.
    std::shared_ptr<const ClusterConfig> config;
    Boot boot;
    bool powersOff = false;

    /// True while programs are changing the nodes. No other operation may begin on them meanwhile.
    std::atomic<bool> isChanging = false;
    std::atomic<bool> isDone = false;
    ModeReport report;
    std::mutex mutex;
    /// The nodes whose boot the thread still waits for, guarded by `mutex`. A later boot may take some of them over.
    Bitset awaitedNodes;
    /// The thread is the last member, so that it is joined before the others are destroyed.
    std::jthread thread;

    /// Returns the state's entry for this boot, which may have lost nodes to a later boot. It is null if the boot is
    /// over, and for a power-down.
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
    : m_wakeEvent(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK))
{
}

ModeRunner::~ModeRunner()
{
    for (auto& operation : m_operations)
        operation.thread.request_stop();
}

Facts ModeRunner::start(const ClusterState& state)
{
    const auto& config = *state.config;
    if (!config.execution.drivesModes)
        return {};
    m_poweredDown = state.activity.poweredDown;
    const NodeControl control(config, ToolRunner(Clock::now() + operationTimeout));
    const auto bootedNodes = Bitset::filled(config.nodes.count()) - state.activity.booting() - m_poweredDown;
    const auto report = control.read(bootedNodes);
    Facts facts;
    recordModes(report, bootedNodes, state, facts);
    drainFailedNodes(report, "Can't read its modes", state, facts);

    for (const auto& boot : state.activity.boots) {
        if (isReported(boot))
            continue;
        // A boot whose time ran out while no server was running is polled only once.
        if (boot.span.until - minTimeToResumeBoot < Clock::now())
            reportBoot(boot.nodes, control.pollBootedNodes(boot.nodes, boot), state, facts);
        else
            begin(boot, /*isResumed=*/true, state);
    }
    return facts;
}

void ModeRunner::reconcile(const ClusterState& state)
{
    if (!state.config->execution.drivesModes)
        return;
    // Keep a boot's operation until its end is committed, or the boot would be begun again.
    m_operations.remove_if([&](Operation& operation) {
        const auto* boot = operation.bootIn(state);
        const std::scoped_lock lock(operation.mutex);
        operation.awaitedNodes =
            boot != nullptr ? operation.config->nodes.renumbered(boot->nodes, state.config->nodes) : Bitset();
        return operation.isDone && !operation.powersOff && boot == nullptr;
    });
    for (const auto& boot : state.activity.boots) {
        const bool isBegun = std::ranges::any_of(
            m_operations, [&](const Operation& operation) { return operation.bootIn(state) == &boot; });
        if (!isBegun && !isReported(boot) && !boot.nodes.intersects(nodesBeingChanged(state)))
            begin(boot, /*isResumed=*/false, state);
    }
    m_poweredDown &= state.activity.poweredDown;
    if (const auto nodesToPowerOff = state.activity.poweredDown - m_poweredDown - nodesBeingChanged(state);
        !nodesToPowerOff.empty())
        powerOff(nodesToPowerOff, state);
}

Facts ModeRunner::collectChanges(const ClusterState& state)
{
    eventfd_t count = 0;
    eventfd_read(m_wakeEvent.number(), &count);
    Facts facts;
    m_operations.remove_if([&](const Operation& operation) {
        if (!operation.isDone)
            return false;
        const auto report = renumbered(operation.report, operation.config->nodes, state.config->nodes);
        if (operation.powersOff)
            drainFailedNodes(report, "Can't power it off", state, facts);
        else if (const auto* boot = operation.bootIn(state); boot != nullptr && !isReported(*boot))
            reportBoot(boot->nodes, report, state, facts);
        return operation.powersOff;
    });
    return facts;
}

bool ModeRunner::isIdle() const
{
    return m_operations.empty();
}

void ModeRunner::begin(const Boot& boot, bool isResumed, const ClusterState& state)
{
    auto& operation = m_operations.emplace_back();
    operation.config = state.config;
    operation.boot = boot;
    operation.awaitedNodes = boot.nodes;
    operation.isChanging = !isResumed;
    operation.thread = std::jthread([this, &operation](const std::stop_token& stop) {
        const NodeControl control(*operation.config, ToolRunner(operation.boot.span.until - reportingMargin, stop));
        auto startReport = operation.isChanging ? control.beginBoot(operation.boot) : ModeReport();
        operation.isChanging = false;
        eventfd_write(m_wakeEvent.number(), 1);
        operation.report = control.awaitBoot(operation.boot, std::move(startReport), [&] {
            const std::scoped_lock lock(operation.mutex);
            return operation.awaitedNodes;
        });
        operation.isDone = true;
        eventfd_write(m_wakeEvent.number(), 1);
    });
}

void ModeRunner::powerOff(const Bitset& nodes, const ClusterState& state)
{
    m_poweredDown |= nodes;
    auto& operation = m_operations.emplace_back();
    operation.config = state.config;
    operation.boot.nodes = nodes;
    operation.powersOff = true;
    operation.isChanging = true;
    operation.thread = std::jthread([this, &operation](const std::stop_token& stop) {
        operation.report = NodeControl(*operation.config, ToolRunner(Clock::now() + operationTimeout, stop))
                               .powerOff(operation.boot.nodes);
        operation.isChanging = false;
        operation.isDone = true;
        eventfd_write(m_wakeEvent.number(), 1);
    });
}

Bitset ModeRunner::nodesBeingChanged(const ClusterState& state) const
{
    Bitset nodes;
    for (const auto& operation : m_operations) {
        if (operation.isChanging)
            nodes |= state.config->nodes.renumbered(operation.boot.nodes, operation.config->nodes);
    }
    return nodes;
}

} // namespace toroid
