// SPDX-License-Identifier: GPL-3.0-only
#include "gui/pages/configuration/configuration_page.h"

#include "commands/dry_run.h"
#include "gui/kit/diff_dialog.h"
#include "gui/kit/style.h"
#include "gui/session/theme.h"
#include "gui/session/wording.h"
#include "ui_configuration_page.h"

#include <QFileDialog>
#include <QInputDialog>
#include <QMessageBox>

namespace toroid {
namespace {

using namespace std::chrono_literals;
using Severity = Finding::Severity;

constexpr std::size_t maxFindingsListed = 500;

QColor colourOf(Severity severity)
{
    const auto& theme = Theme::instance();
    return severity == Severity::Error                                          ? theme.danger()
           : severity == Severity::Warning || severity == Severity::NotModelled ? theme.warning()
                                                                                : theme.mutedText();
}

QString severityName(Severity severity)
{
    switch (severity) {
    case Severity::Error: return ConfigurationPage::tr("Error");
    case Severity::Warning: return ConfigurationPage::tr("Warning");
    case Severity::Advice: return ConfigurationPage::tr("Advice");
    case Severity::NotModelled: return ConfigurationPage::tr("Not modelled");
    case Severity::Harmless: break;
    }
    return ConfigurationPage::tr("Changes no schedule");
}

} // namespace

PageInfo configurationPageInfo()
{
    return {
        .id = "configuration",
        .title = ConfigurationPage::tr("Configuration"),
        .icon = "configuration",
        .create = createPage<ConfigurationPage>,
        .appliesTo = [](const ClusterConfig& config) { return !config.files.empty(); },
    };
}

ConfigurationPage::ConfigurationPage(const PageContext& context)
    : Page(context)
    , m_ui(std::make_unique<Ui::ConfigurationPage>())
{
    m_ui->setupUi(this);
    m_ui->addFile->setIcon(style::icon(QStringLiteral("add")));
    m_ui->splitter->setStretchFactor(0, 1);
    m_ui->splitter->setSizes({340, 90});
    m_checkTimer.setSingleShot(true);
    m_checkTimer.setInterval(200ms);

    connect(&m_checkTimer, &QTimer::timeout, this, &ConfigurationPage::checkDraft);
    connect(m_ui->editor, &QPlainTextEdit::textChanged, this, &ConfigurationPage::storeEdit);
    connect(m_ui->file, &QComboBox::currentIndexChanged, this, &ConfigurationPage::showFile);
    for (const auto activationSignal : {&QListWidget::clicked, &QListWidget::activated})
        connect(m_ui->findings, activationSignal, this, [this](const QModelIndex& index) { goToFinding(index.row()); });
    connect(m_ui->addFile, &QToolButton::clicked, this, &ConfigurationPage::addFile);
    connect(m_ui->revert, &QPushButton::clicked, this, &ConfigurationPage::revert);
    connect(m_ui->apply, &QPushButton::clicked, this, &ConfigurationPage::dryRunEdits);
    connect(m_ui->save, &QPushButton::clicked, this, [this] { planSave({}); });
    connect(m_ui->saveCopy, &QPushButton::clicked, this, [this] {
        if (const auto folder = QFileDialog::getExistingDirectory(this, tr("Save a Copy In")); !folder.isEmpty())
            planSave(folder);
    });
    connect(&session(), &Session::actorChanged, this, &ConfigurationPage::showStatus);
    connect(&session(), &Session::clusterChanged, this, [this] {
        m_draft = {};
        m_config.reset();
        session().setHasUnsavedEdits(false);
        refreshIfVisible();
    });
    connect(&Theme::instance(), &Theme::changed, this, &ConfigurationPage::showFindings);
}

ConfigurationPage::~ConfigurationPage() = default;

void ConfigurationPage::refresh()
{
    const auto& config = session().snapshot()->present.config;
    if (std::exchange(m_config, config) != config) {
        m_draft.follow(config->files);
        listFiles();
        checkDraft();
    }
    showStatus();
}

void ConfigurationPage::listFiles()
{
    const QSignalBlocker blocker(m_ui->file);
    const auto currentFileName = m_ui->file->currentText();
    m_ui->file->clear();
    for (const auto& file : m_draft.files())
        m_ui->file->addItem(m_draft.nameOf(file.path));
    m_ui->file->setCurrentIndex(std::max(m_ui->file->findText(currentFileName), 0));
    showFile();
}

void ConfigurationPage::showFile()
{
    const int file = m_ui->file->currentIndex();
    const auto lines = editorLines(file >= 0 ? m_draft.files()[file].text : std::string());
    if (lines != m_ui->editor->lines())
        m_ui->editor->setPlainText(lines.join(u'\n'));
    markLines();
    showStatus();
}

void ConfigurationPage::storeEdit()
{
    const int file = m_ui->file->currentIndex();
    if (file < 0 || file >= std::ssize(m_draft.files()))
        return;
    // textChanged() is also emitted when a file is shown or highlighted, so check that the text really differs.
    if (const auto lines = m_ui->editor->lines(); lines != editorLines(m_draft.files()[file].text)) {
        m_draft.edit(file, lines);
        m_checkTimer.start();
        showStatus();
    }
}

void ConfigurationPage::checkDraft()
{
    if (m_draft.files().empty())
        return;
    m_checkTask.run(
        [files = m_draft.texts(), version = m_config ? m_config->slurmVersion : currentSlurmVersion] {
            return checkConfig(files, version);
        },
        [this](std::vector<Finding> findings) {
            m_findings = std::move(findings);
            sortByImportance(m_findings);
            showFindings();
        });
}

void ConfigurationPage::showFindings()
{
    if (m_draft.files().empty())
        return;
    m_ui->findings->clear();
    for (const auto& finding : std::span(m_findings).first(std::min(m_findings.size(), maxFindingsListed))) {
        const auto& sourceLocation = finding.where;
        const auto location = sourceLocation.line > 0
                                  ? tr("%1, line %2").arg(m_draft.nameOf(sourceLocation.file)).arg(sourceLocation.line)
                                  : m_draft.nameOf(sourceLocation.file);
        auto text = tr("%1  ·  %2  ·  %3").arg(severityName(finding.severity), location, toQString(finding.message));
        if (!finding.suggestion.empty())
            text = tr("%1; %2").arg(text, toQString(finding.suggestion));
        (new QListWidgetItem(text, m_ui->findings))->setForeground(colourOf(finding.severity));
    }
    if (m_findings.empty())
        m_ui->findings->addItem(tr("No problems found."));
    else if (m_findings.size() > maxFindingsListed)
        m_ui->findings->addItem(tr("and %n more", nullptr, static_cast<int>(m_findings.size() - maxFindingsListed)));
    markLines();
    showStatus();
}

void ConfigurationPage::markLines()
{
    std::map<int, QColor> marks;
    const int file = m_ui->file->currentIndex();
    for (const auto& finding : m_findings) {
        const bool isErrorOrWarning = finding.severity <= Severity::Warning;
        if (file >= 0 && finding.where.file == m_draft.files()[file].path && isErrorOrWarning)
            marks.emplace(finding.where.line, colourOf(finding.severity));
    }
    m_ui->editor->setMarks(std::move(marks));
}

void ConfigurationPage::goToFinding(int row)
{
    if (std::cmp_greater_equal(row, std::min(m_findings.size(), maxFindingsListed)))
        return;
    const auto sourceLocation = m_findings[row].where;
    const auto& files = m_draft.files();
    if (const auto file = std::ranges::find(files, sourceLocation.file, &ConfigDraft::File::path);
        file != files.end()) {
        m_ui->file->setCurrentIndex(static_cast<int>(file - files.begin()));
        m_ui->editor->goToLine(sourceLocation.line);
    }
}

void ConfigurationPage::showStatus()
{
    const int file = m_ui->file->currentIndex();
    if (file < 0 || file >= std::ssize(m_draft.files()))
        return;
    const auto& path = m_draft.files()[file].path;
    const bool hasErrors = std::ranges::count(m_findings, Severity::Error, &Finding::severity) > 0;
    const bool isRealSlurm = session().snapshot()->kind == BackendKind::Slurm;
    const bool mayApply = session().mayAdminister() && !isRealSlurm;
    const bool isApplied = m_draft.isApplied();
    const bool isSavedAsCopy =
        std::ranges::equal(m_draft.files(), m_savedCopy, {}, &ConfigDraft::File::text, &ConfigFile::text);
    const bool hasPathOnDisk = path.starts_with('/');
    m_ui->apply->setEnabled(!isApplied && !hasErrors && mayApply);
    m_ui->revert->setEnabled(!isApplied);
    m_ui->save->setEnabled(hasPathOnDisk);
    session().setHasUnsavedEdits(!isApplied && !m_draft.isSaved() && !isSavedAsCopy);

    QStringList parts{isApplied   ? tr("The cluster runs with this text")
                      : hasErrors ? tr("Edited; mend the errors to apply it")
                      : mayApply  ? tr("Edited, and not yet applied")
                                  : tr("Edited; an administrator can apply it, in the present")};
    if (isRealSlurm)
        parts = {
            tr("Written from what Slurm reports, so it can't be applied there; save a copy to try a change with it")};
    if (!m_draft.isSaved())
        parts.append(isSavedAsCopy ? tr("Saved as a copy") : tr("Not saved"));
    if (hasPathOnDisk)
        parts.append(toQString(path));
    m_ui->status->setText(parts.join(QStringLiteral("  ·  ")));
}

void ConfigurationPage::addFile()
{
    bool isAccepted = false;
    const auto name =
        QInputDialog::getItem(this, tr("Add a File"), tr("Its name, beside slurm.conf:"),
                              {"gres.conf", "topology.conf", "topology.yaml", "cgroup.conf", "knl_generic.conf",
                               "knl_cray.conf", "helpers.conf", "layouts.d/power.conf", "toroid.conf"},
                              /*current=*/0, /*editable=*/true, &isAccepted);
    if (!isAccepted || m_draft.files().empty())
        return;
    const auto file = m_draft.add(name.trimmed().toStdString());
    if (!file) {
        showMessage(toQString(file.error().message()), /*isFailure=*/true);
        return;
    }
    listFiles();
    m_ui->file->setCurrentIndex(*file);
    checkDraft();
}

void ConfigurationPage::revert()
{
    const auto answer =
        QMessageBox::question(this, tr("Revert?"), tr("Drop the edits in all files that aren't applied?"),
                              QMessageBox::Discard | QMessageBox::Cancel, QMessageBox::Cancel);
    if (answer != QMessageBox::Discard)
        return;
    m_draft.revert();
    showFile();
    checkDraft();
}

void ConfigurationPage::dryRunEdits()
{
    m_dryRunTask.run([files = m_draft.texts(), snapshot = session().snapshot(),
                      actor = session().caller().actor] { return dryRunReconfigure(files, snapshot->present, actor); },
                     [this, draft = m_draft](const Result<DryRunResult>& dryRunResult) {
                         if (dryRunResult)
                             reviewAndApply(draft, *dryRunResult);
                         else
                             showMessage(toQString(dryRunResult.error().message()), /*isFailure=*/true);
                     });
}

void ConfigurationPage::reviewAndApply(const ConfigDraft& draft, const DryRunResult& dryRunResult)
{
    auto* dialog = DiffDialog::forReconfiguring(dryRunResult, this);
    for (const auto& file : draft.files()) {
        if (file.text != file.applied)
            dialog->addFile(draft.nameOf(file.path), file.applied, file.text);
    }
    connect(dialog, &QDialog::accepted, this, [this, files = draft.texts()] { session().reconfigure(files); });
    dialog->open();
}

void ConfigurationPage::planSave(const QString& folder)
{
    if (m_saveTask.isBusy())
        return;
    m_saveTask.run([draft = m_draft, folder] { return planSaving(draft, folder); },
                   [this, inPlace = folder.isEmpty()](const Result<std::vector<PlannedWrite>>& writes) {
                       if (!writes)
                           showMessage(toQString(writes.error().message()), /*isFailure=*/true);
                       else if (writes->empty())
                           showMessage(tr("The files on disk already have this text."), /*isFailure=*/false);
                       else
                           reviewAndSave(*writes, inPlace);
                   });
}

void ConfigurationPage::reviewAndSave(const std::vector<PlannedWrite>& writes, bool inPlace)
{
    auto* dialog = new DiffDialog(tr("Save the Configuration"),
                                  tr("Write %n File(s)", nullptr, static_cast<int>(writes.size())), this);
    QStringList lines{tr("These files are written:")};
    for (const auto& write : writes) {
        const auto warning = inPlace ? tr("%1  (it has changed on disk, and those changes are lost)")
                                     : tr("%1  (it replaces another file)");
        lines.append(write.overwritesOtherChanges ? warning.arg(write.target)
                     : write.onDisk               ? write.target
                                                  : tr("%1  (new)").arg(write.target));
        dialog->addFile(write.target, write.onDisk.value_or(""), write.file.text);
    }
    dialog->setSummary(lines.join(u'\n'), std::ranges::any_of(writes, &PlannedWrite::overwritesOtherChanges));
    connect(dialog, &QDialog::accepted, this, [this, writes, inPlace] { save(writes, inPlace); });
    dialog->open();
}

void ConfigurationPage::save(const std::vector<PlannedWrite>& writes, bool inPlace)
{
    m_saveTask.run([writes] { return saveAsPlanned(writes); },
                   [this, writes, inPlace, texts = m_draft.texts()](const Result<>& saveResult) {
                       if (!saveResult) {
                           showMessage(toQString(saveResult.error().message()), /*isFailure=*/true);
                       } else if (inPlace) {
                           for (const auto& write : writes)
                               m_draft.markSaved(write.file);
                       } else {
                           m_savedCopy = texts;
                       }
                       showStatus();
                   });
}

void ConfigurationPage::showMessage(const QString& text, bool isFailure)
{
    auto* box = new QMessageBox(isFailure ? QMessageBox::Warning : QMessageBox::Information, tr("Configuration"), {},
                                QMessageBox::Ok, this);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->setTextFormat(Qt::PlainText);
    box->setText(text);
    box->open();
}

} // namespace toroid
