// SPDX-License-Identifier: GPL-3.0-only
#include "history/import/table_text.h"

#include "base/files.h"

#include <algorithm>
#include <charconv>
#include <cmath>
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
std::optional<std::string> convertToUtf8(std::string& bytes, const char* encoding, std::size_t maxGrowth)
{
    auto* const handle = iconv_open("UTF-8", encoding);
    if (reinterpret_cast<std::intptr_t>(handle) == -1)
        return std::nullopt;
    const std::unique_ptr<void, decltype(&iconv_close)> converter(handle, iconv_close);
    std::string text(maxGrowth * bytes.size(), '\0');
    char* from = bytes.data();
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

} // namespace

Result<std::string> readJobListText(const std::string& path)
{
    auto bytes = TRY(withErrorContext("cannot read " + path, readFile(path, maxJobListBytes, maxJobListLines)));
    for (std::string_view uncheckedBytes = bytes; uncheckedBytes.size() > maxJobListLineLength;) {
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
    const bool hasUtf16Mark = bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
    if (hasUtf16Mark) {
        auto text = convertToUtf8(bytes, "UTF-16", 2);
        if (!text)
            return fail("it begins as UTF-16, but is damaged or cut short");
        return std::move(*text);
    }
    const bool isAscii = std::ranges::all_of(bytes, [](unsigned char c) { return c < 0x80; });
    if (isAscii || hasUtf8Sequence(bytes)) {
        bytes.erase(0, bytes.size() - withoutByteOrderMark(bytes).size());
        return bytes;
    }
    return convertToUtf8(bytes, "WINDOWS-1252", 3).value_or(bytes);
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
    Words cells(1);
    bool isQuoted = false;
    for (std::size_t index = 0; index < row.size(); ++index) {
        const char c = row[index];
        if (isQuoted && row.substr(index).starts_with("\"\"")) {
            cells.back() += row[index++];
        } else if (c == '"' && (isQuoted || (hasQuotes && trimmed(cells.back()).empty()))) {
            // An opening quote discards the blanks before it.
            cells.back().resize(isQuoted ? cells.back().size() : 0);
            isQuoted = !isQuoted;
        } else if (c == separator && !isQuoted) {
            cells.emplace_back();
        } else {
            cells.back() += c;
        }
    }
    return isQuoted ? std::nullopt : std::optional(std::move(cells));
}

} // namespace toroid
