// SPDX-License-Identifier: GPL-3.0-only
#include "studies/tuning_report.h"

#include "slurmtext/time_text.h"
#include "studies/backtest_report.h"

#include <nlohmann/json.hpp>

namespace toroid {
namespace {

using TuningJson = nlohmann::ordered_json;

constexpr auto tuningOutcomes = std::to_array<Keyword<Tuning::Outcome>>({
    {Tuning::Outcome::Found, "found"},
    {Tuning::Outcome::NothingBetter, "nothing-better"},
    {Tuning::Outcome::WithinNoise, "within-noise"},
    {Tuning::Outcome::AccountLoses, "account-loses"},
});

/// Returns a unified diff without context. A changed setting is taken out of its place and appended, so the lines that
/// stay are in the same order in both texts.
std::string diffOfSettings(const Tuning& tuning)
{
    auto before = splitLines(tuning.textBefore);
    auto after = splitLines(tuning.textAfter);
    for (auto* lines : {&before, &after}) {
        while (!lines->empty() && lines->back().empty())
            lines->pop_back();
    }
    std::string text = "--- slurm.conf\n+++ slurm.conf\n";
    std::size_t kept = 0;
    for (std::size_t line = 0; line < before.size(); ++line) {
        if (kept < after.size() && before[line] == after[kept])
            ++kept;
        else
            text += fmt::format("@@ -{} +{},0 @@\n-{}\n", line + 1, kept, before[line]);
    }
    std::string added;
    for (const auto line : std::span(after).subspan(kept))
        added += fmt::format("+{}\n", line);
    return added.empty()
               ? text
               : fmt::format("{}@@ -{},0 +{},{} @@\n{}", text, before.size(), kept + 1, after.size() - kept, added);
}

std::string settingsText(const std::vector<Setting>& settings)
{
    Words items;
    for (const auto& [key, value] : settings)
        items.push_back(fmt::format("{}={}", key, value));
    return joined(items, " ");
}

std::string scoreText(const Tuning& tuning, const Tuning::Score& score, std::string_view label)
{
    const auto goal = tuning.setup.goal;
    const auto format = [&](double value) {
        return goal == TuningGoal::Utilization ? fmt::format("{:.1f}%", 100 * value) : formatSeconds(value);
    };
    return fmt::format("{:9}{} to {}, {} jobs\n{:9}{} {} to {}: a gain of {:.1f}%, noise {:.1f}%{}\n", label,
                       formatTime(score.span.from), formatTime(score.span.until), score.jobs, "",
                       keywordFor(tuningGoals, goal), format(score.before), format(score.after),
                       100 * tuning.gainOf(score) + 0.0, 100 * Tuning::noiseOf(score),
                       score.loser.empty() ? ""
                                           : fmt::format("; the jobs of {} take {:.0f}% longer", excerpt(score.loser),
                                                         100 * score.loss));
}

std::string outcomeText(const Tuning& tuning)
{
    switch (tuning.outcome) {
    case Tuning::Outcome::Found: return "Found a better setting: " + settingsText(tuning.settings);
    case Tuning::Outcome::WithinNoise:
        return fmt::format("Found none. {} won the search, but made no clear gain in the proof.",
                           settingsText(tuning.settings));
    case Tuning::Outcome::AccountLoses:
        return fmt::format("Found none. {} won the search, but an account lost more than {:.0f}% in the proof.",
                           settingsText(tuning.settings), 100 * tuning.setup.largestLoss);
    case Tuning::Outcome::NothingBetter: break;
    }
    return fmt::format("Found none. Nothing that was tried gains clearly without costing an account more than {:.0f}%.",
                       100 * tuning.setup.largestLoss);
}

TuningJson scoreJson(const Tuning& tuning, const Tuning::Score& score)
{
    return {{"from", unixSeconds(score.span.from)},
            {"until", unixSeconds(score.span.until)},
            {"jobs", score.jobs},
            {"before", score.before},
            {"after", score.after},
            {"gain", tuning.gainOf(score)},
            {"noise", Tuning::noiseOf(score)},
            {"largest_loss", score.loss},
            {"loser", score.loser}};
}

} // namespace

std::string tuningText(const Tuning& tuning)
{
    auto text = tuning.backtest ? 'T' + verdictText(*tuning.backtest).substr(1) + ".\n" : "";
    text +=
        fmt::format("{}\n\n{:9}{} setting(s){}\n{}", outcomeText(tuning), "Tried", tuning.tried,
                    tuning.ranOutOfTime ? ", until the time was up" : "", scoreText(tuning, tuning.search, "Search"));
    if (tuning.proof)
        text += scoreText(tuning, *tuning.proof, "Proof");
    if (const auto& refused = tuning.refused; refused && tuning.gainOf(refused->second) > tuning.gainOf(tuning.search))
        text += fmt::format("{:9}{} would gain {:.1f}% in the search, but the jobs of {} take {:.0f}% longer\n",
                            "Refused", settingsText(refused->first), 100 * tuning.gainOf(refused->second),
                            excerpt(refused->second.loser), 100 * refused->second.loss);
    if (tuning.outcome == Tuning::Outcome::Found)
        text += '\n' + diffOfSettings(tuning)
                + "\nAn emulated pass takes no time. Check with sdiag that the real ones stay short.\n";
    return text;
}

std::string tuningJson(const Tuning& tuning)
{
    const bool isFound = tuning.outcome == Tuning::Outcome::Found;
    auto settings = TuningJson::object();
    for (const auto& [key, value] : isFound ? tuning.settings : std::vector<Setting>())
        settings[key] = value;
    const auto& backtest = tuning.backtest;
    const TuningJson object{
        {"verdict", backtest ? TuningJson(keywordFor(backtestVerdicts, backtest->verdict())) : TuningJson()},
        {"goal", keywordFor(tuningGoals, tuning.setup.goal)},
        {"found", isFound},
        {"outcome", keywordFor(tuningOutcomes, tuning.outcome)},
        {"settings", settings},
        {"diff", isFound ? diffOfSettings(tuning) : ""},
        {"tried", tuning.tried},
        {"out_of_time", tuning.ranOutOfTime},
        {"search", scoreJson(tuning, tuning.search)},
        {"proof", tuning.proof ? scoreJson(tuning, *tuning.proof) : TuningJson()}};
    return object.dump(-1, ' ', false, TuningJson::error_handler_t::replace) + '\n';
}

} // namespace toroid
