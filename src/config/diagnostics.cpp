// SPDX-License-Identifier: GPL-3.0-only
#include "config/diagnostics.h"

#include "slurmtext/key_value.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace toroid {
namespace {

constexpr std::size_t maxFindingsShown = 20;

/// Returns how many letters must be added, dropped, replaced or swapped with a neighbour to turn `from` into `to`.
std::size_t editDistance(std::string_view from, std::string_view to)
{
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    auto previous = row;
    for (std::size_t i = 1; i <= from.size(); ++i) {
        const auto beforePrevious = std::exchange(previous, row);
        row[0] = i;
        for (std::size_t j = 1; j <= to.size(); ++j) {
            row[j] = std::min({previous[j] + 1, row[j - 1] + 1, previous[j - 1] + (from[i - 1] == to[j - 1] ? 0 : 1)});
            if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1])
                row[j] = std::min(row[j], beforePrevious[j - 2] + 1);
        }
    }
    return row.back();
}

std::string withSuggestion(const Finding& finding)
{
    return finding.suggestion.empty() ? finding.message : finding.message + "; " + finding.suggestion;
}

} // namespace

std::string Finding::text() const
{
    return fmt::format("{}: {}", where.text(), withSuggestion(*this));
}

bool Finding::isAbout(std::string_view name) const
{
    const auto parts = splitKeyValue(key);
    return equalsIgnoringCase(parts.key, name) || equalsIgnoringCase(parts.value, name);
}

void sortByImportance(std::vector<Finding>& findings)
{
    std::ranges::stable_sort(findings, {},
                             [](const Finding& finding) { return std::pair(finding.severity, finding.rank); });
}

void Diagnostics::add(Finding::Severity severity, const Location& where, std::string_view text, Finding::Kind kind,
                      std::string_view key)
{
    const auto end = std::min(text.find("; "), text.size());
    m_findings.push_back({severity, where, std::string(text.substr(0, end)),
                          std::string(text.substr(std::min(end + 2, text.size()))), kind, std::string(key)});
}

void Diagnostics::error(const Location& where, std::string_view text, Finding::Kind kind, std::string_view key)
{
    m_hasErrors = true;
    add(Finding::Severity::Error, where, text, kind, key);
}

void Diagnostics::warning(const Location& where, std::string_view text, Finding::Kind kind, std::string_view key)
{
    add(Finding::Severity::Warning, where, text, kind, key);
}

void Diagnostics::advice(const Location& where, std::string_view text)
{
    add(Finding::Severity::Advice, where, text);
}

void Diagnostics::notModelled(const Location& where, std::string_view key, std::string_view description)
{
    const auto part = description.empty() ? key : description;
    if (m_reportedUnmodelledParts.emplace(where.file, lowered(part)).second)
        m_findings.push_back({.severity = Finding::Severity::NotModelled,
                              .where = where,
                              .message = excerpt(part) + " has no effect in Toroid",
                              .key = std::string(key),
                              .unmodelledPart = excerpt(part)});
}

void Diagnostics::warnAboutUnmodelled(std::string_view key, std::string_view text)
{
    const auto found = std::ranges::find_if(m_findings, [&](const Finding& finding) {
        return finding.severity == Finding::Severity::NotModelled && finding.key == key;
    });
    if (found == m_findings.end())
        return;
    const auto replaced = std::move(*found);
    m_findings.erase(found);
    warning(replaced.where, text, Finding::Kind::Other, key);
    m_findings.back().unmodelledPart = replaced.unmodelledPart;
}

Words Diagnostics::textsOfFirstFindings(Finding::Severity severity) const
{
    Words lines;
    std::size_t count = 0;
    for (const auto& finding : m_findings) {
        if (finding.severity == severity && ++count <= maxFindingsShown)
            lines.push_back(finding.text());
    }
    if (count > maxFindingsShown)
        lines.push_back(fmt::format("and {} more, which `toroidctl check` lists", count - maxFindingsShown));
    return lines;
}

Error Diagnostics::errors() const
{
    const auto first = std::ranges::find(m_findings, Finding::Severity::Error, &Finding::severity);
    if (first == m_findings.end())
        return {};
    // Error::message() puts the location in front of the first line.
    auto lines = textsOfFirstFindings(Finding::Severity::Error);
    lines.front() = withSuggestion(*first);
    return {.summary = joined(lines, "\n"), .location = first->where};
}

Words Diagnostics::warnings() const
{
    auto lines = textsOfFirstFindings(Finding::Severity::Warning);
    auto findings = m_findings;
    sortByImportance(findings);
    Words names;
    for (const auto& finding : findings) {
        if (finding.severity == Finding::Severity::NotModelled && names.size() < maxFindingsShown)
            names.push_back(finding.unmodelledPart);
    }
    if (!names.empty())
        lines.push_back(fmt::format("schedules may differ from Slurm's, as Toroid doesn't model {}; `toroidctl check` "
                                    "says more",
                                    joined(names, ", ")));
    return lines;
}

std::string didYouMean(std::string_view typedName, std::span<const std::string> choices,
                       std::string_view fallbackAdvice)
{
    constexpr std::size_t maxTypos = 3;
    constexpr std::size_t maxNameLength = 100;
    // About one typo in three letters is allowed. A choice's edit distance must be below this limit.
    auto distanceLimit = std::min(maxTypos, (typedName.size() + 1) / 3) + 1;
    const std::string* nearestChoice = nullptr;
    for (const auto& choice : choices) {
        if (typedName.size() > maxNameLength
            || std::abs(std::ssize(choice) - std::ssize(typedName)) >= static_cast<int>(distanceLimit))
            continue;
        if (const auto distance = editDistance(lowered(typedName), lowered(choice)); distance < distanceLimit) {
            distanceLimit = distance;
            nearestChoice = &choice;
        }
    }
    if (nearestChoice != nullptr)
        return fmt::format("; did you mean {}?", *nearestChoice);
    return fallbackAdvice.empty() ? "" : fmt::format("; {}", fallbackAdvice);
}

Finding::Kind unknownKeyKind(std::string_view typedName, std::span<const std::string> choices)
{
    return didYouMean(typedName, choices).empty() ? Finding::Kind::UnknownKey : Finding::Kind::MisspelledKey;
}

} // namespace toroid
