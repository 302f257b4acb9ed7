// SPDX-License-Identifier: GPL-3.0-only
#include "history/file/draft_file.h"

#include "history/file/toroid_file.h"

#include <array>
#include <fcntl.h>
#include <filesystem>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

namespace toroid {
namespace {

/// A temporary file name next to the target. The destructor unlinks it.
class DraftName {
public:
    explicit DraftName(const std::string& path)
        : m_name(pathForSqlite(path) + ".draft-XXXXXX")
    {
    }
    DraftName(const DraftName&) = delete;
    DraftName& operator=(const DraftName&) = delete;
    ~DraftName() { unlink(m_name.c_str()); }

    /// Creates the file under a unique name, accessible only to its owner.
    Descriptor create() { return Descriptor(mkostemp(m_name.data(), O_CLOEXEC)); }
    [[nodiscard]] const char* text() const { return m_name.c_str(); }

private:
    std::string m_name;
};

tl::unexpected<Error> creationFailure(const std::string& path)
{
    return systemFailure(path + ": cannot create it");
}

bool copyContent(const Descriptor& from, const Descriptor& to, Disk disk)
{
    off_t offset = 0;
    for (ssize_t count = 1; count != 0;) {
        count = TEMP_FAILURE_RETRY(sendfile(to.number(), from.number(), &offset, std::size_t{1} << 30U));
        if (count < 0)
            return false;
    }
    // Set the journal mode that suits the disk in the copy's header: 2 for a write-ahead log, 1 for a rollback journal.
    const char journalMode = disk == Disk::Local ? 2 : 1;
    const std::array journal{journalMode, journalMode};
    return pwrite(to.number(), journal.data(), journal.size(), journalModeOffset) == std::ssize(journal);
}

bool copyPermissions(const Descriptor& file, const std::string& path)
{
    struct stat replacedFile{};
    if (stat(path.c_str(), &replacedFile) != 0)
        return true;
    const bool keepsGroup = fchown(file.number(), -1, replacedFile.st_gid) == 0;
    // The old group's permissions must not pass to a different group.
    const mode_t keptPermissions = keepsGroup ? S_IRWXU | S_IRWXG | S_IRWXO : S_IRWXU | S_IRWXO;
    // A file system without permission bits returns EPERM.
    return fchmod(file.number(), replacedFile.st_mode & keptPermissions) == 0 || errno == EPERM;
}

/// Returns the SQLite journals that a crash has left next to the file. SQLite would apply them to the next file with
/// that name.
std::vector<std::string> findLeftoverJournals(const std::string& path)
{
    std::vector<std::string> journals{path + "-wal", path + "-shm", path + "-journal"};
    std::erase_if(journals, [](const std::string& name) { return access(name.c_str(), F_OK) != 0; });
    return journals;
}

} // namespace

Result<std::unique_ptr<DraftFile>> DraftFile::create(const std::string& path)
{
    // SQLite needs a name only to open the file, so the name is unlinked right after.
    DraftName name(path);
    auto file = name.create();
    if (!file)
        return creationFailure(path);
    auto draft = std::make_unique<DraftFile>(path, std::move(file), TRY(Database::openScratch(name.text(), path)));
    unlink(name.text());
    TRY(createTables(draft->database()));
    return draft;
}

DraftFile::DraftFile(std::string path, Descriptor file, Database database)
    : m_path(std::move(path))
    , m_file(std::move(file))
    , m_database(std::move(database))
{
}

Result<> DraftFile::publish(Existing existing)
{
    // An unlinked file can't be linked again, but a copy made with O_TMPFILE can. NFS lacks O_TMPFILE and gets a
    // temporary name.
    const std::string folder = std::filesystem::path(pathForSqlite(m_path)).parent_path();
    DraftName name(m_path);
    auto unnamedFile = Descriptor::open(folder, O_TMPFILE | O_WRONLY);
    const auto copy = unnamedFile ? std::move(*unnamedFile) : name.create();
    if (!copy || !copyContent(m_file, copy, detectDiskKind(folder)) || !copyPermissions(copy, m_path)
        || fsync(copy.number()) != 0)
        return creationFailure(m_path);
    const auto source = unnamedFile ? fmt::format("/proc/self/fd/{}", copy.number()) : name.text();
    const auto linkTo = [&](const char* target) {
        return linkat(AT_FDCWD, source.c_str(), AT_FDCWD, target, AT_SYMLINK_FOLLOW) == 0;
    };
    const auto mustKeepExistingFile = [&] { return existing == Existing::Keep && existsAndIsNotEmpty(m_path); };

    // List the journals before testing for the file, so that they can't belong to a file that another process has just
    // created.
    const auto staleJournals = findLeftoverJournals(m_path);
    if (mustKeepExistingFile())
        return fail("{}: the file exists already", m_path);
    for (const auto& journal : staleJournals)
        unlink(journal.c_str());

    // Try link() first: it fails if another process has just created the file, whereas rename() would overwrite it.
    if (!linkTo(m_path.c_str())) {
        if (mustKeepExistingFile())
            return fail("{}: the file exists already", m_path);
        // rename() needs a name to start from, so reserve a unique one and link the unnamed copy there.
        if (unnamedFile && (!name.create() || unlink(name.text()) != 0 || !linkTo(name.text())))
            return creationFailure(m_path);
        if (rename(name.text(), m_path.c_str()) != 0)
            return creationFailure(m_path);
    }
    if (const auto directory = Descriptor::open(folder, O_RDONLY | O_DIRECTORY))
        fsync(directory->number());
    return {};
}

} // namespace toroid
