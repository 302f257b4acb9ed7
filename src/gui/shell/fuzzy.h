// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <QString>

#include <optional>

namespace toroid {

/// How well `typed` abbreviates `text`, or nothing if it doesn't. Each of its words must have its letters in the text,
/// in their order. Letters score more at the start of a word and in runs, so "sj" prefers "Submit Job" to "Sees Major".
std::optional<int> fuzzyScore(const QString& typed, const QString& text);

} // namespace toroid
