// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "history/file/job_history.h"

#include <QObject>

class QWidget;

namespace toroid {

class Session;

/// Exports the History page's jobs or charts to a file.
class HistoryExport : public QObject {
    Q_OBJECT

public:
    enum class Kind : std::uint8_t { Csv, Swf, Png, Pdf, Report };

    HistoryExport(Session& session, QWidget* window);

    [[nodiscard]] static QString titleOf(Kind kind);
    /// Asks for a file name, then calls write().
    void askAndWrite(Kind kind, const JobSearch& search);
    void write(Kind kind, const JobSearch& search, const QString& path);

signals:
    void finished(const QString& message, bool succeeded);

private:
    void save(const QString& path, const Result<QByteArray>& bytes);
    [[nodiscard]] QStringList describeSearch(const JobSearch& search) const;

    Session& m_session;
    QWidget* m_window;
};

} // namespace toroid
