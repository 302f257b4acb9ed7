// SPDX-License-Identifier: GPL-3.0-only
#include "launch/ssh_connection.h"

#include <algorithm>
#include <filesystem>

namespace toroid {
namespace {

/// Escapes a script for the remote login shell, which may be csh or fish. The characters that are left unescaped mean
/// the same in all shells.
std::string escapedForAnyShell(std::string_view script)
{
    std::string escaped;
    for (const unsigned char c : script) {
        const bool isPlain = (c < 128 && std::isalnum(c) != 0)
                             || std::string_view(" _=,.:/").find(static_cast<char>(c)) != std::string_view::npos;
        escaped += isPlain ? std::string(1, static_cast<char>(c)) : fmt::format("\\{:03o}", c);
    }
    return fmt::format(R"sh(sh -c 'eval "$(printf "{}")"')sh", escaped);
}

} // namespace

bool isRefusedLogin(const ProgramRun& run)
{
    constexpr int sshFailed = 255;
    // Any other failure status comes from the host, which accepted the key but then ended the session, as it does for a
    // missing second factor or an expired password.
    if (run.status.code != sshFailed)
        return run.status.code != 0;
    const auto mentions = [&](std::string_view words) { return run.errors.find(words) != std::string::npos; };
    // "uthentication" lacks its first letter so that it matches in either case.
    if (mentions("Permission denied (") || mentions("Permission denied, ") || mentions("uthentication fail")
        || mentions("Host key verification failed"))
        return true;
    // If the host hung up before the version exchange, no login was attempted.
    return (mentions("Connection closed by ") || mentions("Disconnected from "))
           && !mentions("_exchange_identification");
}

SshConnection::SshConnection(std::string host, int interrupt, bool mayAsk)
    : m_host(std::move(host))
    , m_interrupt(interrupt)
    , m_mayAsk(mayAsk)
{
}

SshConnection::~SshConnection()
{
    if (m_socketFolder.empty())
        return;
    std::ignore = runProgram({{"ssh", "-S", m_socketFolder + "/socket", "-O", "exit", "--", m_host}, ownEnvironment()},
                             std::chrono::seconds(2));
    std::error_code ignored;
    std::filesystem::remove_all(m_socketFolder, ignored);
}

Result<Words> SshConnection::commandFor(std::string_view script, bool wantsTerminal)
{
    auto command = TRY(sshWithOptions());
    TRY(checkLoginIsAllowed(command));
    command.insert(command.end(), {wantsTerminal ? "-t" : "-T", "--", m_host, escapedForAnyShell(script)});
    return command;
}

void SshConnection::recordRefusal(const std::string& message)
{
    const std::scoped_lock lock(m_mutex);
    m_refusal = message;
}

void SshConnection::allowLogin()
{
    const std::scoped_lock lock(m_mutex);
    m_refusal.reset();
}

SshLogin SshConnection::loginState() const
{
    const std::scoped_lock lock(m_mutex);
    if (!m_refusal)
        return SshLogin::Allowed;
    return m_socketFolder.empty() ? SshLogin::AwaitsUsersConnection : SshLogin::Refused;
}

Result<> SshConnection::checkLoginIsAllowed(Words ssh)
{
    std::string connection;
    if (loginState() == SshLogin::AwaitsUsersConnection) {
        // `-O check` only asks the local control socket, so it is no login attempt.
        ssh.insert(ssh.end(), {"-O", "check", "--", m_host});
        const auto check =
            TRY(runProgram({ssh, ownEnvironment()}, std::chrono::seconds(15), {.interrupt = m_interrupt}));
        connection = check.status.isSuccess() ? check.errors : "";
    }
    const std::scoped_lock lock(m_mutex);
    // A connection that the user has opened lifts the refusal, but only once: if it won't take a session, ssh falls
    // back to a login of its own, which may be refused again.
    if (!connection.empty() && std::exchange(m_triedConnection, connection) != connection)
        m_refusal.reset();
    return m_refusal ? fail("{}", *m_refusal) : Result<>();
}

Result<Words> SshConnection::sshWithOptions()
{
    const std::scoped_lock lock(m_mutex);
    if (!m_sshWithOptions.empty())
        return m_sshWithOptions;
    if (m_host.starts_with('-') || std::ranges::any_of(m_host, [](unsigned char c) {
            return c <= ' '
                   || std::string_view("'\"`$;&|<>(){}\\").find(static_cast<char>(c)) != std::string_view::npos;
        }))
        return fail("'{}' is not a host; give what you would give ssh, such as ann@login", excerpt(m_host));

    // `ssh -G` prints the user's settings for the host, without connecting.
    const auto settings = TRY(runProgram({{"ssh", "-G", "--", m_host}, ownEnvironment()}, std::chrono::minutes(2),
                                         {.interrupt = m_interrupt}));
    if (!settings.status.isSuccess())
        return fail("{}", errorTextOf(settings));
    const auto hasSetting = [&](std::string_view start) {
        return settings.output.find(fmt::format("\n{}", start)) != std::string::npos;
    };

    // With a lower LogLevel, ssh wouldn't report a refused login.
    // One wrong password is enough, as sites ban those who fail repeatedly.
    Words options{m_mayAsk ? "NumberOfPasswordPrompts=1" : "BatchMode=yes", "ControlMaster=auto", "RemoteCommand=none",
                  "LogLevel=ERROR"};
    // Set each of these only if the user has left it at ssh's default.
    for (const auto& [sshDefault, option] : {std::pair("controlpersist no", "ControlPersist=900"),
                                             {"connecttimeout none", "ConnectTimeout=15"},
                                             {"serveraliveinterval 0", "ServerAliveInterval=10"}}) {
        if (hasSetting(sshDefault))
            options.emplace_back(option);
    }
    // Keep the user's ControlPath: their own connection may be the only way past a second factor.
    if (!hasSetting("controlpath ")) {
        std::string folder = "/tmp/toroid-ssh-XXXXXX";
        if (mkdtemp(folder.data()) == nullptr)
            return systemFailure("cannot create " + folder);
        m_socketFolder = folder;
        options.push_back(fmt::format("ControlPath={}/socket", folder));
    }
    m_sshWithOptions = {"ssh", "-x"};
    for (const auto& option : options)
        m_sshWithOptions.insert(m_sshWithOptions.end(), {"-o", option});
    return m_sshWithOptions;
}

} // namespace toroid
