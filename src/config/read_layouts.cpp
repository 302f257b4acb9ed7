// SPDX-License-Identifier: GPL-3.0-only
#include "config/read_layouts.h"

#include "config/layout_keys.h"
#include "layouts/layout_update.h"
#include "slurmtext/host_list.h"

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>
#include <unordered_map>

namespace toroid {
namespace {

/// A layout with this many entities, values and links takes about a gigabyte of memory.
constexpr std::size_t maxLayoutItems = 8'000'000;
constexpr int defaultTreeWidth = 50;

/// Reads one file of layouts.d. `fullName` is the item of `Layouts=`, such as `power/default`.
class LayoutReader {
public:
    LayoutReader(Location file, std::string_view fullName, const NodeTable& nodes, Diagnostics& diagnostics)
        : m_file(std::move(file))
        , m_description{.name = std::string(split(fullName, '/').front()),
                        .variant = std::string(split(fullName, '/').back())}
        , m_nodes(nodes)
        , m_diagnostics(diagnostics)
    {
    }

    /// A line that doesn't begin with Entity, Root or Priority continues the last Entity line.
    void readLine(const ConfigLine& line)
    {
        bool appliesToWholeLayout = true;
        for (const auto& setting : line.settings) {
            appliesToWholeLayout = appliesToWholeLayout && (setting.is("Priority") || setting.is("Root"));
            if (setting.is("Entity")) {
                m_currentEntities.clear();
                m_hasSeenEntityLine = true;
                if (!reportIfFailed(line.where, checkNameHasNoEquals(setting)))
                    return;
            }
            const auto readResult =
                appliesToWholeLayout ? readRootOrPriority(line.where, setting) : readSetting(line.where, setting);
            if (!reportIfFailed(line.where, withErrorContext(setting.key, readResult)))
                return;
        }
    }

    /// Returns nothing if the file has errors.
    std::optional<LayoutFile> finish()
    {
        const auto earlierFindingCount = m_diagnostics.findings().size();
        m_description.keys = m_keys.finish(m_diagnostics);
        m_isValid &= earlierFindingCount == m_diagnostics.findings().size();
        for (const auto& value : m_values)
            reportIfFailed(value.where, withErrorContext(m_description.keys[value.key].name, assignValues(value)));
        for (const auto& relation : m_relations)
            reportIfFailed(relation.where,
                           withErrorContext(relation.isLink ? "Linked" : "Enclosed", addRelation(relation)));
        findRoots();
        if (!m_isValid || !checkHasNoCycle())
            return std::nullopt;
        const auto reachable = reachableIndexes();
        if (!checkRootsAreOnTop(reachable))
            return std::nullopt;
        m_description.entities = takeReachableEntities(reachable);
        auto layout = Layout::of(std::move(m_description));
        if (!reportIfFailed(m_file, layout))
            return std::nullopt;
        LayoutFile file{std::move(*layout), m_file};
        for (const int entity : reachable)
            file.lines.push_back({std::move(m_lines[entity]), entity});
        return file;
    }

private:
    struct PendingValues {
        Location where;
        std::vector<int> entities;
        int key = 0;
        Words texts;
    };

    /// One `Enclosed=` or `Linked=` setting.
    struct Relation {
        Location where;
        std::vector<int> sources;
        Words targets;
        bool isLink = false;
    };

    bool reportIfFailed(const Location& where, const auto& result)
    {
        m_isValid &= result.has_value();
        return m_diagnostics.reportIfFailed(where, result);
    }

    /// Adds to the number of entities, values and links read, and fails above the limit.
    Result<> countTowardsLimit(std::size_t items)
    {
        m_itemCount += items;
        return m_itemCount > maxLayoutItems
                   ? fail("a layout may have {} entities, values and links at most", maxLayoutItems)
                   : Result<>();
    }

    Result<> readRootOrPriority(const Location& where, const Setting& setting)
    {
        if (setting.is("Priority")) {
            m_description.priority = TRY(parseCount(setting.value));
            return {};
        }
        auto names = TRY(expandHosts(setting.value));
        if (names.empty())
            return fail("it gives no name");
        TRY(countTowardsLimit(names.size()));
        for (auto& name : names)
            m_rootNames.emplace_back(where, std::move(name));
        return {};
    }

    int findOrAddEntity(const std::string& name, const Location& where)
    {
        const auto [entry, isNew] = m_indexByName.try_emplace(name, static_cast<int>(m_entities.size()));
        if (isNew) {
            m_entities.push_back({.name = name, .type = m_nodes.find(name) ? "Node" : ""});
            m_lines.push_back(where);
        }
        return entry->second;
    }

    Result<> readEntities(const Location& where, const Setting& setting)
    {
        const auto names = TRY(expandHosts(setting.value));
        if (names.empty())
            return fail("it gives no name");
        TRY(countTowardsLimit(names.size()));
        for (const auto& name : names)
            m_currentEntities.push_back(findOrAddEntity(name, where));
        return {};
    }

