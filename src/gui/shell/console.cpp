// SPDX-License-Identifier: GPL-3.0-only
#include "gui/shell/console.h"

#include "backends/history_commands.h"
#include "base/shell_words.h"
#include "gui/kit/style.h"
#include "gui/session/theme.h"
#include "gui/session/wording.h"
#include "ui_console.h"

#include <QAbstractItemView>
#include <QCompleter>
#include <QKeyEvent>
#include <QScrollBar>
#include <QTextBlock>

namespace toroid {

Console::Console(Session& session, QWidget* parent)
    : QFrame(parent)
    , m_ui(std::make_unique<Ui::Console>())
    , m_session(session)
    , m_completer(new QCompleter(&m_completions, this))
{
    m_ui->setupUi(this);
    m_ui->prompt->setText(QStringLiteral("$"));
    for (auto* widget : std::initializer_list<QWidget*>{m_ui->log, m_ui->input, m_ui->prompt, m_completer->popup()})
        widget->setFont(style::fixedFont());
    m_ui->log->setMinimumHeight(m_ui->log->fontMetrics().lineSpacing() + 6);
    setFocusProxy(m_ui->input);
    m_ui->input->installEventFilter(this);
    m_completer->setWidget(m_ui->input);
    m_completer->setCompletionMode(QCompleter::UnfilteredPopupCompletion);

    connect(m_completer, qOverload<const QString&>(&QCompleter::activated), this, &Console::replaceLastWord);
    connect(m_ui->input, &QLineEdit::textEdited, m_completer->popup(), &QWidget::hide);
    connect(&session, &Session::commandFinished, this, &Console::showResult);
    connect(&session, &Session::clusterChanged, this, [this] {
        if (!m_ui->log->document()->isEmpty())
            append(tr("From here on, the cluster is %1.").arg(toQString(m_session.state().config->name)),
                   Kind::Warning);
    });
    connect(&Theme::instance(), &Theme::changed, this, [this] { colourLinesFrom(0); });
}

Console::~Console() = default;

bool Console::eventFilter(QObject* /*watched*/, QEvent* event)
{
    if (event->type() != QEvent::KeyPress || m_completer->popup()->isVisible())
        return false;
    const int key = static_cast<QKeyEvent*>(event)->key();
    if (key == Qt::Key_Return || key == Qt::Key_Enter)
        submit();
    else if (key == Qt::Key_Up || key == Qt::Key_Down)
        stepThroughHistory(key == Qt::Key_Up ? -1 : 1);
    else if (key == Qt::Key_Tab && !m_ui->input->text().isEmpty())
        complete();
    else
        return false;
    return true;
}

void Console::submit()
{
    const auto line = m_ui->input->text().trimmed();
    const auto words = splitWords(line.toStdString());
    if (!words) {
        append(toQString(words.error().message()), Kind::Error);
        return;
    }
    m_ui->input->clear();
    if (!line.isEmpty() && (m_history.isEmpty() || m_history.last() != line))
        m_history.append(line);
    m_historyIndex = m_history.size();

    if (*words == Words{"clear"}) {
        m_ui->log->clear();
        return;
    }
    m_session.run(*words, this, [this](const CommandResult& result) {
        const auto lines = 1 + std::ranges::count(result.output + result.messages, '\n');
        constexpr qsizetype maxLinesToFit = 100;
        const auto neededHeight =
            std::min<qsizetype>(lines + 1, maxLinesToFit) * m_ui->log->fontMetrics().lineSpacing();
        if (neededHeight > m_ui->log->height())
            emit heightNeeded(static_cast<int>(neededHeight) - m_ui->log->height());
        m_ui->log->verticalScrollBar()->triggerAction(QAbstractSlider::SliderToMaximum);
    });
}

void Console::complete()
{
    QStringList choices;
    for (const auto& choice :
         completions(m_ui->input->text().toStdString(), m_session.state(), clusterHistoryPrograms()))
        choices.append(toQString(choice));
    if (choices.size() == 1) {
        replaceLastWord(choices.front());
    } else if (!choices.isEmpty()) {
        m_completions.setStringList(choices);
        constexpr int popupWidth = 320;
        m_completer->complete({0, 0, popupWidth, m_ui->input->height()});
        m_completer->popup()->setCurrentIndex(m_completer->completionModel()->index(0, 0));
    }
}

void Console::replaceLastWord(const QString& word)
{
    const auto line = m_ui->input->text();
    m_ui->input->setText(line.left(line.lastIndexOf(u' ') + 1) + word
                         + (word.endsWith(u'=') ? QString() : QStringLiteral(" ")));
}

void Console::stepThroughHistory(int step)
{
    m_historyIndex = std::clamp<qsizetype>(m_historyIndex + step, 0, m_history.size());
    m_ui->input->setText(m_history.value(m_historyIndex));
}

void Console::showWarnings(const Words& warnings)
{
    append(toQString(joined(warnings, "\n")), Kind::Warning);
}

void Console::showResult(const QString& line, const CommandResult& result)
{
    append(QStringLiteral("$ ") + line, Kind::Echo);
    append(toQString(result.output), Kind::Output);
    append(toQString(result.messages), result.succeeded ? Kind::Warning : Kind::Error);
}

void Console::append(const QString& text, Kind kind)
{
    if (text.isEmpty())
        return;
    auto lines = (text.endsWith(u'\n') ? text.chopped(1) : text).split(u'\n');
    if (const auto maxLines = m_ui->log->maximumBlockCount() / 2; lines.size() > maxLines) {
        const auto hiddenLineCount = static_cast<int>(lines.size()) - maxLines;
        lines.resize(maxLines);
        lines.append(
            tr("… and %n more line(s); narrow the command, or run it with toroidctl", nullptr, hiddenLineCount));
    }

    m_ui->log->appendPlainText(lines.join(u'\n'));
    const auto* document = m_ui->log->document();
    const int firstLine = std::max(0, document->blockCount() - static_cast<int>(lines.size()));
    // Store each line's kind with it, so that the lines can be recoloured when the theme changes.
    for (auto block = document->findBlockByNumber(firstLine); block.isValid(); block = block.next())
        block.setUserState(static_cast<int>(kind));
    colourLinesFrom(firstLine);
    m_ui->log->verticalScrollBar()->triggerAction(QAbstractSlider::SliderToMaximum);
}

void Console::colourLinesFrom(int firstLine)
{
    const auto& theme = Theme::instance();
    // These are in the order of Kind.
    const std::array colours{theme.accent(), theme.text(), theme.warning(), theme.danger()};
    QTextCursor cursor(m_ui->log->document());
    cursor.beginEditBlock();
    for (auto block = cursor.document()->findBlockByNumber(firstLine); block.isValid(); block = block.next()) {
        QTextCharFormat format;
        format.setForeground(colours[std::max(0, block.userState())]);
        cursor.setPosition(block.position());
        cursor.movePosition(QTextCursor::EndOfBlock, QTextCursor::KeepAnchor);
        cursor.setCharFormat(format);
    }
    cursor.endEditBlock();
}

} // namespace toroid
