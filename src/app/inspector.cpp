// SPDX-License-Identifier: GPL-3.0-only
#include "app/inspector.h"

#include "app/look.h"
#include "ui_inspector.h"

#include <QPushButton>

namespace toroid {
namespace {

QLabel* plainLabel(const char* role)
{
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setAlignment(Qt::AlignLeft | Qt::AlignTop);
    label->setProperty("role", QString::fromLatin1(role));
    return label;
}

void showText(QLabel* label, const QString& text)
{
    label->setText(text);
    label->setVisible(!text.isEmpty());
}

} // namespace

Inspector::Inspector(Session& session, Selection& selection, ClusterActions& actions, QWidget* parent)
    : QScrollArea(parent)
    , m_ui(std::make_unique<Ui::Inspector>())
    , m_session(session)
    , m_selection(selection)
    , m_clusterActions(actions)
{
    m_ui->setupUi(this);
    m_ui->facts->setHorizontalSpacing(14);
    connect(&session, &Session::snapshotChanged, this, &Inspector::refresh);
    connect(&session, &Session::actorChanged, this, &Inspector::refresh);
    connect(&selection, &Selection::changed, this, &Inspector::refresh);
    refresh();
}

Inspector::~Inspector() = default;

void Inspector::refresh()
{
    const auto& state = m_session.state();
    const auto id = m_selection.job();
    const auto node = m_selection.node() < state.config->nodes.count() ? m_selection.node() : std::nullopt;
    const auto nodeActions = node ? m_clusterActions.forNode(*node) : Actions();
    if (const auto* job = id ? state.jobs.find(*id) : nullptr) {
        auto actions = job->isFinished() ? timeActions(job->started) : m_clusterActions.forJobs({job->id});
        actions.insert(actions.end(), nodeActions.begin(), nodeActions.end());
        display(Details::ofJob(*job, state), std::move(actions));
    } else if (id) {
        showJobFromHistory(*id);
    } else {
        display(node ? Details::ofNode(*node, state) : Details::ofCluster(state), nodeActions);
    }
}

void Inspector::showJobFromHistory(JobId id)
{
    m_session.readFinishedJobs({.ids = {id}, .limit = 1}, this, [this, id](const std::vector<JobRecord>& records) {
        if (m_selection.job() != id || m_session.state().jobs.find(id) != nullptr)
            return;
        if (records.empty())
            display(Details::ofAbsentJob(id), {});
        else
            display(Details::ofRecord(records.front(), m_session.state()), timeActions(records.front().started));
    });
}

Inspector::Actions Inspector::timeActions(std::optional<Time> started)
{
    if (!started)
        return {};
    return {{tr("Go to its start"), [this, time = *started] {
                 m_session.setPlaying(false);
                 m_session.seek(time);
             }}};
}

void Inspector::display(const Details& details, Actions actions)
{
    m_ui->title->setText(details.title);
    m_ui->stateBadge->display(details.state, details.stateColour);
    showText(m_ui->subtitle, details.subtitle);
    showText(m_ui->note, details.note);
    m_ui->progress->setVisible(details.progress.has_value());
    m_ui->progress->setValue(static_cast<int>(details.progress.value_or(0) * m_ui->progress->maximum()));
    displayFacts(details);

    // The buttons stay while their words do, or one could vanish under a click while the clock runs.
    const bool sameButtons =
        std::ranges::equal(actions, m_actions, {}, &ClusterActions::Action::text, &ClusterActions::Action::text);
    m_actions = std::move(actions);
    if (!sameButtons)
        displayActions();
}

void Inspector::displayFacts(const Details& details)
{
    auto* form = m_ui->facts;
    while (form->rowCount() > details.facts.size())
        form->removeRow(form->rowCount() - 1);
    while (form->rowCount() < details.facts.size()) {
        auto* value = plainLabel("value");
        value->setFont(look::literalFont());
        value->setWordWrap(true);
        value->setTextInteractionFlags(Qt::TextSelectableByMouse);
        value->setMinimumWidth(1);
        form->addRow(plainLabel("muted"), value);
    }
    for (int row = 0; row < form->rowCount(); ++row) {
        qobject_cast<QLabel*>(form->itemAt(row, QFormLayout::LabelRole)->widget())->setText(details.facts[row].first);
        qobject_cast<QLabel*>(form->itemAt(row, QFormLayout::FieldRole)->widget())->setText(details.facts[row].second);
    }
}

void Inspector::displayActions()
{
    while (auto* item = m_ui->actionLayout->takeAt(0)) {
        item->widget()->hide();
        item->widget()->deleteLater();
        delete item;
    }
    const int count = static_cast<int>(m_actions.size());
    for (int index = 0; index < count; ++index) {
        auto* button = new QPushButton(m_actions[index].text);
        connect(button, &QPushButton::clicked, this, [this, index] { std::function(m_actions[index].trigger)(); });
        const bool aloneInRow = index % 2 == 0 && index + 1 == count;
        m_ui->actionLayout->addWidget(button, index / 2, index % 2, 1, aloneInRow ? 2 : 1);
    }
}

} // namespace toroid
