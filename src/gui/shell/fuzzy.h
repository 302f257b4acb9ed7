// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <QString>

#include <optional>

namespace toroid {

/// Scores how well `query` abbreviates `text`, or returns nothing if it doesn't match. The letters of each typed word
/// must appear in the text in order, and may skip to a later word of the text only at that word's first letter, so that
/// a long text doesn't match by accident. Letters at the start of a word and consecutive letters score more.
std::optional<int> fuzzyScore(const QString& query, const QString& text);

} // namespace toroid
