// SPDX-License-Identifier: GPL-3.0-only
#include "commands/core/programs.h"
#include "commands/core/report.h"
#include "slurmtext/time_text.h"
#include "slurmtext/units.h"

#include <algorithm>

namespace toroid {
namespace {

constexpr auto smapOptions = std::to_array<OptionSpec>({
    {"display", 'D', "j|b|s", "jobs (the default), blocks or partitions"},
    {"commandline", 'c', "", "only the table, without the picture"},
    {"noheader", 'h', "", "no header"},
});

constexpr std::string_view rowLetters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";

struct SmapTable {
    Words header;
    std::vector<Words> rows;
    /// For each row, the midplanes that show its letter in the picture.
    std::vector<Bitset> midplanes;

    void add(Words row, Bitset rowMidplanes)
    {
        rows.push_back(std::move(row));
        midplanes.push_back(std::move(rowMidplanes));
    }
};

SmapTable jobTable(const ClusterState& state)
{
    SmapTable table{{"JOBID", "PARTITION", "BG_BLOCK", "USER", "NAME", "ST", "TIME", "NODES", "MIDPLANELIST"}};
    auto ids = state.index.running;
    std::ranges::sort(ids);
    ids.insert(ids.end(), state.index.queue.begin(), state.index.queue.end());
    for (const JobId id : ids) {
        const auto& job = state.job(id);
        const auto places = job.allocation.resources.places();
        table.add({job.label(), job.terms.partition, job.isPending() ? "unassigned" : job.allocation.block,
                   job.request->user, job.request->name, std::string(shortNameOf(job.shownState())),
                   formatDuration(job.elapsed(state.now)), formatShortCount(job.size().computeNodes),
                   job.isPending() ? "waiting..." : formatPlaces(places, *state.config)},
                  places.nodes);
    }
    return table;
}

SmapTable blockTable(const ClusterState& state)
{
    const auto& torus = state.config->blueGene();
    SmapTable table{{"PARTITION", "BG_BLOCK", "STATE", "JOBID", "CONN", "NODES", "MIDPLANELIST"}};
    for (const auto& block : state.blocks) {
        const auto& footprint = block.footprint;
        const auto partition = std::ranges::find_if(state.partitions, [&](const Partition& candidate) {
            return candidate.nodes.containsAll(footprint.midplanes);
        });
        const auto jobs = state.jobsIn(block);
        // The full-system block would hide all others, so it is drawn only while it is booted.
        const bool isDrawn =
            block.isActive() || std::ranges::none_of(state.blocks, [&](const Block& otherBlock) {
                return &otherBlock != &block && otherBlock.footprint.overlaps(footprint)
                       && (otherBlock.isActive() || torus.sizeOf(otherBlock.footprint) < torus.sizeOf(footprint));
            });
        table.add({partition != state.partitions.end() ? partition->name : "-", block.name, block.stateName(),
                   jobs.empty()       ? "-"
                   : jobs.size() == 1 ? jobs.front()->label()
                                      : "multiple",
                   footprint.isSmall() ? "Small" : torus.textOf(footprint.connections),
                   formatShortCount(torus.sizeOf(footprint)), formatPlaces(footprint.places(), *state.config)},
                  isDrawn ? footprint.midplanes : Bitset());
    }
    return table;
}

SmapTable partitionTable(const ClusterState& state)
{
    SmapTable table{{"PARTITION", "AVAIL", "TIMELIMIT", "NODES", "MIDPLANELIST"}};
    for (const auto& partition : state.partitions) {
        table.add({partition.name, lowered(wordFor(partitionStates, partition.state)),
                   partition.maxTime >= unlimited ? "infinite" : formatDuration(partition.maxTime),
                   formatShortCount(Places{partition.nodes}.size(*state.config)),
                   state.config->nodes.format(partition.nodes)},
                  partition.nodes);
    }
    return table;
}

/// Returns one character for each midplane: the letter of the first row that uses it, `#` if it is out of service, or
/// `.` if it is free.
std::string midplaneCharacters(const SmapTable& table, const ClusterState& state)
{
    std::string characters(state.config->nodes.count(), '.');
    for (const int midplane :
         state.index.unavailable | Places::ofComputeNodes(state.outage().computeNodes).wholeNodes())
        characters[midplane] = '#';
    for (auto row = table.rows.size(); row-- > 0;) {
        for (const int midplane : table.midplanes[row])
            characters[midplane] = characters[midplane] == '#' && !state.index.busy.nodes.contains(midplane)
                                       ? '#'
                                       : rowLetters[row % rowLetters.size()];
    }
    return characters;
}

/// Draws the Y planes from top to bottom, with X running right and Z running down to the left. The values of A are side
/// by side.
void printPicture(Invocation& invocation, const std::string& characters)
{
    const auto& shape = invocation.state().config->blueGene().shape;
    const auto& size = shape.size;
    for (int y = size[2] - 1; y >= 0; --y) {
        for (int z = 0; z < size[3]; ++z) {
            std::string line(size[3] - 1 - z, ' ');
            for (int a = 0; a < size[0]; ++a) {
                for (int x = 0; x < size[1]; ++x)
                    line += {characters[shape.midplaneAt({a, x, y, z})], ' '};
                line.append(size[3], ' ');
            }
            invocation.printLine(line.substr(0, line.find_last_not_of(' ') + 1));
        }
        invocation.printLine("");
    }
}

void printTable(Invocation& invocation, std::vector<Words> rows)
{
    std::vector<std::size_t> widths(rows.empty() ? 0 : rows.front().size());
    for (const auto& row : rows)
        std::ranges::transform(widths, row, widths.begin(),
                               [](std::size_t width, const std::string& cell) { return std::max(width, cell.size()); });
    for (auto& row : rows) {
        for (std::size_t column = 0; column + 1 < row.size(); ++column)
            row[column] = LineFormat::fitToWidth(row[column], static_cast<int>(widths[column]), false);
        invocation.printLine(joined(row, " "));
    }
}

Result<> smap(Invocation& invocation, const Options& options)
{
    TRY(options.refuseOperands());
    const auto& state = invocation.state();
    if (!state.config->torus)
        return fail("this cluster has no torus to draw; use sinfo and squeue");
    const auto display = options.value("display").value_or("j");
    if (display != "j" && display != "b" && display != "s")
        return fail("'{}' is not j, b or s{}", excerpt(display),
                    display == "c" ? "; blocks are designed on the window's Blocks page" : "");

    auto table = display == "j" ? jobTable(state) : display == "b" ? blockTable(state) : partitionTable(state);
    if (!options.has("commandline")) {
        printPicture(invocation, midplaneCharacters(table, state));
        table.header.insert(table.header.begin(), "ID");
        for (std::size_t row = 0; row < table.rows.size(); ++row)
            table.rows[row].insert(
                table.rows[row].begin(),
                std::string(1, table.midplanes[row].empty() ? '-' : rowLetters[row % rowLetters.size()]));
    }
    if (!options.has("noheader"))
        table.rows.insert(table.rows.begin(), table.header);
    printTable(invocation, std::move(table.rows));
    return {};
}

} // namespace

Program smapProgram()
{
    return {.name = "smap",
            .synopsis = "[OPTION]...",
            .summary = "Draw a torus with its jobs, blocks or partitions",
            .options = smapOptions,
            .run = smap};
}

} // namespace toroid
