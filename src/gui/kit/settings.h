// SPDX-License-Identifier: GPL-3.0-only
#pragma once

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

/// True once the user has seen the welcome page, or dismissed the banner that links to it.
bool hasSeenWelcome();
void markWelcomeSeen();

bool isDark();
void setDark(bool isDark);

/// Returns the recently opened .toroid files and configurations, the latest first.
QStringList recentFiles();
void addRecentFile(const QString& path);
void clearRecentFiles();

} // namespace toroid::settings
