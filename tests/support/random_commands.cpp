// SPDX-License-Identifier: GPL-3.0-only
#include "random_commands.h"

namespace toroid::testing {
namespace {

std::string randomNode(Random& random, const ClusterState& state)
{
    return state.config->nodes[random.below(state.config->nodes.count())].name;
}

template <class List>
const auto& oneOf(Random& random, const List& list)
{
    return list[random.below(static_cast<int>(std::size(list)))];
}

std::string jobAmong(Random& random, const std::vector<JobId>& ids, const ClusterState& state)
{
    return ids.empty() ? std::to_string(state.lastJobId) : state.job(oneOf(random, ids)).label();
}

std::string randomJob(Random& random, const ClusterState& state)
{
    return jobAmong(random, random.oneIn(2) ? state.index.queue : state.index.running, state);
}

std::string blockOptions(Random& random, int midplanes)
{
    auto options = fmt::format("-N {} --conn-type=", midplanes * 512);
    for (int dimension = 0; dimension < torusDimensions; ++dimension)
        options += random.oneIn(2) ? 'T' : 'M';
    return options;
}

std::string nodeOptions(Random& random, int nodes)
{
    switch (random.below(10)) {
    case 0: return fmt::format("-N {}-{}", nodes, nodes + random.between(1, 3));
    case 1: return fmt::format("-n {}", nodes * random.between(1, 8));
    case 2: return fmt::format("-N {} --mem={}G", nodes, random.between(1, 16));
    case 3: return fmt::format("-N {} -n {} --mem-per-cpu=1G", nodes, nodes * random.between(1, 8));
    default: return fmt::format("-N {}", nodes);
    }
}

std::string resourceOptions(Random& random)
{
    switch (random.below(12)) {
    case 0: return fmt::format(" --gres=gpu:{}", random.between(1, 3));
    case 1: return fmt::format(" --gres=gpu:{}:{}", oneOf(random, std::array{"a100", "v100"}), random.between(1, 2));
    case 2: return fmt::format(" --gpus={}", random.between(1, 6));
    case 3:
    case 4: return fmt::format(" -L matlab:{}", random.between(1, 3));
    case 5: return " --exclusive";
    case 6:
        return fmt::format(" -C '{}'", oneOf(random, std::array{"intel", "amd", "intel&ib", "amd|ib", "[intel|amd]"}));
    case 7: return fmt::format(" -c {}", random.between(2, 4));
    case 8: return " --oversubscribe";
    default: return "";
    }
}

std::string orderOptions(Random& random, const ClusterState& state)
{
    switch (random.below(14)) {
    case 0: return fmt::format(" --array=0-{}%{}", random.between(1, 5), random.between(1, 3));
    case 1: return fmt::format(" --array=1-{}", random.between(2, 4));
    case 2:
    case 3: {
        const auto job = randomJob(random, state);
        const auto* type = oneOf(random, std::array{"afterok", "afterany"});
        return fmt::format(" --kill-on-invalid-dep=yes -d {}:{}", type, job.substr(0, job.find('_')));
    }
    case 4: return " --time-min=1";
    case 5: return fmt::format(" --nice={}", random.below(500));
    case 6:
    case 7: return state.reservations.empty() ? "" : " --reservation=" + oneOf(random, state.reservations).name;
    default: return "";
    }
}

std::string sharingOptions(Random& random, const ClusterState& state)
{
    auto options = fmt::format(" --uid={}", oneOf(random, std::array{"alice", "bob", "carol"}));
    options += " -p " + (random.oneIn(2) ? "main" : oneOf(random, state.partitions).name);
    if (const auto& qos = state.config->accounting.qos; !qos.empty())
        options += " --qos=" + oneOf(random, qos).name;
    options += resourceOptions(random);
    return options + orderOptions(random, state);
}

std::string reservation(Random& random, const ClusterState& state)
{
    const auto name = fmt::format("ReservationName=r{}", random.below(3));
    if (random.oneIn(6))
        return "scontrol delete " + name;
    if (random.oneIn(6))
        return fmt::format("scontrol update {} Duration={}", name, random.between(5, 40));
    auto line =
        fmt::format("scontrol create reservation {} Users=alice,bob StartTime=now+{}", name, 60 * random.below(30));
    line += fmt::format(" Duration={}", random.between(10, 40));
    line += random.oneIn(2) ? " Nodes=" + randomNode(random, state) : fmt::format(" NodeCnt={}", random.between(1, 4));
    return line + oneOf(random, std::array{"", "", " Flags=IGNORE_JOBS", " Flags=MAINT,IGNORE_JOBS"});
}

std::string suspension(Random& random, const ClusterState& state)
{
    return state.index.suspended.empty() || random.oneIn(3)
               ? "scontrol suspend " + jobAmong(random, state.index.running, state)
               : "scontrol resume " + jobAmong(random, state.index.suspended, state);
}

std::string submission(Random& random, const ClusterState& state)
{
    const int size = random.between(1, random.oneIn(4) ? state.config->nodes.count() : 4);
    auto line = "sbatch " + (state.config->torus ? blockOptions(random, size) : nodeOptions(random, size));
    if (state.config->select.sharesNodes())
        line += sharingOptions(random, state);
    const int minutes = random.between(1, 20);
    line += fmt::format(" -t {}", minutes);
    switch (random.below(30)) {
    case 0: line += " -w " + randomNode(random, state); break;
    case 1: line += " -x " + randomNode(random, state); break;
    case 2: line += " --hold"; break;
    case 3: line += " --no-requeue"; break;
    case 4: line += fmt::format(" --begin=now+{}", 30 * random.below(20)); break;
    case 5:
    case 6: line += " -p " + state.partitions.back().name; break;
    default: break;
    }
    // Run times in whole half minutes make many events fall in the same second.
    return line + fmt::format(" --wrap 'sleep {}'", 30 * random.below(2 * minutes + 4));
}

std::string disruptiveCommand(Random& random, const ClusterState& state)
{
    const auto node = randomNode(random, state);
    const auto job = randomJob(random, state);
    switch (random.below(8)) {
    case 0: return fmt::format("scontrol update NodeName={} State=DRAIN Reason=test", node);
    case 1: return fmt::format("scontrol update NodeName={} State=DOWN Reason=test", node);
    case 2: return fmt::format("scontrol update JobId={} TimeLimit=+{}", job, random.between(1, 10));
    case 3: return fmt::format("scontrol update JobId={} Priority={}", job, random.between(1, 100));
    case 4: return fmt::format("scontrol update PartitionName=main MaxTime={}", random.between(15, 30));
    default: return "scontrol update NodeName=ALL State=IDLE";
    }
}

} // namespace

std::string randomCommand(Random& random, const ClusterState& state, Disruptions disruptions)
{
    // A suspended job keeps its GRES and licences, so a long suspension would stall the queue.
    const auto& suspended = state.index.suspended;
    if (const auto stalled = std::ranges::find(
            suspended, false,
            [&](JobId id) { return state.job(id).resumesAutomatically || state.job(id).waitsForTimeSlice; });
        disruptions == Disruptions::None && stalled != suspended.end() && random.oneIn(3))
        return "scontrol resume " + state.job(*stalled).label();
    if (state.config->select.sharesNodes() && random.oneIn(12))
        return random.oneIn(2) ? reservation(random, state) : suspension(random, state);
    const auto job = randomJob(random, state);
    switch (random.below(24)) {
    case 0: return fmt::format("scancel {}", job);
    case 1: return fmt::format("scontrol hold {}", job);
    case 2: return fmt::format("scontrol release {}", job);
    case 3: return fmt::format("scontrol requeue {}", job);
    case 4: return fmt::format("scontrol update JobId={} TimeLimit=-{}", job, random.between(1, 5));
    case 5:
    case 6: return disruptions == Disruptions::Some ? disruptiveCommand(random, state) : submission(random, state);
    default: break;
    }
    const bool submits = random.below(30) > std::ssize(state.index.queue) + 5;
    return submits ? submission(random, state) : fmt::format("advance {}", 30 * random.between(1, 6));
}

} // namespace toroid::testing
