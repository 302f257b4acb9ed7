// SPDX-License-Identifier: GPL-3.0-only
#include "commands/reports/smap.h"

#include "commands/core/programs.h"
#include "commands/core/report.h"
#include "config/block_lines.h"
#include "hardware/torus/locations.h"
#include "slurmtext/time_text.h"
#include "slurmtext/units.h"

#include <algorithm>

namespace toroid {
namespace {

constexpr auto smapOptions = std::to_array<OptionSpec>({
    {"display", 'D', "j|b|s|r|c", "jobs (the default), blocks, partitions or reservations; c designs blocks"},
    {"commandline", 'c', "", "only the table, without the picture"},
    {"noheader", 'h', "", "no header"},
    {"iterate", 'i', "SECONDS", "how often a terminal is refreshed; 5 unless given"},
    {"resolve", 'R', "MIDPLANE", "print the rack of a midplane, or the midplane of a location such as R10-M1"},
});

constexpr std::string_view smapHelpDetails =
    "\nOn a terminal smap stays until you press q. Elsewhere, or with -c and no -i, it prints once.\n"
    "With -Dc it reads commands from standard input; the command 'help' lists them.\n";

constexpr std::string_view noTorusToDraw = "this cluster has no torus to draw; use sinfo and squeue";

void addSmapRow(SmapTable& table, Words cells, Bitset midplanes)
{
    constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
    const char id = midplanes.empty() ? '-' : letters[table.rows.size() % letters.size()];
    table.rows.push_back({{id}, std::move(cells), std::move(midplanes)});
}

SmapTable jobTable(const ClusterState& state)
{
    SmapTable table{{"JOBID", "PARTITION", "BG_BLOCK", "USER", "NAME", "ST", "TIME", "NODES", "MIDPLANELIST"}};
    auto ids = state.index.running;
    std::ranges::sort(ids);
    ids.insert(ids.end(), state.index.queue.begin(), state.index.queue.end());
    for (const JobId id : ids) {
        const auto& job = state.job(id);
        const auto places = job.allocation.resources.places();
        addSmapRow(table,
                   {job.label(), job.terms.partition, job.isPending() ? "unassigned" : job.allocation.block,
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
        // A block that isn't booted is left out of the picture if it overlaps a booted or smaller one. The block that
        // spans the whole machine would otherwise hide all others.
        const bool isDrawn =
            block.isActive() || std::ranges::none_of(state.blocks, [&](const Block& otherBlock) {
                return &otherBlock != &block && otherBlock.footprint.overlaps(footprint)
                       && (otherBlock.isActive() || torus.sizeOf(otherBlock.footprint) < torus.sizeOf(footprint));
            });
        addSmapRow(table,
                   {partition != state.partitions.end() ? partition->name : "-", block.name, block.stateName(),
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
        addSmapRow(table,
                   {partition.name, lowered(keywordFor(partitionStates, partition.state)),
                    partition.maxTime >= unlimited ? "infinite" : formatDuration(partition.maxTime),
                    formatShortCount(Places{partition.nodes}.size(*state.config)),
                    state.config->nodes.format(partition.nodes)},
                   partition.nodes);
    }
    return table;
}

/// Only the reservations that are active are drawn.
SmapTable reservationTable(const ClusterState& state)
{
    SmapTable table{{"NAME", "START_TIME", "END_TIME", "NODES", "ACCESS_CONTROL", "MIDPLANELIST"}};
    for (const auto& reservation : state.reservations) {
        Words access;
        if (!reservation.accounts.empty())
            access.push_back("A:" + joined(reservation.accounts, ","));
        if (!reservation.users.empty())
            access.push_back("U:" + joined(reservation.users, ","));
        addSmapRow(table,
                   {reservation.name, formatTime(reservation.span.from), formatTime(reservation.span.until),
                    formatShortCount(reservation.places().size(*state.config)), joined(access, ","),
                    formatPlaces(reservation.places(), *state.config)},
                   reservation.isActive(state.now) ? reservation.nodes : Bitset());
    }
    return table;
}

/// Returns one character for each midplane: `#` if it is out of service, else the letter of the first row that uses it,
/// else `.`.
std::string midplaneCharacters(const SmapTable& table, const Bitset& outOfService, const TorusShape& shape)
{
    std::string characters(shape.midplaneCount(), '.');
    for (auto row = table.rows.size(); row-- > 0;) {
        for (const int midplane : table.rows[row].midplanes)
            characters[midplane] = table.rows[row].id.front();
    }
    for (const int midplane : outOfService)
        characters[midplane] = '#';
    return characters;
}

/// Draws the Y planes from top to bottom, with X running right and Z running down to the left. The values of A are side
/// by side.
Words pictureLines(const std::string& characters, const TorusShape& shape)
{
    const auto [sizeA, sizeX, sizeY, sizeZ] = shape.size;
    Words lines;
    for (int y = sizeY - 1; y >= 0; --y) {
        for (int z = 0; z < sizeZ; ++z) {
            std::string line(sizeZ - 1 - z, ' ');
            for (int a = 0; a < sizeA; ++a) {
                for (int x = 0; x < sizeX; ++x)
                    line += {characters[shape.midplaneAt({a, x, y, z})], ' '};
                line.append(sizeZ, ' ');
            }
            lines.push_back(line.substr(0, line.find_last_not_of(' ') + 1));
        }
        lines.emplace_back();
    }
    return lines;
}

Words alignedLines(std::vector<Words> rows)
{
    std::vector<std::size_t> widths(rows.empty() ? 0 : rows.front().size());
    for (const auto& row : rows)
        std::ranges::transform(widths, row, widths.begin(),
                               [](std::size_t width, const std::string& cell) { return std::max(width, cell.size()); });
    Words lines;
    for (auto& row : rows) {
        for (std::size_t column = 0; column + 1 < row.size(); ++column)
            row[column] = LineFormat::fitToWidth(row[column], static_cast<int>(widths[column]), false);
        lines.push_back(joined(row, " "));
    }
    return lines;
}

Result<> smap(Invocation& invocation, const Options& options)
{
    const auto settings = TRY(SmapSettings::of(options));
    if (const auto name = options.value("resolve"))
        invocation.printLine(TRY(resolveMidplane(*name, *invocation.state().config)));
    else
        invocation.output += TRY(drawSmap(invocation.state(), settings)).joinedLines();
    return {};
}

} // namespace

Result<SmapSettings> SmapSettings::of(const Options& options)
{
    TRY(options.refuseOperands());
    SmapSettings settings{.hasPicture = !options.has("commandline"), .hasHeader = !options.has("noheader")};
    settings.display =
        TRY(withErrorContext("--display", parseKeyword(smapDisplays, options.value("display").value_or("j"))));
    if (const auto seconds = options.value("iterate"))
        settings.interval = Seconds(TRY(withErrorContext("--iterate", parseCount(*seconds, 1))));
    return settings;
}

std::string SmapText::joinedLines() const
{
    auto lines = picture;
    if (!header.empty())
        lines.push_back(header);
    lines.insert(lines.end(), rows.begin(), rows.end());
    return lines.empty() ? "" : joined(lines, "\n") + '\n';
}

SmapText drawSmap(const SmapTable& table, const Bitset& outOfService, const TorusShape& shape,
                  const SmapSettings& settings)
{
    // The commands of `smap -Dc` name blocks by their ids, so it shows the ids even without the picture.
    const bool hasIds = settings.hasPicture || settings.display == SmapDisplay::Configure;
    std::vector<Words> rows;
    const auto addRow = [&](const std::string& id, Words cells) {
        cells.insert(cells.begin(), hasIds ? 1 : 0, id);
        rows.push_back(std::move(cells));
    };
    if (settings.hasHeader)
        addRow("ID", table.header);
    for (const auto& row : table.rows)
        addRow(row.id, row.cells);

    SmapText text{.rows = alignedLines(std::move(rows))};
    if (settings.hasHeader) {
        text.header = text.rows.front();
        text.rows.erase(text.rows.begin());
    }
    if (settings.hasPicture)
        text.picture = pictureLines(midplaneCharacters(table, outOfService, shape), shape);
    return text;
}

Result<SmapText> drawSmap(const ClusterState& state, const SmapSettings& settings)
{
    if (!state.config->torus)
        return fail("{}", noTorusToDraw);
    if (settings.display == SmapDisplay::Configure)
        return fail("-Dc reads commands from standard input, so it needs a toroidctl of its own; the window has Design "
                    "Blocks on its Blocks page");
    const auto table = settings.display == SmapDisplay::Jobs         ? jobTable(state)
                       : settings.display == SmapDisplay::Blocks     ? blockTable(state)
                       : settings.display == SmapDisplay::Partitions ? partitionTable(state)
                                                                     : reservationTable(state);
    auto outOfService = state.index.unavailable | Places::ofComputeNodes(state.outage().computeNodes).wholeNodes();
    // A draining midplane keeps its row's letter, and isn't drawn as `#`, for as long as it has a job.
    for (const auto& row : table.rows)
        outOfService -= row.midplanes & state.index.busy.nodes;
    return drawSmap(table, outOfService, state.config->blueGene().shape, settings);
}

Result<std::string> resolveMidplane(const std::string& name, const ClusterConfig& config)
{
    if (!config.torus)
        return fail("{}", noTorusToDraw);
    const auto& shape = config.blueGene().shape;
    const auto namedMidplanes = parseMidplanes(name, config);
    for (int midplane = 0; midplane < shape.midplaneCount(); ++midplane) {
        const auto location = midplaneLocation(shape, midplane);
        const auto shortLocation = location.substr(0, location.find('-')) + location.back(); // R10-M1 is also R101.
        if (equalsIgnoringCase(name, location) || equalsIgnoringCase(name, shortLocation))
            return fmt::format("{} is {}", location, config.nodes[midplane].name);
        if (namedMidplanes && *namedMidplanes == Bitset{midplane})
            return fmt::format("{} is {}", config.nodes[midplane].name, location);
    }
    const int last = shape.midplaneCount() - 1;
    return fail("'{}' is neither a midplane from {} to {}, nor a location from {} to {}", excerpt(name),
                config.nodes[0].name, config.nodes[last].name, midplaneLocation(shape, 0),
                midplaneLocation(shape, last));
}

Program smapProgram()
{
    return {.name = "smap",
            .synopsis = "[OPTION]...",
            .summary = "Draw a torus with its jobs, blocks or partitions, or design its blocks",
            .options = smapOptions,
            .run = smap,
            .details = smapHelpDetails};
}

} // namespace toroid
