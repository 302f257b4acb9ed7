// SPDX-License-Identifier: GPL-3.0-only
#include "gui/kit/style.h"

#include "gui/session/theme.h"

#include <QApplication>
#include <QFile>
#include <QFontDatabase>
#include <QIconEngine>
#include <QLabel>
#include <QPainter>
#include <QStyle>
#include <QSvgRenderer>

namespace toroid::style {
namespace {

QByteArray readResource(const QString& path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

QColor disabledColour()
{
    return Theme::blend(Theme::instance().mutedText(), Theme::instance().surface(), 0.45F);
}

class ThemedIcon final : public QIconEngine {
public:
    ThemedIcon(QByteArray svg, Ink ink)
        : m_svg(std::move(svg))
        , m_ink(ink)
    {
    }

    [[nodiscard]] QIconEngine* clone() const override { return new ThemedIcon(m_svg, m_ink); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State /*state*/) override
    {
        const auto& theme = Theme::instance();
        auto colour = mode == QIcon::Selected ? theme.accent() : theme.mutedText();
        if (m_ink == Ink::OnAccent)
            colour = theme.onAccent();
        if (mode == QIcon::Disabled)
            colour = disabledColour();
        QSvgRenderer(QByteArray(m_svg).replace("currentColor", colour.name().toLatin1())).render(painter, rect);
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override
    {
        QPixmap result(size);
        result.fill(Qt::transparent);
        QPainter painter(&result);
        paint(&painter, result.rect(), mode, state);
        return result;
    }

private:
    QByteArray m_svg;
    Ink m_ink;
};

void applyTheme()
{
    const auto& theme = Theme::instance();
    QPalette palette(theme.raised(), theme.canvas());
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, theme.text());
        palette.setColor(QPalette::Disabled, role, disabledColour());
    }
    palette.setColor(QPalette::Base, theme.surface());
    palette.setColor(QPalette::AlternateBase, theme.canvas());
    palette.setColor(QPalette::PlaceholderText, theme.mutedText());
    palette.setColor(QPalette::Highlight, theme.accent());
    palette.setColor(QPalette::HighlightedText, theme.onAccent());
    QApplication::setPalette(palette);

    const std::initializer_list<std::pair<const char*, QColor>> colours{
        {"canvas", theme.canvas()},
        {"surface", theme.surface()},
        {"raised", theme.raised()},
        {"border", theme.border()},
        {"text", theme.text()},
        {"mutedText", theme.mutedText()},
        {"accent", theme.accent()},
        {"onAccent", theme.onAccent()},
        {"disabled", disabledColour()},
        {"selection", theme.selection()},
        {"warningTint", theme.tint(theme.warning())},
        {"alert", theme.danger()},
        {"dangerTint", theme.tint(theme.danger())},
    };
    auto sheet = QString::fromUtf8(readResource(QStringLiteral(":/style.qss")));
    for (const auto& [name, colour] : colours)
        sheet.replace(u'@' + QString::fromLatin1(name), colour.name());
    qApp->setStyleSheet(sheet);
}

} // namespace

void install()
{
    QApplication::setStyle(QStringLiteral("Fusion"));
    auto font = QApplication::font();
    font.setFamilies({QStringLiteral("Inter"), font.family()});
    font.setPointSizeF(std::max(font.pointSizeF(), 9.5));
    QApplication::setFont(font);
    QApplication::setWindowIcon(QIcon(QStringLiteral(":/icons/toroid.svg")));

    applyTheme();
    QObject::connect(&Theme::instance(), &Theme::changed, qApp, applyTheme);
}

QIcon icon(const QString& name, Ink ink)
{
    return QIcon(new ThemedIcon(readResource(QStringLiteral(":/icons/%1.svg").arg(name)), ink));
}

QFont fixedFont()
{
    auto font = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    font.setStyleHint(QFont::Monospace);
    font.setPointSizeF(QApplication::font().pointSizeF() - 0.5);
    return font;
}

QFont literalFont()
{
    auto font = QApplication::font();
    font.setStyleStrategy(QFont::PreferNoShaping);
    return font;
}

void setRole(QWidget* widget, const char* role)
{
    if (widget->property("role").toString() == QLatin1StringView(role))
        return;
    widget->setProperty("role", QString::fromLatin1(role));
    widget->style()->polish(widget);
    widget->update();
}

QLabel* plainLabel(const char* role)
{
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setProperty("role", QString::fromLatin1(role));
    return label;
}

void setTextOrHide(QLabel* label, const QString& text)
{
    label->setText(text);
    label->setVisible(!text.isEmpty());
}

} // namespace toroid::style
