// SPDX-License-Identifier: GPL-3.0-only
#include "hardware/features/constraint.h"

#include <algorithm>

namespace toroid {
namespace {

constexpr int deepestNesting = 32;
constexpr std::size_t maxModeCombinations = 256;
constexpr std::string_view operators = "&,|()[]*";

void addEntry(FeatureSet& set, NodeModes entry)
{
    const auto existingEntry = std::ranges::find(set.byModes, entry.modes, &NodeModes::modes);
    if (existingEntry != set.byModes.end())
        existingEntry->nodes |= entry.nodes;
    else
        set.byModes.push_back(std::move(entry));
}

FeatureSet unionOfFeatureSets(FeatureSet left, const FeatureSet& right)
{
    for (const auto& entry : right.byModes)
        addEntry(left, entry);
    return left;
}

class ConstraintReader {
public:
    ConstraintReader(std::string_view text, const NodeTable& nodes, const ModeConfig& modes)
        : m_unreadText(text)
        , m_nodes(nodes)
        , m_modes(modes)
    {
    }

    Result<std::vector<FeatureChoice>> read()
    {
        const auto commonFeatures = TRY(readExpression(0));
        if (!m_unreadText.empty())
            return fail("'{}' is out of place", excerpt(m_unreadText));
        if (m_alternatives.empty())
            m_alternatives.push_back(commonFeatures);
        std::vector<FeatureChoice> choices;
        choices.reserve(m_alternatives.size());
        for (const auto& alternative : m_alternatives)
            choices.push_back({TRY(intersect(alternative, commonFeatures)), m_quotas});
        return choices;
    }

    [[nodiscard]] bool modesClash() const { return m_modesClash; }

private:
    Result<FeatureSet> intersect(const FeatureSet& left, const FeatureSet& right)
    {
        FeatureSet result;
        for (const auto& leftEntry : left.byModes) {
            for (const auto& rightEntry : right.byModes) {
                if (auto modes = combinedModes(leftEntry.modes, rightEntry.modes, m_modes))
                    addEntry(result, {leftEntry.nodes & rightEntry.nodes, std::move(*modes)});
                if (result.byModes.size() > maxModeCombinations)
                    return fail("it allows more than {} combinations of modes", maxModeCombinations);
            }
        }
        m_modesClash = result.byModes.empty();
        if (m_modesClash)
            return fail("no node can be in {} and {} at once", joined(left.byModes.front().modes, ","),
                        joined(right.byModes.front().modes, ","));
        return result;
    }

    bool skipSymbol(char symbol)
    {
        const bool found = m_unreadText.starts_with(symbol);
        m_unreadText.remove_prefix(found ? 1 : 0);
        return found;
    }

    bool skipAndOperator() { return skipSymbol('&') || skipSymbol(','); }

    std::string_view readUpToOperator()
    {
        const auto word = m_unreadText.substr(0, m_unreadText.find_first_of(operators));
        m_unreadText.remove_prefix(word.size());
        return word;
    }

    [[nodiscard]] FeatureSet everyNode() const { return {{{Bitset::filled(m_nodes.count()), {}}}}; }

    Result<FeatureSet> readExpression(int depth)
    {
        auto nodes = TRY(readTerm(depth));
        for (bool isAnd = skipAndOperator(); isAnd || skipSymbol('|'); isAnd = skipAndOperator()) {
            const auto nextTerm = TRY(readTerm(depth));
            nodes = isAnd ? TRY(intersect(nodes, nextTerm)) : unionOfFeatureSets(std::move(nodes), nextTerm);
        }
        return nodes;
    }

    /// Reads one operand. A quota such as `a*2` is stored in m_quotas, and `[a|b]` in m_alternatives. For those two it
    /// returns all nodes, which leaves the rest of the expression unchanged.
    Result<FeatureSet> readTerm(int depth)
    {
        if (skipSymbol('[')) {
            if (depth > 0 || std::exchange(m_sawBracket, true))
                return fail("there may be one pair of brackets, outside any other");
            TRY(readBracket());
            return everyNode();
        }
        auto nodes = TRY(readFeatureOrParentheses(depth));
        if (!skipSymbol('*'))
            return nodes;
        const int count = TRY(parseCount(readUpToOperator(), 1));
        m_quotas.push_back({std::move(nodes), count});
        return everyNode();
    }

