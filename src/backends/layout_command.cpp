// SPDX-License-Identifier: GPL-3.0-only
#include "backends/layout_command.h"

#include "backends/backend.h"
#include "backends/impact_report.h"
#include "commands/scontrol/layout_preview.h"
#include "slurmtext/time_text.h"

#include <nlohmann/json.hpp>

namespace toroid {
namespace {

constexpr auto layoutOptions = std::to_array<OptionSpec>({
    {"test-only", 0, "", "only say what undo would do"},
    {"json", 0, "", "print one JSON object"},
});

constexpr std::string_view layoutHelp = R"(
  preview NAME SETTING...   say what `scontrol update layouts=NAME SETTING...` would change, and change nothing
  undo NAME                 give back the values from before the layout's latest edit; repeat it to go further back
)";

struct PowerFigure {
    std::string_view label;
    const char* jsonName = nullptr;
    std::int64_t before = 0;
    std::int64_t after = 0;
};

std::vector<PowerFigure> powerFiguresOf(const LayoutPreview& preview)
{
    const auto& before = preview.before;
    const auto& after = preview.after;
    if (!before.power || !after.power)
        return {};
    return {{"Draw now", "now", before.index.load.watts, after.index.load.watts},
            {"Draw with all nodes idle", "all_idle", before.power->floorWatts, after.power->floorWatts},
            {"Draw with all nodes busy", "all_busy", before.power->maxWatts, after.power->maxWatts}};
}

/// A text is quoted, so that an empty one shows.
std::string layoutValueText(const std::optional<Value>& value)
{
    if (!value)
        return "(none)";
    return std::holds_alternative<std::string>(*value) ? '"' + formatValue(*value) + '"' : formatValue(*value);
}

nlohmann::ordered_json layoutValueJson(const std::optional<Value>& value)
{
    return value ? std::visit([](const auto& alternative) { return nlohmann::ordered_json(alternative); }, *value)
                 : nlohmann::ordered_json();
}

void printLayoutChanges(Invocation& invocation, const LayoutPreview& preview, bool isApplied)
{
    if (const auto* undo = preview.undo())
        invocation.printLine(fmt::format("{} the edit that {} made at {}.", isApplied ? "Undid" : "This would undo",
                                         excerpt(preview.editingUser), formatTime(undo->editTime)));
    for (const auto& [change, hostList, count] : preview.groups)
        invocation.printLine(fmt::format("{}: {} {} -> {}", hostList, preview.layout.keys()[change.key].name,
                                         layoutValueText(change.before), layoutValueText(change.after)));
    const auto count = preview.changes.size();
    invocation.printLine(
        fmt::format("{} value{} {}.", count, count == 1 ? "" : "s", isApplied ? "changed" : "would change"));
    for (const auto& figure : powerFiguresOf(preview)) {
        if (figure.before != figure.after)
            invocation.printLine(fmt::format("{}: {} -> {} W", figure.label, figure.before, figure.after));
    }
}

nlohmann::ordered_json layoutPreviewJson(const LayoutPreview& preview, bool isApplied)
{
    nlohmann::ordered_json object{
        {"layout", preview.layout.name()}, {"applied", isApplied}, {"changes", nlohmann::ordered_json::array()}};
    for (const auto& [change, hostList, count] : preview.groups)
        object["changes"].push_back({{"entities", hostList},
                                     {"count", count},
                                     {"key", preview.layout.keys()[change.key].name},
                                     {"before", layoutValueJson(change.before)},
                                     {"after", layoutValueJson(change.after)}});
    if (const auto* undo = preview.undo())
        object["edit"] = {{"time", unixSeconds(undo->editTime)},
                          {"user", preview.editingUser},
                          {"overwritten", preview.overwrittenCount}};
    for (const auto& figure : powerFiguresOf(preview))
        object["watts"][figure.jsonName] = {{"before", figure.before}, {"after", figure.after}};
    return object;
}

void reportLayoutPreview(Invocation& invocation, const LayoutPreview& preview, bool isApplied, bool asJson)
{
    if (preview.overwrittenCount > 0)
        invocation.warnings.push_back(fmt::format("the undo overwrites {} value{} that a reconfiguration set later",
                                                  preview.overwrittenCount, preview.overwrittenCount == 1 ? "" : "s"));
    const auto& after = preview.after;
    if (preview.affectsJobs() && after.powerCap > 0 && after.index.load.watts > after.powerCap)
        invocation.warnings.push_back(fmt::format("a draw of {} W is above the cap of {} W; running jobs go on",
                                                  after.index.load.watts, after.powerCap));

    const bool simulatesImpact = !isApplied && preview.affectsJobs() && !preview.before.index.queue.empty();
    const auto impact = simulatesImpact ? impactForReport(preview.before, after) : Impact();
    if (asJson) {
        auto object = layoutPreviewJson(preview, isApplied);
        if (!isApplied)
            object["jobs"] = impactJson(impact, preview.before);
        printJson(invocation, object);
        return;
    }
    printLayoutChanges(invocation, preview, isApplied);
    if (simulatesImpact)
        printImpact(invocation, impact, preview.before);
}

Result<> runLayoutCommand(Invocation& invocation, const Options& options)
{
    const Arguments operands(options.operands());
    const bool isPreview = operands.size() >= 2 && operands.front() == "preview";
    const bool isUndo = operands.size() == 2 && operands.front() == "undo";
    if (!isPreview && !isUndo)
        return fail("give `preview NAME SETTING...` or `undo NAME`; scontrol show layouts lists the names");

    auto& backend = dynamic_cast<Backend&>(invocation.cluster);
    // An undo looks for the edit in the history, and earlier lines of a file of commands may not be committed yet.
    TRY(backend.commit());
    const auto& name = operands[1];
    const auto& actor = invocation.caller.actor;
    const auto preview = TRY(isUndo ? previewLayoutUndo(name, backend.history(), backend.state(), actor)
                                    : previewLayoutUpdate(name, operands.subspan(2), backend.state(), actor));
    const bool applies = isUndo && !options.has("test-only");
    if (applies)
        TRY(invocation.execute(preview.command));
    reportLayoutPreview(invocation, preview, applies, options.has("json"));
    return {};
}

} // namespace

Program layoutProgram()
{
    return {
        .name = "layout",
        .synopsis = "preview|undo NAME [SETTING]... [OPTION]...",
        .summary = "Preview an edit of a layout, or undo the latest one",
        .options = layoutOptions,
        .run = runLayoutCommand,
        .details = layoutHelp,
    };
}

} // namespace toroid
