// SPDX-License-Identifier: GPL-3.0-only
#include "launch/slurm_link.h"

#include "base/shell_words.h"

#include <sys/eventfd.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <random>

namespace toroid {
namespace {

using namespace std::chrono_literals;

/// Slurm's own clients give up on a controller well before this.
constexpr auto patience = 2min;
constexpr std::size_t longestAnswer = std::size_t{1} << 30U;

std::string unsetting(std::string_view prefixes)
{
    std::string patterns;
    for (const auto& prefix : listItems(prefixes))
        patterns += fmt::format(R"( -e 's/^\({}_[A-Za-z0-9_]*\)=.*/\1/p')", prefix);
    return fmt::format("unset SLURM_CLUSTERS $(env | sed -n{})\n", patterns);
}

/// ssh hands its command to the login shell, which may be csh or fish. These characters mean the same to all of them.
std::string forAnyShell(std::string_view script)
{
    std::string escaped;
    for (const unsigned char c : script) {
        const bool isPlain = (c < 128 && std::isalnum(c) != 0)
                             || std::string_view(" _=,.:/").find(static_cast<char>(c)) != std::string_view::npos;
        escaped += isPlain ? std::string(1, static_cast<char>(c)) : fmt::format("\\{:03o}", c);
    }
    return fmt::format(R"sh(sh -c 'eval "$(printf "{}")"')sh", escaped);
}

/// Empty if it has no name that another computer would know.
std::string ownTimeZone()
{
    std::error_code ignored;
    auto zone = variableIn(ownEnvironment(), "TZ");
    if (zone.empty() || zone.find("/localtime") != std::string::npos)
        zone = std::filesystem::read_symlink("/etc/localtime", ignored);
    const auto folder = zone.rfind("zoneinfo/");
    return folder != std::string::npos ? zone.substr(folder + 9) : zone.starts_with('/') ? "" : zone;
}

/// A job would inherit the zone, so it is set for a submission only if that names a time.
bool readsOrShowsTimes(const Words& command)
{
    const auto namesTime = [](const std::string& word) {
        return word.starts_with("--begin") || word.starts_with("-b") || word.starts_with("--deadline");
    };
    return std::ranges::count(Words{"sbatch", "srun", "salloc"}, command.front()) == 0
           || std::ranges::any_of(command, namesTime);
}

std::string complaintIn(const ProgramRun& run)
{
    const auto lines = splitLines(trimmed(run.errors));
    const auto last = std::span(lines).last(std::min<std::size_t>(lines.size(), 3));
    return trimmed(run.errors).empty() ? run.status.text() : joined(Words(last.begin(), last.end()), "\n");
}

std::vector<std::string_view> piecesAfter(std::string_view mark, std::string_view text)
{
    auto pieces = splitAt(text, mark);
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
{
}

SlurmLink::~SlurmLink()
{
    if (m_socketFolder.empty())
        return;
    std::ignore = runProgram(
        {{"ssh", "-S", m_socketFolder + "/socket", "-O", "exit", "--", m_address.host}, ownEnvironment()}, 2s);
    std::error_code ignored;
    std::filesystem::remove_all(m_socketFolder, ignored);
}

void SlurmLink::interrupt()
{
    eventfd_write(m_interrupt.number(), 1);
}

Result<Words> SlurmLink::sshCommand()
{
    const std::scoped_lock lock(m_mutex);
    if (!m_ssh.empty())
        return m_ssh;
    if (m_address.host.starts_with('-') || std::ranges::any_of(m_address.host, [](unsigned char c) {
            return c <= ' '
                   || std::string_view("'\"`$;&|<>(){}\\").find(static_cast<char>(c)) != std::string_view::npos;
        }))
        return fail("'{}' is not a host; give what you would give ssh, such as ann@login", excerpt(m_address.host));

    const auto settings = TRY(runProgram({{"ssh", "-G", "--", m_address.host}, ownEnvironment()}, patience,
                                         {.interrupt = m_interrupt.number()}));
    if (!settings.status.isSuccess())
        return fail("{}", complaintIn(settings));
    const auto says = [&](std::string_view start) {
        return settings.output.find(fmt::format("\n{}", start)) != std::string::npos;
    };

    Words options{"BatchMode=yes", "ControlMaster=auto", "RemoteCommand=none"};
    for (const auto& [unset, option] : {std::pair("controlpersist no", "ControlPersist=900"),
                                        {"connecttimeout none", "ConnectTimeout=15"},
                                        {"serveraliveinterval 0", "ServerAliveInterval=10"}}) {
        if (says(unset))
            options.emplace_back(option);
    }
    // A connection of the user's own may be the only way past a second factor.
    if (!says("controlpath ")) {
        std::string folder = "/tmp/toroid-ssh-XXXXXX";
        if (mkdtemp(folder.data()) == nullptr)
            return systemFailure("cannot create " + folder);
        m_socketFolder = folder;
        options.push_back(fmt::format("ControlPath={}/socket", folder));
    }
    m_ssh = {"ssh", "-x"};
    for (const auto& option : options)
        m_ssh.insert(m_ssh.end(), {"-o", option});
    return m_ssh;
}

Result<ProcessSpec> SlurmLink::processFor(const std::string& script, bool wantsTerminal)
{
    const auto& folder = m_address.commandFolder;
    const auto whole =
        (folder.empty() ? "" : fmt::format("PATH={}:$PATH; export PATH\n", quotedLine({folder}))) + script;
    if (m_address.host.empty())
        return ProcessSpec{{"/bin/sh", "-c", whole}, ownEnvironment()};
    auto command = TRY(sshCommand());
    command.insert(command.end(), {wantsTerminal ? "-t" : "-T", "--", m_address.host, forAnyShell(whole)});
    return ProcessSpec{std::move(command), ownEnvironment()};
}

/// `mark STATUS` follows each command of the script. That keeps their answers apart from each other and from what a
/// login prints, and tells a command that failed from a connection that did.
Result<std::vector<ProgramRun>> SlurmLink::runMarked(const std::string& script, const std::string& mark, int input,
                                                     const std::string& folder)
{
    auto spec = TRY(processFor(
        fmt::format("mark() {{ printf '{0}%s ' \"$1\"; printf {0} >&2; }}\nmark 0\n{1}\nexit 0\n", mark, script)));
    spec.streams[0] = input;
    spec.folder = m_address.host.empty() ? folder : "";
    const auto whole = TRY(runProgram(std::move(spec), patience, {longestAnswer, m_interrupt.number()}));
    const auto outputs = piecesAfter(mark, whole.output);
    const auto errors = piecesAfter(mark, whole.errors);
    if (!whole.status.isSuccess() || outputs.size() < 2) {
        const auto said = errors.empty() ? whole.errors : std::string(errors.back());
        return fail("{}{}",
                    m_address.host.empty() || !trimmed(said).empty() ? "" : "the connection broke: ssh ended with ",
                    complaintIn({whole.status, {}, said}));
    }

    std::vector<ProgramRun> runs;
    for (std::size_t place = 0; place + 1 < outputs.size(); ++place) {
        const auto next = outputs[place + 1];
        runs.push_back({{static_cast<int>(parseInteger(next.substr(0, next.find(' '))).value_or(1))},
                        std::string(outputs[place].substr(outputs[place].find(' ') + 1)),
                        std::string(place < errors.size() ? errors[place] : "")});
    }
    return runs;
}

Result<Words> SlurmLink::ask(const std::vector<Question>& questions)
{
    auto script = unsetting("SQUEUE,SINFO,SCONTROL,SACCT,SSHARE")
                  + "unset SLURM_JSON SLURM_YAML\nexport TZ=UTC0 LC_ALL=C SLURM_TIME_FORMAT=%s SLURM_BITSTR_LEN=0\n";
    for (const auto& [command, isRequired] : questions)
        script += fmt::format("{}; status=$?; mark $status{}\n", quotedLine(command),
                              isRequired ? "; [ $status = 0 ] || exit 0" : "");

    auto runs = TRY(runMarked(script, randomSeparator(), -1, {}));
    Words answers;
    for (auto& run : runs) {
        constexpr int notFound = 127;
        const auto& [command, isRequired] = questions.at(answers.size());
        if (isRequired && run.status.code == notFound)
            return fail("there is no {} on {}; put Slurm's commands on the PATH, or name their folder", command.front(),
                        m_address.host.empty() ? "this computer" : m_address.host);
        if (isRequired && !run.status.isSuccess())
            return fail("{}", complaintIn(run));
        answers.push_back(run.status.isSuccess() ? std::move(run.output) : std::string());
    }
    if (answers.size() < questions.size())
        return fail("the answer of {} was cut short", questions[answers.size()].command.front());
    return answers;
}

/// Up to the command itself. Times are typed and shown in this computer's zone, wherever Slurm is.
std::string SlurmLink::scriptFor(const Words& command) const
{
    const auto zone = !m_address.host.empty() && readsOrShowsTimes(command) ? ownTimeZone() : "";
    return unsetting("SCANCEL") + (zone.empty() ? "" : fmt::format("TZ={}; export TZ\n", quotedLine({zone})));
}

Result<ProgramRun> SlurmLink::run(const Words& command, const std::string& input, const std::string& folder)
{
    const Descriptor stored(memfd_create("input", MFD_CLOEXEC));
    TRY(writeAll(stored.number(), input));
    lseek(stored.number(), 0, SEEK_SET);
    return TRY(runMarked(fmt::format("{}{}; mark $?", scriptFor(command), quotedLine(command)), randomSeparator(),
                         stored.number(), folder))
        .front();
}

Result<ExitStatus> SlurmLink::attach(const Words& command)
{
    const bool isInteractive = (command.front() == "srun" || command.front() == "salloc") && isatty(STDIN_FILENO) == 1;
    auto spec = TRY(processFor(fmt::format("{}exec {}", scriptFor(command), quotedLine(command)), isInteractive));
    spec.streams = {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO};
    return waitFor(TRY(startProcess(spec)));
}

} // namespace toroid
