// SPDX-License-Identifier: GPL-3.0-only
#include "commands/reports/smap_design.h"

#include "base/files.h"
#include "base/shell_words.h"
#include "commands/reports/block_request.h"
#include "config/block_lines.h"
#include "slurmtext/units.h"

#include <algorithm>

namespace toroid {
namespace {

constexpr std::string_view designHelp =
    R"(create SIZE [OPTION]...  add a block of SIZE midplanes, or of a shape such as 1x1x2x4
    Start=POSITION       its first corner, such as 0x0x2x0
    Mesh, Torus          its wiring; Connection=T,T,M,T gives one for each dimension
    Rotate, Elongate     allow the shape's rotations, or any shape of that size
    Small                split a midplane by 32CNBlocks=, 64CNBlocks=, 128CNBlocks= and 256CNBlocks=
copy [ID] [COUNT]        add blocks like this one, or like the last
delete ID...             remove these blocks
clear                    remove all blocks
down LIST, up LIST       keep new blocks off these midplanes, or allow them again
alldown, allup           the same for all midplanes
layout static|overlap    say whether blocks may share midplanes and cables
load FILE                start again from this bluegene.conf
save [FILE]              write bluegene.conf in the working directory, or FILE; - is standard output
resolve MIDPLANE         print a midplane's rack, or the midplane of a location such as R10-M1
show                     draw the blocks
quit, exit               end, without saving
)";

constexpr std::string_view minimalBlueGeneConf = "MloaderImage=/path/to/mloader\nIONodesPerMP=16\nLayoutMode=STATIC\n";

/// Joins `Start = 0x0x1` into one word.
Words withJoinedSettings(Arguments words)
{
    Words result;
    for (const auto& word : words) {
        if (!result.empty() && (word.starts_with('=') || result.back().ends_with('=')))
            result.back() += word;
        else
            result.push_back(word);
    }
    return result;
}

std::string connectionCell(const BlockDesign::Line& line, const BlockDesign& design)
{
    Words parts;
    for (std::size_t index = 0; index < SmallBlocks::sizes.size(); ++index) {
        if (const int count = line.smallBlocks.counts[index]; count > 0)
            parts.push_back(fmt::format("{}x{}", count, SmallBlocks::sizes[index]));
    }
    return parts.empty() ? design.config().blueGene().textOf(design.footprintOf(line).connections)
                         : "Small:" + joined(parts, "+");
}

} // namespace

SmapDesign::SmapDesign(std::shared_ptr<const ClusterConfig> config, const SmapSettings& settings)
    : m_settings(settings)
    , m_design(std::move(config))
    , m_savedDesign(m_design)
{
    for (const auto& initial : m_design.config().initialStatuses)
        m_downMidplanes = initial.status.down || initial.status.future ? m_downMidplanes | initial.nodes
                                                                       : m_downMidplanes - initial.nodes;
    giveIdsToNewLines();
}

Result<SmapDesign::Reply> SmapDesign::run(std::string_view line)
{
    const auto words = TRY(splitWords(line));
    if (words.empty())
        return Reply();
    return withErrorContext(excerpt(words.front()), dispatch(lowered(words.front()), Arguments(words).subspan(1)));
}

Result<SmapDesign::Reply> SmapDesign::dispatch(const std::string& command, Arguments arguments)
{
    if (contains({"help", "show", "quit", "exit", "clear", "alldown", "allup"}, command) && !arguments.empty())
        return fail("it takes no arguments");
    if (contains({"layout", "resolve"}, command) && arguments.size() != 1)
        return fail("it takes one argument; 'help' says which");
    if (command == "help")
        return Reply{std::string(designHelp)};
    if (command == "show")
        return Reply{draw()};
    if (command == "quit" || command == "exit")
        return Reply{.quits = true};
    if (command == "save")
        return save(arguments);
    if (command == "resolve") {
        const auto sentence = TRY(resolveMidplane(arguments.front(), m_design.config()));
        return Reply{sentence + '\n'};
    }
    TRY(change(command, arguments));
    return Reply{.needsDrawing = true};
}