    Result<> readType(const std::string& type)
    {
        for (const int entity : m_currentEntities) {
            if (m_entitiesWithType.contains(entity) && !equalsIgnoringCase(m_entities[entity].type, type))
                return fail("{} is a {} already; an entity has one type in a layout", excerpt(m_entities[entity].name),
                            excerpt(m_entities[entity].type));
            m_entitiesWithType.insert(entity);
            m_entities[entity].type = type;
        }
        return {};
    }

    Result<> readSetting(const Location& where, const Setting& setting)
    {
        if (setting.is("Entity"))
            return readEntities(where, setting);
        if (!m_hasSeenEntityLine)
            return fail("it belongs to no entity; begin the line with Entity=");
        // The Entity line above had an error, which has been reported already.
        if (m_currentEntities.empty())
            return {};
        if (setting.is("Type"))
            return readType(setting.value);
        if (setting.is("Enclosed") || setting.is("Linked")) {
            auto targets = TRY(expandHosts(setting.value));
            TRY(countTowardsLimit(m_currentEntities.size() * targets.size()));
            m_relations.push_back({where, m_currentEntities, std::move(targets), setting.is("Linked")});
            return {};
        }
        TRY(countTowardsLimit(m_currentEntities.size()));
        auto texts = TRY(splitValueList(setting.value, m_currentEntities.size()));
        const int key = TRY(m_keys.declare(where, setting.key, texts));
        m_values.push_back({where, m_currentEntities, key, std::move(texts)});
        return {};
    }

    Result<> assignValues(const PendingValues& pendingValues)
    {
        for (std::size_t i = 0; i < pendingValues.entities.size(); ++i) {
            auto& values = m_entities[pendingValues.entities[i]].values;
            std::erase_if(values, [&](const KeyValue& earlier) { return earlier.key == pendingValues.key; });
            const auto& text = pendingValues.texts[pendingValues.texts.size() > 1 ? i : 0];
            values.push_back({pendingValues.key, TRY(parseValue(text, m_description.keys[pendingValues.key].type))});
        }
        return {};
    }

    Result<> addRelation(const Relation& relation)
    {
        for (const auto& name : relation.targets) {
            if (!m_indexByName.contains(name) && !m_nodes.find(name))
                return fail("'{}' is neither an entity nor a node; add a line Entity={} Type=...", excerpt(name),
                            excerpt(name));
            const int target = findOrAddEntity(name, relation.where);
            for (const int source : relation.sources) {
                if (!relation.isLink && m_enclosureLines.try_emplace({source, target}, &relation.where).second)
                    m_entities[source].children.push_back(target);
                // Skipping the entity itself lets `Entity=s[1-4] Linked=s[1-4]` link each to all the others.
                if (relation.isLink && source != target && m_links.emplace(source, target).second)
                    m_entities[source].links.push_back(target);
            }
        }
        return {};
    }

    void findRoots()
    {
        if (m_rootNames.empty())
            reportIfFailed(
                m_file, Result<>(fail("the layout has no Root; name the entity that encloses the others, as in Root={}",
                                      m_entities.empty() ? "cluster" : excerpt(m_entities.front().name))));
        for (const auto& [where, name] : m_rootNames) {
            const auto root = m_indexByName.find(name);
            if (root == m_indexByName.end()) {
                reportIfFailed(where, Result<>(fail("Root: '{}' is no entity; add a line that begins Entity={}",
                                                    excerpt(name), excerpt(name))));
                return;
            }
            m_roots.push_back(root->second);
        }
    }

    bool checkHasNoCycle()
    {
        const auto cycle = findCycle(m_entities);
        if (cycle.empty())
            return true;
        Words names;
        for (const int entity : cycle)
            names.push_back(m_entities[entity].name);
        m_diagnostics.error(
            *m_enclosureLines.at({cycle[cycle.size() - 2], cycle.back()}),
            fmt::format(
                "Enclosed: these form a cycle: {}; take one out of the list above it, or name it in Linked instead",
                excerpt(joined(names, " > "))));
        return false;
    }

    /// Lists the entities that the roots enclose or are linked to, at any distance. The first root comes first.
    [[nodiscard]] std::vector<int> reachableIndexes() const
    {
        auto order = depthFirst(m_entities, m_roots);
        Bitset reached;
        for (const int entity : order)
            reached.insert(entity);
        for (std::size_t next = 0; next < order.size(); ++next) {
            const auto& entity = m_entities[order[next]];
            for (const auto* targets : {&entity.children, &entity.links}) {
                for (const int target : *targets) {
                    if (!reached.contains(target))
                        order.push_back(target);
                    reached.insert(target);
                }
            }
        }
        return order;
    }

    bool checkRootsAreOnTop(const std::vector<int>& reachable)
    {
        Bitset roots;
        for (const int root : m_roots)
            roots.insert(root);
        for (const int parent : reachable) {
            const auto& children = m_entities[parent].children;
            const auto root = std::ranges::find_if(children, [&](int child) { return roots.contains(child); });
            if (root == children.end())
                continue;
            m_diagnostics.error(*m_enclosureLines.at({parent, *root}),
                                fmt::format("Enclosed: {} is a root, so {} can't enclose it; take it out of Root, or "
                                            "name it in Linked instead",
                                            excerpt(m_entities[*root].name), excerpt(m_entities[parent].name)));
            return false;
        }
        return true;
    }

