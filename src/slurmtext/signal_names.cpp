// SPDX-License-Identifier: GPL-3.0-only
#include "slurmtext/signal_names.h"

#include "base/keywords.h"

#include <csignal>

namespace toroid {

Result<int> parseSignalName(std::string_view text)
{
    constexpr auto signalNames = std::to_array<Keyword<int>>({
        {SIGHUP, "HUP"},   {SIGINT, "INT"},   {SIGQUIT, "QUIT"}, {SIGABRT, "ABRT"},   {SIGKILL, "KILL"},
        {SIGALRM, "ALRM"}, {SIGTERM, "TERM"}, {SIGCHLD, "CHLD"}, {SIGUSR1, "USR1"},   {SIGUSR2, "USR2"},
        {SIGPIPE, "PIPE"}, {SIGURG, "URG"},   {SIGCONT, "CONT"}, {SIGSTOP, "STOP"},   {SIGTSTP, "TSTP"},
        {SIGTTIN, "TTIN"}, {SIGTTOU, "TTOU"}, {SIGXCPU, "XCPU"}, {SIGWINCH, "WINCH"},
    });
    if (const auto number = parseCount(text, 1); number && *number < NSIG)
        return number;
    return parseKeyword(signalNames, text.substr(abbreviates("SIG", text) ? 3 : 0));
}

} // namespace toroid
