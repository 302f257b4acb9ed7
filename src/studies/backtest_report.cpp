// SPDX-License-Identifier: GPL-3.0-only
#include "studies/backtest_report.h"

#include "slurmtext/time_text.h"

#include <cmath>
#include <nlohmann/json.hpp>

namespace toroid {

std::string formatSeconds(double seconds)
{
    return formatDuration(Seconds(std::llround(std::abs(seconds))));
}

std::string verdictText(const Backtest& backtest)
{
    const auto verdict = backtest.verdict();
    const auto* advice = verdict == Backtest::Verdict::Poor    ? "; don't rely on its forks"
                         : verdict == Backtest::Verdict::Rough ? "; trust only large differences"
                                                               : "";
    return fmt::format(
        "the twin is {}: unchanged, its mean wait is {:.0f}% {} the real one ({} against {}, for {} jobs{}){}",
        keywordFor(backtestVerdicts, verdict), 100 * std::abs(backtest.error()),
        backtest.error() < 0 ? "below" : "above", formatSeconds(backtest.twinMeanWaitSeconds),
        formatSeconds(backtest.realMeanWaitSeconds), backtest.jobs,
        backtest.lost > 0 ? fmt::format("; {} more never started in it", backtest.lost) : "", advice);
}

std::string backtestText(const Backtest& backtest)
{
    std::string text;
    const auto addRow = [&](std::string_view label, const auto& value) {
        text += fmt::format("{:18}{}\n", label, value);
    };
    addRow("Verdict", keywordFor(backtestVerdicts, backtest.verdict()));
    addRow("Submitted", fmt::format("{} to {}", formatTime(backtest.span.from), formatTime(backtest.span.until)));
    addRow("Jobs", backtest.jobs);
    if (backtest.lost > 0)
        addRow("Never started", backtest.lost);
    addRow("Real mean wait", formatSeconds(backtest.realMeanWaitSeconds));
    addRow("Twin's mean wait", formatSeconds(backtest.twinMeanWaitSeconds));
    addRow("Error", fmt::format("{:+.1f}%", 100 * backtest.error()));
    if (backtest.noise)
        addRow("Noise", fmt::format("{:.1f}%", 100 * *backtest.noise));

    if (!backtest.facts.empty())
        text += "\nInferred facts, which --drop leaves out\n";
    for (const auto& [kind, description] : backtest.facts)
        text += fmt::format("  {}: {}\n", keywordFor(siteFactKinds, kind), description);

    Words inputs;
    if (!backtest.causes.empty())
        text += fmt::format("\n{:46}{:>8}{:>13}{:>13}{:>9}\n", "Where the gap lies", "Jobs", "Real", "Twin", "Error");
    for (const auto& cause : backtest.causes) {
        text += fmt::format("  {:44}{:>8}{:>13}{:>13}{:>+8.1f}%\n", cause.by + ": " + excerpt(cause.group), cause.jobs,
                            formatSeconds(cause.realMeanWaitSeconds), formatSeconds(cause.twinMeanWaitSeconds),
                            100 * cause.error);
        if (!contains(inputs, cause.input))
            inputs.push_back(cause.input);
    }
    return inputs.empty() ? text : fmt::format("{}\nWhat may close it\n  {}\n", text, joined(inputs, "\n  "));
}

std::string backtestJson(const Backtest& backtest)
{
    using Json = nlohmann::ordered_json;
    auto causes = Json::array();
    for (const auto& cause : backtest.causes)
        causes.push_back({{"by", cause.by},
                          {"group", cause.group},
                          {"jobs", cause.jobs},
                          {"real_mean_wait_s", cause.realMeanWaitSeconds},
                          {"twin_mean_wait_s", cause.twinMeanWaitSeconds},
                          {"error", cause.error},
                          {"input", cause.input}});
    auto facts = Json::array();
    for (const auto& [kind, text] : backtest.facts)
        facts.push_back({{"kind", keywordFor(siteFactKinds, kind)}, {"text", text}});
    const Json object{{"verdict", keywordFor(backtestVerdicts, backtest.verdict())},
                      {"from", unixSeconds(backtest.span.from)},
                      {"until", unixSeconds(backtest.span.until)},
                      {"jobs", backtest.jobs},
                      {"lost", backtest.lost},
                      {"real_mean_wait_s", backtest.realMeanWaitSeconds},
                      {"twin_mean_wait_s", backtest.twinMeanWaitSeconds},
                      {"error", backtest.error()},
                      {"noise", backtest.noise ? Json(*backtest.noise) : Json()},
                      {"causes", causes},
                      {"facts", facts}};
    return object.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::optional<Backtest> parseBacktestJson(std::string_view text)
{
    try {
        const auto object = nlohmann::json::parse(text);
        Backtest backtest{.span = {fromUnixSeconds(object.at("from")), fromUnixSeconds(object.at("until"))},
                          .jobs = object.at("jobs"),
                          .lost = object.at("lost"),
                          .realMeanWaitSeconds = object.at("real_mean_wait_s"),
                          .twinMeanWaitSeconds = object.at("twin_mean_wait_s")};
        for (const auto& cause : object.at("causes"))
            backtest.causes.push_back({cause.at("by"), cause.at("group"), cause.at("jobs"),
                                       cause.at("real_mean_wait_s"), cause.at("twin_mean_wait_s"), cause.at("error"),
                                       cause.at("input")});
        for (const auto& fact : object.at("facts")) {
            if (const auto kind = parseKeyword(siteFactKinds, fact.at("kind").get<std::string>()))
                backtest.facts.push_back({*kind, fact.at("text")});
        }
        return backtest;
    } catch (const nlohmann::json::exception&) {
        return std::nullopt;
    }
}

} // namespace toroid
