// SPDX-License-Identifier: GPL-3.0-only
// Lays out a comparison as a page to print or to show in a meeting.
#include "studies/backtest_report.h"
#include "studies/comparison_report.h"

#include <absl/strings/str_replace.h>

namespace toroid {
namespace {

constexpr std::string_view pageStyle = R"(
body { font: 15px/1.5 system-ui, sans-serif; color: #1c2330; max-width: 60em; margin: 2em auto; padding: 0 1em; }
table { border-collapse: collapse; margin: 0.5em 0 1.5em; break-inside: avoid; }
th, td { padding: 0.25em 0.9em; text-align: right; border-bottom: 1px solid #d8dde6; font-variant-numeric: tabular-nums; }
th:first-child, td:first-child, .words td { text-align: left; }
.notes { white-space: pre-wrap; }
.muted { color: #5b6577; }
.verdict { padding: 0.6em 1em; border-left: 4px solid #2e7d4f; background: #f3f5f8; }
.verdict.rough { border-color: #b7791f; }
.verdict.poor { border-color: #c0392b; font-weight: 600; }
)";

std::string escapedHtml(std::string_view text)
{
    return absl::StrReplaceAll({text.data(), text.size()},
                               {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}});
}

std::string htmlElement(std::string_view tag, std::string_view text, std::string_view styleClass = {})
{
    return fmt::format("<{0}{1}>{2}</{0}>\n", tag, styleClass.empty() ? "" : fmt::format(" class=\"{}\"", styleClass),
                       escapedHtml(text));
}

std::string htmlTable(const ReportRow& header, std::span<const ReportRow> rows, std::string_view styleClass = "figures")
{
    const auto rowOf = [](const ReportRow& row, std::string_view tag) {
        auto text = "<tr>" + htmlElement(tag, row.label);
        for (const auto& cell : row.cells)
            text += htmlElement(tag, cell);
        return text + "</tr>\n";
    };
    auto text = fmt::format("<table class=\"{}\">\n{}", styleClass, rowOf(header, "th"));
    for (const auto& row : rows)
        text += rowOf(row, "td");
    return rows.empty() ? "" : text + "</table>\n";
}

/// Lists the groups that gain most and those that lose most. A site may have hundreds.
std::string changesTable(const Comparison::Run& run, Grouping grouping, const char* heading)
{
    constexpr std::ptrdiff_t groupsAtEachEnd = 5;
    auto changes = run.waitChanges.at(grouping);
    std::erase_if(changes, [](const Comparison::WaitChange& change) { return !change.isClear(); });
    if (std::ssize(changes) > 2 * groupsAtEachEnd)
        changes.erase(changes.begin() + groupsAtEachEnd, changes.end() - groupsAtEachEnd);
    std::vector<ReportRow> rows;
    for (const auto& change : changes)
        rows.push_back(
            {change.group,
             {std::to_string(change.jobs),
              formatSeconds(change.meanWaitChangeSeconds) + (change.meanWaitChangeSeconds < 0 ? " less" : " more"),
              change.noiseSeconds ? formatSeconds(*change.noiseSeconds) : ""}});
    return htmlTable({heading, {"Jobs", "Mean wait", "Noise"}}, rows);
}

std::string sectionOfRun(const Comparison& comparison, const Comparison::Run& run)
{
    const auto groups = changesTable(run, Grouping::Account, "Account")
                        + changesTable(run, Grouping::Partition, "Partition")
                        + changesTable(run, Grouping::Size, "Size")
                        + (comparison.hasGpus ? changesTable(run, Grouping::Gpus, "GPUs") : "");
    return htmlElement("h2", run.label)
           + htmlTable({"Against " + comparison.runs.front().label, {""}}, differenceRows(comparison, run), "words")
           + (groups.empty() ? htmlElement("p", "No account, partition or size of job clearly gains or loses.")
                             : groups);
}

} // namespace

std::string comparisonPage(const Comparison& comparison)
{
    const auto title = comparison.name.empty() ? "An experiment on " + comparison.cluster : comparison.name;
    auto body = htmlElement("h1", title);
    if (const auto& backtest = comparison.backtest) {
        body += htmlElement("p", 'T' + verdictText(*backtest).substr(1) + '.',
                            fmt::format("verdict {}", keywordFor(backtestVerdicts, backtest->verdict())));
        for (const auto& fact : backtest->facts)
            body += htmlElement("p", "Inferred from the history: " + fact.text + '.', "muted");
    }
    if (!comparison.notes.empty())
        body += htmlElement("p", comparison.notes, "notes");
    ReportRow header{comparison.cluster};
    for (const auto& run : comparison.runs)
        header.cells.push_back(run.label);
    body += htmlTable(header, figureRows(comparison)) + htmlElement("p", scopeText(comparison), "muted");
    for (const auto& run : std::span(comparison.runs).subspan(1))
        body += sectionOfRun(comparison, run);
    body +=
        htmlElement("p",
                    "The runs are emulated by Toroid, and their users don't react to the change. The noise is how far "
                    "two runs differ when jobs arrive up to two minutes later.",
                    "muted");
    return fmt::format(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n{}<style>{}</style>\n{}</html>\n",
        htmlElement("title", title), pageStyle, body);
}

} // namespace toroid
