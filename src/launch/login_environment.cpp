// SPDX-License-Identifier: GPL-3.0-only
#include "launch/login_environment.h"

#include "base/shell_words.h"

namespace toroid {
namespace {

/// The login shell only prints its environment, so a profile can't consume the job's script, write to the output or
/// change the folder. csh acts as a login shell only if its commands come from standard input; the second attempt is
/// for profiles that read that input. $1 and $2 keep the program and the slurm.conf that polling uses, so the job goes
/// to the same cluster.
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
    // Prefer bash, because other shells don't pass exported functions on.
    const auto script = fmt::format(R"({}{}exec "$toroid_program" "$@")", takeLoginEnvironment, settings);
    return fmt::format(
        R"sh("$(command -v bash || echo sh)" -c {0} sh "$(command -v {1} || echo {1})" "$SLURM_CONF" {2})sh",
        quotedLine({script}), quotedLine({command.front()}), quotedLine(Words(command.begin() + 1, command.end())));
}

} // namespace toroid
