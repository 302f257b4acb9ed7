// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <QObject>

class QMenu;

namespace toroid {

class FileActions;
class Session;

/// Fills the menus of clusters that open at one click, and notes each file that the session comes to show.
class ClusterMenus : public QObject {
    Q_OBJECT

public:
    ClusterMenus(Session& session, FileActions& files, QMenu& examples, QMenu& recent, QObject* parent);

private:
    void fillExamples(QMenu& menu);
    void fillRecent();
    void noteFile();

    Session& m_session;
    FileActions& m_files;
    QMenu& m_recent;
    std::string m_noted;
};

} // namespace toroid
