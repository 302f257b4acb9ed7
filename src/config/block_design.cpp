// SPDX-License-Identifier: GPL-3.0-only
#include "config/block_design.h"

#include "base/descriptor.h"
#include "config/block_lines.h"
#include "config/check.h"
#include "config/line_editor.h"
#include "config/slurm_conf.h"
#include "hardware/torus/wiring.h"

#include <algorithm>
#include <filesystem>
#include <numeric>
#include <unistd.h>

namespace toroid {
namespace {

/// Returns the keys that count small blocks of this size, the usual one first.
Words smallBlockKeys(int size)
{
    Words keys{fmt::format("{}CNBlocks", size)};
    if (size == boardSize || size == midplaneSize / 4)
        keys.emplace_back(size == boardSize ? "NodeCards" : "Quarters");
    return keys;
}

BlockDesign::Line designLineOf(const ConfigLine& text, const ClusterConfig& config)
{
    BlockDesign::Line line;
    for (const auto& block : readBlockLine(text, config).value_or(std::vector<BlockDefinition>())) {
        line.midplanes |= block.footprint.midplanes;
        line.connections = block.footprint.connections;
        line.images = block.images;
        // Every midplane of a line is split alike, so the first gives the counts.
        if (block.footprint.isSmall() && line.midplanes.count() == 1) {
            const auto* size = std::ranges::find(SmallBlocks::sizes, block.footprint.computeNodes.count());
            ++line.smallBlocks.counts.at(size - SmallBlocks::sizes.begin());
        }
    }
    return line;
}

/// Returns the file's text. A file that isn't in the list is added.
std::string& textOfFile(std::vector<ConfigFile>& files, const std::string& path)
{
    const auto file = std::ranges::find(files, path, &ConfigFile::path);
    return file != files.end() ? file->text : files.emplace_back(path, "").text;
}

} // namespace

std::optional<std::size_t> SmallBlocks::indexOfKey(std::string_view key)
{
    for (std::size_t index = 0; index < sizes.size(); ++index) {
        if (std::ranges::any_of(smallBlockKeys(sizes[index]),
                                [&](const std::string& known) { return equalsIgnoringCase(known, key); }))
            return index;
    }
    return std::nullopt;
}

int SmallBlocks::count() const
{
    return std::reduce(counts.begin(), counts.end());
}

int SmallBlocks::remainingComputeNodes() const
{
    return midplaneSize - std::transform_reduce(counts.begin(), counts.end(), sizes.begin(), 0);
}

void SmallBlocks::fillMidplane()
{
    for (auto index = sizes.size(); index-- > 0;)
        counts[index] += std::max(0, remainingComputeNodes()) / sizes[index];
}

std::string blueGeneConfPath(const ClusterConfig& config)
{
    return std::filesystem::path(config.files.empty() ? "" : config.files.front().path)
        .replace_filename("bluegene.conf");
}

/// What bluegene.conf and the files that it includes said when the design began.
struct BlockDesign::OriginalFiles {
    struct BlockLine {
        ConfigLine text;
        Line line;
    };

