// SPDX-License-Identifier: GPL-3.0-only
#include "random_commands.h"

namespace toroid::testing {
namespace {

std::string randomNode(Dice& dice, const ClusterState& state)
{
    return state.config->nodes[dice.below(state.config->nodes.count())].name;
}

JobId randomJob(Dice& dice, const ClusterState& state)
{
    const auto& ids = dice.oneIn(2) ? state.index.queue : state.index.running;
    return ids.empty() ? state.lastJobId : ids[dice.below(static_cast<int>(ids.size()))];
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

std::string submission(Dice& dice, const ClusterState& state)
{
    const int size = dice.between(1, dice.oneIn(4) ? state.config->nodes.count() : 4);
    auto line = "sbatch " + (state.config->torus ? blockOptions(dice, size) : nodeOptions(dice, size));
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
