// SPDX-License-Identifier: GPL-3.0-only
#include "gui/open/connect_dialog.h"

#include "backends/slurm/poll_interval.h"
#include "backends/slurm/slurm_poller.h"
#include "base/shell_words.h"
#include "gui/actions/verdict.h"
#include "gui/kit/home_path.h"
#include "gui/kit/path_field.h"
#include "gui/kit/settings.h"
#include "gui/kit/style.h"
#include "gui/open/cluster_sources.h"
#include "gui/session/wording.h"
#include "history/file/toroid_file.h"
#include "ui_connect_dialog.h"

#include <QPushButton>
#include <QSettings>

namespace toroid {
namespace {

constexpr std::array pollIntervalChoices{2, 5, 10, 30, 60, 300};

/// Maps each saved cluster's name to its values, which are keyed by the widgets' object names.
QVariantMap savedClusters()
{
    return QSettings().value("savedClusters").toMap();
}

std::string textOf(const QLineEdit* edit)
{
    return edit->text().trimmed().toStdString();
}

bool isNewRecording(const QLineEdit* file)
{
    return !existsAndIsNotEmpty(expandHome(file->text().trimmed()).toStdString());
}

Result<QString> describeConnection(SlurmLink& link)
{
    SlurmPoller poller(link, std::nullopt);
    const auto pollResult = TRY(poller.poll());
    const auto& site = poller.site();
    const auto accounting = site.hasAccounting ? ConnectDialog::tr("It has accounting.")
                                               : ConnectDialog::tr("It has no accounting, which Toroid doesn't need.");
    return ConnectDialog::tr("%1 answers: Slurm %2 with %3. You are %4 there. %5")
        .arg(toQString(pollResult.config->name), toQString(site.version), Wording::machine(*pollResult.config),
             toQString(site.user), accounting);
}

} // namespace

ConnectDialog::ConnectDialog(QWidget* parent)
    : QDialog(parent)
    , m_ui(std::make_unique<Ui::ConnectDialog>())
{
    m_ui->setupUi(this);
    m_ui->commandLine->setFont(style::fixedFont());
    m_ui->name->setCompleter(nullptr);
    m_ui->name->lineEdit()->setPlaceholderText(tr("A name, to have it remembered"));
    for (const int seconds : pollIntervalChoices)
        m_ui->interval->addItem(Wording::duration(Seconds(seconds)), seconds);
    m_ui->past->addItem(tr("The present"), 0);
    for (const int days : {7, 30, 90, 365})
        m_ui->past->addItem(tr("The last %n day(s), from slurmdbd", nullptr, days), days);
    m_ui->past->setCurrentIndex(m_ui->past->findData(static_cast<int>(sources::usualPast.count())));
    m_ui->progress->hide();
    m_ui->buttons->button(QDialogButtonBox::Ok)->setText(tr("Connect"));
    auto* testButton = m_ui->buttons->addButton(tr("Test"), QDialogButtonBox::ActionRole);
    testButton->setObjectName("test");

    connect(testButton, &QPushButton::clicked, this, &ConnectDialog::testConnection);
    connect(m_ui->name, &QComboBox::textActivated, this, &ConnectDialog::loadSavedCluster);
    connect(m_ui->name, &QComboBox::currentTextChanged, this,
            [this](const QString& name) { m_ui->forget->setEnabled(m_ui->name->findText(name.trimmed()) >= 0); });
    connect(m_ui->forget, &QPushButton::clicked, this, &ConnectDialog::forgetCluster);
    for (const auto* edit : {m_ui->host, m_ui->folder, m_ui->file})
        connect(edit, &QLineEdit::textChanged, this, &ConnectDialog::showCommand);
    connect(m_ui->past, &QComboBox::currentIndexChanged, this, &ConnectDialog::showCommand);
    connect(&m_task, &BackgroundTask::progressChanged, m_ui->progress, &QProgressBar::setValue);
    connect(m_ui->fileBrowse, &QPushButton::clicked, this,
            [this] { browseForToroidFile(m_ui->file, tr("Record In")); });
    connect(m_ui->buttons, &QDialogButtonBox::accepted, this, &ConnectDialog::accept);
    connect(m_ui->buttons, &QDialogButtonBox::rejected, this, &ConnectDialog::reject);

    m_ui->interval->setCurrentIndex(m_ui->interval->findData(static_cast<int>(PollInterval::defaultInterval.count())));
    listSavedClusters();
    loadSavedCluster(QSettings().value("lastCluster").toString());
    showCommand();
    m_ui->host->setFocus();
}

ConnectDialog::~ConnectDialog()
{
    if (const auto attempt = m_attemptLink.lock())
        attempt->interrupt();
}

void ConnectDialog::listSavedClusters()
{
    m_ui->name->clear();
    m_ui->name->addItems(savedClusters().keys());
    m_ui->name->setCurrentIndex(-1);
    m_ui->forget->setEnabled(false);
}

void ConnectDialog::loadSavedCluster(const QString& name)
{
    const auto values = savedClusters().value(name).toMap();
    if (values.isEmpty())
        return;
    m_ui->name->setCurrentIndex(m_ui->name->findText(name));
    for (auto* edit : {m_ui->host, m_ui->folder, m_ui->file})
        edit->setText(values[edit->objectName()].toString());
    m_ui->interval->setCurrentIndex(std::max(0, m_ui->interval->findData(values["interval"].toInt())));
}

void ConnectDialog::saveCluster()
{
    const auto name = m_ui->name->currentText().trimmed();
    if (name.isEmpty())
        return;
    QVariantMap values{{"interval", m_ui->interval->currentData()}};
    for (const auto* edit : {m_ui->host, m_ui->folder, m_ui->file})
        values[edit->objectName()] = edit->text().trimmed();
    auto clusters = savedClusters();
    clusters[name] = values;
    settings::makeFolderPrivate();
    QSettings().setValue("savedClusters", clusters);
    QSettings().setValue("lastCluster", name);
}

void ConnectDialog::forgetCluster()
{
    auto clusters = savedClusters();
    clusters.remove(m_ui->name->currentText().trimmed());
    QSettings().setValue("savedClusters", clusters);
    listSavedClusters();
}

void ConnectDialog::showCommand()
{
    Words words{"toroid", textOf(m_ui->host).empty() ? "--slurm" : "--slurm=" + textOf(m_ui->host)};
    if (!textOf(m_ui->folder).empty())
        words.push_back("--slurm-bin=" + textOf(m_ui->folder));
    if (!textOf(m_ui->file).empty())
        words.push_back(expandHome(m_ui->file->text().trimmed()).toStdString());
    auto line = quotedLine(words);
    if (const auto days = pastToFetch(); days.count() > 0 && !textOf(m_ui->file).empty()) {
        words.front() = "toroidctl";
        words.insert(words.end() - 1, "--db");
        words.insert(words.end(), {"record", "--once", fmt::format("--since=now-{}days", days.count())});
        line = quotedLine(words) + " && " + line;
    }
    m_ui->commandLine->setPlainText(toQString(line));
    m_ui->past->setEnabled(isNewRecording(m_ui->file));
    showVerdict(
        m_ui->verdict,
        {tr("Toroid runs Slurm's own commands, through your ssh if you name a host. Nothing is installed there. If ssh "
            "needs a password or a second factor, a dialog asks for it, and it is never stored.")});
}

std::chrono::days ConnectDialog::pastToFetch() const
{
    return std::chrono::days(isNewRecording(m_ui->file) ? m_ui->past->currentData().toInt() : 0);
}

std::shared_ptr<SlurmLink> ConnectDialog::beginAttempt()
{
    if (const auto attempt = m_attemptLink.lock())
        attempt->interrupt();
    showVerdict(m_ui->verdict, {tr("Asking the cluster…")});
    auto link = sources::linkTo(textOf(m_ui->host), textOf(m_ui->folder));
    m_attemptLink = link;
    return link;
}

void ConnectDialog::testConnection()
{
    m_task.run([link = beginAttempt()] { return describeConnection(*link); },
               [this](const Result<QString>& description) {
                   showVerdict(m_ui->verdict,
                               description ? Verdict{*description}
                                           : Verdict{toQString(description.error().message()), VerdictLevel::Error});
               });
}

void ConnectDialog::accept()
{
    m_ui->progress->setVisible(pastToFetch().count() > 0);
    m_task.run(
        [link = beginAttempt(), path = expandHome(m_ui->file->text().trimmed()).toStdString(),
         interval = Seconds(m_ui->interval->currentData().toInt()), past = pastToFetch()](const Progress& progress) {
            return std::make_shared<sources::Opened>(sources::fromSlurm(link, path, interval, past, progress));
        },
        [this](const std::shared_ptr<sources::Opened>& opened) {
            m_ui->progress->hide();
            if (!*opened) {
                showVerdict(m_ui->verdict, {toQString(opened->error().message()), VerdictLevel::Error});
                return;
            }
            m_attemptLink.reset();
            saveCluster();
            QDialog::accept();
            emit connected([opened] { return std::move(*opened); });
        });
}

} // namespace toroid
