// SPDX-License-Identifier: GPL-3.0-only
#include "cluster/front_ends.h"
#include "commands/core/report.h"
#include "commands/scontrol/scontrol.h"
#include "commands/scontrol/scontrol_records.h"
#include "slurmtext/host_list.h"

#include <algorithm>

// The scontrol commands for a BlueGene's blocks and hardware faults, and for front ends.
namespace toroid {
namespace {

// In this file, the number after a key is the length of its shortest abbreviation.

constexpr auto blockActions = std::to_array<Keyword<BlockAction>>({
    {BlockAction::Error, "ERROR"},
    {BlockAction::Free, "FREE"},
    {BlockAction::Recreate, "RECREATE"},
    {BlockAction::Remove, "REMOVE"},
    {BlockAction::Resume, "RESUME"},
});

constexpr auto frontEndActions = std::to_array<Keyword<NodeAction>>({{NodeAction::Drain, "DRAIN"},
                                                                     {NodeAction::Down, "DOWN"},
                                                                     {NodeAction::Fail, "FAIL"},
                                                                     {NodeAction::Resume, "RESUME"}});

constexpr auto hardwareKeys = std::to_array<Keyword<UpdateHardware::Kind>>({
    {UpdateHardware::Kind::IoNodes, "SubMPName"},
    {UpdateHardware::Kind::IoNodes, "SubBPName"},
    {UpdateHardware::Kind::ComputeNodes, "ComputeNodes"},
    {UpdateHardware::Kind::Boards, "NodeBoards"},
    {UpdateHardware::Kind::Cables, "Cables"},
});

constexpr auto isFailedByState =
    std::to_array<Keyword<bool>>({{true, "ERROR"}, {true, "FAIL"}, {false, "FREE"}, {false, "RESUME"}});

template <class Action, std::size_t Size>
Result<std::pair<Action, std::string>> takeStateAndReason(Settings& settings,
                                                          const std::array<Keyword<Action>, Size>& actions)
{
    const auto action =
        TRY(withErrorContext("Invalid input: State", parseKeyword(actions, settings.take("State", 1).value_or(""))));
    auto reason = settings.take("Reason", 1).value_or("");
    TRY(settings.refuseUnknownKeys());
    return std::pair(action, std::move(reason));
}

Record describe(const Block& block, const ClusterState& state)
{
    const auto& config = *state.config;
    const auto& torus = config.blueGene();
    const auto& footprint = block.footprint;
    Words jobs;
    std::ranges::transform(state.jobsIn(block), std::back_inserter(jobs), &Job::label);
    Record record{
        fmt::format("BlockName={} TotalNodes={} State={}", block.name, torus.sizeOf(footprint), block.stateName()),
        fmt::format("JobRunning={} ConnType={}", jobs.empty() ? "NONE" : joined(jobs, ","),
                    footprint.isSmall() ? "Small" : torus.textOf(footprint.connections)),
        "MidPlanes=" + formatPlaces(footprint.places(), config),
    };
    if (!footprint.cables.empty())
        record.push_back("Cables=" + formatCables(footprint.cables, config));
    for (const auto& [kind, path] : torus.withDefaults(block.images))
        record.push_back(fmt::format("{}={}", kind, path));
    if (!block.failedComputeNodes.empty())
        record.push_back("FailedComputeNodes="
                         + formatPlaces(Places::ofComputeNodes(block.failedComputeNodes), config));
    if (!block.reason.empty())
        record.push_back("Reason=" + block.reason);
    return record;
}

void addAccessLists(Record& record, const FrontEndSettings& settings)
{
    for (const auto& [list, key] : frontEndAccessLists) {
        if (!(settings.*list).empty())
            record.push_back(fmt::format("{}={}", key, joined(settings.*list, ",")));
    }
}

} // namespace

Result<std::optional<Command>> readBlueGeneUpdate(Settings& settings)
{
    if (const auto name = settings.take("BlockName", 3)) {
        const auto [action, reason] = TRY(takeStateAndReason(settings, blockActions));
        return UpdateBlock{*name, action, reason};
    }
    if (const auto names = settings.take("FrontendName", 3)) {
        const auto [action, reason] = TRY(takeStateAndReason(settings, frontEndActions));
        return UpdateFrontEnds{*names, action, reason};
    }
    for (const auto& [kind, key] : hardwareKeys) {
        if (const auto list = settings.take(key, 5)) {
            const auto [isFailed, reason] = TRY(takeStateAndReason(settings, isFailedByState));
            return UpdateHardware{kind, *list, isFailed, reason};
        }
    }
    return std::nullopt;
}

Result<Records> describeBlocks(const std::string& name, const ClusterState& state)
{
    if (!state.config->torus)
        return failBecause("Requested operation not supported on this system", "only a BlueGene has blocks");
    return describeNamed(state.blocks, name, "Block", [&](const Block& block) { return describe(block, state); });
}

Result<Records> describeFaults(const std::string& /*name*/, const ClusterState& state)
{
    const auto& config = *state.config;
    Bitset computeNodes;
    for (const auto& block : state.blocks)
        computeNodes |= block.failedComputeNodes;
    Records records;
    if (!computeNodes.empty())
        records.push_back({"ComputeNodes=" + formatPlaces(Places::ofComputeNodes(computeNodes), config)});
    if (!state.faults.boards.empty())
        records.push_back(
            {"NodeBoards="
             + formatMidplaneParts(computeNodesOfBoards(state.faults.boards), boardsPerMidplane, config)});
    if (!state.faults.cables.empty())
        records.push_back({"Cables=" + formatCables(state.faults.cables, config)});
    return records;
}

Result<Records> describeFrontEnds(const std::string& name, const ClusterState& state)
{
    std::vector<FrontEnd> frontEnds;
    std::ranges::transform(
        state.config->frontEnds, std::back_inserter(frontEnds),
        [&](const std::string& frontEndName) { return FrontEnd{frontEndName, state.statusOfFrontEnd(frontEndName)}; });
    return describeNamed(frontEnds, name, "Front end node", [&](const FrontEnd& frontEnd) {
        const auto jobs = std::ranges::count_if(
            state.index.running, [&](JobId id) { return state.job(id).allocation.frontEnd == frontEnd.name; });
        const auto& status = frontEnd.status;
        Record record{fmt::format("FrontendName={} State={}{} Jobs={} Reason={}", frontEnd.name,
                                  uppered(nameOf(nodeState({.down = status.down}, jobs > 0))),
                                  status.drain  ? "+DRAIN"
                                  : status.fail ? "+FAIL"
                                                : "",
                                  jobs, orNull(status.reason))};
        if (const auto* settings = findFrontEndSettings(frontEnd.name, *state.config))
            addAccessLists(record, *settings);
        return record;
    });
}

} // namespace toroid
