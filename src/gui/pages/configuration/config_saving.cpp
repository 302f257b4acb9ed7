// SPDX-License-Identifier: GPL-3.0-only
#include "gui/pages/configuration/config_saving.h"

#include "base/files.h"
#include "gui/session/refusal.h"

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
        return Refusal::of(
            Refusal::tr("%1: this is no ordinary file, so it is left alone").arg(QString::fromStdString(path)));
    return TRY(withErrorContext(path, readFile(path)));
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
        // layouts.d is created when the first layout is saved, so only its parent must exist.
        const auto requiredFolder =
            path.parent_path().filename() == "layouts.d" ? path.parent_path().parent_path() : path.parent_path();
        if (inPlace && (!path.is_absolute() || !fs::is_directory(requiredFolder, error)))
            return Refusal::of(Refusal::tr("%1: its folder isn't on this computer; save a copy instead")
                                   .arg(QString::fromStdString(file.path)));
        const auto target = fs::weakly_canonical(path, error).string();
        if (error)
            return fail("{}: {}", path.string(), error.message());
        if (std::ranges::count(writes, QString::fromStdString(target), &PlannedWrite::target) > 0)
            return Refusal::of(
                Refusal::tr("%1: two of the files would be written here").arg(QString::fromStdString(target)));
        const auto onDisk = TRY(readIfPresent(target));
        if (onDisk != file.text)
            writes.push_back(
                {{file.path, file.text}, QString::fromStdString(target), onDisk, onDisk && onDisk != file.saved});
    }
    return writes;
}

Result<> saveAsPlanned(const std::vector<PlannedWrite>& writes)
{
    const auto writeError = [](const QSaveFile& file) {
        return Refusal::of(Refusal::tr("cannot write %1: %2").arg(file.fileName(), file.errorString()));
    };
    std::list<QSaveFile> pendingFiles;
    for (const auto& write : writes) {
        if (TRY(readIfPresent(write.target.toStdString())) != write.onDisk)
            return Refusal::of(
                Refusal::tr("%1 has changed on disk meanwhile; nothing was written, so save again to see how")
                    .arg(write.target));
        QDir().mkpath(QFileInfo(write.target).path());
        auto& file = pendingFiles.emplace_back(write.target);
        const auto& text = write.file.text;
        if (!file.open(QIODevice::WriteOnly) || file.write(text.data(), std::ssize(text)) < 0 || !file.flush())
            return writeError(file);
    }
    for (auto& file : pendingFiles) {
        if (!file.commit())
            return writeError(file);
    }
    return {};
}

} // namespace toroid
