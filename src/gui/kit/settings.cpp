// SPDX-License-Identifier: GPL-3.0-only
#include "gui/kit/settings.h"

#include <QDir>
#include <QFileInfo>
#include <QSettings>

namespace toroid::settings {
namespace {

constexpr qsizetype maxRecentFiles = 8;

} // namespace

void makeFolderPrivate()
{
    const auto folder = QFileInfo(QSettings().fileName()).absolutePath();
    if (QDir().mkpath(folder))
        QFile::setPermissions(folder, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
}

TemporaryStore::TemporaryStore()
{
    // If no temporary folder could be made, use /dev/null, under which nothing can be read or written.
    const auto folder = m_folder.isValid() ? m_folder.path() : QStringLiteral("/dev/null");
    QSettings::setDefaultFormat(QSettings::IniFormat);
    for (const auto scope : {QSettings::UserScope, QSettings::SystemScope})
        QSettings::setPath(QSettings::IniFormat, scope, folder);
}

bool startsWithWelcome()
{
    return QSettings().value("startsWithWelcome").toBool();
}

void setStartsWithWelcome(bool isEnabled)
{
    QSettings().setValue("startsWithWelcome", isEnabled);
}

bool isDark()
{
    return QSettings().value("darkTheme", true).toBool();
}

void setDark(bool isDark)
{
    QSettings().setValue("darkTheme", isDark);
}

std::optional<Time> lastLook(const QString& cluster)
{
    const auto seconds = QSettings().value("lastLooks").toMap().value(cluster);
    return seconds.isValid() ? std::optional(fromUnixSeconds(seconds.toLongLong())) : std::nullopt;
}

void setLastLook(const QString& cluster, Time time)
{
    if (cluster.isEmpty() || time - lastLook(cluster).value_or(Time()) < std::chrono::minutes(1))
        return;
    auto looks = QSettings().value("lastLooks").toMap();
    looks[cluster] = qlonglong{unixSeconds(time)};
    QSettings().setValue("lastLooks", looks);
}

QStringList recentFiles()
{
    return QSettings().value("recentFiles").toStringList();
}

void addRecentFile(const QString& path)
{
    auto files = recentFiles();
    files.prepend(QFileInfo(path).absoluteFilePath());
    files.removeDuplicates();
    QSettings().setValue("recentFiles", files.mid(0, maxRecentFiles));
}

void clearRecentFiles()
{
    QSettings().remove("recentFiles");
}

} // namespace toroid::settings
