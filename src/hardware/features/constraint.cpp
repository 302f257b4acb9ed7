// SPDX-License-Identifier: GPL-3.0-only
#include "hardware/features/constraint.h"

namespace toroid {
namespace {

constexpr int deepestNesting = 32;

class ConstraintReader {
public:
    ConstraintReader(std::string_view text, const NodeTable& nodes)
        : m_rest(text)
        , m_nodes(nodes)
    {
    }

    Result<std::vector<FeatureChoice>> read()
    {
        const auto common = TRY(readExpression(0));
        if (!m_rest.empty())
            return fail("'{}' is out of place", excerpt(m_rest));
        if (m_alternatives.empty())
            m_alternatives.push_back(common);
        std::vector<FeatureChoice> choices;
        choices.reserve(m_alternatives.size());
        for (const auto& alternative : m_alternatives)
            choices.push_back({alternative & common, m_quotas});
        return choices;
    }

private:
    bool take(char symbol)
    {
        const bool found = m_rest.starts_with(symbol);
        m_rest.remove_prefix(found ? 1 : 0);
        return found;
    }

    bool takeAnd() { return take('&') || take(','); }

    std::string_view takeWord()
    {
        const auto word = m_rest.substr(0, m_rest.find_first_of("&,|()[]*"));
        m_rest.remove_prefix(word.size());
        return word;
    }

    [[nodiscard]] Bitset all() const { return Bitset::filled(m_nodes.count()); }

    Result<Bitset> readExpression(int depth)
    {
        auto nodes = TRY(readTerm(depth));
        for (bool both = takeAnd(); both || take('|'); both = takeAnd()) {
            const auto more = TRY(readTerm(depth));
            nodes = both ? nodes & more : nodes | more;
        }
        return nodes;
    }

    /// A quota or a bracket says nothing of every node, so it stands for all of them here.
    Result<Bitset> readTerm(int depth)
    {
        if (take('[')) {
            if (depth > 0 || std::exchange(m_sawBracket, true))
                return fail("there may be one pair of brackets, outside any other");
            TRY(readBracket());
            return all();
        }
        auto nodes = TRY(readSet(depth));
        if (!take('*'))
            return nodes;
        m_quotas.push_back({std::move(nodes), TRY(parseCount(takeWord(), 1))});
        return all();
    }

    Result<Bitset> readSet(int depth)
    {
        if (take('(')) {
            if (depth >= deepestNesting)
                return fail("parentheses nest deeper than {}", deepestNesting);
            auto nodes = TRY(readExpression(depth + 1));
            if (!take(')'))
                return fail("a parenthesis is never closed");
            return nodes;
        }
        const auto name = trimmed(takeWord());
        if (name.empty())
            return fail("a feature's name is missing");
        const auto* nodes = m_nodes.withFeature(name);
        if (nodes == nullptr)
            return fail("no node has the feature '{}'", excerpt(name));
        return *nodes;
    }

    Result<> readBracket()
    {
        m_alternatives.push_back(TRY(readTerm(1)));
        for (bool both = takeAnd(); both || take('|'); both = takeAnd()) {
            auto nodes = TRY(readTerm(1));
            if (both)
                m_alternatives.back() &= nodes;
            else
                m_alternatives.push_back(std::move(nodes));
        }
        if (!take(']'))
            return fail("a bracket is never closed");
        return {};
    }

    std::string_view m_rest;
    const NodeTable& m_nodes;
    bool m_sawBracket = false;
    std::vector<Bitset> m_alternatives;
    std::vector<FeatureChoice::Quota> m_quotas;
};

} // namespace

Result<std::vector<FeatureChoice>> resolveConstraint(std::string_view text, const NodeTable& nodes)
{
    return ConstraintReader(text, nodes).read();
}

} // namespace toroid
