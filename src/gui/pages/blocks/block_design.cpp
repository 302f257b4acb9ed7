// SPDX-License-Identifier: GPL-3.0-only
#include "gui/pages/blocks/block_design.h"

#include "gui/session/config_draft.h"
#include "hardware/torus/wiring.h"

#include <QRegularExpression>

#include <algorithm>

namespace toroid {
namespace {

bool isBlueGeneConf(const ConfigFile& file)
{
    return file.path == "bluegene.conf" || file.path.ends_with("/bluegene.conf");
}

} // namespace

BlockDesign::BlockDesign(std::shared_ptr<const ClusterConfig> config)
    : m_config(std::move(config))
{
    const auto& torus = m_config->blueGene();
    layout = torus.layout == LayoutMode::Overlap ? LayoutMode::Overlap : LayoutMode::Static;
    for (const auto& [footprint, images, isImplicit] : torus.blocks) {
        if (isImplicit)
            continue;
        // A line's small blocks are consecutive and start at the midplane's first c-node, so any other small block
        // continues the last line.
        if (footprint.computeNodes.next(0) <= 0 || lines.empty() || lines.back().midplanes != footprint.midplanes)
            lines.push_back({footprint.midplanes, footprint.connections, {}, images});
        if (footprint.isSmall())
            lines.back().smallBlockSizes.push_back(footprint.computeNodes.count());
    }
}

Footprint BlockDesign::footprintOf(const Line& line) const
{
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

std::vector<std::vector<int>> BlockDesign::splits() const
{
    std::vector<std::vector<int>> splitOptions(1);
    // Each size gives an even split, and an uneven one that halves the smallest part again, such as 128 + 128 + 256.
    std::vector<int> unevenSplit{midplaneSize};
    for (int size = midplaneSize / 2;
         size >= m_config->blueGene().smallestBlock() && m_config->blueGene().dividesMidplanes(); size /= 2) {
        splitOptions.emplace_back(midplaneSize / size, size);
        unevenSplit.front() = size;
        unevenSplit.insert(unevenSplit.begin(), size);
        if (unevenSplit != splitOptions.back())
            splitOptions.push_back(unevenSplit);
    }
    return splitOptions;
}

std::string BlockDesign::textOf(const Line& line) const
{
    const auto& torus = m_config->blueGene();
    const auto names = m_config->nodes.format(line.midplanes);
    auto text = "MPs=" + names.substr(m_config->nodes[0].name.size() - torus.dimensions);
    text += " Type=" + (line.smallBlockSizes.empty() ? torus.textOf(footprintOf(line).connections) : "SMALL");
    for (int size = boardSize; size < midplaneSize; size *= 2) {
        if (const auto count = std::ranges::count(line.smallBlockSizes, size); count > 0)
            text += fmt::format(" {}CNBlocks={}", size, count);
    }
    for (const auto& [kind, path] : line.images)
        text += fmt::format(" {}=\"{}\"", kind, path);
    return text;
}

const ConfigFile& BlockDesign::blueGeneConfIn(const std::vector<ConfigFile>& files)
{
    static const ConfigFile emptyFile;
    const auto found = std::ranges::find_if(files, isBlueGeneConf);
    return found != files.end() ? *found : emptyFile;
}

std::vector<ConfigFile> BlockDesign::files() const
{
    static const QRegularExpression blockLine(QStringLiteral(R"(^\s*[MB]Ps\s*=)"),
                                              QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression layoutSetting(QStringLiteral(R"(^[^#]*?\bLayoutMode\s*=\s*\K[^\s#]+)"),
                                                  QRegularExpression::CaseInsensitiveOption);
    const auto mode = QString::fromLatin1(wordFor(layoutModes, layout));
    const auto& originalText = blueGeneConfIn(m_config->files).text;

    QStringList outputLines;
    bool continuesBlock = false;
    for (auto line : editorLines(originalText)) {
        const bool isBlock = continuesBlock || line.contains(blockLine);
        continuesBlock = isBlock && line.trimmed().endsWith(u'\\');
        if (!isBlock)
            outputLines.append(line.replace(layoutSetting, mode));
    }
    if (!outputLines.isEmpty() && outputLines.last().isEmpty())
        outputLines.removeLast();
    if (outputLines.filter(layoutSetting).isEmpty())
        outputLines.append(QStringLiteral("LayoutMode=") + mode);
    for (const auto& line : lines)
        outputLines.append(QString::fromStdString(textOf(line)));
    outputLines.append(QString());

    auto newFiles = m_config->files;
    if (const auto file = std::ranges::find_if(newFiles, isBlueGeneConf); file != newFiles.end())
        file->text = joinEditedLines(originalText, outputLines);
    return newFiles;
}

} // namespace toroid
