// SPDX-License-Identifier: GPL-3.0-only
#include "launch/login_environment.h"

#include "base/files.h"
#include "base/shell_words.h"
#include "launch/environment.h"

#include <filesystem>

namespace toroid {
namespace {

/// The login shell only reports its environment, so a profile can't read a job's script, print into the answer or
/// change the folder. csh is a login shell only if its commands come as input; the second try is for a profile that
/// reads that input. $1 and $2 keep the program and the configuration that polls use, and with them the cluster.
constexpr std::string_view takeLoginEnvironment = R"sh(
toroid_mark=toroid-environment-$$
toroid_ask="exec ${BASH:-/bin/sh} -c 'echo $toroid_mark; export -p${BASH:+; export -pf}'"
toroid_said=$(echo "$toroid_ask" | "${SHELL:-/bin/sh}" -l 2>/dev/null)
case $toroid_said in
*"$toroid_mark"*) ;;
*) toroid_said=$("${SHELL:-/bin/sh}" -l -c "$toroid_ask" </dev/null 2>/dev/null) ;;
esac
case $toroid_said in
*"$toroid_mark"*) eval "${toroid_said#*"$toroid_mark"}" 2>/dev/null ;;
*) echo "${1##*/}: warning: your login shell ends before it takes commands, so the job lacks its environment" >&2 ;;
esac
PWD=$(pwd -P)
if [ -n "$2" ]; then export SLURM_CONF="$2"; else unset SLURM_CONF; fi
toroid_program=$1
shift 2
)sh";

} // namespace

std::string withLoginEnvironment(const Words& command, const std::string& settings)
{
    // Only bash passes its functions on.
    const auto script = fmt::format(R"({}{}exec "$toroid_program" "$@")", takeLoginEnvironment, settings);
    return fmt::format(
        R"sh("$(command -v bash || echo sh)" -c {0} sh "$(command -v {1} || echo {1})" "$SLURM_CONF" {2})sh",
        quotedLine({script}), quotedLine({command.front()}), quotedLine(Words(command.begin() + 1, command.end())));
}

std::string ownTimeZone()
{
    auto zone = variableIn(ownEnvironment(), "TZ");
    zone.erase(0, zone.starts_with(':') ? 1 : 0);
    if (!zone.empty() && !zone.starts_with('/'))
        return zone;
    std::error_code ignored;
    const auto file = zone.empty() ? "/etc/localtime" : zone;
    for (const auto& path : {file, std::filesystem::read_symlink(file, ignored).string()}) {
        if (const auto folder = path.rfind("zoneinfo/"); folder != std::string::npos)
            return path.substr(folder + 9);
    }
    // A copy of a zone's file has no name, but its last line is the present rule.
    const auto bytes = readFile(file).value_or("");
    const auto lines = split(bytes, '\n');
    return bytes.starts_with("TZif") && bytes.ends_with('\n') && lines.size() > 2 && !lines[lines.size() - 2].empty()
               ? std::string(lines[lines.size() - 2])
               : "UTC0";
}

} // namespace toroid