    Result<FeatureSet> readFeatureOrParentheses(int depth)
    {
        if (skipSymbol('(')) {
            if (depth >= deepestNesting)
                return fail("parentheses nest deeper than {}", deepestNesting);
            auto nodes = TRY(readExpression(depth + 1));
            if (!skipSymbol(')'))
                return fail("a parenthesis is never closed");
            return nodes;
        }
        const auto name = trimmed(readUpToOperator());
        if (name.empty())
            return fail("a feature's name is missing");
        const auto* nodes = m_nodes.withFeature(name);
        const auto* group = m_modes.groupOf(name);
        if (nodes == nullptr && group != nullptr)
            return fail("no node offers the mode '{}'{}", name,
                        m_modes.isKnl ? ", or Allow" + group->name + " rules it out" : "");
        if (nodes == nullptr)
            return fail("no node has the feature '{}'", excerpt(name));
        return FeatureSet{{{*nodes, group != nullptr ? Words{std::string(name)} : Words()}}};
    }

    Result<> readBracket()
    {
        m_alternatives.push_back(TRY(readTerm(/*depth=*/1)));
        for (bool isAnd = skipAndOperator(); isAnd || skipSymbol('|'); isAnd = skipAndOperator()) {
            auto nodes = TRY(readTerm(/*depth=*/1));
            if (isAnd)
                m_alternatives.back() = TRY(intersect(m_alternatives.back(), nodes));
            else
                m_alternatives.push_back(std::move(nodes));
        }
        if (!skipSymbol(']'))
            return fail("a bracket is never closed");
        return {};
    }

    std::string_view m_unreadText;
    const NodeTable& m_nodes;
    const ModeConfig& m_modes;
    bool m_sawBracket = false;
    bool m_modesClash = false;
    std::vector<FeatureSet> m_alternatives;
    std::vector<FeatureChoice::Quota> m_quotas;
};

} // namespace

Bitset FeatureSet::nodes() const
{
    Bitset allNodes;
    for (const auto& entry : byModes)
        allNodes |= entry.nodes;
    return allNodes;
}

Bitset FeatureSet::nodesIn(const Words& activeModes) const
{
    Bitset matchingNodes;
    for (const auto& entry : byModes) {
        if (std::ranges::all_of(entry.modes, [&](const std::string& mode) { return contains(activeModes, mode); }))
            matchingNodes |= entry.nodes;
    }
    return matchingNodes;
}

bool FeatureSet::namesModes() const
{
    return std::ranges::any_of(byModes, [](const NodeModes& entry) { return !entry.modes.empty(); });
}

Result<std::vector<FeatureChoice>> resolveConstraint(std::string_view text, const NodeTable& nodes,
                                                     const ModeConfig& modes)
{
    ConstraintReader reader(text, nodes, modes);
    auto choices = reader.read();
    return withErrorContext(reader.modesClash() && modes.isKnl ? "Invalid KNL configuration (MCDRAM or NUMA option)"
                                                               : "Invalid feature specification",
                            std::move(choices));
}

Words modesNamedIn(std::string_view constraint, const ModeConfig& modes)
{
    Words namedModes;
    while (!constraint.empty() && !modes.groups.empty()) {
        const auto end = std::min(constraint.find_first_of(operators), constraint.size());
        if (const auto word = trimmed(constraint.substr(0, end));
            modes.groupOf(word) != nullptr && !contains(namedModes, word))
            namedModes.emplace_back(word);
        constraint.remove_prefix(std::min(end + 1, constraint.size()));
    }
    return namedModes;
}

std::optional<Words> combinedModes(const Words& left, const Words& right, const ModeConfig& modes)
{
    // mergeModes() keeps one mode of each group, so its arguments' order matters only if the two lists clash.
    auto combined = modes.mergeModes(left, right);
    return combined == modes.mergeModes(right, left) ? std::optional(std::move(combined)) : std::nullopt;
}

} // namespace toroid
