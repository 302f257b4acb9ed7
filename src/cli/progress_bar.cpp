// SPDX-License-Identifier: GPL-3.0-only
#include "cli/progress_bar.h"

#include "cli/terminal.h"

#include <atomic>
#include <csignal>
#include <unistd.h>

namespace toroid::cli {
namespace {

std::atomic<bool> interrupted = false;

} // namespace

ProgressBar::ProgressBar(std::string activity)
    : m_activity(std::move(activity))
    , m_onTerminal(isatty(STDERR_FILENO) == 1)
{
    for (const int number : {SIGINT, SIGTERM, SIGHUP})
        std::ignore = std::signal(number, [](int /*number*/) { interrupted = true; });
}

ProgressBar::~ProgressBar()
{
    setStatus({});
}

void ProgressBar::setStatus(std::string status)
{
    m_status = std::move(status);
    if (std::exchange(m_percent, -1) >= 0)
        show({.messages = "\r\033[K"}); // Erases the bar's line.
}

bool ProgressBar::report(double fractionDone)
{
    // The line must fit 80 columns, or it couldn't be overwritten.
    const int width = m_status.empty() ? 40 : 10;
    const auto percent = std::clamp(static_cast<int>(100 * fractionDone), 0, 100);
    if (m_onTerminal && std::exchange(m_percent, percent) != percent)
        show({.messages = fmt::format("\r{} [{:<{}}] {:3}%{}", m_activity, std::string(percent * width / 100, '#'),
                                      width, percent, m_status.empty() ? "" : "  " + m_status.substr(0, 52))});
    return !interrupted;
}

} // namespace toroid::cli
