// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/time.h"

#include <QStringList>
#include <QTemporaryDir>

/// The program's saved preferences. WindowSettings and ColumnSettings save the window's and the tables' layout.
namespace toroid::settings {

/// Makes the settings folder readable only by its owner, because it holds job templates.
void makeFolderPrivate();

/// Redirects every later QSettings to a temporary folder, so that the user's settings are neither read nor changed.
class TemporaryStore {
public:
    TemporaryStore();

private:
    QTemporaryDir m_folder;
};

/// True if `toroid` starts on the welcome page when no cluster is named.
bool startsWithWelcome();
void setStartsWithWelcome(bool isEnabled);

bool isDark();
void setDark(bool isDark);

/// The cluster's time when the user last had its Overview in front of them. `cluster` is Snapshot::identity().
std::optional<Time> lastLook(const QString& cluster);
void setLastLook(const QString& cluster, Time time);

/// Returns the recently opened .toroid files and configurations, the latest first.
QStringList recentFiles();
void addRecentFile(const QString& path);
void clearRecentFiles();

} // namespace toroid::settings
