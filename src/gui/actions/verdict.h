// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <QString>

#include <cstdint>

class QLabel;
class QWidget;

namespace toroid {

enum class VerdictLevel : std::uint8_t { Note, Warning, Error };

/// The message below a dialog's fields, which says what the OK button would do or why it can't.
struct Verdict {
    QString text;
    VerdictLevel level = VerdictLevel::Note;
};

/// Shows the verdict in the style of its level, and makes the label's window taller if the text doesn't fit. Text
/// that would make the window taller than the screen is cut short, and is whole in the label's tooltip.
void showVerdict(QLabel* label, const Verdict& verdict);

/// Resizes a dialog about its vertical axis, and keeps it on the screen. resize() could push its buttons off the edge.
void resizeOnScreen(QWidget* window, int width, int height);

} // namespace toroid