    std::vector<BlockLine> blockLines;
    /// The last line that sets LayoutMode.
    std::optional<Location> layoutModeLine;
};

BlockDesign::BlockDesign(std::shared_ptr<const ClusterConfig> config)
    : layout(config->blueGene().layout == LayoutMode::Overlap ? LayoutMode::Overlap : LayoutMode::Static)
    , m_config(std::move(config))
{
    Diagnostics ignored;
    ConfigLineReader reader(memoryFileReader(m_config->files), ignored);
    OriginalFiles original;
    for (const auto& text : reader.read(blueGeneConfPath(*m_config)).value_or(std::vector<ConfigLine>())) {
        if (definesBlocks(text)) {
            lines.push_back(designLineOf(text, *m_config));
            lines.back().originalIndex = original.blockLines.size();
            original.blockLines.push_back({text, lines.back()});
        } else if (text.find("LayoutMode") != nullptr) {
            original.layoutModeLine = text.where;
        }
    }
    m_original = std::make_shared<const OriginalFiles>(std::move(original));
}

Connections BlockDesign::defaultConnections(const Coordinate& extent) const
{
    const auto& torus = m_config->blueGene();
    auto connections = Footprint().connections;
    for (int dimension = 0; dimension < torusDimensions; ++dimension) {
        if (extent[dimension] > 1 && extent[dimension] < torus.shape.size[dimension])
            connections[dimension] =
                torus.denyPassthrough[dimension] ? Connection::Mesh : torus.defaultConnections[dimension];
    }
    return connections;
}

Footprint BlockDesign::footprintOf(const Line& line) const
{
    if (!line.smallBlocks.empty())
        return {.midplanes = line.midplanes};
    const auto& shape = m_config->blueGene().shape;
    return BlockPositions::around(line.midplanes, line.connections, shape).footprint(shape);
}

Footprint BlockDesign::conflicts() const
{
    Footprint usedParts;
    Footprint sharedParts;
    for (const auto& line : lines) {
        const auto footprint = footprintOf(line);
        sharedParts.midplanes |= usedParts.midplanes & footprint.midplanes;
        sharedParts.cables |= usedParts.cables & footprint.cables;
        usedParts.midplanes |= footprint.midplanes;
        usedParts.cables |= footprint.cables;
    }
    return sharedParts;
}

std::string BlockDesign::originalTextOf(const Line& line) const
{
    if (!line.originalIndex)
        return {};
    const auto& setting = m_original->blockLines[*line.originalIndex].text.settings.front();
    return setting.key + '=' + excerpt(setting.value);
}

std::string BlockDesign::textOfNewLine(const Line& line) const
{
    const auto& torus = m_config->blueGene();
    const auto& blockLines = m_original->blockLines;
    const auto namePrefixLength = m_config->nodes[0].name.size() - torus.dimensions;
    auto text = fmt::format("{}={} Type={}", blockLines.empty() ? "MPs" : blockLines.back().text.settings.front().key,
                            m_config->nodes.format(line.midplanes).substr(namePrefixLength),
                            line.smallBlocks.empty() ? torus.textOf(footprintOf(line).connections) : "SMALL");
    for (std::size_t index = 0; index < SmallBlocks::sizes.size(); ++index) {
        if (const int count = line.smallBlocks.counts[index]; count > 0)
            text += fmt::format(" {}={}", smallBlockKeys(SmallBlocks::sizes[index]).front(), count);
    }
    for (const auto& [kind, path] : line.images) {
        // A `#` in the path is escaped, or it would start a comment.
        const auto pieces = split(path, '#');
        text += fmt::format(" {}=\"{}\"", kind, joined(Words(pieces.begin(), pieces.end()), "\\#"));
    }
    return text;
}

void BlockDesign::rewriteLine(std::size_t originalIndex, std::string& fileText) const
{
    const auto& [text, originalLine] = m_original->blockLines[originalIndex];
    const auto line = std::ranges::find(lines, std::optional(originalIndex), &Line::originalIndex);
    if (line != lines.end() && *line == originalLine)
        return;
    LineEditor editor(fileText, text.where.line);
    if (line == lines.end()) {
        editor.removeLine();
        return;
    }
    const auto connections = footprintOf(*line).connections;
    if (line->smallBlocks.empty() != originalLine.smallBlocks.empty() || connections != originalLine.connections)
        editor.set({"Type"}, line->smallBlocks.empty() ? m_config->blueGene().textOf(connections) : "SMALL");
    for (std::size_t index = 0; index < SmallBlocks::sizes.size(); ++index) {
        const int count = line->smallBlocks.counts[index];
        if (count == originalLine.smallBlocks.counts[index])
            continue;
        if (count == 0)
            editor.remove(smallBlockKeys(SmallBlocks::sizes[index]));
        else
            editor.set(smallBlockKeys(SmallBlocks::sizes[index]), std::to_string(count));
    }
}

std::vector<ConfigFile> BlockDesign::files() const
{
    const auto& [blockLines, layoutModeLine] = *m_original;
    const auto path = blueGeneConfPath(*m_config);
    auto newFiles = m_config->files;

    if (const auto mode = keywordFor(layoutModes, layout); layout != m_config->blueGene().layout) {
        if (layoutModeLine)
            LineEditor(textOfFile(newFiles, layoutModeLine->file), layoutModeLine->line).set({"LayoutMode"}, mode);
        else
            appendLines(textOfFile(newFiles, path), {fmt::format("LayoutMode={}", mode)});
    }

    Words newLines;
    for (const auto& line : lines) {
        if (!line.originalIndex)
            newLines.push_back(textOfNewLine(line));
    }
    if (!blockLines.empty() && blockLines.back().text.where.file == path)
        LineEditor(textOfFile(newFiles, path), blockLines.back().text.where.line).insertBelow(newLines);
    else
        appendLines(textOfFile(newFiles, path), newLines);

    // From the bottom up, so that removing a line doesn't renumber those that are still to be edited.
    for (auto index = blockLines.size(); index-- > 0;)
        rewriteLine(index, textOfFile(newFiles, blockLines[index].text.where.file));
    return newFiles;
}

/// readBlockLines() checks this too, but its error cites a line number in a file that isn't written yet.
Result<> BlockDesign::checkStaticBlocksDoNotClash() const
{
    std::vector<Footprint> earlierBlocks;
    for (const auto& line : lines) {
        const auto block = footprintOf(line);
        const auto other =
            std::ranges::find_if(earlierBlocks, [&](const Footprint& earlier) { return earlier.clashesWith(block); });
        if (other != earlierBlocks.end())
            return fail("block {} shares {} with block {}; change one of them, or use LayoutMode=OVERLAP",
                        m_config->nodes.format(block.midplanes), describeClash(block, *other, *m_config),
                        m_config->nodes.format(other->midplanes));
        earlierBlocks.push_back(block);
    }
    return {};
}

Result<std::shared_ptr<const ClusterConfig>> BlockDesign::load() const
{
    if (m_config->files.empty())
        return fail("this history doesn't have its configuration's text");
    if (layout == LayoutMode::Static)
        TRY(checkStaticBlocksDoNotClash());
    for (const auto& line : lines) {
        if (const int remaining = line.smallBlocks.remainingComputeNodes(); !line.smallBlocks.empty() && remaining != 0)
            return fail("the small blocks of {} add up to {} c-nodes; they must fill the midplane's {}",
                        m_config->nodes.format(line.midplanes), midplaneSize - remaining, midplaneSize);
    }
    const auto newFiles = files();
    const auto loaded = loadConfig(newFiles);
    if (loaded)
        return loaded->config;
    for (const auto& finding : checkConfig(newFiles)) {
        if (finding.severity == Finding::Severity::Error)
            return fail("{}{}{}", finding.message, finding.suggestion.empty() ? "" : "; ", finding.suggestion);
    }
    return tl::make_unexpected(loaded.error());
}

Result<std::string> BlockDesign::text() const
{
    TRY(load());
    auto newFiles = files();
    const auto path = blueGeneConfPath(*m_config);
    for (std::size_t index = 0; index < m_config->files.size(); ++index) {
        if (const auto& file = m_config->files[index]; file.path != path && file.text != newFiles[index].text)
            return fail("the design also changes {}, and only bluegene.conf is saved; move those lines into it first",
                        file.path);
    }
    return textOfFile(newFiles, path);
}

Result<> BlockDesign::save(const std::string& path) const
{
    namespace fs = std::filesystem;
    const auto bytes = TRY(text());
    std::error_code ignored;
    const auto status = fs::status(path, ignored);
    if (!fs::exists(status))
        return replaceFile(path, bytes, 0644);
    if (!fs::is_regular_file(status))
        return fail("{} is not an ordinary file", path);
    if (access(path.c_str(), W_OK) != 0)
        return fail("{} is read-only", path);
    // A symbolic link stays a link, and the file keeps its permissions.
    const auto target = fs::canonical(path, ignored);
    TRY(replaceFile(target, bytes));
    fs::permissions(target, status.permissions(), ignored);
    return {};
}

} // namespace toroid
