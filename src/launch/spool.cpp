// SPDX-License-Identifier: GPL-3.0-only
#include "launch/spool.h"

#include <algorithm>
#include <fcntl.h>
#include <filesystem>
#include <sys/stat.h>
#include <unistd.h>

namespace toroid {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view suffix = ".run";

} // namespace

bool LockableFolder::has(std::string_view name) const
{
    return access(file(name).c_str(), F_OK) == 0;
}

Result<> LockableFolder::create() const
{
    struct stat status{};
    if ((mkdir(m_path.c_str(), S_IRWXU) != 0 && errno != EEXIST) || lstat(m_path.c_str(), &status) != 0)
        return systemFailure("cannot create " + m_path);
    if (!S_ISDIR(status.st_mode) || status.st_uid != geteuid())
        return fail("Access/permission denied: {} is not a folder of yours", m_path);
    if (chmod(m_path.c_str(), S_IRWXU) != 0)
        return systemFailure(m_path);
    return {};
}

void LockableFolder::remove() const
{
    std::error_code ignored;
    fs::remove_all(m_path, ignored);
}

Result<Descriptor> LockableFolder::lock() const
{
    auto openLockFile = TRY(Descriptor::open(file("lock"), O_RDWR | O_CREAT));
    if (struct flock wholeFileLock{.l_type = F_WRLCK}; fcntl(openLockFile.number(), F_OFD_SETLK, &wholeFileLock) != 0)
        return systemFailure("cannot lock " + m_path);
    return openLockFile;
}

bool LockableFolder::isLocked() const
{
    const auto probe = Descriptor::open(file("lock"), O_RDONLY);
    struct flock wholeFileLock{.l_type = F_WRLCK};
    // When in doubt, report the folder as locked, so that a running job is never taken for dead.
    return probe ? fcntl(probe->number(), F_OFD_GETLK, &wholeFileLock) != 0 || wholeFileLock.l_type != F_UNLCK
                 : has("lock");
}

Result<> LockableFolder::createMarkerOnce(std::string_view name) const
{
    TRY(Descriptor::open(file(name), O_WRONLY | O_CREAT | O_EXCL));
    // Sync this folder and its parent: if a power cut lost the marker, the job could run twice.
    for (const auto& folder : {m_path, m_path + "/.."})
        fsync(TRY(Descriptor::open(folder, O_RDONLY | O_DIRECTORY)).number());
    return {};
}

Spool Spool::of(const std::string& databasePath)
{
    std::error_code ignored;
    return Spool(fs::weakly_canonical(fs::absolute(databasePath, ignored), ignored).string() + std::string(suffix));
}

std::string Spool::databasePath() const
{
    return path().substr(0, path().size() - suffix.size());
}

std::vector<std::int64_t> Spool::numbersWithPrefix(std::string_view prefix) const
{
    std::vector<std::int64_t> numbers;
    std::error_code ignored;
    for (const auto& entry : fs::directory_iterator(path(), ignored)) {
        const std::string name = entry.path().filename();
        if (const auto number = name.starts_with(prefix) ? parseInteger(name.substr(prefix.size())) : std::nullopt)
            numbers.push_back(*number);
    }
    std::ranges::sort(numbers);
    return numbers;
}

} // namespace toroid
