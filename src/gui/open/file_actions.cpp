// SPDX-License-Identifier: GPL-3.0-only
#include "gui/open/file_actions.h"

#include "config/slurm_conf.h"
#include "gui/kit/page_ids.h"
#include "gui/open/cluster_sources.h"
#include "gui/open/connect_dialog.h"
#include "gui/open/extract_dialog.h"
#include "gui/open/import_dialog.h"
#include "gui/open/simulate_dialog.h"
#include "gui/session/wording.h"

#include <QFileDialog>
#include <QMessageBox>

namespace toroid {

FileActions::FileActions(Session& session, QWidget* window)
    : m_session(session)
    , m_window(window)
{
    connect(&session, &Session::failed, this, [this] { m_window->unsetCursor(); });
    connect(&session, &Session::clusterChanged, this, [this] {
        m_window->unsetCursor();
        emit opened(std::exchange(m_firstPage, {}));
    });
}

void FileActions::changeCluster(const Session::Opener& opener, const QString& page)
{
    if (!confirmDroppingEdits())
        return;
    m_firstPage = page;
    m_window->setCursor(Qt::BusyCursor);
    m_session.open(opener);
}

void FileActions::showCluster(int id)
{
    if (id != m_session.shownCluster() && confirmDroppingEdits())
        m_session.showCluster(id);
}

void FileActions::closeCluster(int id)
{
    if (m_session.clusters().size() > 1 && (id != m_session.shownCluster() || confirmDroppingEdits()))
        confirmClosing({id}, [this, id] { m_session.closeCluster(id); });
}

void FileActions::open()
{
    const auto path =
        QFileDialog::getOpenFileName(m_window, tr("Open a Cluster"), {}, tr("Toroid files (*.toroid);;All files (*)"));
    if (!path.isEmpty())
        openFile(path);
}

void FileActions::openFile(const QString& path)
{
    changeCluster([file = path.toStdString()] { return sources::fromFile(file); });
}

void FileActions::reopen(const QString& path)
{
    if (path.endsWith(u".conf"))
        emulate(path);
    else
        openFile(path);
}

void FileActions::emulateConfiguration()
{
    const auto path = QFileDialog::getOpenFileName(m_window, tr("Choose a slurm.conf"), {},
                                                   tr("Slurm configurations (*.conf);;All files (*)"));
    if (!path.isEmpty())
        emulate(path);
}

void FileActions::emulate(const QString& path)
{
    changeCluster([this, file = path.toStdString()]() -> sources::Opened {
        const auto loadedConfig = TRY(loadConfig(file));
        QMetaObject::invokeMethod(
            this, [this, warnings = loadedConfig.warnings] { emit warned(warnings); }, Qt::QueuedConnection);
        return sources::fromConfig(loadedConfig.config);
    });
}

void FileActions::runOnThisComputer()
{
    const auto file = m_session.state().config->execution.isReal ? m_session.snapshot()->path : "";
    changeCluster(
        [this, file] {
            Words warnings;
            auto cluster = sources::fromThisComputer(file, "", warnings);
            QMetaObject::invokeMethod(this, [this, warnings] { emit warned(warnings); }, Qt::QueuedConnection);
            return cluster;
        },
        pageId::jobs);
}

void FileActions::connectToSlurm()
{
    auto* dialog = new ConnectDialog(m_window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(
        dialog, &ConnectDialog::connected, this,
        [this](const Session::Opener& opener) { changeCluster(opener, pageId::overview); }, Qt::QueuedConnection);
    dialog->open();
}

void FileActions::simulateTrace()
{
    auto* dialog = new SimulateDialog(m_session.snapshot()->present.config, m_window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &SimulateDialog::openRequested, this, &FileActions::openFile, Qt::QueuedConnection);
    dialog->open();
}

void FileActions::import(const QString& source)
{
    const auto& snapshot = *m_session.snapshot();
    auto* dialog = new ImportDialog(
        source, snapshot.kind == BackendKind::Imported ? toQString(snapshot.path) : QString(), m_window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &ImportDialog::openRequested, this, &FileActions::openFile, Qt::QueuedConnection);
    dialog->open();
}

void FileActions::openDroppedFile(const QString& path)
{
    if (isDatabase(path.toStdString()))
        openFile(path);
    else if (path.endsWith(u".conf") || QFileInfo(path).isDir())
        emulate(path);
    else
        import(path);
}

void FileActions::extract()
{
    m_session.setPlaying(false);
    auto* dialog = new ExtractDialog(m_session, m_window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->open();
}

void FileActions::openExample(const QString& name, const QString& page)
{
    changeCluster([name] { return sources::fromExample(name); }, page);
}

void FileActions::saveAsThen(const std::function<void()>& onSaved)
{
    QFileDialog dialog(m_window, tr("Save the Cluster As"), {}, tr("Toroid files (*.toroid)"));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(QStringLiteral("toroid"));
    dialog.selectFile(toQString(m_session.state().config->name) + QStringLiteral(".toroid"));
    if (dialog.exec() == QDialog::Accepted)
        m_session.saveAs(dialog.selectedFiles().front(), onSaved);
}

bool FileActions::confirmDroppingEdits()
{
    return !m_session.hasUnsavedEdits()
           || QMessageBox::question(m_window, tr("Drop the Edits?"),
                                    tr("The configuration has edits that are neither applied nor saved."),
                                    QMessageBox::Discard | QMessageBox::Cancel, QMessageBox::Cancel)
                  == QMessageBox::Discard;
}

void FileActions::confirmClosingAll(const std::function<void()>& proceed)
{
    std::vector<int> ids;
    std::ranges::transform(m_session.clusters(), std::back_inserter(ids), &Session::OpenCluster::id);
    if (confirmDroppingEdits())
        confirmClosing(ids, proceed);
}

void FileActions::confirmClosing(std::vector<int> ids, const std::function<void()>& proceed)
{
    const auto& clusters = m_session.clusters();
    std::erase_if(ids, [&](int id) {
        const auto cluster = std::ranges::find(clusters, id, &Session::OpenCluster::id);
        return cluster == clusters.end() || !cluster->hasUnsavedWork();
    });
    if (ids.empty()) {
        proceed();
        return;
    }
    if (std::erase(ids, m_session.shownCluster()) == 0) {
        if (confirmDroppingEdits())
            m_session.showCluster(ids.front(), [this, ids, proceed] { confirmClosing(ids, proceed); });
        return;
    }
    const auto answer =
        QMessageBox::question(m_window, tr("Save the Cluster?"),
                              tr("This cluster exists only in memory. Save it, with the changes that you have made?"),
                              QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, QMessageBox::Save);
    const auto goOn = [this, ids, proceed] { confirmClosing(ids, proceed); };
    if (answer == QMessageBox::Save)
        saveAsThen(goOn);
    else if (answer == QMessageBox::Discard)
        goOn();
}

} // namespace toroid
