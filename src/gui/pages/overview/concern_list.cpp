// SPDX-License-Identifier: GPL-3.0-only
#include "gui/pages/overview/concern_list.h"

#include "gui/kit/badge.h"
#include "gui/kit/style.h"
#include "gui/session/theme.h"
#include "gui/session/wording.h"

#include <QGridLayout>
#include <QLabel>
#include <QPushButton>

namespace toroid {
namespace {

/// A kind of concern gets at most this many entries, so that a hundred drained nodes don't hide all else.
constexpr int maxConcernsOfAKind = 5;

QLabel* wrappingLabel(const char* role)
{
    auto* label = style::plainLabel(role);
    label->setWordWrap(true);
    label->setMinimumWidth(1);
    label->setFont(style::literalFont());
    return label;
}

} // namespace

/// Entries are reused, so that a link doesn't vanish under the pointer while the clock runs.
class ConcernList::Entry : public QWidget {
public:
    Entry()
    {
        auto* grid = new QGridLayout(this);
        grid->setContentsMargins(0, 3, 6, 3);
        grid->setHorizontalSpacing(10);
        grid->setVerticalSpacing(1);
        grid->addWidget(m_urgency, 0, 0, Qt::AlignTop);
        grid->addWidget(m_title, 0, 1);
        grid->addWidget(m_detail, 1, 1, 1, 3);
        grid->setColumnStretch(1, 1);
        m_detail->setTextInteractionFlags(Qt::TextSelectableByMouse);
        for (std::size_t index = 0; index < m_links.size(); ++index) {
            auto* link = m_links[index] = new QPushButton;
            style::setRole(link, "link");
            link->setCursor(Qt::PointingHandCursor);
            // The trigger is copied, because running it may replace m_actions.
            connect(link, &QPushButton::clicked, this, [this, index] { std::function(m_actions[index].trigger)(); });
            grid->addWidget(link, 0, 3 - static_cast<int>(index), Qt::AlignTop);
        }
    }

    void display(const Concern& concern, Time now, ClusterActions::Actions actions)
    {
        using enum Concern::Kind;
        const auto& theme = Theme::instance();
        const auto urgency = static_cast<std::size_t>(concern.urgency);
        m_urgency->display(QStringLiteral("!!i").sliced(static_cast<qsizetype>(urgency), 1),
                           std::array{theme.danger(), theme.warning(), theme.accent()}.at(urgency));
        const auto title = Wording::withMoments(concern.title);
        const bool isAboutThePast =
            concern.kind == RecentFaults || concern.kind == RecentFailures || concern.kind == RecentCommands;
        m_title->setText(!concern.since ? title
                         : isAboutThePast
                             ? ConcernList::tr("%1 since %2").arg(title, Wording::moment(*concern.since))
                             : ConcernList::tr("%1, for %2").arg(title, Wording::duration(now - *concern.since)));
        m_detail->setText(Wording::withMoments(concern.detail));
        m_actions = std::move(actions);
        for (std::size_t index = 0; index < m_links.size(); ++index) {
            m_links[index]->setVisible(index < m_actions.size());
            if (index >= m_actions.size())
                continue;
            const auto& obstacle = m_actions[index].obstacle;
            m_links[index]->setText(m_actions[index].text);
            m_links[index]->setAccessibleDescription(title);
            m_links[index]->setEnabled(obstacle.isEmpty());
            m_links[index]->setToolTip(obstacle.isEmpty() ? QString()
                                                          : Qt::convertFromPlainText(obstacle, Qt::WhiteSpaceNormal));
        }
    }

private:
    Badge* m_urgency = new Badge;
    QLabel* m_title = wrappingLabel("heading");
    QLabel* m_detail = wrappingLabel("muted");
    std::array<QPushButton*, 2> m_links{};
    ClusterActions::Actions m_actions;
};

ConcernList::ConcernList(QWidget* parent)
    : QScrollArea(parent)
    , m_layout(new QVBoxLayout(new QWidget))
    , m_footer(wrappingLabel("muted"))
{
    setFrameShape(NoFrame);
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setWidget(m_layout->parentWidget());
    widget()->setAutoFillBackground(false);
    viewport()->setAutoFillBackground(false);
    m_layout->setContentsMargins({});
    m_layout->setSpacing(2);
    m_layout->addWidget(m_footer);
    m_layout->addStretch(1);
}

void ConcernList::display(const std::vector<Concern>& concerns, Time now, ClusterActions& actions)
{
    std::map<Concern::Kind, int> counts;
    std::size_t shownCount = 0;
    for (const auto& concern : concerns) {
        if (++counts[concern.kind] > maxConcernsOfAKind)
            continue;
        if (shownCount == m_entries.size())
            m_layout->insertWidget(static_cast<int>(shownCount), m_entries.emplace_back(new Entry));
        m_entries[shownCount]->display(concern, now, actions.forConcern(concern));
        m_entries[shownCount++]->show();
    }
    for (auto* entry : std::span(m_entries).subspan(shownCount))
        entry->hide();
    const auto hiddenCount = static_cast<int>(concerns.size() - shownCount);
    style::setTextOrHide(m_footer, concerns.empty() ? tr("Nothing needs attention.")
                                   : hiddenCount > 0
                                       ? tr("%n more of these kinds. Type “attention” in the console to list them all.",
                                            nullptr, hiddenCount)
                                       : QString());
}

} // namespace toroid