Result<> SmapDesign::change(const std::string& command, Arguments arguments)
{
    if (command == "create")
        return create(arguments);
    if (command == "copy")
        return copy(arguments);
    if (command == "delete")
        return remove(arguments);
    if (command == "down" || command == "up")
        return setDown(arguments, command == "down");
    if (command == "layout")
        return setLayout(arguments);
    if (command == "load")
        return load(arguments);
    if (command == "clear") {
        m_design.lines.clear();
        m_ids.clear();
        m_givenIdCount = 0;
    } else if (command == "alldown" || command == "allup") {
        m_downMidplanes = Bitset::filled(command == "alldown" ? m_design.config().nodes.count() : 0);
    } else {
        return fail("there is no such command; 'help' lists them");
    }
    return {};
}

Result<> SmapDesign::create(Arguments arguments)
{
    const auto request = TRY(parseBlockRequest(withJoinedSettings(arguments), m_design.config().blueGene()));
    auto newDesign = m_design;
    newDesign.lines.push_back(TRY(placeBlock(request, m_design, m_downMidplanes)));
    return adoptIfValid(std::move(newDesign));
}

Result<> SmapDesign::copy(Arguments arguments)
{
    if (m_design.lines.empty())
        return fail("there is no block to copy");
    auto index = m_design.lines.size() - 1;
    if (!arguments.empty() && !parseInteger(arguments.front())) {
        index = TRY(indexOfId(arguments.front()));
        arguments = arguments.subspan(1);
    }
    if (arguments.size() > 1)
        return fail("it takes a block's id and a count");
    const int count = TRY(parseCount(arguments.empty() ? "1" : arguments.front(), 1));

    const auto& original = m_design.lines[index];
    if (original.midplanes.empty())
        return fail("{} is no valid block", m_design.originalTextOf(original));
    BlockRequest request{.midplanes = original.midplanes.count(),
                         .isSmall = !original.smallBlocks.empty(),
                         .smallBlocks = original.smallBlocks,
                         .images = original.images};
    if (!request.isSmall) {
        request.extent = m_design.config().blueGene().shape.extentOf(original.midplanes);
        request.connections = original.connections;
    }
    auto newDesign = m_design;
    for (int made = 0; made < count; ++made) {
        auto line = placeBlock(request, newDesign, m_downMidplanes);
        if (!line)
            return fail("there is room for only {} of {} copies: {}", made, count, line.error().message());
        newDesign.lines.push_back(std::move(*line));
    }
    return adoptIfValid(std::move(newDesign));
}

Result<> SmapDesign::remove(Arguments arguments)
{
    if (arguments.empty())
        return fail("give the id of a block");
    Bitset indexes;
    for (const auto& id : arguments)
        indexes.insert(static_cast<int>(TRY(indexOfId(id))));
    for (int removed = 0; const int index : indexes) {
        m_design.lines.erase(m_design.lines.begin() + index - removed);
        m_ids.erase(m_ids.begin() + index - removed);
        ++removed;
    }
    return {};
}

Result<> SmapDesign::setDown(Arguments arguments, bool isDown)
{
    if (arguments.empty())
        return fail("give a list of midplanes");
    Bitset midplanes;
    for (auto list : arguments) {
        // smap writes the box between two corners as `000-111`, and parseMidplanes() expects `000x111`.
        std::replace(list.begin() + static_cast<std::ptrdiff_t>(list.find('[') + 1), list.end(), '-', 'x');
        midplanes |= TRY(parseMidplanes(list, m_design.config()));
    }
    m_downMidplanes = isDown ? m_downMidplanes | midplanes : m_downMidplanes - midplanes;
    return {};
}

Result<> SmapDesign::setLayout(Arguments arguments)
{
    auto newDesign = m_design;
    newDesign.layout = parseKeyword(layoutModes, arguments.front()).value_or(LayoutMode::Dynamic);
    if (newDesign.layout == LayoutMode::Dynamic)
        return fail("fixed blocks need static or overlap, not '{}'", excerpt(arguments.front()));
    return adoptIfValid(std::move(newDesign));
}

