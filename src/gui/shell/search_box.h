// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/session/background_task.h"
#include "gui/session/session.h"
#include "gui/shell/search.h"

#include <QLineEdit>
#include <QStringListModel>

namespace toroid {

/// A search field that lists matches while the user types. Return chooses the first match.
class SearchBox : public QLineEdit {
    Q_OBJECT

public:
    explicit SearchBox(Session& session, QWidget* parent = nullptr);

signals:
    void chosen(const toroid::SearchHit& hit);

private:
    void search();
    void showHits(const std::vector<SearchHit>& hits);
    void chooseHit(int row);

    Session& m_session;
    BackgroundTask m_task;
    std::vector<SearchHit> m_hits;
    QStringListModel m_hitTexts;
    QCompleter* m_completer;
    /// True if Return was pressed before the results arrived.
    bool m_choosesFirstHit = false;
};

} // namespace toroid
