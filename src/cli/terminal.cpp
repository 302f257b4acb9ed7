// SPDX-License-Identifier: GPL-3.0-only
#include "cli/terminal.h"

#include "config/slurm_conf.h"

#include <cstdio>

namespace toroid::cli {
namespace {

bool write(std::FILE* stream, const std::string& text)
{
    return std::fwrite(text.data(), 1, text.size(), stream) == text.size() && std::fflush(stream) == 0;
}

} // namespace

int show(const CommandResult& transcript)
{
    const bool written = write(stdout, transcript.output);
    write(stderr, written ? transcript.messages : transcript.messages + "toroidctl: error: cannot write the output\n");
    return transcript.succeeded && written ? EXIT_SUCCESS : EXIT_FAILURE;
}

Result<std::shared_ptr<const ClusterConfig>> configIn(const GlobalOptions& global)
{
    if (global.configPath.empty())
        return nullptr;
    const auto loaded = TRY(loadConfig(global.configPath));
    showWarnings(loaded.warnings);
    return loaded.config;
}

int showError(std::string_view command, const Error& error)
{
    CommandResult transcript;
    transcript.addError(command, error);
    return show(transcript);
}

void showWarnings(const Words& warnings)
{
    CommandResult transcript;
    transcript.addWarnings("toroidctl", warnings);
    show(transcript);
}

} // namespace toroid::cli