Result<> SmapDesign::load(Arguments arguments)
{
    if (arguments.empty())
        return fail("give the path of a bluegene.conf");
    const auto path = joined(arguments, " ");
    const auto text = TRY(withErrorContext("cannot read " + path, readFile(path)));
    const auto& config = m_design.config();
    const auto replacedPath = blueGeneConfPath(config);
    const auto readWithReplacement = [&](const std::string& name) -> Result<std::string> {
        const auto known = name == replacedPath ? Result<std::string>(text) : memoryFileReader(config.files)(name);
        return known ? known : readFile(name);
    };
    const auto loaded = loadConfig(config.files.front().path, readWithReplacement);
    if (!loaded) {
        // The message names the configuration's own bluegene.conf, but is about the file that was loaded in its place.
        const auto message = loaded.error().message();
        const auto pieces = splitAt(message, replacedPath + ':');
        return fail("{}", joined(Words(pieces.begin(), pieces.end()), path + ':'));
    }
    m_design = m_savedDesign = BlockDesign(loaded->config);
    m_ids.clear();
    m_givenIdCount = 0;
    giveIdsToNewLines();
    return {};
}

Result<SmapDesign::Reply> SmapDesign::save(Arguments arguments)
{
    const auto path = arguments.empty() ? "bluegene.conf" : joined(arguments, " ");
    Reply reply;
    if (path == "-") {
        reply.output = TRY(m_design.text());
    } else {
        TRY(m_design.save(path));
        reply.output = draw() + fmt::format("Saved as {}\n", path);
    }
    m_savedDesign = m_design;
    return reply;
}

Result<> SmapDesign::adoptIfValid(BlockDesign newDesign)
{
    // Any change to a design that is already invalid is accepted, so that the user can repair it. A design can become
    // invalid through `clear` or `delete`, which aren't checked.
    if (const auto loaded = newDesign.load(); !loaded && m_design.load())
        return tl::make_unexpected(loaded.error());
    m_design = std::move(newDesign);
    giveIdsToNewLines();
    return {};
}

/// The ids are letters, so that `copy` can tell them from a count. After `Z` comes `a2`.
void SmapDesign::giveIdsToNewLines()
{
    constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    for (; m_ids.size() < m_design.lines.size(); ++m_givenIdCount) {
        const auto round = m_givenIdCount / letters.size();
        m_ids.push_back(letters[m_givenIdCount % letters.size()] + (round > 0 ? std::to_string(round + 1) : ""));
    }
}

Result<std::size_t> SmapDesign::indexOfId(const std::string& id) const
{
    const auto found = std::ranges::find(m_ids, id);
    if (found == m_ids.end())
        return fail("no block has the id '{}'; 'show' lists them", excerpt(id));
    return static_cast<std::size_t>(found - m_ids.begin());
}

std::string SmapDesign::draw() const
{
    const auto& config = m_design.config();
    const auto& torus = config.blueGene();
    SmapTable table{{"CONN", "SHAPE", "NODES", "MIDPLANELIST"}};
    for (std::size_t index = 0; index < m_ids.size(); ++index) {
        const auto& line = m_design.lines[index];
        table.rows.push_back(
            {m_ids[index],
             line.midplanes.empty()
                 ? Words{"invalid", "-", "-", m_design.originalTextOf(line)}
                 : Words{connectionCell(line, m_design), torus.textOf(torus.shape.extentOf(line.midplanes)),
                         formatShortCount(Places{line.midplanes}.size(config)), config.nodes.format(line.midplanes)},
             line.midplanes});
    }
    auto down = m_downMidplanes;
    for (const auto& line : m_design.lines)
        down -= line.midplanes;
    return drawSmap(table, down, torus.shape, m_settings).joinedLines();
}

Result<LoadedConfig> loadConfigForDesign(const std::string& path)
{
    std::string missingPath;
    const auto readOrInvent = [&](const std::string& name) -> Result<std::string> {
        auto text = readFile(name);
        if (text || text.error().code != ErrorCode::FileNotFound || !name.ends_with("/bluegene.conf"))
            return text;
        missingPath = name;
        return std::string(minimalBlueGeneConf);
    };
    auto loaded = TRY(loadConfig(path, readOrInvent));
    if (!missingPath.empty())
        loaded.warnings.push_back(fmt::format(
            "there is no {} yet; in the file that you save, set MloaderImage and IONodesPerMP", missingPath));
    return loaded;
}

} // namespace toroid
