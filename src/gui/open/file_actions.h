// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/session/session.h"

class QWidget;

namespace toroid {

/// Implements the File menu. Before it closes a cluster that is only in memory, it offers to save any changes.
class FileActions : public QObject {
    Q_OBJECT

public:
    FileActions(Session& session, QWidget* window);

    void open();
    void emulateConfiguration();
    /// Starts the Local cluster of the open file, or the default one if the open file isn't a Local cluster.
    void runOnThisComputer();
    void connectToSlurm();
    void simulateTrace();
    /// Opens the import form. `source` is the path of a job list to suggest, or empty.
    void import(const QString& source);
    /// Opens, emulates or imports a file that was dropped on the window, depending on its type.
    void openDroppedFile(const QString& path);
    void openFile(const QString& path);
    /// Opens a Toroid file or a slurm.conf from the recent files.
    void reopen(const QString& path);
    void extract();
    void openExample(const QString& name, const QString& page);
    void saveAs() { saveAsThen({}); }

    void showCluster(int id);
    void closeCluster(int id);
    /// Asks about the unsaved work of every cluster, then calls `proceed` unless the user cancels.
    void confirmClosingAll(const std::function<void()>& proceed);

signals:
    void warned(const toroid::Words& warnings);
    /// Emitted when another cluster has opened. `page` is the page to show first, or empty if there is no preference.
    void opened(const QString& page);

private:
    void changeCluster(const Session::Opener& opener, const QString& page = {});
    /// Returns false if the user wants to keep the configuration editor's text, which belongs to the shown cluster.
    bool confirmDroppingEdits();
    /// Shows each of these clusters that has unsaved work, and offers to save it.
    void confirmClosing(std::vector<int> ids, const std::function<void()>& proceed);
    void emulate(const QString& path);
    void saveAsThen(const std::function<void()>& onSaved);

    Session& m_session;
    QWidget* m_window;
    /// The page to show once the cluster has opened.
    QString m_firstPage;
};

} // namespace toroid
