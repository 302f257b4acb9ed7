// SPDX-License-Identifier: GPL-3.0-only
#include "base/files.h"

#include <zlib.h>

#include <cerrno>
#include <fcntl.h>
#include <memory>
#include <system_error>
#include <unistd.h>

namespace toroid {
namespace {

Result<std::string> readAndClose(gzFile opened, std::size_t mostBytes)
{
    const std::unique_ptr<gzFile_s, decltype(&gzclose)> file(opened, gzclose);
    if (!file)
        return fail("{}", systemErrorText(errno));

    constexpr unsigned blockSize = 1U << 17U;
    gzbuffer(file.get(), blockSize);
    std::string bytes;
    for (int count = 1; count > 0;) {
        const auto filled = bytes.size();
        if (filled > mostBytes)
            return fail("it is larger than the limit of {} MiB", mostBytes >> 20U);
        bytes.resize(filled + blockSize);
        count = gzread(file.get(), &bytes[filled], blockSize);
        bytes.resize(filled + static_cast<std::size_t>(std::max(count, 0)));
    }

    int status = Z_OK;
    gzerror(file.get(), &status);
    if (status == Z_ERRNO)
        return fail("{}", systemErrorText(errno));
    if (status != Z_OK)
        return fail("its gzip data is {}", status == Z_BUF_ERROR ? "cut short" : "damaged");
    return bytes;
}

} // namespace

Result<std::string> readFile(const std::string& path, std::size_t mostBytes)
{
    return readAndClose(gzopen(path.c_str(), "rbe"), mostBytes);
}

Result<std::string> readStandardInput(std::size_t mostBytes)
{
    return readAndClose(gzdopen(fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0), "rb"), mostBytes);
}

std::string systemErrorText(int number)
{
    return std::generic_category().message(number);
}

} // namespace toroid
