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
    Footprint once;
    Footprint twice;
    for (const auto& line : lines) {
        const auto footprint = footprintOf(line);
        twice.midplanes |= once.midplanes & footprint.midplanes;
        twice.cables |= once.cables & footprint.cables;
        once.midplanes |= footprint.midplanes;
        once.cables |= footprint.cables;
    }
    return twice;
}

std::vector<std::vector<int>> BlockDesign::splits() const
{
    std::vector<std::vector<int>> all(1);
    // Each size gives an even split, and an uneven one that halves the smallest part again, such as 128 + 128 + 256.
    std::vector<int> halved{midplaneSize};
    for (int size = midplaneSize / 2;
         size >= m_config->blueGene().smallestBlock() && m_config->blueGene().dividesMidplanes(); size /= 2) {
        all.emplace_back(midplaneSize / size, size);
        halved.front() = size;
        halved.insert(halved.begin(), size);
        if (halved != all.back())
            all.push_back(halved);
    }
    return all;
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
    static const ConfigFile none;
    const auto found = std::ranges::find_if(files, isBlueGeneConf);
    return found != files.end() ? *found : none;
}

std::vector<ConfigFile> BlockDesign::files() const
{
    static const QRegularExpression blockLine(QStringLiteral(R"(^\s*[MB]Ps\s*=)"),
                                              QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression layoutSetting(QStringLiteral(R"(^[^#]*?\bLayoutMode\s*=\s*\K[^\s#]+)"),
                                                  QRegularExpression::CaseInsensitiveOption);
    const auto mode = QString::fromLatin1(wordFor(layoutModes, layout));
    const auto& original = blueGeneConfIn(m_config->files).text;

    QStringList kept;
    bool continuesBlock = false;
    for (auto line : editorLines(original)) {
        const bool isBlock = continuesBlock || line.contains(blockLine);
        continuesBlock = isBlock && line.trimmed().endsWith(u'\\');
        if (!isBlock)
            kept.append(line.replace(layoutSetting, mode));
    }
    if (!kept.isEmpty() && kept.last().isEmpty())
        kept.removeLast();
    if (kept.filter(layoutSetting).isEmpty())
        kept.append(QStringLiteral("LayoutMode=") + mode);
    for (const auto& line : lines)
        kept.append(QString::fromStdString(textOf(line)));
    kept.append(QString());

    auto all = m_config->files;
    if (const auto file = std::ranges::find_if(all, isBlueGeneConf); file != all.end())
        file->text = joinEditedLines(original, kept);
    return all;
}

} // namespace toroid
