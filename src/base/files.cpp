// SPDX-License-Identifier: GPL-3.0-only
#include "base/files.h"

#include <zlib.h>

#include <cerrno>
#include <fcntl.h>
#include <memory>
#include <sys/stat.h>
#include <system_error>
#include <unistd.h>

namespace toroid {
namespace {

constexpr unsigned readBlockBytes = 1U << 17U;
constexpr std::size_t maxSinglePassBytes = std::size_t{64} << 20U;

std::size_t countLines(std::string_view bytes)
{
    const char lineEnd = bytes.find('\n') != std::string_view::npos ? '\n' : '\r';
    std::size_t count = 0;
    for (auto position = bytes.find(lineEnd); position != std::string_view::npos;
         position = bytes.find(lineEnd, position + 1))
        ++count;
    return count;
}

/// zlib 1.3.2 forgets that a file is cut short at the next read, so this must follow each one.
Result<> checkLastRead(gzFile file)
{
    int status = Z_OK;
    gzerror(file, &status);
    if (status == Z_ERRNO)
        return fail("{}", systemErrorText(errno));
    if (status != Z_OK)
        return fail("its gzip data is {}", status == Z_BUF_ERROR ? "cut short" : "damaged");
    return {};
}

/// Passes the rest of the file to `handleBlock`, one block at a time.
Result<> readBlocks(gzFile file, std::size_t maxBytes, std::size_t maxLines, const auto& handleBlock)
{
    std::string block(readBlockBytes, '\0');
    std::size_t size = 0;
    std::size_t lines = 0;
    for (int count = 0; (count = gzread(file, block.data(), readBlockBytes)) > 0;) {
        TRY(checkLastRead(file));
        const auto bytes = std::string_view(block).substr(0, count);
        // zlib 1.3.2 passes a file on as it is if the gzip header is incomplete or wrong.
        if (size == 0 && gzdirect(file) != 0 && bytes.starts_with("\x1f\x8b"))
            return fail("its gzip data is {}", bytes.size() < 4 ? "cut short" : "damaged");
        size += bytes.size();
        if (size > maxBytes)
            return fail("it is larger than the limit of {} MiB", maxBytes >> 20U);
        if (maxLines != std::string::npos)
            lines += countLines(bytes);
        if (lines > maxLines)
            return fail("it has more lines than the limit of {}", maxLines);
        TRY(handleBlock(bytes));
    }
    return checkLastRead(file);
}

Result<std::string> readAndClose(gzFile openedFile, bool canReadTwice, std::size_t maxBytes, std::size_t maxLines)
{
    const std::unique_ptr<gzFile_s, decltype(&gzclose)> file(openedFile, gzclose);
    if (!file) {
        const auto code = errno == ENOENT ? ErrorCode::FileNotFound : ErrorCode::Other;
        return tl::unexpected(Error{.summary = systemErrorText(errno), .code = code});
    }
    gzbuffer(file.get(), readBlockBytes);

    // A large file is read twice: first only to measure it, so that the string is allocated once at its final size.
    std::string text;
    std::size_t size = 0;
    TRY(readBlocks(file.get(), maxBytes, maxLines, [&](std::string_view bytes) {
        size += bytes.size();
        if (!canReadTwice || size <= maxSinglePassBytes)
            text += bytes;
        return Result<>();
    }));
    if (text.size() == size)
        return text;
    text.clear();
    text.reserve(size);
    gzrewind(file.get());
    TRY(readBlocks(file.get(), maxBytes, maxLines, [&](std::string_view bytes) {
        text += bytes;
        return Result<>();
    }));
    return text;
}

} // namespace

Result<std::string> readFile(const std::string& path, std::size_t maxBytes, std::size_t maxLines)
{
    struct stat status{};
    const bool isRegularFile = stat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode);
    // The `e` in the mode means O_CLOEXEC.
    return readAndClose(gzopen(path.c_str(), "rbe"), isRegularFile, maxBytes, maxLines);
}

Result<> readFileInBlocks(const std::string& path, std::size_t maxBytes, std::size_t maxLines,
                          const std::function<Result<>(std::string_view)>& handleBlock)
{
    const std::unique_ptr<gzFile_s, decltype(&gzclose)> file(gzopen(path.c_str(), "rbe"), gzclose);
    if (!file)
        return fail("{}", systemErrorText(errno));
    gzbuffer(file.get(), readBlockBytes);
    return readBlocks(file.get(), maxBytes, maxLines, handleBlock);
}

Result<std::string> readStandardInput(std::size_t maxBytes)
{
    return readAndClose(gzdopen(fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0), "rb"), /*canReadTwice=*/false, maxBytes,
                        std::string::npos);
}

std::string systemErrorText(int errnoValue)
{
    return std::generic_category().message(errnoValue);
}

} // namespace toroid
