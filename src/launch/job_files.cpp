// SPDX-License-Identifier: GPL-3.0-only
#include "launch/job_files.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/statvfs.h>
#include <unistd.h>

namespace toroid {

void writeUnlessFull(int descriptor, std::string_view line)
{
    if (pollfd target{descriptor, POLLOUT, 0}; poll(&target, 1, 0) > 0)
        std::ignore = writeAll(descriptor, line);
}

Result<Descriptor> openInput(const std::string& path)
{
    auto input = TRY(withErrorContext("cannot open the input file", Descriptor::open(path, O_RDONLY | O_NONBLOCK)));
    fcntl(input.number(), F_SETFL, 0); // Clears O_NONBLOCK.
    return input;
}

Result<int> OutputFiles::open(const std::string& path)
{
    if (!m_files.contains(path)) {
        // Without O_NONBLOCK, a named pipe with no reader would block the supervisor.
        const int flags = O_WRONLY | O_CREAT | O_APPEND | (m_appends ? 0 : O_TRUNC);
        auto file =
            TRY(withErrorContext("cannot open the output file", Descriptor::open(path, flags | O_NONBLOCK, 0666)));
        fcntl(file.number(), F_SETFL, O_APPEND); // Clears O_NONBLOCK.
        m_files[path] = std::move(file);
    }
    return m_files[path].number();
}

std::string OutputFiles::diskFullError() const
{
    for (const auto& [path, file] : m_files) {
        struct statvfs disk{};
        // Root may also use the reserved blocks. A file system without blocks, as that of a pipe, is never full.
        if (fstatvfs(file.number(), &disk) == 0 && disk.f_blocks > 0
            && (geteuid() == 0 ? disk.f_bfree : disk.f_bavail) == 0)
            return fmt::format("cannot write to {}: No space left on device", path);
    }
    return {};
}

} // namespace toroid
