// SPDX-License-Identifier: GPL-3.0-only
#include "studies/array/task_script.h"

#include "backends/slurm/shared_folder.h"
#include "base/files.h"
#include "base/shell_words.h"
#include "studies/array/array_setup.h"
#include "studies/array/array_task.h"

#include <filesystem>

namespace toroid {
namespace {

/// It follows lines that set `folder`, `version`, `subcommand` and TZ.
constexpr std::string_view taskScriptBody = R"sh(
umask 077
export TZ LC_ALL=C
task=${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID
chmod 600 "$folder/logs/$task"
if ! found=$("$folder/toroidctl" --version); then
    echo "toroidctl doesn't start on $SLURMD_NODENAME ($(uname -m)); name a build that does with --task-program"
    exit 1
fi
if [ "$found" != "$version" ]; then
    echo "the tasks' program is '$found', but the study needs '$version'; name that version with --task-program"
    exit 1
fi
"$folder/toroidctl" "$subcommand" "$folder" "$task"
status=$?
case $status in
0 | 1) ;;
137) echo "toroidctl was killed on $SLURMD_NODENAME, as happens when memory runs out" ;;
*) echo "toroidctl ended with status $status on $SLURMD_NODENAME" ;;
esac
exit $status
)sh";

/// Returns the value of TZ for the tasks. Daily reservations and resets of usage follow local time, and a node may lack
/// the zone or have other rules for it.
Result<std::string> installTimeZone(SharedFolder& folder, const Progress& progress)
{
    const auto variables = ownEnvironment();
    auto zone = variables.contains("TZ") ? variables.at("TZ") : "/etc/localtime";
    zone.erase(0, zone.starts_with(':') ? 1 : 0);
    const auto zoneFolder = variableIn(variables, "TZDIR");
    const auto rules = readFile(std::filesystem::path(zoneFolder.empty() ? "/usr/share/zoneinfo" : zoneFolder) / zone);
    if (!rules || !rules->starts_with("TZif"))
        return zone.empty() || zone.find('/') < zone.find(',') ? "UTC0" : zone;
    TRY(folder.upload("zone", *rules, progress));
    return fmt::format(":{}/zone", folder.path());
}

} // namespace

Result<std::string> installTaskProgram(const ArraySetup& setup, SharedFolder& folder, const Progress& progress)
{
    constexpr std::size_t largestProgram = std::size_t{2} << 30U;
    const auto ownProgram = setup.ownProgram.empty() ? TRY(toroidctlProgram()) : setup.ownProgram;
    const auto version = TRY(runProgram({{ownProgram, "--version"}, ownEnvironment()}, std::chrono::minutes(1)));
    if (!version.status.isSuccess())
        return fail("{}: {}", ownProgram, errorTextOf(version));

    const auto program = setup.taskProgram.empty() ? ownProgram : setup.taskProgram;
    const auto bytes = TRY(withErrorContext("cannot read " + program, readFile(program, largestProgram)));
    if (bytes.empty())
        return fail("{} is empty", program);
    TRY(folder.upload("toroidctl", bytes, progress));
    TRY(folder.run("chmod 700 toroidctl", {}, progress));
    const auto zone = TRY(installTimeZone(folder, progress));
    return fmt::format("#!/bin/sh\nfolder={}\nversion={}\nsubcommand={}\nTZ={}{}", quotedLine({folder.path()}),
                       quotedLine({std::string(trimmed(version.output))}), arrayTaskCommand, quotedLine({zone}),
                       taskScriptBody);
}

} // namespace toroid
