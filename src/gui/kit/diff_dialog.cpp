// SPDX-License-Identifier: GPL-3.0-only
#include "gui/kit/diff_dialog.h"

#include "commands/dry_run.h"
#include "gui/kit/style.h"
#include "gui/session/config_draft.h"
#include "gui/session/line_diff.h"
#include "gui/session/theme.h"
#include "gui/session/wording.h"
#include "ui_diff_dialog.h"

#include <QPushButton>

namespace toroid {

DiffDialog::DiffDialog(const QString& title, const QString& okButtonText, QWidget* parent)
    : QDialog(parent)
    , m_ui(std::make_unique<Ui::DiffDialog>())
{
    m_ui->setupUi(this);
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(title);
    m_ui->diff->setFont(style::fixedFont());
    m_ui->buttons->button(QDialogButtonBox::Ok)->setText(okButtonText);
    connect(m_ui->buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(m_ui->buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
}

DiffDialog::~DiffDialog() = default;

DiffDialog* DiffDialog::forReconfiguring(const DryRunResult& dryRunResult, QWidget* parent)
{
    std::vector<const Job*> stoppedJobs;
    std::ranges::transform(dryRunResult.stopped, std::back_inserter(stoppedJobs),
                           [&](JobId id) { return &dryRunResult.before.job(id); });
    auto summary = tr("The cluster is reconfigured with these changes. No file is written.");
    if (!stoppedJobs.empty())
        summary += u'\n' + tr("It stops these jobs: %1").arg(Wording::jobLabels(stoppedJobs));
    auto* dialog = new DiffDialog(tr("Apply the Changes"), tr("Apply"), parent);
    dialog->setSummary(summary, !stoppedJobs.empty());
    dialog->m_ui->impact->preview(dryRunResult.before, dryRunResult.after);
    return dialog;
}

void DiffDialog::setSummary(const QString& text, bool isWarning)
{
    m_ui->summary->setText(text);
    style::setRole(m_ui->summary, isWarning ? "error" : "note");
    m_ui->buttons->button(isWarning ? QDialogButtonBox::Cancel : QDialogButtonBox::Ok)->setDefault(true);
}

void DiffDialog::addFile(const QString& name, std::string_view before, std::string_view after)
{
    const auto& theme = Theme::instance();
    QTextCursor cursor(m_ui->diff->document());
    cursor.movePosition(QTextCursor::End);
    cursor.beginEditBlock();
    QTextCharFormat heading;
    heading.setFontWeight(QFont::Bold);
    cursor.insertText(name + u'\n', heading);
    for (const auto& line : unifiedDiff(editorLines(before), editorLines(after))) {
        QTextCharFormat format;
        format.setForeground(line.startsWith(u'+')   ? theme.success()
                             : line.startsWith(u'-') ? theme.danger()
                                                     : theme.mutedText());
        cursor.insertText(line + u'\n', format);
    }
    cursor.insertText(QStringLiteral("\n"));
    cursor.endEditBlock();
    m_ui->diff->moveCursor(QTextCursor::Start);
}

} // namespace toroid
