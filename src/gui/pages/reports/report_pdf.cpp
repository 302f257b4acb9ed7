// SPDX-License-Identifier: GPL-3.0-only
#include "gui/pages/reports/report_pdf.h"

#include "gui/charts/figure_sheet.h"
#include "gui/charts/pdf_document.h"
#include "gui/pages/reports/report_wording.h"
#include "gui/session/wording.h"

#include <QImage>
#include <QPdfWriter>
#include <QTextDocument>

namespace toroid {
namespace {

constexpr QSize chartSize(680, 220);

QString headlinesHtml(const ReportWording& wording)
{
    QString cells;
    const auto headlines = wording.headlines();
    for (const auto& [title, value, change] : headlines)
        cells += QStringLiteral("<td width='%1%' bgcolor='#f1f3f7'><span class='muted'>%2</span><br><span "
                                "class='figure'>%3</span><br><span class='muted'>%4</span></td>")
                     .arg(QString::number(100 / headlines.size()), title.toHtmlEscaped(), value.toHtmlEscaped(),
                          change.toHtmlEscaped());
    return QStringLiteral("<table width='100%' cellspacing='4' cellpadding='6'><tr>%1</tr></table>").arg(cells);
}

QString rowsHtml(const ReportWording& wording)
{
    const auto headings = wording.headings();
    const auto line = [&](const char* tag, const char* background, const auto& textOf) {
        QString cells;
        for (std::size_t column = 0; column < headings.size(); ++column) {
            if (headings[column].shown)
                cells += QStringLiteral("<%1 align='%2'>%3</%1>")
                             .arg(QLatin1String(tag), column == 0 ? u"left" : u"right", textOf(column).toHtmlEscaped());
        }
        return QStringLiteral("<tr bgcolor='%1'>%2</tr>").arg(QLatin1String(background), cells);
    };
    QString body;
    for (bool isShaded = true; const auto& row : wording.rows()) {
        isShaded = !isShaded;
        body +=
            line("td", isShaded ? "#f6f7fa" : "#ffffff", [&](std::size_t column) { return row.cells[column].text; });
    }
    return QStringLiteral(
               "<table width='100%' cellspacing='0' cellpadding='3' class='rows'><thead>%1</thead>%2</table>")
        .arg(line("th", "#e4e8f0", [&](std::size_t column) { return headings[column].title; }), body);
}

QString paragraph(const QString& text)
{
    return QStringLiteral("<p class='muted'>%1</p>").arg(text.toHtmlEscaped());
}

} // namespace

QByteArray usageReportPdf(const UsageReport& report, const Snapshot& snapshot)
{
    const ReportWording wording(report);
    const auto& config = *snapshot.state.config;
    const auto title = ReportWording::tr("Usage of %1").arg(toQString(report.cluster));
    auto method = ReportWording::tr(
        "Hours are what jobs held within the period. Waits are those of the jobs that started in it. A job has "
        "failed if it ended with an error, or ran out of time or memory, or lost a node. The last columns "
        "say how much of what they had asked for the ended jobs really used, where that was measured.");
    if (snapshot.kind == BackendKind::Emulated)
        method += u' ' + ReportWording::tr("This cluster is emulated.");

    QTextDocument document;
    document.setDocumentMargin(0);
    document.setDefaultStyleSheet(QStringLiteral(
        "body { color: #1b2030; font-size: 9pt; } h1 { font-size: 18pt; } .muted { color: #5f687c; font-size: 8pt; }"
        ".figure { font-size: 14pt; font-weight: 600; } .rows { font-size: 7.5pt; }"));
    document.addResource(QTextDocument::ImageResource, QUrl("chart"),
                         imageOfFigure(Figure::ofUtilisation(report.load, config), chartSize));
    document.setHtml(
        QStringLiteral("<body><h1>%1</h1>%2%3<p><img src='chart' width='%4' height='%5'></p>%6%7%8</body>")
            .arg(title.toHtmlEscaped(), paragraph(snapshot.machineText() + QStringLiteral(". ") + wording.period()),
                 headlinesHtml(wording), QString::number(chartSize.width()), QString::number(chartSize.height()),
                 paragraph(wording.utilisation(config)), rowsHtml(wording), paragraph(method)));
    return makePdf(title, QPageLayout::Portrait, 15, [&](QPdfWriter& pdf) {
        document.setPageSize(QSizeF(pdf.width(), pdf.height()));
        document.print(&pdf);
    });
}

} // namespace toroid
