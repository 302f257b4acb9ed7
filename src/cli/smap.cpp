// SPDX-License-Identifier: GPL-3.0-only
#include "cli/smap.h"

#include "cli/command_file.h"
#include "cli/smap_screen.h"
#include "cli/terminal.h"
#include "commands/reports/smap_design.h"

#include <unistd.h>

namespace toroid::cli {
namespace {

/// Draws after every change, and carries on after an error.
Result<> designAtPrompt(SmapDesign& design, CommandFile& input)
{
    show({design.draw(), "Type 'help' for the commands.\n"});
    for (bool hasWarnedOfUnsavedChanges = false;;) {
        show({.messages = "smap> "});
        const auto line = TRY(input.nextLine());
        if (!line) {
            show({.messages = "\n"});
            return {};
        }
        const auto reply = design.run(*line);
        const bool quits = reply && reply->quits;
        if (quits && (hasWarnedOfUnsavedChanges || !design.hasUnsavedChanges()))
            return {};
        hasWarnedOfUnsavedChanges = quits;
        if (quits)
            show({.messages = "The design isn't saved. Type 'save', or 'quit' again to discard it.\n"});
        else if (reply)
            show({reply->needsDrawing ? design.draw() : reply->output});
        else
            showError("smap", reply.error());
    }
}

/// Stops at the first error, so that a later `save` doesn't write half a design.
Result<> designFromScript(SmapDesign& design, CommandFile& input)
{
    bool hasPrintedSinceLastChange = false;
    while (const auto line = TRY(withErrorContext(input.position(), input.nextLine()))) {
        const auto reply = TRY(withErrorContext(input.position(), design.run(*line)));
        if (reply.quits)
            break;
        if (show({reply.output}) != EXIT_SUCCESS)
            return fail("stopped at {}", input.position());
        hasPrintedSinceLastChange = !reply.needsDrawing && (hasPrintedSinceLastChange || !reply.output.empty());
    }
    CommandResult result{hasPrintedSinceLastChange ? "" : design.draw()};
    if (design.hasUnsavedChanges())
        result.addWarnings("smap", {"the design is not saved; end the commands with 'save FILE'"});
    show(result);
    return {};
}

int designBlocksOf(std::shared_ptr<const ClusterConfig> config, const SmapSettings& settings)
{
    if (!config->torus || config->files.empty())
        return showError("smap", {"-Dc needs the slurm.conf of a BlueGene, with SelectType=select/bluegene"});
    SmapDesign design(std::move(config), settings);
    auto input = CommandFile::open("-").value_or(CommandFile());
    const auto result = isatty(STDIN_FILENO) != 0 ? designAtPrompt(design, input) : designFromScript(design, input);
    return result ? EXIT_SUCCESS : showError("smap", result.error());
}

} // namespace

std::optional<SmapSettings> parseSmapSettings(const Words& command)
{
    if (command.front() != "smap")
        return std::nullopt;
    const auto options = Options::parse(Arguments(command).subspan(1), smapProgram().options);
    if (!options || options->has("resolve"))
        return std::nullopt;
    const auto settings = SmapSettings::of(*options);
    return settings ? std::optional(*settings) : std::nullopt;
}

int designBlocks(const std::string& configPath, const SmapSettings& settings)
{
    const auto loaded = loadConfigForDesign(configPath);
    if (!loaded)
        return showError("smap", loaded.error());
    showWarnings(loaded->warnings);
    return designBlocksOf(loaded->config, settings);
}

std::optional<int> runInteractiveSmap(Backend& cluster, const SmapSettings& settings)
{
    if (settings.display == SmapDisplay::Configure)
        return designBlocksOf(cluster.state().config, settings);
    const bool wantsScreen = cluster.state().config->torus && (settings.hasPicture || settings.interval);
    return wantsScreen && showSmapScreen(cluster, settings) ? std::optional(EXIT_SUCCESS) : std::nullopt;
}

} // namespace toroid::cli
