// SPDX-License-Identifier: GPL-3.0-only
#include "models/config_saving.h"

#include "base/files.h"

#include <QDir>
#include <QSaveFile>

#include <filesystem>
#include <list>

namespace toroid {
namespace {

namespace fs = std::filesystem;

Result<std::optional<std::string>> readIfPresent(const std::string& path)
{
    std::error_code ignored;
    const auto status = fs::symlink_status(path, ignored);
    if (!fs::exists(status))
        return std::nullopt;
    if (!fs::is_regular_file(status))
        return fail("{}: this is no ordinary file, so it is left alone", path);
    return TRY(within(path, readFile(path)));
}

} // namespace

Result<std::vector<PlannedWrite>> planSaving(const ConfigDraft& draft, const QString& folder)
{
    std::vector<PlannedWrite> writes;
    const bool inPlace = folder.isEmpty();
    const bool onlyEdited = inPlace && !draft.isSaved();
    for (const auto& file : draft.files()) {
        if (onlyEdited && file.text == file.saved)
            continue;
        const fs::path path = inPlace ? file.path : QDir(folder).filePath(draft.nameOf(file.path)).toStdString();
        std::error_code error;
        // The first layout brings its folder with it.
        const auto home =
            path.parent_path().filename() == "layouts.d" ? path.parent_path().parent_path() : path.parent_path();
        if (inPlace && (!path.is_absolute() || !fs::is_directory(home, error)))
            return fail("{}: its folder isn't on this computer; save a copy instead", file.path);
        const auto target = fs::weakly_canonical(path, error).string();
        if (error)
            return fail("{}: {}", path.string(), error.message());
        if (std::ranges::count(writes, QString::fromStdString(target), &PlannedWrite::target) > 0)
            return fail("{}: two of the files would be written here", target);
        const auto onDisk = TRY(readIfPresent(target));
        if (onDisk != file.text)
            writes.push_back(
                {{file.path, file.text}, QString::fromStdString(target), onDisk, onDisk && onDisk != file.saved});
    }
    return writes;
}

Result<> saveAsPlanned(const std::vector<PlannedWrite>& writes)
{
    const auto refusal = [](const QSaveFile& file) {
        return fail("cannot write {}: {}", file.fileName().toStdString(), file.errorString().toStdString());
    };
    std::list<QSaveFile> drafts;
    for (const auto& write : writes) {
        if (TRY(readIfPresent(write.target.toStdString())) != write.onDisk)
            return fail("{} has changed on disk meanwhile; nothing was written, so save again to see how",
                        write.target.toStdString());
        QDir().mkpath(QFileInfo(write.target).path());
        auto& file = drafts.emplace_back(write.target);
        const auto& text = write.file.text;
        if (!file.open(QIODevice::WriteOnly) || file.write(text.data(), std::ssize(text)) < 0 || !file.flush())
            return refusal(file);
    }
    for (auto& file : drafts) {
        if (!file.commit())
            return refusal(file);
    }
    return {};
}

} // namespace toroid
