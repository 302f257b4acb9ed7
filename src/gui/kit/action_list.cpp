// SPDX-License-Identifier: GPL-3.0-only
#include "gui/kit/action_list.h"

#include "gui/session/theme.h"

#include <QKeyEvent>
#include <QPainter>
#include <QStyledItemDelegate>

namespace toroid {
namespace {

constexpr int actionRowPadding = 10;
constexpr int actionRowMargin = 6;
constexpr int iconExtent = 20;
constexpr int roomyIndent = 2 * actionRowPadding + iconExtent;
constexpr int shortcutRole = Qt::UserRole;
constexpr int detailRole = Qt::AccessibleDescriptionRole;

/// Paints the shortcut at the right of `area`, and returns the unused part.
QRect paintShortcut(QPainter& painter, QRect area, const QString& keys)
{
    if (keys.isEmpty())
        return area;
    const auto& theme = Theme::instance();
    const int width = painter.fontMetrics().horizontalAdvance(keys) + actionRowPadding;
    const QRect keyRect(area.right() - width, area.top() - 1, width, area.height() + 2);
    painter.setPen(theme.border());
    painter.setBrush(theme.canvas());
    painter.drawRoundedRect(QRectF(keyRect).adjusted(0.5, 0.5, -0.5, -0.5), 4, 4);
    painter.setPen(theme.mutedText());
    painter.drawText(keyRect, Qt::AlignCenter, keys);
    return area.adjusted(0, 0, -width - actionRowPadding, 0);
}

/// Paints the text at the left of `area`, and returns the unused part.
QRect paintLine(QPainter& painter, QRect area, const QString& text, const QColor& colour)
{
    const auto elidedText = painter.fontMetrics().elidedText(text, Qt::ElideRight, area.width());
    painter.setPen(colour);
    painter.drawText(area, Qt::AlignVCenter | Qt::TextSingleLine, elidedText);
    return area.adjusted(painter.fontMetrics().horizontalAdvance(elidedText) + actionRowPadding, 0, 0, 0);
}

} // namespace

class ActionList::Delegate final : public QStyledItemDelegate {
public:
    explicit Delegate(ActionList& list)
        : QStyledItemDelegate(&list)
        , m_list(list)
    {
    }

    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        const int width = m_list.viewport()->width();
        const auto detail = option.fontMetrics.boundingRect(0, 0, width - roomyIndent - actionRowPadding, 0,
                                                            Qt::TextWordWrap, index.data(detailRole).toString());
        return {width, option.fontMetrics.height() + 2 * actionRowMargin + (isRoomy() ? detail.height() + 2 : 0)};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        const auto& theme = Theme::instance();
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        const bool isCurrent = index == m_list.currentIndex() && (m_list.hasFocus() || !isRoomy());
        if (isCurrent || option.state.testFlag(QStyle::State_MouseOver)) {
            painter->setPen(Qt::NoPen);
            painter->setBrush(isCurrent ? theme.selection() : theme.raised());
            painter->drawRoundedRect(option.rect, 6, 6);
        }

        const auto area = option.rect.adjusted(isRoomy() ? roomyIndent : actionRowPadding, actionRowMargin,
                                               -actionRowPadding, -actionRowMargin);
        const QRect line(area.topLeft(), QSize(area.width(), option.fontMetrics.height()));
        const auto detail = index.data(detailRole).toString();
        if (isRoomy()) {
            const QRect iconRect(option.rect.left() + actionRowPadding, area.top() + actionRowMargin, iconExtent,
                                 iconExtent);
            index.data(Qt::DecorationRole).value<QIcon>().paint(painter, iconRect, Qt::AlignCenter, QIcon::Selected);
            paintLine(*painter, line, index.data().toString(), theme.text());
            painter->setPen(theme.mutedText());
            painter->drawText(area.adjusted(0, line.height() + 2, 0, 0), Qt::TextWordWrap, detail);
        } else {
            const auto textArea = paintShortcut(*painter, line, index.data(shortcutRole).toString());
            paintLine(*painter, paintLine(*painter, textArea, index.data().toString(), theme.text()), detail,
                      theme.mutedText());
        }
        painter->restore();
    }

private:
    [[nodiscard]] bool isRoomy() const { return m_list.m_density == Density::Roomy; }

    const ActionList& m_list;
};

ActionList::ActionList(QWidget* parent)
    : QListWidget(parent)
{
    setItemDelegate(new Delegate(*this));
    setFrameShape(NoFrame);
    setResizeMode(Adjust);
    setWordWrap(true);
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    viewport()->setAttribute(Qt::WA_Hover);
    viewport()->setCursor(Qt::PointingHandCursor);
    connect(this, &QListWidget::clicked, this, [this](const QModelIndex& index) { chooseRow(index.row()); });
}

void ActionList::setDensity(Density density)
{
    m_density = density;
    scheduleDelayedItemsLayout();
}

void ActionList::display(QList<MenuEntry> entries)
{
    clear();
    m_entries = std::move(entries);
    m_entries.removeIf([](const MenuEntry& entry) { return entry.action.isNull(); });
    for (const auto& entry : std::as_const(m_entries)) {
        auto* row = new QListWidgetItem(entry.action->icon(), entry.title, this);
        row->setData(detailRole, entry.detail);
        row->setData(shortcutRole, entry.action->shortcut().toString(QKeySequence::NativeText));
    }
    setCurrentRow(0);
}

void ActionList::chooseRow(int row)
{
    if (const auto action = m_entries.value(row).action)
        emit chosen(action);
}

void ActionList::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter || event->key() == Qt::Key_Space)
        chooseCurrent();
    else
        QListWidget::keyPressEvent(event);
}

} // namespace toroid
