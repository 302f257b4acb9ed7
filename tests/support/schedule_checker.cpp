// SPDX-License-Identifier: GPL-3.0-only
#include "schedule_checker.h"

#include <algorithm>
#include <map>
#include <set>
#include <sstream>
#include <string_view>
#include <tuple>

namespace checker {
namespace {

using Names = std::vector<std::string>;

constexpr std::string_view digits = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
constexpr std::size_t computeNodesPerMidplane = 512;

struct Run {
    std::string id;
    std::string submit;
    std::string start;
    std::string end;
    std::string size;
    std::string nodeList;
    std::string connections;
};

Names boxFrom(const std::string& low, const std::string& high)
{
    Names corners{""};
    for (std::size_t i = 0; i < low.size(); ++i) {
        Names longer;
        for (const auto& corner : corners) {
            for (auto digit = digits.find(low[i]); digit <= digits.find(high.at(i)); ++digit)
                longer.push_back(corner + digits.at(digit));
        }
        corners = longer;
    }
    return corners;
}

Names endingsOf(const std::string& item)
{
    if (const auto cross = item.find('x'); cross != std::string::npos)
        return boxFrom(item.substr(0, cross), item.substr(cross + 1));
    const auto dash = item.find('-');
    if (dash == std::string::npos)
        return {item};
    Names endings;
    for (int number = std::stoi(item); number <= std::stoi(item.substr(dash + 1)); ++number) {
        auto text = std::to_string(number);
        text.insert(0, dash - std::min(dash, text.size()), '0');
        endings.push_back(text);
    }
    return endings;
}

Names expand(const std::string& list)
{
    Names names;
    for (std::size_t from = 0; from < list.size();) {
        const auto stop = std::min(list.find_first_of(",[", from), list.size());
        const auto prefix = list.substr(from, stop - from);
        if (stop == list.size() || list[stop] == ',') {
            names.push_back(prefix);
            from = stop + 1;
            continue;
        }
        const auto close = std::min(list.find(']', stop), list.size());
        std::istringstream items(list.substr(stop + 1, close - stop - 1));
        for (std::string item; std::getline(items, item, ',');) {
            for (const auto& ending : endingsOf(item))
                names.push_back(prefix + ending);
        }
        from = close + 2;
    }
    return names;
}

class ResourceTotals {
public:
    explicit ResourceTotals(const std::optional<Shape>& torus)
        : m_torus(torus)
    {
    }

    /// Runs must be added in order of start.
    void add(const Run& run)
    {
        const auto names = expand(run.nodeList);
        const std::set<std::string> nodes(names.begin(), names.end());
        if (run.start < run.submit || run.end < run.start)
            report(run, "has its times out of order");
        // If a midplane's full name precedes the bracket, the bracket lists some of its c-nodes.
        const auto prefix = run.nodeList.substr(0, run.nodeList.find('['));
        if (m_torus && prefix != run.nodeList && digits.find(prefix.back()) != std::string::npos) {
            addPart(run, prefix, nodes);
            return;
        }
        if (nodes.size() != names.size()
            || std::to_string(nodes.size() * (m_torus ? computeNodesPerMidplane : 1)) != run.size)
            report(run, "has the wrong size");
        for (const auto& node : nodes) {
            requireFree(run, "a part of " + node);
            hold(run, node);
        }
        if (m_torus)
            addCables(run, nodes, *m_torus);
    }

    [[nodiscard]] const std::string& faults() const { return m_faults; }

private:
    void report(const Run& run, const std::string& fault) { m_faults += "job " + run.id + " " + fault + "\n"; }

    void requireFree(const Run& run, const std::string& resource)
    {
        if (const auto* holder = m_holders[resource]; holder != nullptr && run.start < holder->end)
            report(run, "shares " + resource + " with job " + holder->id);
    }

    void note(const Run& run, const std::string& resource)
    {
        if (auto& holder = m_holders[resource]; holder == nullptr || holder->end < run.end)
            holder = &run;
    }

    void hold(const Run& run, const std::string& resource)
    {
        requireFree(run, resource);
        note(run, resource);
    }

    void addPart(const Run& run, const std::string& midplane, const std::set<std::string>& computeNodes)
    {
        if (std::to_string(computeNodes.size()) != run.size)
            report(run, "has the wrong size");
        requireFree(run, midplane);
        note(run, "a part of " + midplane);
        for (const auto& computeNode : computeNodes)
            hold(run, computeNode);
    }

    void addCables(const Run& run, const std::set<std::string>& midplanes, const Shape& shape)
    {
        std::size_t volume = 1;
        for (std::size_t dimension = 0; dimension < shape.size(); ++dimension) {
            std::set<int> positions;
            std::set<std::string> lines;
            for (const auto& midplane : midplanes) {
                auto line = midplane.substr(midplane.size() - shape.size());
                positions.insert(static_cast<int>(digits.find(line[dimension])));
                line[dimension] = '*';
                lines.insert(line);
            }
            volume *= positions.size();
            const char connection = 2 * dimension < run.connections.size() ? run.connections[2 * dimension] : '?';
            if (positions.empty() || *positions.rbegin() >= shape[dimension])
                report(run, "lies outside the machine");
            if (connection != 'T' && (connection != 'M' || positions.size() == 1))
                report(run, "has an impossible connection type");
            const auto cables = cablesTaken({positions.begin(), positions.end()}, shape[dimension], connection == 'T');
            for (const auto& line : lines) {
                for (const int cable : cables)
                    hold(run, "cable " + std::to_string(cable) + " of line " + line);
            }
        }
        if (volume != midplanes.size())
            report(run, "is no Cartesian product");
    }

    std::optional<Shape> m_torus;
    /// For each node or cable, this holds the run that releases it last.
    std::map<std::string, const Run*> m_holders;
    std::string m_faults;
};

} // namespace

std::vector<int> cablesTaken(const std::vector<int>& members, int length, bool torus)
{
    if (members.size() < 2)
        return {};
    int first = members.front();
    int gap = members.front() + length - members.back();
    for (std::size_t i = 1; i < members.size(); ++i) {
        if (members[i] - members[i - 1] > gap) {
            gap = members[i] - members[i - 1];
            first = members[i];
        }
    }
    std::vector<int> cables(torus ? length : length - gap);
    for (int& cable : cables)
        cable = first++ % length;
    return cables;
}

Verdict check(const std::string& sacctOutput, const std::optional<Shape>& torus)
{
    std::vector<Run> runs;
    std::istringstream lines(sacctOutput);
    for (std::string line; std::getline(lines, line);) {
        Run run;
        std::istringstream fields(line);
        for (auto* field : {&run.id, &run.submit, &run.start, &run.end, &run.size, &run.nodeList, &run.connections})
            std::getline(fields, *field, '|');
        if (run.start != "None" && run.start != "Unknown")
            runs.push_back(run);
    }
    // The end of a job that still runs is "Unknown", which sorts after every time.
    std::ranges::stable_sort(runs, {}, [](const Run& run) { return std::tie(run.start, run.end); });

    ResourceTotals totals(torus);
    for (const auto& run : runs)
        totals.add(run);
    return {static_cast<int>(runs.size()), totals.faults()};
}

} // namespace checker
