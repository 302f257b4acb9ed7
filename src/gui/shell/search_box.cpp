// SPDX-License-Identifier: GPL-3.0-only
#include "gui/shell/search_box.h"

#include "gui/kit/style.h"

#include <QAbstractItemView>
#include <QCompleter>

namespace toroid {

SearchBox::SearchBox(Session& session, QWidget* parent)
    : QLineEdit(parent)
    , m_session(session)
    , m_task(session.worker())
    , m_completer(new QCompleter(&m_hitTexts, this))
{
    setObjectName("search");
    setPlaceholderText(tr("Job, node, user or reservation"));
    setAccessibleName(tr("Search"));
    setFixedWidth(260);
    addAction(style::icon(QStringLiteral("search")), LeadingPosition);
    m_completer->setWidget(this);
    m_completer->setCompletionMode(QCompleter::UnfilteredPopupCompletion);
    m_completer->setMaxVisibleItems(14);
    m_completer->popup()->setObjectName("searchHits");

    connect(this, &QLineEdit::textEdited, this, &SearchBox::search);
    connect(m_completer, qOverload<const QModelIndex&>(&QCompleter::activated), this,
            [this](const QModelIndex& index) { chooseHit(index.row()); });
    connect(this, &QLineEdit::returnPressed, this, [this] {
        const auto current = m_completer->popup()->isVisible() ? m_completer->popup()->currentIndex() : QModelIndex();
        if (current.isValid() && !m_task.isBusy()) {
            chooseHit(current.row());
        } else {
            search();
            m_choosesFirstHit = true;
        }
    });
}

void SearchBox::search()
{
    m_choosesFirstHit = false;
    m_task.run([query = text(), snapshot = m_session.snapshot()] { return SearchHit::find(query, snapshot->state); },
               std::bind_front(&SearchBox::showHits, this));
}

void SearchBox::showHits(const std::vector<SearchHit>& hits)
{
    m_hits = hits;
    QStringList texts;
    std::ranges::transform(hits, std::back_inserter(texts), &SearchHit::text);
    m_hitTexts.setStringList(texts.isEmpty() ? QStringList{tr("Nothing matches")} : texts);
    if (m_choosesFirstHit && !hits.empty())
        chooseHit(0);
    else if (text().trimmed().isEmpty())
        m_completer->popup()->hide();
    else
        m_completer->complete(QRect(0, 0, width() + 100, height() + 2));
}

void SearchBox::chooseHit(int row)
{
    m_completer->popup()->hide();
    if (row < 0 || row >= std::ssize(m_hits))
        return;
    const auto hit = m_hits[row];
    m_hits.clear();
    clear();
    emit chosen(hit);
}

} // namespace toroid