    /// Returns the given entities, renumbered in that order, and warns of the others.
    std::vector<LayoutEntity> takeReachableEntities(const std::vector<int>& reachable)
    {
        std::vector<int> newIndexes(m_entities.size(), -1);
        std::vector<LayoutEntity> keptEntities;
        for (const int entity : reachable) {
            newIndexes[entity] = static_cast<int>(keptEntities.size());
            keptEntities.push_back(std::move(m_entities[entity]));
        }
        for (auto& entity : keptEntities) {
            for (auto* targets : {&entity.children, &entity.links})
                std::ranges::transform(*targets, targets->begin(), [&](int target) { return newIndexes[target]; });
            entity.type = entity.type.empty() ? "Entity" : entity.type;
        }
        Words unreachableNames;
        for (std::size_t entity = 0; entity < newIndexes.size(); ++entity) {
            if (newIndexes[entity] < 0)
                unreachableNames.push_back(m_entities[entity].name);
        }
        if (!unreachableNames.empty())
            m_diagnostics.warning(
                m_lines[std::ranges::find(newIndexes, -1) - newIndexes.begin()],
                fmt::format("the root doesn't reach {}, so the layout is without them; add them to an "
                            "Enclosed list",
                            excerpt(foldHosts(unreachableNames))));
        return keptEntities;
    }

    Location m_file;
    LayoutDescription m_description;
    const NodeTable& m_nodes;
    Diagnostics& m_diagnostics;
    LayoutKeys m_keys{m_description.name == "power" || m_description.name == "powercap", m_description.variant};
    std::vector<std::pair<Location, std::string>> m_rootNames;
    std::vector<int> m_roots;
    std::vector<LayoutEntity> m_entities;
    std::vector<Location> m_lines;
    std::unordered_map<std::string, int> m_indexByName;
    Bitset m_entitiesWithType;
    /// The entities that the last `Entity=` named.
    std::vector<int> m_currentEntities;
    bool m_hasSeenEntityLine = false;
    std::vector<PendingValues> m_values;
    std::vector<Relation> m_relations;
    /// Maps a parent and its child to the line that encloses the child.
    std::map<std::pair<int, int>, const Location*> m_enclosureLines;
    std::set<std::pair<int, int>> m_links;
    std::size_t m_itemCount = 0;
    bool m_isValid = true;
};

Result<> readLayout(const std::string& item, const std::string& folder, const GeneralSettings& general,
                    ConfigLineReader& lineReader, ClusterConfig& config, std::vector<LayoutFile>& files,
                    Diagnostics& diagnostics)
{
    const auto parts = split(item, '/');
    const std::string name(parts.front());
    const auto isNameCharacter = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c == '-'; };
    if (parts.size() > 2 || name.empty() || !std::ranges::all_of(name, isNameCharacter))
        return fail("'{}' is not a name such as power/default", excerpt(item));
    if (std::ranges::count(config.layouts, name, &Layout::name) > 0)
        return fail("{} is named twice; keep one of the two", name);

    const std::string path = std::filesystem::path(folder) / "layouts.d" / (name + ".conf");
    if (const auto lines = lineReader.readIfPresent(path)) {
        const auto fullName = parts.size() > 1 ? item : name + "/default";
        LayoutReader reader({path}, fullName, config.nodes, diagnostics);
        for (const auto& line : *lines)
            reader.readLine(line);
        if (auto file = reader.finish()) {
            config.layouts.push_back(file->layout);
            files.push_back(std::move(*file));
        }
    } else if (name == "forwarding") {
        const auto width = general.valueOf("TreeWidth");
        config.forwardingWidth =
            width.empty() ? defaultTreeWidth : TRY(withErrorContext("TreeWidth", parseCount(width, 2)));
    } else if (const Words layoutsNeedingNoFile{"base", "topology", "associations", "racks"};
               !contains(layoutsNeedingNoFile, name)) {
        return fail("there is no {}; describe the layout there, or take it out of this list", path);
    }
    return {};
}

} // namespace

std::vector<LayoutFile> readLayouts(const std::string& folder, const GeneralSettings& general,
                                    ConfigLineReader& lineReader, ClusterConfig& config, Diagnostics& diagnostics)
{
    std::vector<LayoutFile> files;
    for (const auto& item : listItems(general.valueOf("Layouts")))
        diagnostics.reportIfFailed(
            general.lineOf("Layouts"),
            withErrorContext("Layouts", readLayout(item, folder, general, lineReader, config, files, diagnostics)));
    if (config.forwardingWidth == 0 && !general.valueOf("TreeWidth").empty())
        diagnostics.notModelled(general.lineOf("TreeWidth"), "TreeWidth");
    return files;
}

} // namespace toroid
