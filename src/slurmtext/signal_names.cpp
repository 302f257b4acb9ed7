// SPDX-License-Identifier: GPL-3.0-only
#include "slurmtext/signal_names.h"

#include "base/keywords.h"

#include <algorithm>
#include <csignal>
#include <span>

namespace toroid {
namespace {

/// The names that Slurm's commands accept.
constexpr auto acceptedSignals = std::to_array<Keyword<int>>({
    {SIGHUP, "HUP"},   {SIGINT, "INT"},   {SIGQUIT, "QUIT"}, {SIGABRT, "ABRT"},   {SIGKILL, "KILL"},
    {SIGALRM, "ALRM"}, {SIGTERM, "TERM"}, {SIGCHLD, "CHLD"}, {SIGUSR1, "USR1"},   {SIGUSR2, "USR2"},
    {SIGPIPE, "PIPE"}, {SIGURG, "URG"},   {SIGCONT, "CONT"}, {SIGSTOP, "STOP"},   {SIGTSTP, "TSTP"},
    {SIGTTIN, "TTIN"}, {SIGTTOU, "TTOU"}, {SIGXCPU, "XCPU"}, {SIGWINCH, "WINCH"},
});

/// The rest, which are only shown. glibc has no function for their names before version 2.32.
constexpr auto otherSignals = std::to_array<Keyword<int>>({
    {SIGILL, "ILL"},
    {SIGTRAP, "TRAP"},
    {SIGBUS, "BUS"},
    {SIGFPE, "FPE"},
    {SIGSEGV, "SEGV"},
    {SIGSTKFLT, "STKFLT"},
    {SIGXFSZ, "XFSZ"},
    {SIGVTALRM, "VTALRM"},
    {SIGPROF, "PROF"},
    {SIGPOLL, "POLL"},
    {SIGPWR, "PWR"},
    {SIGSYS, "SYS"},
});

} // namespace

Result<int> parseSignalName(std::string_view text)
{
    if (const auto number = parseCount(text, 1); number && *number < NSIG)
        return number;
    return parseKeyword(acceptedSignals, text.substr(abbreviates("SIG", text) ? 3 : 0));
}

std::string_view signalName(int number)
{
    for (const auto table : {std::span<const Keyword<int>>(acceptedSignals), {otherSignals}}) {
        if (const auto signal = std::ranges::find(table, number, &Keyword<int>::value); signal != table.end())
            return signal->word;
    }
    return {};
}

} // namespace toroid
