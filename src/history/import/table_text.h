// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/text.h"

namespace toroid {

/// Reads a list of jobs as UTF-8 without a byte-order mark. The file may be gzip, UTF-16 or Windows-1252.
Result<std::string> readJobListText(const std::string& path);
/// Reads only the start of such a file, which is enough for a preview of its first rows.
Result<std::string> readStartOfJobList(const std::string& path);
/// Converts such a file's unpacked bytes. The parsers expect text that has been through this function.
Result<std::string> decodeToUtf8(std::string bytes);

/// Returns enough lines to tell what kind of file it is.
std::vector<std::string_view> firstLines(std::string_view text);

/// Parses a number below 10^18, with a decimal point or a decimal comma.
std::optional<double> parseDecimalOrComma(std::string_view text);

/// How the fields of a row are separated. sacct has no quotes, so its `|` may also be part of a field.
struct Dialect {
    char separator = '|';
    bool hasQuotes = false;

    /// Splits a row into cells. Returns nothing if a quote is still open at the end.
    [[nodiscard]] std::optional<Words> cellsOf(std::string_view row) const;
};

} // namespace toroid
