// SPDX-License-Identifier: GPL-3.0-only
#include "random_commands.h"

namespace toroid::testing {
namespace {

std::string randomNode(Dice& dice, const ClusterState& state)
{
    return state.config->nodes[dice.below(state.config->nodes.count())].name;
}

template <class List>
const auto& oneOf(Dice& dice, const List& list)
{
    return list[dice.below(static_cast<int>(std::size(list)))];
}

std::string jobAmong(Dice& dice, const std::vector<JobId>& ids, const ClusterState& state)
{
    return ids.empty() ? std::to_string(state.lastJobId) : state.job(oneOf(dice, ids)).label();
}

std::string randomJob(Dice& dice, const ClusterState& state)
{
    return jobAmong(dice, dice.oneIn(2) ? state.index.queue : state.index.running, state);
}

std::string blockOptions(Dice& dice, int midplanes)
{
    auto options = fmt::format("-N {} --conn-type=", midplanes * 512);
    for (int dimension = 0; dimension < torusDimensions; ++dimension)
        options += dice.oneIn(2) ? 'T' : 'M';
    return options;
}

std::string nodeOptions(Dice& dice, int nodes)
{
    switch (dice.below(10)) {
    case 0: return fmt::format("-N {}-{}", nodes, nodes + dice.between(1, 3));
    case 1: return fmt::format("-n {}", nodes * dice.between(1, 8));
    case 2: return fmt::format("-N {} --mem={}G", nodes, dice.between(1, 16));
    case 3: return fmt::format("-N {} -n {} --mem-per-cpu=1G", nodes, nodes * dice.between(1, 8));
    default: return fmt::format("-N {}", nodes);
    }
}

std::string resourceOptions(Dice& dice)
{
    switch (dice.below(12)) {
    case 0: return fmt::format(" --gres=gpu:{}", dice.between(1, 3));
    case 1: return fmt::format(" --gres=gpu:{}:{}", oneOf(dice, std::array{"a100", "v100"}), dice.between(1, 2));
    case 2: return fmt::format(" --gpus={}", dice.between(1, 6));
    case 3:
    case 4: return fmt::format(" -L matlab:{}", dice.between(1, 3));
    case 5: return " --exclusive";
    case 6:
        return fmt::format(" -C '{}'", oneOf(dice, std::array{"intel", "amd", "intel&ib", "amd|ib", "[intel|amd]"}));
    case 7: return fmt::format(" -c {}", dice.between(2, 4));
    case 8: return " --oversubscribe";
    default: return "";
    }
}

std::string orderOptions(Dice& dice, const ClusterState& state)
{
    switch (dice.below(14)) {
    case 0: return fmt::format(" --array=0-{}%{}", dice.between(1, 5), dice.between(1, 3));
    case 1: return fmt::format(" --array=1-{}", dice.between(2, 4));
    case 2:
    case 3: {
        const auto job = randomJob(dice, state);
        const auto* type = oneOf(dice, std::array{"afterok", "afterany"});
        return fmt::format(" --kill-on-invalid-dep=yes -d {}:{}", type, job.substr(0, job.find('_')));
    }
    case 4: return " --time-min=1";
    case 5: return fmt::format(" --nice={}", dice.below(500));
    case 6:
    case 7: return state.reservations.empty() ? "" : " --reservation=" + oneOf(dice, state.reservations).name;
    default: return "";
    }
}

std::string sharingOptions(Dice& dice, const ClusterState& state)
{
    auto options = fmt::format(" --uid={}", oneOf(dice, std::array{"alice", "bob", "carol"}));
    options += " -p " + (dice.oneIn(2) ? "main" : oneOf(dice, state.partitions).name);
    if (const auto& qos = state.config->accounting.qos; !qos.empty())
        options += " --qos=" + oneOf(dice, qos).name;
    options += resourceOptions(dice);
    return options + orderOptions(dice, state);
}

std::string reservation(Dice& dice, const ClusterState& state)
{
    const auto name = fmt::format("ReservationName=r{}", dice.below(3));
    if (dice.oneIn(6))
        return "scontrol delete " + name;
    if (dice.oneIn(6))
        return fmt::format("scontrol update {} Duration={}", name, dice.between(5, 40));
    auto line =
        fmt::format("scontrol create reservation {} Users=alice,bob StartTime=now+{}", name, 60 * dice.below(30));
    line += fmt::format(" Duration={}", dice.between(10, 40));
    line += dice.oneIn(2) ? " Nodes=" + randomNode(dice, state) : fmt::format(" NodeCnt={}", dice.between(1, 4));
    return line + oneOf(dice, std::array{"", "", " Flags=IGNORE_JOBS", " Flags=MAINT,IGNORE_JOBS"});
}

std::string suspension(Dice& dice, const ClusterState& state)
{
    return state.index.suspended.empty() || dice.oneIn(3)
               ? "scontrol suspend " + jobAmong(dice, state.index.running, state)
               : "scontrol resume " + jobAmong(dice, state.index.suspended, state);
}

std::string submission(Dice& dice, const ClusterState& state)
{
    const int size = dice.between(1, dice.oneIn(4) ? state.config->nodes.count() : 4);
    auto line = "sbatch " + (state.config->torus ? blockOptions(dice, size) : nodeOptions(dice, size));
    if (state.config->select.sharesNodes())
        line += sharingOptions(dice, state);
    const int minutes = dice.between(1, 20);
    line += fmt::format(" -t {}", minutes);
    switch (dice.below(30)) {
    case 0: line += " -w " + randomNode(dice, state); break;
    case 1: line += " -x " + randomNode(dice, state); break;
    case 2: line += " --hold"; break;
    case 3: line += " --no-requeue"; break;
    case 4: line += fmt::format(" --begin=now+{}", 30 * dice.below(20)); break;
    case 5:
    case 6: line += " -p " + state.partitions.back().name; break;
    default: break;
    }
    // Whole half minutes make many things happen in the same second.
    return line + fmt::format(" --wrap 'sleep {}'", 30 * dice.below(2 * minutes + 4));
}

std::string upset(Dice& dice, const ClusterState& state)
{
    const auto node = randomNode(dice, state);
    const auto job = randomJob(dice, state);
    switch (dice.below(8)) {
    case 0: return fmt::format("scontrol update NodeName={} State=DRAIN Reason=test", node);
    case 1: return fmt::format("scontrol update NodeName={} State=DOWN Reason=test", node);
    case 2: return fmt::format("scontrol update JobId={} TimeLimit=+{}", job, dice.between(1, 10));
    case 3: return fmt::format("scontrol update JobId={} Priority={}", job, dice.between(1, 100));
    case 4: return fmt::format("scontrol update PartitionName=main MaxTime={}", dice.between(15, 30));
    default: return "scontrol update NodeName=ALL State=IDLE";
    }
}

} // namespace

std::string randomCommand(Dice& dice, const ClusterState& state, Upsets upsets)
{
    if (state.config->select.sharesNodes() && dice.oneIn(12))
        return dice.oneIn(2) ? reservation(dice, state) : suspension(dice, state);
    const auto job = randomJob(dice, state);
    switch (dice.below(24)) {
    case 0: return fmt::format("scancel {}", job);
    case 1: return fmt::format("scontrol hold {}", job);
    case 2: return fmt::format("scontrol release {}", job);
    case 3: return fmt::format("scontrol requeue {}", job);
    case 4: return fmt::format("scontrol update JobId={} TimeLimit=-{}", job, dice.between(1, 5));
    case 5:
    case 6: return upsets == Upsets::Some ? upset(dice, state) : submission(dice, state);
    default: break;
    }
    const bool submits = dice.below(30) > std::ssize(state.index.queue) + 5;
    return submits ? submission(dice, state) : fmt::format("advance {}", 30 * dice.between(1, 6));
}

} // namespace toroid::testing
