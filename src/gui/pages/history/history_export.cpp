// SPDX-License-Identifier: GPL-3.0-only
#include "gui/pages/history/history_export.h"

#include "gui/charts/figure_sheet.h"
#include "gui/session/session.h"
#include "gui/session/wording.h"
#include "history/queries/job_export.h"

#include <QFileDialog>
#include <QSaveFile>

namespace toroid {

HistoryExport::HistoryExport(Session& session, QWidget* window)
    : m_session(session)
    , m_window(window)
{
}

QString HistoryExport::titleOf(Kind kind)
{
    return std::array{tr("Jobs as CSV"), tr("Jobs as SWF"), tr("Charts as PNG"), tr("Charts as PDF"),
                      tr("One-Page Report")}
        .at(static_cast<std::size_t>(kind));
}

void HistoryExport::askAndWrite(Kind kind, const JobSearch& search)
{
    const QLatin1StringView suffix(std::array{"csv", "swf", "png", "pdf", "pdf"}.at(static_cast<std::size_t>(kind)));
    QFileDialog dialog(m_window, titleOf(kind), {}, QStringLiteral("*.") + suffix);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(suffix);
    dialog.selectFile(toQString(m_session.state().config->name) + u'.' + suffix);
    if (dialog.exec() == QDialog::Accepted)
        write(kind, search, dialog.selectedFiles().front());
}

void HistoryExport::write(Kind kind, const JobSearch& search, const QString& path)
{
    const auto config = m_session.state().config;
    if (kind == Kind::Csv || kind == Kind::Swf) {
        const auto readExport = [=](Database& history) -> Result<QByteArray> {
            return QByteArray::fromStdString(
                TRY(exportRuns(history, search, kind == Kind::Csv ? ExportFormat::Csv : ExportFormat::Swf, *config)));
        };
        m_session.compute<Result<QByteArray>>(m_session.reading<QByteArray>(readExport), this,
                                              [this, path](const Result<QByteArray>& bytes) { save(path, bytes); });
        return;
    }
    FigureSheet sheet{
        .title = toQString(config->name), .lines = describeSearch(search), .isPortrait = kind == Kind::Report};
    if (kind == Kind::Report) {
        const auto& snapshot = *m_session.snapshot();
        sheet.lines.append(tr("%1. %2.").arg(snapshot.machineText(), snapshot.kind == BackendKind::Imported
                                                                         ? tr("As it was recorded")
                                                                         : Wording::policy(*config)));
    }
    const auto readFigures = m_session.reading<HistoryFigures>(
        [=](Database& history) { return HistoryFigures::read(history, search, *config); });
    m_session.compute<Result<HistoryFigures>>(
        readFigures, this, [this, kind, path, sheet](const Result<HistoryFigures>& historyFigures) mutable {
            if (!historyFigures) {
                emit finished(toQString(historyFigures.error().message()), /*succeeded=*/false);
                return;
            }
            sheet.figures = historyFigures->figures;
            if (kind == Kind::Report)
                sheet.lines.append(historyFigures->summary);
            save(path, kind == Kind::Png ? sheet.asPng() : sheet.asPdf());
        });
}

QStringList HistoryExport::describeSearch(const JobSearch& search) const
{
    QStringList filters;
    for (const auto& [pattern, text] : {std::pair(tr("Text: %1"), search.text),
                                        {tr("User: %1"), search.user},
                                        {tr("Account: %1"), search.account},
                                        {tr("Partition: %1"), search.partition}}) {
        if (!text.empty())
            filters.append(pattern.arg(toQString(text)));
    }
    if (search.state)
        filters.append(tr("State: %1").arg(Wording::state(*search.state)));
    QStringList lines{tr("Jobs that ended from %1 to %2.")
                          .arg(Wording::fullMoment(search.ended.from), Wording::fullMoment(search.ended.until))};
    if (!filters.isEmpty())
        lines.append(tr("The jobs are filtered (%1); utilisation and the queue are the whole cluster's.")
                         .arg(filters.join(QStringLiteral(", "))));
    if (m_session.snapshot()->kind == BackendKind::Emulated)
        lines.append(tr("The cluster is emulated."));
    return lines;
}

void HistoryExport::save(const QString& path, const Result<QByteArray>& bytes)
{
    QSaveFile file(path);
    if (!bytes)
        emit finished(toQString(bytes.error().message()), /*succeeded=*/false);
    else if (file.open(QIODevice::WriteOnly) && file.write(*bytes) == bytes->size() && file.commit())
        emit finished(tr("Saved as %1").arg(path), /*succeeded=*/true);
    else
        emit finished(tr("%1 can't be written: %2").arg(path, file.errorString()), /*succeeded=*/false);
}

} // namespace toroid
