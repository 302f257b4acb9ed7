// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/progress.h"
#include "base/text.h"

namespace toroid {

/// Reads a list of jobs as UTF-8 without a byte-order mark. The file may be gzip, UTF-16 or Windows-1252.
Result<std::string> readJobListText(const std::string& path);
/// Reads only the start of such a file, which is enough for a preview of its first rows.
Result<std::string> readStartOfJobList(const std::string& path);
/// Converts such a file's unpacked bytes. The parsers expect text that has been through this function.
Result<std::string> decodeToUtf8(std::string bytes);

/// The text of a list of jobs, which can be read several times. A large file stays on disk, unless it is a pipe or
/// UTF-16.
class JobListText {
public:
    /// Checks the file against the limits, and finds its encoding.
    static Result<JobListText> open(const std::string& path);
    /// Takes text that is UTF-8 already.
    JobListText(std::string text, std::string path);

    [[nodiscard]] const std::string& path() const { return m_path; }
    /// Returns at least as much as firstLines() needs. It is all of the text if that is blank.
    [[nodiscard]] std::string_view start() const { return m_start; }
    [[nodiscard]] Result<std::string> whole() const;

    using LineVisitor = std::function<Result<>(std::string_view)>;
    /// Visits the lines that splitLines() would give.
    Result<> forEachLine(const Progress& progress, const LineVisitor& visit) const;
    /// Visits the text in pieces of any length.
    Result<> forEachBlock(const std::function<Result<>(std::string_view)>& visit) const;
    [[nodiscard]] std::size_t size() const { return m_size; }

private:
    std::string m_start;
    std::string m_path;
    std::size_t m_size;
    char m_lineEnd;
    bool m_isOnDisk = false;
    bool m_isWindows1252 = false;
};

/// Whether the text is `sacct --json`, whose lines may have any length.
bool looksLikeJson(std::string_view text);

/// Returns enough lines to tell what kind of file it is.
std::vector<std::string_view> firstLines(std::string_view text);

/// Parses a number below 10^18, with a decimal point or a decimal comma.
std::optional<double> parseDecimalOrComma(std::string_view text);

/// How the fields of a row are separated. sacct has no quotes, so its `|` may also be part of a field.
struct Dialect {
    std::string separator = "|";
    bool hasQuotes = false;
    /// Whether blanks pad the separators, and so are no part of the values.
    bool isPadded = false;

    /// Splits a row into cells. Returns nothing if a quote is still open at the end.
    [[nodiscard]] std::optional<Words> cellsOf(std::string_view row) const;
};

} // namespace toroid
