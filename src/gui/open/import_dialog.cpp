// SPDX-License-Identifier: GPL-3.0-only
#include "gui/open/import_dialog.h"

#include "base/shell_words.h"
#include "config/slurm_conf.h"
#include "gui/actions/verdict.h"
#include "gui/kit/home_path.h"
#include "gui/kit/path_field.h"
#include "gui/kit/style.h"
#include "gui/session/wording.h"
#include "history/import/machine_log.h"
#include "ui_import_dialog.h"

#include <QFileDialog>
#include <QHeaderView>
#include <QScrollBar>
#include <QTimeZone>
#include <QWheelEvent>

namespace toroid {
namespace {

/// A combo box that passes wheel events to its table, so that scrolling doesn't change a column's meaning.
class TableComboBox final : public QComboBox {
protected:
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

void browseForInput(QLineEdit* field, const QString& title)
{
    if (const auto path = QFileDialog::getOpenFileName(field->window(), title); !path.isEmpty())
        field->setText(path);
}

/// Returns the fields' titles in the order of jobFields.
QStringList fieldTitles()
{
    return {ImportDialog::tr("Job id"),
            ImportDialog::tr("Submit time"),
            ImportDialog::tr("Start time"),
            ImportDialog::tr("Wait"),
            ImportDialog::tr("End time"),
            ImportDialog::tr("Run time"),
            ImportDialog::tr("Nodes"),
            ImportDialog::tr("CPUs"),
            ImportDialog::tr("Time limit"),
            ImportDialog::tr("Time limit in minutes"),
            ImportDialog::tr("State"),
            ImportDialog::tr("Job name"),
            ImportDialog::tr("User"),
            ImportDialog::tr("Account"),
            ImportDialog::tr("Partition"),
            ImportDialog::tr("Node list"),
            ImportDialog::tr("Eligible time"),
            ImportDialog::tr("Exit code"),
            ImportDialog::tr("QOS"),
            ImportDialog::tr("Reservation"),
            ImportDialog::tr("Comment"),
            ImportDialog::tr("Memory"),
            ImportDialog::tr("TRES"),
            ImportDialog::tr("Flags"),
            ImportDialog::tr("Raw job id"),
            ImportDialog::tr("Cluster"),
            ImportDialog::tr("CPU time"),
            ImportDialog::tr("Requested CPUs"),
            ImportDialog::tr("Requested TRES"),
            ImportDialog::tr("Wait since eligible"),
            ImportDialog::tr("Constraints"),
            ImportDialog::tr("Submit line"),
            ImportDialog::tr("Priority"),
            ImportDialog::tr("GRES"),
            ImportDialog::tr("Requested GRES"),
            ImportDialog::tr("Peak memory"),
            ImportDialog::tr("Tasks")};
}

} // namespace

ImportDialog::ImportDialog(const QString& source, const QString& target, QWidget* parent)
    : QDialog(parent)
    , m_ui(std::make_unique<Ui::ImportDialog>())
    , m_isOutputChosen(!target.isEmpty())
{
    m_ui->setupUi(this);
    m_ui->commandLine->setFont(style::fixedFont());
    m_ui->buttons->button(QDialogButtonBox::Ok)->setText(tr("Import"));
    m_ui->progress->hide();
    for (const auto& zone : QTimeZone::availableTimeZoneIds())
        m_ui->zone->addItem(QString::fromLatin1(zone));
    m_ui->zone->setCurrentIndex(-1);
    m_ui->zone->lineEdit()->setPlaceholderText(
        tr("This computer's zone, %1").arg(QString::fromLatin1(QTimeZone::systemTimeZoneId())));
    auto* table = m_ui->mapping;
    table->setColumnCount(3);
    table->setHorizontalHeaderLabels({tr("Column"), tr("Its first value"), tr("Means")});
    table->setEditTriggers(QAbstractItemView::NoEditTriggers);
    table->setWordWrap(false);
    table->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    table->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft);
    table->verticalHeader()->hide();
    m_ui->source->setText(source);
    m_ui->output->setText(target);

