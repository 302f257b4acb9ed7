// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <QString>

#include <cstdint>

class QLabel;

namespace toroid {

enum class VerdictLevel : std::uint8_t { Note, Warning, Error };

/// The message below a dialog's fields, which says what the OK button would do or why it can't.
struct Verdict {
    QString text;
    VerdictLevel level = VerdictLevel::Note;
};

/// Shows the verdict in the style of its level, and makes the label's window taller if the text doesn't fit.
void showVerdict(QLabel* label, const Verdict& verdict);

} // namespace toroid
