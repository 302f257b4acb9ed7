// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/session/session.h"

class QWidget;

namespace toroid {

/// What the File menu does. Whatever leaves a cluster in memory first offers to save the work done on it.
class FileActions : public QObject {
    Q_OBJECT

public:
    FileActions(Session& session, QWidget* window);

    void open();
    void emulateConfiguration();
    /// The open file if it is a Local cluster's, and else the usual one.
    void runOnThisComputer();
    void connectToSlurm();
    void simulateTrace();
    /// `source` may be empty.
    void import(const QString& source);
    /// Whatever suits a file that was dropped on the window.
    void take(const QString& path);
    void openFile(const QString& path);
    /// A file or a configuration that was open before.
    void reopen(const QString& path);
    void extract();
    void openExample(const QString& name, const QString& page);
    void saveAs() { saveAsThen({}); }

    /// Calls `proceed` at once, after saving, or never, as the user chooses.
    void leaveCluster(const std::function<void()>& proceed);

signals:
    void warned(const toroid::Words& warnings);
    /// `page` is the one that shows the new cluster best, or empty if any will do.
    void opened(const QString& page);

private:
    void changeCluster(const Session::Opener& opener, const QString& page = {});
    void emulate(const QString& path);
    void saveAsThen(const std::function<void()>& saved);

    Session& m_session;
    QWidget* m_window;
    /// Of the cluster that is being opened.
    QString m_firstPage;
};

} // namespace toroid
