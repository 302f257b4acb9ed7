// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <QObject>

class QMenu;

namespace toroid {

class FileActions;
class Session;

/// Fills the Examples and Recent menus, and adds each file that the session opens to the recent files.
class ClusterMenus : public QObject {
    Q_OBJECT

public:
    ClusterMenus(Session& session, FileActions& files, QMenu& examples, QMenu& recent, QObject* parent);

private:
    void fillExamples(QMenu& menu);
    void fillRecent();
    void addToRecentFiles();

    Session& m_session;
    FileActions& m_fileActions;
    QMenu& m_recentMenu;
    std::string m_lastAddedFile;
};

} // namespace toroid