    connect(m_ui->sourceBrowse, &QPushButton::clicked, this,
            [this] { browseForInput(m_ui->source, tr("Choose a List of Jobs")); });
    connect(m_ui->configBrowse, &QPushButton::clicked, this,
            [this] { browseForInput(m_ui->config, tr("Choose a slurm.conf")); });
    connect(m_ui->outputBrowse, &QPushButton::clicked, this, [this] {
        m_isOutputChosen = true;
        browseForToroidFile(m_ui->output, tr("Import Into"));
    });
    connect(&m_importTask, &BackgroundTask::progressChanged, m_ui->progress, &QProgressBar::setValue);
    connect(m_ui->source, &QLineEdit::textChanged, this, &ImportDialog::sourceChanged);
    connect(m_ui->output, &QLineEdit::textEdited, this, [this] { m_isOutputChosen = true; });
    for (const auto* edit : {m_ui->columns, m_ui->config, m_ui->output})
        connect(edit, &QLineEdit::textChanged, this, &ImportDialog::preview);
    for (const auto* box : {m_ui->zone, m_ui->dates})
        connect(box, &QComboBox::currentTextChanged, this, &ImportDialog::preview);
    connect(m_ui->buttons, &QDialogButtonBox::accepted, this, &ImportDialog::accept);
    connect(m_ui->buttons, &QDialogButtonBox::rejected, this, &ImportDialog::reject);
    sourceChanged();
}

ImportDialog::~ImportDialog() = default;

void ImportDialog::sourceChanged()
{
    m_mapping.clear();
    if (const QFileInfo source(expandHome(m_ui->source->text())); !m_isOutputChosen && source.isFile())
        m_ui->output->setText(QDir::current().filePath(source.baseName() + QStringLiteral(".toroid")));
    preview();
}

ReadingHints ImportDialog::hints() const
{
    // The first item leaves the order of dates to be guessed.
    const int order = m_ui->dates->currentIndex();
    return {listItems(m_ui->columns->text().toStdString()), m_mapping,
            m_ui->zone->currentText().trimmed().toStdString(),
            order > 0 ? std::optional(dateOrders.at(order - 1).value) : std::nullopt};
}

Words ImportDialog::commandLine() const
{
    const auto readingHints = hints();
    Words words{"toroidctl"};
    const auto addOption = [&](const char* option, const std::string& value) {
        if (!value.empty())
            words.insert(words.end(), {option, value});
    };
    Words mapping;
    for (const auto& [field, column] : readingHints.mapping)
        mapping.push_back(fmt::format("{}={}", keywordFor(jobFields, field), column));
    addOption("--conf", enteredPath(m_ui->config));
    addOption("--db", enteredPath(m_ui->output));
    addOption("import", m_ui->source->text().isEmpty() ? "FILE" : enteredPath(m_ui->source));
    addOption("--columns", joined(readingHints.columns, ","));
    addOption("--map", joined(mapping, ","));
    addOption("--zone", readingHints.zone);
    addOption("--dates", readingHints.dateOrder ? std::string(keywordFor(dateOrders, *readingHints.dateOrder)) : "");
    return words;
}

void ImportDialog::preview()
{
    m_ui->commandLine->setPlainText(toQString(quotedLine(commandLine())));
    m_previewTask.run(
        [path = enteredPath(m_ui->source), readingHints = hints()]() -> Preview {
            TRY(TimeZone::named(readingHints.zone));
            const auto fileStart = TRY(readStartOfJobList(path));
            if (looksLikeMachineLog(fileStart)
                || (readingHints.columns.empty() && !looksLikeJson(fileStart) && looksLikeSwf(fileStart)))
                return std::optional<TableLayout>();
            return std::optional(TRY(withErrorContext(path, TableLayout::of(fileStart, readingHints))));
        },
        [this](const Preview& result) { showPreview(result); });
}

void ImportDialog::showPreview(const Preview& preview)
{
    const auto layout = preview.value_or(std::nullopt);
    const auto layoutCheck = !preview ? tl::make_unexpected(preview.error()) : layout ? layout->check() : Result<>();
    showColumns(layout.value_or(TableLayout()));
    m_ui->buttons->button(QDialogButtonBox::Ok)
        ->setEnabled(layoutCheck && !m_ui->output->text().isEmpty() && !m_importTask.isBusy());
    if (m_ui->source->text().isEmpty())
        showVerdict(m_ui->verdict,
                    {tr("Choose a file, or drop one on the window. From Slurm:\nsacct -a -D -P -S 2024-01-01 -o ALL "
                        "> jobs.txt")});
    else if (!layoutCheck)
        showVerdict(m_ui->verdict, {toQString(layoutCheck.error().message()), VerdictLevel::Error});
    else
        showVerdict(
            m_ui->verdict,
            {layout
                 ? tr("Check what the columns are taken to mean. Jobs that the file has already are not added again.")
                 : tr("This is an SWF trace or a list from sacctmgr, whose columns need no choosing.")});
}

void ImportDialog::showColumns(const TableLayout& layout)
{
    auto* table = m_ui->mapping;
    const int scrollPosition = table->verticalScrollBar()->value();
    table->setRowCount(static_cast<int>(layout.headings.size()));
    for (int row = 0; row < table->rowCount(); ++row) {
        const auto column = static_cast<std::size_t>(row);
        const auto meaning = std::ranges::find(layout.columns, column, [](const auto& entry) { return entry.second; });
        const auto field = meaning != layout.columns.end() ? std::optional(meaning->first) : std::nullopt;
        auto* box = new TableComboBox;
        box->setAccessibleName(toQString(layout.headings[column]));
        box->addItems(QStringList{tr("Nothing")} + fieldTitles());
        box->setCurrentIndex(field ? static_cast<int>(*field) + 1 : 0);
        connect(box, &QComboBox::activated, this, [this, column, field](int index) {
            remapColumn(column, field, index > 0 ? std::optional(jobFields.at(index - 1).value) : std::nullopt);
        });
        table->setItem(row, 0, new QTableWidgetItem(toQString(layout.headings[column])));
        table->setItem(
            row, 1,
            new QTableWidgetItem(layout.samples.empty() ? QString() : toQString(layout.samples.front()[column])));
        table->setCellWidget(row, 2, box);
    }
    table->verticalScrollBar()->setValue(scrollPosition);
}

void ImportDialog::remapColumn(std::size_t column, std::optional<JobField> from, std::optional<JobField> to)
{
    if (from)
        m_mapping[*from] = "";
    if (to)
        m_mapping[*to] = std::to_string(column + 1);
    preview();
}

void ImportDialog::accept()
{
    if (m_isFinished) {
        QDialog::accept();
        emit openRequested(expandHome(m_ui->output->text()));
        return;
    }
    m_ui->fields->setEnabled(false);
    m_ui->buttons->button(QDialogButtonBox::Ok)->setEnabled(false);
    m_ui->progress->show();
    showVerdict(m_ui->verdict, {tr("Importing…")});
    const auto work = [baseSetup =
                           ImportSetup{{enteredPath(m_ui->source)}, hints(), nullptr, enteredPath(m_ui->output)},
                       configPath = enteredPath(m_ui->config)](const Progress& progress) -> Result<ImportSummary> {
        auto setup = baseSetup;
        setup.progress = progress;
        if (!configPath.empty())
            setup.config = TRY(loadConfig(configPath)).config;
        return importJobs(setup);
    };
    m_importTask.run(work, [this](const Result<ImportSummary>& summary) { showSummary(summary); });
}

void ImportDialog::reject()
{
    m_importTask.cancel();
    QDialog::reject();
}

void ImportDialog::showSummary(const Result<ImportSummary>& summary)
{
    constexpr qsizetype maxLines = 7;
    m_isFinished = summary.has_value();
    m_ui->fields->setEnabled(!m_isFinished);
    m_ui->progress->hide();
    m_ui->buttons->button(QDialogButtonBox::Ok)->setEnabled(true);
    if (!summary) {
        showVerdict(m_ui->verdict, {toQString(summary.error().message()).split(u'\n').mid(0, maxLines).join(u'\n'),
                                    VerdictLevel::Error});
        return;
    }
    const auto machine = Wording::machine(*summary->machine);
    QStringList lines{
        tr("%Ln job(s) added; the file has %1. The machine is %2.", nullptr, static_cast<int>(summary->added))
            .arg(Wording::number(summary->total), summary->isInferred ? tr("inferred: %1").arg(machine) : machine)};
    if (summary->overfill)
        lines.append(toQString(summary->overfill->text()));
    for (const auto& [reason, count] : summary->skippedByReason)
        lines.append(tr("%n skipped: %1", nullptr, count).arg(toQString(reason)));
    std::ranges::transform(summary->warnings, std::back_inserter(lines), toQString);
    showVerdict(m_ui->verdict,
                {lines.mid(0, maxLines).join(u'\n'), lines.size() > 1 ? VerdictLevel::Warning : VerdictLevel::Note});
    m_ui->buttons->button(QDialogButtonBox::Ok)->setText(tr("Open"));
    m_ui->buttons->button(QDialogButtonBox::Cancel)->setText(tr("Close"));
}

} // namespace toroid
