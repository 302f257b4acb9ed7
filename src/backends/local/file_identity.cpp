// SPDX-License-Identifier: GPL-3.0-only
#include "backends/local/file_identity.h"

#include <fcntl.h>
#include <sys/stat.h>

namespace toroid {
namespace {

/// The spool file that recordOriginalFile() writes. Existing spools use this name, so it must not change.
constexpr std::string_view identityFile = "home";

/// Returns this computer's id with the file's inode and creation time. No copy of the file has all three.
std::string identityOf(const std::string& path)
{
    struct statx file{};
    statx(AT_FDCWD, path.c_str(), 0, STATX_INO | STATX_BTIME, &file);
    return fmt::format("{} {} {}.{}", trimmed(readFile("/etc/machine-id").value_or("")), file.stx_ino,
                       file.stx_btime.tv_sec, file.stx_btime.tv_nsec);
}

} // namespace

bool isOriginalFile(const Spool& spool, std::int64_t lastChunk)
{
    const auto recorded = spool.read<Environment>(identityFile).value_or(Environment());
    return variableIn(recorded, "file") == identityOf(spool.databasePath())
           && parseInteger(variableIn(recorded, "chunk")) <= lastChunk;
}

Result<> recordOriginalFile(const Spool& spool, std::int64_t lastChunk)
{
    return spool.write(identityFile,
                       Environment{{"file", identityOf(spool.databasePath())}, {"chunk", std::to_string(lastChunk)}});
}

Result<Descriptor> lockFile(const std::string& path)
{
    auto file = TRY(Descriptor::open(path, O_RDWR));
    // Lock a byte far from those that SQLite locks.
    struct flock byteLock{.l_type = F_WRLCK, .l_start = std::int64_t{1} << 50U, .l_len = 1};
    if (fcntl(file.number(), F_OFD_SETLK, &byteLock) != 0)
        return fail("{}: another process runs this cluster already, under another name", path);
    return file;
}

} // namespace toroid
