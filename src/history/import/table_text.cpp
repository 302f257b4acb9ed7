// SPDX-License-Identifier: GPL-3.0-only
#include "history/import/table_text.h"

#include "base/files.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <filesystem>
#include <iconv.h>
#include <memory>
#include <zlib.h>

namespace toroid {
namespace {

constexpr std::size_t maxJobListBytes = std::size_t{2} << 30U;
constexpr std::size_t maxJobListLines = 40'000'000;
constexpr std::size_t maxJobListLineLength = std::size_t{4} << 20U;
constexpr unsigned previewBytes = 256U << 10U;

/// Converts the bytes to UTF-8, in which each byte may take up to `maxGrowth` bytes. Returns nothing if they are
/// invalid.
std::optional<std::string> convertToUtf8(std::string_view bytes, const char* encoding, std::size_t maxGrowth)
{
    auto* const handle = iconv_open("UTF-8", encoding);
    if (reinterpret_cast<std::intptr_t>(handle) == -1)
        return std::nullopt;
    const std::unique_ptr<void, decltype(&iconv_close)> converter(handle, iconv_close);
    std::string text(maxGrowth * bytes.size(), '\0');
    // iconv() doesn't write to its input.
    char* from = const_cast<char*>(bytes.data());
    char* to = text.data();
    std::size_t unreadBytes = bytes.size();
    std::size_t freeBytes = text.size();
    iconv(converter.get(), &from, &unreadBytes, &to, &freeBytes);
    text.resize(text.size() - freeBytes);
    return unreadBytes == 0 ? std::optional(std::move(text)) : std::nullopt;
}

/// A file with any valid UTF-8 sequence is taken as UTF-8, even if a job's name has a stray byte.
bool hasUtf8Sequence(std::string_view bytes)
{
    return std::ranges::adjacent_find(bytes,
                                      [](unsigned char lead, unsigned char next) {
                                          return lead >= 0xC2 && lead <= 0xF4 && (next & 0xC0U) == 0x80;
                                      })
           != bytes.end();
}

bool isAscii(std::string_view bytes)
{
    return std::ranges::all_of(bytes, [](unsigned char c) { return c < 0x80; });
}

bool hasUtf16Mark(std::string_view bytes)
{
    return bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
}

std::optional<std::string> convertWindows1252(std::string_view bytes)
{
    return convertToUtf8(bytes, "WINDOWS-1252", 3);
}

/// Finds out, block by block, what readJobListText() would make of a file.
struct FileSurvey {
    std::string start;
    std::size_t size = 0;
    std::size_t openLineLength = 0;
    char lastByte = 0;
    bool hasLongLine = false;
    bool hasLineFeed = false;
    bool hasOnlyAscii = true;
    bool mayBeWindows1252 = true;

    void add(std::string_view block)
    {
        if (hasLongLine)
            return;
        size += block.size();
        if (start.size() <= 2 * previewBytes)
            start += block;
        const auto lastLineEnd = block.find_last_of("\r\n");
        openLineLength += std::min(block.find_first_of("\r\n"), block.size());
        hasLongLine = openLineLength > maxJobListLineLength && !looksLikeJson(start);
        if (lastLineEnd != std::string_view::npos)
            openLineLength = block.size() - lastLineEnd - 1;
        hasLineFeed = hasLineFeed || block.find('\n') != std::string_view::npos;
        if (mayBeWindows1252 && !isAscii(block)) {
            hasOnlyAscii = false;
            mayBeWindows1252 = !hasUtf8Sequence(lastByte + std::string(block)) && convertWindows1252(block);
        }
        lastByte = block.back();
    }

