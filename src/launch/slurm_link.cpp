// SPDX-License-Identifier: GPL-3.0-only
#include "launch/slurm_link.h"

#include "base/shell_words.h"
#include "base/time.h"

#include <sys/eventfd.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <random>

namespace toroid {
namespace {

using namespace std::chrono_literals;

/// Slurm's own clients give up on a controller well before this timeout.
constexpr auto commandTimeout = 2min;
constexpr std::size_t maxOutputBytes = std::size_t{1} << 30U;

/// This sh code loads the login environment. A separate login shell prints its variables, so that the user's profile
/// can't consume the job's script, write to the output or change the folder.
///
/// That shell first gets its command on standard input, because csh is a login shell only then. If the profile consumes
/// that input, a second attempt uses -c.
///
/// $1 is the program's path and $2 is SLURM_CONF, both as a poll finds them, without the profile. They win over the
/// profile's PATH and SLURM_CONF, so that the job goes to the cluster that is polled.
constexpr std::string_view loadLoginEnvironmentScript = R"sh(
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

/// Returns a line for sh that runs the command with the environment of the user's login shell, including bash functions
/// such as `module`. A command that ssh starts lacks that environment. `settings` is sh code that runs after the
/// environment is loaded, so it can override it.
std::string withLoginEnvironment(const Words& command, const std::string& settings)
{
    // Prefer bash, because other shells don't pass exported functions on.
    const auto script = fmt::format(R"({}{}exec "$toroid_program" "$@")", loadLoginEnvironmentScript, settings);
    return fmt::format(
        R"sh("$(command -v bash || echo sh)" -c {0} sh "$(command -v {1} || echo {1})" "$SLURM_CONF" {2})sh",
        quotedLine({script}), quotedLine({command.front()}), quotedLine(Words(command.begin() + 1, command.end())));
}

/// Returns sh code that unsets SLURM_CLUSTERS and each variable that has one of these prefixes, such as `SQUEUE`.
std::string unsetVariablesScript(std::string_view prefixes)
{
    std::string patterns;
    for (const auto& prefix : listItems(prefixes))
        patterns += fmt::format(R"( -e 's/^\({}_[A-Za-z0-9_]*\)=.*/\1/p')", prefix);
    return fmt::format("unset SLURM_CLUSTERS $(env | sed -n{})\n", patterns);
}

bool submitsJob(const Words& command)
{
    return contains({"sbatch", "srun", "salloc"}, command.front());
}

/// Whether the command needs TZ. A job would inherit TZ, so a submission gets it only if it names a time.
bool readsOrShowsTimes(const Words& command, std::string_view input)
{
    // Matches --begin, -b and --deadline, and their abbreviations.
    const auto namesTime = [](std::string_view word) {
        return word.starts_with("--beg") || word.starts_with("-b") || word.starts_with("--dea");
    };
    const auto isTimeDirective = [&](std::string_view line) {
        return line.starts_with("#SBATCH") && std::ranges::any_of(split(line, ' '), namesTime);
    };
    return !submitsJob(command) || std::ranges::any_of(command, namesTime)
           || std::ranges::any_of(splitLines(input), isTimeDirective);
}

std::vector<std::string_view> piecesAfter(std::string_view separator, std::string_view text)
{
    auto pieces = splitAt(text, separator);
    pieces.erase(pieces.begin());
    return pieces;
}

} // namespace

std::string randomSeparator()
{
    std::random_device source;
    return fmt::format("Z{:08x}{:08x}", source(), source());
}

SlurmLink::SlurmLink(SlurmAddress address)
    : m_address(std::move(address))
    , m_interrupt(eventfd(0, EFD_CLOEXEC))
    , m_ssh(m_address.host, m_interrupt.number(), !m_address.askpassVariables.empty())
{
    // Make the path absolute, because commands run in different working directories.
    std::error_code ignored;
    if (m_address.host.empty() && !m_address.commandFolder.empty())
        m_address.commandFolder = std::filesystem::absolute(m_address.commandFolder, ignored);
}

void SlurmLink::interrupt()
{
    eventfd_write(m_interrupt.number(), 1);
}

/// Puts the command folder in front of a Slurm command. There is no fallback to PATH, which may lead to another
/// cluster's commands.
Words SlurmLink::withFullPath(Words command) const
{
    const bool isSlurmCommand = !contains({"cat", "date", "id", "sh"}, command.front());
    if (isSlurmCommand && !m_address.commandFolder.empty())
        command.front() = fmt::format("{}/{}", m_address.commandFolder, command.front());
    return command;
}

Result<ProcessSpec> SlurmLink::processFor(const std::string& script, bool wantsTerminal)
{
    if (m_address.host.empty())
        return ProcessSpec{{"/bin/sh", "-c", script}, ownEnvironment()};
    auto variables = m_address.askpassVariables;
    variables.merge(ownEnvironment());
    return ProcessSpec{TRY(m_ssh.commandFor(script, wantsTerminal)), std::move(variables)};
}

/// Runs a script that calls the shell function `mark STATUS` after each command, which prints the separator. That
/// splits the commands' output from each other and from login messages, and tells a failed command from a failed
/// connection.
Result<std::vector<ProgramRun>> SlurmLink::runAndSplitOutput(const std::string& script, const std::string& separator,
                                                             int input, const std::string& folder)
{
    auto spec = TRY(processFor(
        fmt::format("mark() {{ printf '{0}%s ' \"$1\"; printf {0} >&2; }}\nmark 0\n{1}\nexit 0\n", separator, script)));
    spec.streams[0] = input;
    spec.folder = m_address.host.empty() ? folder : "";
    const auto scriptRun = TRY(runProgram(std::move(spec), commandTimeout, {maxOutputBytes, m_interrupt.number()}));
    const auto outputs = piecesAfter(separator, scriptRun.output);
    const auto errors = piecesAfter(separator, scriptRun.errors);
    if (!m_address.host.empty() && outputs.empty() && errors.empty() && isRefusedLogin(scriptRun)) {
        const auto refusal = "the login was refused: " + errorTextOf(scriptRun);
        m_ssh.recordRefusal(refusal);
        return fail("{}", refusal);
    }
    if (!scriptRun.status.isSuccess() || outputs.size() < 2) {
        const auto errorText = errors.empty() ? scriptRun.errors : std::string(errors.back());
        return fail("{}{}",
                    m_address.host.empty() || !trimmed(errorText).empty() ? ""
                                                                          : "the connection broke: ssh ended with ",
                    errorTextOf({scriptRun.status, {}, errorText}));
    }

    // Each piece of output is the previous command's exit status, a space, and then the next command's output.
    std::vector<ProgramRun> runs;
    for (std::size_t index = 0; index + 1 < outputs.size(); ++index) {
        const auto next = outputs[index + 1];
        runs.push_back({{static_cast<int>(parseInteger(next.substr(0, next.find(' '))).value_or(1))},
                        std::string(outputs[index].substr(outputs[index].find(' ') + 1)),
                        std::string(index < errors.size() ? errors[index] : "")});
    }
    return runs;
}

Result<Words> SlurmLink::runQueries(const std::vector<Query>& queries)
{
    auto script = unsetVariablesScript("SQUEUE,SINFO,SCONTROL,SACCT,SSHARE")
                  + "unset SLURM_JSON SLURM_YAML\nexport TZ=UTC0 LC_ALL=C SLURM_TIME_FORMAT=%s SLURM_BITSTR_LEN=0\n";
    for (const auto& [command, isRequired] : queries)
        script += fmt::format("{}; status=$?; mark $status{}\n", quotedLine(withFullPath(command)),
                              isRequired ? "; [ $status = 0 ] || exit 0" : "");

    auto runs = TRY(runAndSplitOutput(script, randomSeparator(), /*input=*/-1, /*folder=*/{}));
    Words answers;
    for (auto& run : runs) {
        constexpr int commandNotFoundStatus = 127;
        const auto& [command, isRequired] = queries.at(answers.size());
        const auto host = m_address.host.empty() ? "this computer" : m_address.host;
        if (isRequired && run.status.code == commandNotFoundStatus && !m_address.commandFolder.empty())
            return fail("there is no {} in {} on {}", command.front(), m_address.commandFolder, host);
        if (isRequired && run.status.code == commandNotFoundStatus)
            return fail("there is no {} on {}; put Slurm's commands on the PATH, or name their folder", command.front(),
                        host);
        if (isRequired && !run.status.isSuccess())
            return fail("{}", errorTextOf(run));
        answers.push_back(run.status.isSuccess() ? std::move(run.output) : std::string());
    }
    if (answers.size() < queries.size())
        return fail("the answer of {} was cut short", queries[answers.size()].command.front());
    return answers;
}

/// Returns the script that runs a user's command, with `prefix`, such as `exec `, in front of that command. Times are
/// read and shown in this computer's zone, wherever Slurm runs.
std::string SlurmLink::scriptFor(const Words& command, std::string_view input, std::string_view prefix) const
{
    const bool isRemote = !m_address.host.empty();
    // The desktop's variables must not change a job that a form or a file of commands describes.
    const bool usesOwnStreams = !prefix.empty();
    auto settings = unsetVariablesScript(isRemote || usesOwnStreams ? "SCANCEL" : "SCANCEL,SBATCH");
    if (isRemote && readsOrShowsTimes(command, input))
        settings += fmt::format("TZ={}; export TZ\n", quotedLine({localZoneName()}));
    // A job's script must find the srun in the command folder too.
    if (!m_address.commandFolder.empty())
        settings += fmt::format("PATH={}:$PATH; export PATH\n", quotedLine({m_address.commandFolder}));
    if (isRemote && submitsJob(command))
        return fmt::format("{}{}", prefix, withLoginEnvironment(withFullPath(command), settings));
    return fmt::format("{}{}{}", settings, prefix, quotedLine(withFullPath(command)));
}

Result<ProgramRun> SlurmLink::run(const Words& command, const std::string& input, const std::string& folder)
{
    const Descriptor inputFile(memfd_create("input", MFD_CLOEXEC));
    TRY(writeAll(inputFile.number(), input));
    lseek(inputFile.number(), 0, SEEK_SET);
    return TRY(runAndSplitOutput(scriptFor(command, input, "") + "; mark $?", randomSeparator(), inputFile.number(),
                                 folder))
        .front();
}

Result<ExitStatus> SlurmLink::runInteractively(const Words& command)
{
    const bool isInteractive = (command.front() == "srun" || command.front() == "salloc") && isatty(STDIN_FILENO) == 1;
    auto spec = TRY(processFor(scriptFor(command, {}, "exec "), isInteractive));
    spec.streams = {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO};
    return waitFor(TRY(startProcess(spec)));
}

} // namespace toroid
