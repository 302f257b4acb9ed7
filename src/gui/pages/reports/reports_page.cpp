// SPDX-License-Identifier: GPL-3.0-only
#include "gui/pages/reports/reports_page.h"

#include "gui/kit/style.h"
#include "gui/pages/reports/report_pdf.h"
#include "gui/pages/reports/report_wording.h"
#include "gui/session/theme.h"
#include "gui/session/wording.h"
#include "ui_reports_page.h"

#include <QFileDialog>
#include <QHeaderView>
#include <QMenu>
#include <QSaveFile>

namespace toroid {
namespace {

/// In the order of the page's list.
enum class ReportPeriod : std::uint8_t {
    LastDay,
    LastSevenDays,
    LastWeek,
    LastThirtyDays,
    LastMonth,
    LastQuarter,
    ThisYear,
    LastYear,
    All,
    ChosenDays
};

Time startOf(QDate day)
{
    return fromUnixSeconds(day.startOfDay().toSecsSinceEpoch());
}

} // namespace

PageInfo reportsPageInfo()
{
    return {.id = "reports", .title = ReportsPage::tr("Reports"), .icon = "reports", .create = createPage<ReportsPage>};
}

ReportsPage::ReportsPage(const PageContext& context)
    : Page(context)
    , m_ui(setUpForm<Ui::ReportsPage>(this))
    , m_task(session().worker())
    , m_throttle(std::chrono::seconds(2), [this] {
        if (isVisible() && !m_task.isBusy())
            readReport();
        else if (isVisible())
            QMetaObject::invokeMethod(this, &ReportsPage::refresh, Qt::QueuedConnection);
    })
{
    m_ui->period->addItems({tr("The last 24 hours"), tr("The last 7 days"), tr("Last week"), tr("The last 30 days"),
                            tr("Last month"), tr("Last quarter"), tr("This year"), tr("Last year"),
                            tr("All of the history"), tr("From … to …")});
    m_ui->period->setCurrentIndex(static_cast<int>(ReportPeriod::LastSevenDays));
    m_ui->table->display(&m_table, /*stretchColumn=*/0);
    m_ui->table->horizontalHeader()->setSortIndicator(-1, Qt::DescendingOrder);
    m_ui->table->setSortingEnabled(true);
    for (auto* widget : std::initializer_list<QWidget*>{m_ui->firstDay, m_ui->lastDay, m_ui->emptyHint})
        widget->hide();

    auto* menu = new QMenu(this);
    menu->addAction(tr("As PDF…"), this, [this] { askAndSave(Format::Pdf); });
    menu->addAction(tr("As CSV…"), this, [this] { askAndSave(Format::Csv); });
    m_ui->actions->setMenu(menu);
    m_ui->actions->setEnabled(false);

    for (const auto* button : m_ui->groupings->findChildren<QToolButton*>())
        connect(button, &QToolButton::clicked, this, &ReportsPage::readReport);
    for (auto* day : {m_ui->firstDay, m_ui->lastDay}) {
        day->setDisplayFormat(tr("d MMM yyyy"));
        connect(day, &QDateEdit::dateChanged, this, &ReportsPage::readReport);
    }
    connect(m_ui->period, &QComboBox::currentIndexChanged, this, [this](int index) {
        for (auto* day : {m_ui->firstDay, m_ui->lastDay})
            day->setVisible(index == static_cast<int>(ReportPeriod::ChosenDays));
        readReport();
    });
    connect(&m_task, &BackgroundTask::progressChanged, this, [this](int percent) {
        if (percent > 0 || !m_report)
            m_ui->summary->setText(tr("Adding up the jobs… %1").arg(Wording::percent(percent / 100.0)));
    });
    connect(&session(), &Session::clusterChanged, this, [this] {
        m_report.reset();
        if (isVisible())
            readReport();
    });
    connect(&Theme::instance(), &Theme::changed, this, &ReportsPage::display);
}

ReportsPage::~ReportsPage() = default;

void ReportsPage::addTile()
{
    auto* card = new QFrame;
    style::setRole(card, "card");
    auto* column = new QVBoxLayout(card);
    column->setContentsMargins(14, 9, 14, 9);
    column->setSpacing(0);
    const auto addLabel = [column](const char* role) {
        auto* label = style::plainLabel(role);
        label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        column->addWidget(label);
        return label;
    };
    m_tiles.push_back({card, addLabel("muted"), addLabel("figure"), addLabel("muted")});
    m_ui->tileLayout->addWidget(card, 1);
}

ReportGrouping ReportsPage::chosenGrouping() const
{
    const auto buttons = m_ui->groupings->findChildren<QToolButton*>();
    return static_cast<ReportGrouping>(std::ranges::find_if(buttons, &QToolButton::isChecked) - buttons.begin());
}

TimeSpan ReportsPage::chosenPeriod() const
{
    using std::chrono::days;
    const auto now = session().state().now;
    const auto today = Wording::dateTime(now).date();
    const auto week = today.addDays(-((today.dayOfWeek() - QLocale().firstDayOfWeek() + 7) % 7));
    const QDate month(today.year(), today.month(), 1);
    const auto quarter = month.addMonths(-((today.month() - 1) % 3));
    const QDate year(today.year(), 1, 1);
    switch (static_cast<ReportPeriod>(m_ui->period->currentIndex())) {
    case ReportPeriod::LastDay: return {now - days(1), now};
    case ReportPeriod::LastSevenDays: return {now - days(7), now};
    case ReportPeriod::LastWeek: return {startOf(week.addDays(-7)), startOf(week)};
    case ReportPeriod::LastThirtyDays: return {now - days(30), now};
    case ReportPeriod::LastMonth: return {startOf(month.addMonths(-1)), startOf(month)};
    case ReportPeriod::LastQuarter: return {startOf(quarter.addMonths(-3)), startOf(quarter)};
    case ReportPeriod::ThisYear: return {startOf(year), now};
    case ReportPeriod::LastYear: return {startOf(year.addYears(-1)), startOf(year)};
    case ReportPeriod::All: return {session().snapshot()->beginning, now};
    case ReportPeriod::ChosenDays: break;
    }
    return {startOf(m_ui->firstDay->date()), startOf(m_ui->lastDay->date().addDays(1))};
}

void ReportsPage::readReport()
{
    const auto period = chosenPeriod();
    if (m_ui->firstDay->isHidden()) {
        const QSignalBlocker firstBlocker(m_ui->firstDay);
        const QSignalBlocker lastBlocker(m_ui->lastDay);
        m_ui->firstDay->setDate(Wording::dateTime(period.from).date());
        m_ui->lastDay->setDate(Wording::dateTime(period.until - Seconds(1)).date());
    }
    m_task.run(
        [&owner = session(), snapshot = session().snapshot(), grouping = chosenGrouping(),
         period](const Progress& progress) {
            return owner.reading<UsageReport>([&](Database& history) {
                return readUsageReport(history, snapshot->state, grouping, period, progress);
            })();
        },
        [this](Result<UsageReport> report) {
            if (!report) {
                context().showError(toQString(report.error().message()));
                return;
            }
            m_report = std::move(*report);
            display();
        });
}

void ReportsPage::display()
{
    if (!m_report)
        return;
    const auto& report = *m_report;
    const ReportWording wording(report);
    m_ui->summary->setText(wording.period() + u'\n' + wording.utilisation(*session().state().config));
    const auto headlines = wording.headlines();
    while (m_tiles.size() < headlines.size())
        addTile();
    for (std::size_t index = 0; index < m_tiles.size(); ++index) {
        m_tiles[index].card->setVisible(index < headlines.size());
        const auto headline = index < headlines.size() ? headlines[index] : ReportWording::Headline();
        m_tiles[index].title->setText(headline.title);
        m_tiles[index].value->setText(headline.value);
        style::setTextOrHide(m_tiles[index].change, headline.change);
    }
    m_table.display(wording.headings(), wording.rows());
    for (int column = 0; column < m_table.columnCount(); ++column)
        m_ui->table->setColumnHidden(column, !m_table.headings()[column].shown);
    m_ui->byGpuType->setVisible(report.hasGpus || m_ui->byGpuType->isChecked());
    m_ui->table->setVisible(!report.rows.empty());
    m_ui->emptyHint->setVisible(report.rows.empty());
    m_ui->actions->setEnabled(true);
}

void ReportsPage::askAndSave(Format format)
{
    const auto suffix = format == Format::Pdf ? QStringLiteral("pdf") : QStringLiteral("csv");
    QFileDialog dialog(this, tr("Export the Report"), {}, QStringLiteral("*.") + suffix);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(suffix);
    dialog.selectFile(QStringLiteral("%1-usage.%2").arg(toQString(session().state().config->name), suffix));
    if (dialog.exec() == QDialog::Accepted)
        save(format, dialog.selectedFiles().front());
}

void ReportsPage::save(Format format, const QString& path)
{
    if (!m_report)
        return;
    const auto bytes = format == Format::Pdf ? usageReportPdf(*m_report, *session().snapshot())
                                             : QByteArray::fromStdString(usageReportCsv(*m_report));
    if (QSaveFile file(path); !file.open(QIODevice::WriteOnly) || file.write(bytes) != bytes.size() || !file.commit())
        context().showError(tr("%1 can't be written: %2").arg(path, file.errorString()));
}

} // namespace toroid
