// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/progress.h"

namespace toroid::cli {

/// Draws a progress bar on a terminal. It turns Ctrl-C into a cancellation, so that no partial file is left behind.
class ProgressBar {
public:
    explicit ProgressBar(std::string activity);
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    ~ProgressBar();

    /// Returns false once the user has interrupted.
    bool report(double fractionDone);
    /// Erases the bar, so that a message can be printed. The next report draws it again, with this text beside it.
    void setStatus(std::string status);
    [[nodiscard]] Progress progress() { return {std::bind_front(&ProgressBar::report, this)}; }

private:
    std::string m_activity;
    std::string m_status;
    bool m_onTerminal;
    /// The percentage that was drawn last, or -1 before the first.
    int m_percent = -1;
};

} // namespace toroid::cli
