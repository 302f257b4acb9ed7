// SPDX-License-Identifier: GPL-3.0-only
#include "gui/open/extract_dialog.h"

#include "base/shell_words.h"
#include "gui/actions/verdict.h"
#include "gui/kit/path_field.h"
#include "gui/kit/style.h"
#include "gui/session/session.h"
#include "gui/session/wording.h"
#include "slurmtext/time_text.h"
#include "ui_extract_dialog.h"

#include <QDir>

namespace toroid {

ExtractDialog::ExtractDialog(Session& session, QWidget* parent)
    : QDialog(parent)
    , m_ui(std::make_unique<Ui::ExtractDialog>())
    , m_session(session)
{
    m_ui->setupUi(this);
    m_spanSelector = std::make_unique<TimeSpanSelector>(m_ui->span, /*defaultLength=*/Seconds());
    m_spanSelector->setBookmarkItems(session.snapshot()->bookmarks);
    m_ui->title->setText(tr("The cluster at %1").arg(Wording::fullMoment(session.state().now)));
    m_ui->output->setText(QDir::current().filePath(
        Wording::dateTime(session.state().now).toString(QStringLiteral("yyyy-MM-dd-HHmm'.toroid'"))));
    m_ui->commandLine->setFont(style::fixedFont());
    m_ui->buttons->button(QDialogButtonBox::Ok)->setText(tr("Save"));
    connect(m_ui->span, &QComboBox::currentIndexChanged, this, &ExtractDialog::showCommandAndVerdict);
    connect(m_ui->anonymise, &QCheckBox::toggled, this, &ExtractDialog::showCommandAndVerdict);
    connect(m_ui->output, &QLineEdit::textChanged, this, &ExtractDialog::showCommandAndVerdict);
    connect(m_ui->outputBrowse, &QPushButton::clicked, this,
            [this] { browseForToroidFile(m_ui->output, windowTitle()); });
    connect(m_ui->buttons, &QDialogButtonBox::accepted, this, &ExtractDialog::accept);
    connect(m_ui->buttons, &QDialogButtonBox::rejected, this, &ExtractDialog::reject);
    showCommandAndVerdict();
}

ExtractDialog::~ExtractDialog() = default;

Words ExtractDialog::commandLine() const
{
    Words words{"extract", enteredPath(m_ui->output)};
    if (const auto from = m_spanSelector->spanIn(*m_session.snapshot()).from; from < m_session.state().now)
        words.insert(words.end(), {"--from", formatTimeAs(from, "%Y-%m-%dT%H:%M:%S%z")});
    if (m_ui->anonymise->isChecked())
        words.emplace_back("--anonymise");
    return words;
}

void ExtractDialog::showCommandAndVerdict()
{
    m_ui->commandLine->setPlainText(toQString(quotedLine(commandLine())));
    m_ui->buttons->button(QDialogButtonBox::Ok)->setEnabled(!m_ui->output->text().isEmpty());
    showVerdict(
        m_ui->verdict,
        {m_ui->anonymise->isChecked()
             ? tr("Scripts, paths, comments, reasons and the configuration's text are left out. The names of nodes, "
                  "partitions, QOS, features and licences stay.")
             : tr("The file has the configuration's text and the jobs' scripts. It never has their environments.")});
}

void ExtractDialog::accept()
{
    m_ui->buttons->setEnabled(false);
    m_session.run(commandLine(), this, [this](const CommandResult& result) {
        m_ui->buttons->setEnabled(true);
        if (result.error)
            showVerdict(m_ui->verdict, {toQString(result.error->message()), VerdictLevel::Error});
        else
            QDialog::accept();
    });
}

} // namespace toroid
