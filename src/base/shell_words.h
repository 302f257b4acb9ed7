// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/text.h"

namespace toroid {

/// Where an unquoted `#` starts a comment: a shell needs a blank before it, an `#SBATCH` line doesn't.
enum class Comments : std::uint8_t { AtWordStart, Anywhere };

/// Splits a line by a POSIX shell's quoting rules. Nothing is expanded.
Result<Words> splitWords(std::string_view line, Comments comments = Comments::AtWordStart);

/// Quotes and joins the words, so that a shell or splitWords() reads back exactly the same words.
std::string quotedLine(const Words& words);

} // namespace toroid
