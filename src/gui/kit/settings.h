// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <QStringList>
#include <QTemporaryDir>

/// What the program keeps between runs, apart from the shape of the window and of its tables.
namespace toroid::settings {

/// Closes the folder of the settings to other users, as job templates are kept there.
void keepPrivate();

/// From its making on, every QSettings is in an empty folder that goes with it, so the user's are left alone.
class Scratch {
public:
    Scratch();

private:
    QTemporaryDir m_folder;
};

/// Whether `toroid` begins on the welcome page when it is given no cluster.
bool startsWithWelcome();
void setStartsWithWelcome(bool starts);

/// Whether the user has seen the welcome page, or has dismissed the pointer to it.
bool knowsWelcome();
void setKnowsWelcome();

bool isDark();
void setDark(bool isDark);

/// Clusters' files and configurations, the latest first.
QStringList recentFiles();
void addRecentFile(const QString& path);
void clearRecentFiles();

} // namespace toroid::settings
