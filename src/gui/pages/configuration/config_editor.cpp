// SPDX-License-Identifier: GPL-3.0-only
#include "gui/pages/configuration/config_editor.h"

#include "gui/kit/style.h"
#include "gui/session/theme.h"

#include <QPainter>
#include <QRegularExpression>
#include <QSyntaxHighlighter>

namespace toroid {
namespace {

constexpr int gutterPadding = 10;

class Highlighter final : public QSyntaxHighlighter {
public:
    using QSyntaxHighlighter::QSyntaxHighlighter;

protected:
    void highlightBlock(const QString& text) override
    {
        // The last, unnamed alternative matches the brackets of a host list, as in `n[1-4]`.
        static const QRegularExpression token(QStringLiteral(
            R"((?<comment>(?<!\\)#.*)|(?<quoted>"[^"#]*"|'[^'#]*')|(?<key>(?<![^\s:])\w+(?=\s*=)|(?i:^\s*include\b))|\[[^\]#]*\])"));
        const auto& theme = Theme::instance();
        for (const auto& match : token.globalMatch(text)) {
            const auto colour = match.hasCaptured(u"comment")  ? theme.mutedText()
                                : match.hasCaptured(u"key")    ? theme.accent()
                                : match.hasCaptured(u"quoted") ? theme.success()
                                                               : theme.wrapAround();
            setFormat(static_cast<int>(match.capturedStart()), static_cast<int>(match.capturedLength()), colour);
        }
    }
};

} // namespace

ConfigEditor::ConfigEditor(QWidget* parent)
    : QPlainTextEdit(parent)
    , m_gutter(new QWidget(this))
{
    setFont(style::fixedFont());
    setLineWrapMode(NoWrap);
    setTabChangesFocus(true);
    m_gutter->installEventFilter(this);
    auto* highlighter = new Highlighter(document());
    connect(&Theme::instance(), &Theme::changed, highlighter, &QSyntaxHighlighter::rehighlight);
    connect(this, &QPlainTextEdit::blockCountChanged, this, &ConfigEditor::fitGutter);
    connect(this, &QPlainTextEdit::updateRequest, m_gutter, [this] { m_gutter->update(); });
}

QStringList ConfigEditor::lines() const
{
    return document()->toRawText().split(QChar::ParagraphSeparator);
}

void ConfigEditor::setMarks(std::map<int, QColor> marks)
{
    m_marks = std::move(marks);
    QList<QTextEdit::ExtraSelection> lineHighlights;
    for (const auto& [line, colour] : m_marks) {
        const auto block = document()->findBlockByNumber(line - 1);
        if (!block.isValid())
            continue;
        QTextCharFormat format;
        format.setBackground(Theme::blend(Theme::instance().surface(), colour, 0.16F));
        format.setProperty(QTextFormat::FullWidthSelection, true);
        lineHighlights.append({QTextCursor(block), format});
    }
    setExtraSelections(lineHighlights);
    m_gutter->update();
}

void ConfigEditor::goToLine(int line)
{
    setTextCursor(QTextCursor(document()->findBlockByNumber(std::clamp(line, 1, blockCount()) - 1)));
    centerCursor();
    setFocus();
}

void ConfigEditor::resizeEvent(QResizeEvent* event)
{
    QPlainTextEdit::resizeEvent(event);
    fitGutter();
}

void ConfigEditor::fitGutter()
{
    constexpr int smallestThreeDigitNumber = 100;
    const int width = fontMetrics().horizontalAdvance(QString::number(std::max(blockCount(), smallestThreeDigitNumber)))
                      + 2 * gutterPadding;
    if (viewportMargins().left() != width)
        setViewportMargins(width, 0, 0, 0);
    m_gutter->setGeometry(viewport()->x() - width, viewport()->y(), width, viewport()->height());
}

bool ConfigEditor::eventFilter(QObject* watched, QEvent* event)
{
    if (watched != m_gutter || event->type() != QEvent::Paint)
        return QPlainTextEdit::eventFilter(watched, event);
    paintGutter();
    return true;
}

void ConfigEditor::paintGutter()
{
    QPainter painter(m_gutter);
    painter.setFont(font());
    for (auto block = firstVisibleBlock(); block.isValid(); block = block.next()) {
        const double top = blockBoundingGeometry(block).translated(contentOffset()).top();
        if (top > m_gutter->height())
            break;
        const QRectF area(0, top, m_gutter->width() - gutterPadding, fontMetrics().height());
        const auto mark = m_marks.find(block.blockNumber() + 1);
        painter.setPen(mark != m_marks.end() ? mark->second : Theme::instance().mutedText());
        painter.drawText(area, Qt::AlignRight, QString::number(block.blockNumber() + 1));
        if (mark != m_marks.end())
            painter.drawText(area, Qt::AlignLeft, QStringLiteral("!"));
    }
}

} // namespace toroid