    /// Small files gain nothing from staying on disk, and the others here are refused or must be converted as a whole.
    [[nodiscard]] bool mustBeReadWhole() const
    {
        return size == start.size() || hasLongLine || hasUtf16Mark(start)
               || trimmed(withoutByteOrderMark(start)).empty();
    }
};

} // namespace

Result<JobListText> JobListText::open(const std::string& path)
{
    FileSurvey survey;
    const auto addBlock = [&](std::string_view block) {
        survey.add(block);
        return Result<>();
    };
    if (std::error_code ignored; std::filesystem::is_regular_file(path, ignored))
        TRY(withErrorContext("cannot read " + path,
                             readFileInBlocks(path, maxJobListBytes, maxJobListLines, addBlock)));
    if (survey.mustBeReadWhole()) {
        auto wholeText = TRY(readJobListText(path));
        return JobListText(std::move(wholeText), path);
    }
    const bool isWindows1252 = survey.mayBeWindows1252 && !survey.hasOnlyAscii;
    JobListText text(isWindows1252 ? convertWindows1252(survey.start).value_or(survey.start)
                                   : std::string(withoutByteOrderMark(survey.start)),
                     path);
    text.m_size = survey.size;
    text.m_lineEnd = survey.hasLineFeed ? '\n' : '\r';
    text.m_isOnDisk = true;
    text.m_isWindows1252 = isWindows1252;
    return text;
}

JobListText::JobListText(std::string text, std::string path)
    : m_start(std::move(text))
    , m_path(std::move(path))
    , m_size(m_start.size())
    , m_lineEnd(m_start.find('\n') != std::string::npos ? '\n' : '\r')
{
}

Result<std::string> JobListText::whole() const
{
    return m_isOnDisk ? readJobListText(m_path) : Result<std::string>(m_start);
}

Result<> JobListText::forEachBlock(const std::function<Result<>(std::string_view)>& visit) const
{
    if (!m_isOnDisk)
        return visit(m_start);
    Result<> visitResult;
    bool isFirstBlock = true;
    const auto readResult = readFileInBlocks(m_path, maxJobListBytes, maxJobListLines, [&](std::string_view block) {
        if (std::exchange(isFirstBlock, false))
            block = withoutByteOrderMark(block);
        const auto converted = m_isWindows1252 ? convertWindows1252(block) : std::nullopt;
        return visitResult = visit(converted ? *converted : block);
    });
    return visitResult ? withErrorContext("cannot read " + m_path, readResult) : visitResult;
}

Result<> JobListText::forEachLine(const Progress& progress, const LineVisitor& visit) const
{
    std::string line;
    std::size_t bytesVisited = 0;
    const auto endLine = [&]() -> Result<> {
        bytesVisited += line.size() + 1;
        TRY(visit(std::string_view(line).substr(0, line.size() - (line.ends_with('\r') ? 1 : 0))));
        line.clear();
        return progress.report(std::min(1.0, static_cast<double>(bytesVisited) / static_cast<double>(m_size + 1)));
    };
    TRY(forEachBlock([&](std::string_view block) -> Result<> {
        for (auto end = block.find(m_lineEnd); end != std::string_view::npos; end = block.find(m_lineEnd)) {
            line += block.substr(0, end);
            block.remove_prefix(end + 1);
            TRY(endLine());
        }
        line += block;
        return {};
    }));
    return endLine();
}

Result<std::string> readJobListText(const std::string& path)
{
    auto bytes = TRY(withErrorContext("cannot read " + path, readFile(path, maxJobListBytes, maxJobListLines)));
    for (std::string_view uncheckedBytes = looksLikeJson(bytes) ? std::string_view() : bytes;
         uncheckedBytes.size() > maxJobListLineLength;) {
        const auto end = uncheckedBytes.substr(0, maxJobListLineLength + 1).find_last_of("\r\n");
        if (end == std::string_view::npos)
            return fail("{}: it has a line that is longer than the limit of {} MiB", path, maxJobListLineLength >> 20U);
        uncheckedBytes.remove_prefix(end + 1);
    }
    return withErrorContext(path, decodeToUtf8(std::move(bytes)));
}

Result<std::string> readStartOfJobList(const std::string& path)
{
    const std::unique_ptr<gzFile_s, decltype(&gzclose)> file(gzopen(path.c_str(), "rbe"), gzclose);
    std::string bytes(previewBytes, '\0');
    const int count = file ? gzread(file.get(), bytes.data(), previewBytes) : -1;
    // Reading the whole file fails too, and gives the cause.
    if (count < 0)
        return readJobListText(path);
    bytes.resize(count);
    return withErrorContext(path, decodeToUtf8(std::move(bytes)));
}

Result<std::string> decodeToUtf8(std::string bytes)
{
    if (hasUtf16Mark(bytes)) {
        auto text = convertToUtf8(bytes, "UTF-16", 2);
        if (!text)
            return fail("it begins as UTF-16, but is damaged or cut short");
        return std::move(*text);
    }
    if (isAscii(bytes) || hasUtf8Sequence(bytes)) {
        bytes.erase(0, bytes.size() - withoutByteOrderMark(bytes).size());
        return bytes;
    }
    return convertWindows1252(bytes).value_or(bytes);
}

bool looksLikeJson(std::string_view text)
{
    // sacct's messages may stand above it.
    while (text.starts_with("sacct: ") && text.find('\n') != std::string_view::npos)
        text.remove_prefix(text.find('\n') + 1);
    return trimmed(withoutByteOrderMark(text)).starts_with('{');
}

std::vector<std::string_view> firstLines(std::string_view text)
{
    constexpr std::size_t maxLines = 200;
    auto lines = splitLines(text.substr(0, previewBytes));
    lines.resize(std::min(lines.size(), maxLines));
    return lines;
}

std::optional<double> parseDecimalOrComma(std::string_view text)
{
    std::string withPoint(text);
    std::ranges::replace(withPoint, ',', '.');
    double value = 0;
    const char* last = withPoint.data() + withPoint.size();
    const auto [end, error] = std::from_chars(withPoint.data(), last, value);
    return error == std::errc{} && end == last && std::abs(value) < 1e18 ? std::optional(value) : std::nullopt;
}

std::optional<Words> Dialect::cellsOf(std::string_view row) const
{
    const auto unpadded = [this](const auto& pieces) {
        Words cells;
        cells.reserve(pieces.size());
        for (const std::string_view piece : pieces)
            cells.emplace_back(isPadded ? trimmed(piece) : piece);
        return cells;
    };
    if (!hasQuotes)
        return unpadded(splitAt(row, separator));
    Words cells(1);
    bool isQuoted = false;
    for (std::size_t index = 0; index < row.size(); ++index) {
        const char c = row[index];
        if (isQuoted && row.substr(index).starts_with("\"\"")) {
            cells.back() += row[index++];
        } else if (c == '"' && (isQuoted || trimmed(cells.back()).empty())) {
            // An opening quote discards the blanks before it.
            cells.back().resize(isQuoted ? cells.back().size() : 0);
            isQuoted = !isQuoted;
        } else if (c == separator.front() && !isQuoted) {
            cells.emplace_back();
        } else {
            cells.back() += c;
        }
    }
    return isQuoted ? std::nullopt : std::optional(isPadded ? unpadded(cells) : std::move(cells));
}

} // namespace toroid
