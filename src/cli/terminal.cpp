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

int show(const CommandResult& result)
{
    const bool written = write(stdout, result.output);
    write(stderr, written ? result.messages : result.messages + "toroidctl: error: cannot write the output\n");
    return result.succeeded && written ? EXIT_SUCCESS : EXIT_FAILURE;
}

Result<std::shared_ptr<const ClusterConfig>> loadGivenConfig(const GlobalOptions& global)
{
    if (global.configPath.empty())
        return nullptr;
    const auto loaded = TRY(loadConfig(global.configPath));
    showWarnings(loaded.warnings);
    return loaded.config;
}

int showError(std::string_view command, const Error& error)
{
    CommandResult result;
    result.addError(command, error);
    return show(result);
}

void showWarnings(const Words& warnings)
{
    CommandResult result;
    result.addWarnings("toroidctl", warnings);
    show(result);
}

} // namespace toroid::cli
