// SPDX-License-Identifier: GPL-3.0-only
#include "base/descriptor.h"

#include "base/files.h"

#include <array>
#include <fcntl.h>
#include <unistd.h>

namespace toroid {

Descriptor::~Descriptor()
{
    if (m_number >= 0)
        close(m_number);
}

Result<Descriptor> Descriptor::open(const std::string& path, int flags, unsigned mode)
{
    Descriptor file(::open(path.c_str(), flags | O_CLOEXEC | O_NOCTTY, mode));
    if (!file)
        return systemFailure(path);
    return file;
}

Result<Pipe> Pipe::create()
{
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0)
        return systemFailure("cannot make a pipe");
    return Pipe{Descriptor(ends[0]), Descriptor(ends[1])};
}

tl::unexpected<Error> systemFailure(std::string_view what)
{
    const auto cause = systemErrorText(errno);
    return fail("{}: {}", what, cause);
}

Result<> writeAll(int descriptor, std::string_view bytes)
{
    while (!bytes.empty()) {
        const auto count = TEMP_FAILURE_RETRY(write(descriptor, bytes.data(), bytes.size()));
        if (count < 0)
            return fail("{}", systemErrorText(errno));
        bytes.remove_prefix(count);
    }
    return {};
}

std::string readSome(int descriptor)
{
    std::array<char, 16'384> block{};
    const auto count = TEMP_FAILURE_RETRY(read(descriptor, block.data(), block.size()));
    return {block.data(), static_cast<std::size_t>(std::max<long>(count, 0))};
}

Result<> replaceFile(const std::string& path, std::string_view bytes, unsigned mode)
{
    const auto temporaryPath = fmt::format("{}.draft-{}", path, getpid());
    auto result = [&]() -> Result<> {
        const Descriptor file(open(temporaryPath.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC | O_NOCTTY, mode));
        if (!file)
            return systemFailure(path);
        return withErrorContext(path, writeAll(file.number(), bytes));
    }();
    if (result && rename(temporaryPath.c_str(), path.c_str()) != 0)
        result = systemFailure(path);
    if (!result)
        unlink(temporaryPath.c_str());
    return result;
}

} // namespace toroid
