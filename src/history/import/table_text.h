// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/text.h"

namespace toroid {

/// A list of jobs as UTF-8, from a file that may be gzip, UTF-16 or Windows-1252.
Result<std::string> readUsersText(const std::string& path);
/// Enough of that to show its first rows.
Result<std::string> readStartOfUsersText(const std::string& path);
Result<std::string> asUtf8(std::string bytes);

/// Enough to tell what kind of file it is.
std::vector<std::string_view> firstLines(std::string_view text);

/// With a decimal point or a decimal comma, and below 10^18.
std::optional<double> parseSpelledNumber(std::string_view text);

/// How the fields of a row are told apart. sacct's `|` knows no quotes, and so may also stand inside a field.
struct Dialect {
    char separator = '|';
    bool hasQuotes = false;

    /// Nothing if a quote is still open at the end.
    [[nodiscard]] std::optional<Words> cellsOf(std::string_view row) const;
};

} // namespace toroid
