// SPDX-License-Identifier: GPL-3.0-only
#include "gui/inspector/inspector.h"

#include "gui/inspector/run_panel.h"
#include "gui/kit/style.h"
#include "gui/session/theme.h"
#include "gui/session/wording.h"
#include "ui_inspector.h"

#include <QMenu>
#include <QPushButton>
#include <ranges>

namespace toroid {
namespace {

/// The margins and the gap between two.
constexpr int roomAroundButtons = 34;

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

/// Qt would pass the focus of a button that goes on to any other control, where the next key might do harm.
void empty(QLayout& layout, QWidget& heirOfFocus)
{
    while (auto* item = layout.takeAt(0)) {
        if (item->widget()->hasFocus())
            heirOfFocus.setFocus();
        item->widget()->hide();
        item->widget()->deleteLater();
        delete item;
    }
}

bool isCommon(const ClusterActions::Action& action)
{
    return action.kind == ClusterActions::Action::Kind::Common;
}

} // namespace

Inspector::Inspector(Session& session, Selection& selection, ClusterActions& actions, QWidget* parent)
    : QScrollArea(parent)
    , m_ui(std::make_unique<Ui::Inspector>())
    , m_session(session)
    , m_selection(selection)
    , m_clusterActions(actions)
    , m_run(new RunPanel(session))
    , m_why(session,
            [this](const Explained& explained) {
                m_explained = explained;
                refresh();
            })
    , m_whyThrottle(std::chrono::milliseconds(500), [this] { askWhy(); })
    , m_topology(session, [this](const NodeTopology& topology) {
        m_ui->inside->setTopology(topology);
        m_ui->inside->setVisible(m_inside.has_value());
    })
{
    m_ui->setupUi(this);
    m_ui->facts->setHorizontalSpacing(14);
    m_ui->contentLayout->insertWidget(m_ui->contentLayout->indexOf(m_ui->facts), m_run);
    connect(&session, &Session::snapshotChanged, this, &Inspector::refresh);
    connect(&session, &Session::actorChanged, this, &Inspector::refresh);
    connect(&selection, &Selection::changed, this, [this] {
        m_reference.reset();
        refresh();
    });
    connect(&session, &Session::clusterChanged, this, [this] { m_explained.reset(); });
    connect(&Theme::instance(), &Theme::changed, this, &Inspector::refresh);
    refresh();
}

Inspector::~Inspector() = default;

void Inspector::refresh()
{
    const auto& state = m_session.state();
    if (const auto reference = m_selection.reference(state))
        m_reference = reference;
    const auto node = m_selection.node() < state.config->nodes.count() ? m_selection.node() : std::nullopt;
    const auto* job = state.jobs.find(m_selection.job().value_or(0));
    const auto* partition = state.findPartition(m_selection.partition().value_or(""));
    const auto* reservation = state.findReservation(m_selection.reservation().value_or(""));
    showInside(job == nullptr && !m_reference ? node : std::nullopt);
    if (job == nullptr && !m_reference)
        m_run->follow(std::nullopt);
    if (job != nullptr)
        showJob(*job, node);
    else if (m_reference)
        showJobFromHistory(*m_reference);
    else if (node)
        display(Details::ofNode(*node, state), m_clusterActions.forNodes({*node}));
    else if (partition != nullptr)
        display(Details::ofPartition(*partition, state), m_clusterActions.forPartitions({partition->name}));
    else if (reservation != nullptr)
        display(Details::ofReservation(*reservation, state), m_clusterActions.forReservation(*reservation));
    else if (const auto* block = state.findBlock(m_selection.block().value_or("")))
        display(Details::ofBlock(*block, state), m_clusterActions.forBlocks({block->name}));
    else if (const auto& area = m_selection.area(); !area.nodes.empty() && state.config->torus)
        display(Details::ofArea(area, state), m_clusterActions.forArea(area));
    else
        display(Details::ofCluster(state), {});
}

void Inspector::showJob(const Job& job, std::optional<int> node)
{
    const auto& state = m_session.state();
    auto details = Details::ofJob(job, state);
    m_run->follow(recordOf(job, state));
    if (job.isPending() && m_explained && m_explained->first == job.id)
        details.addExplanation(m_explained->second, state);
    if (job.isPending() && m_asked != std::pair(m_session.snapshot(), job.id))
        m_whyThrottle.request();

    auto actions = job.isFinished() || m_session.snapshot()->isReadOnly() ? timeActions(job.started) : Actions();
    std::ranges::move(m_clusterActions.forJobs({job.id}), std::back_inserter(actions));
    if (node) {
        actions.push_back({tr("Show %1").arg(toQString(state.config->nodes[*node].name)),
                           [this, node] { m_selection.select(std::nullopt, node); }});
    }
    display(details, std::move(actions));
}

void Inspector::showInside(std::optional<int> node)
{
    const auto inside = node ? NodeInside::of(*node, m_session.state()) : std::nullopt;
    if (!inside)
        m_ui->inside->hide();
    else if (inside != m_inside)
        m_topology.ask([inside = *inside] { return inside.topology(); });
    m_inside = inside;
}

void Inspector::askWhy()
{
    const auto* job = m_session.state().jobs.find(m_selection.job().value_or(0));
    if (job == nullptr || !job->isPending())
        return;
    m_asked = {m_session.snapshot(), job->id};
    m_why.ask([snapshot = m_session.snapshot(), job] { return Explained(job->id, explain(*job, snapshot->state)); });
}

void Inspector::showJobFromHistory(const JobReference& reference)
{
    // An array's id finds all of its tasks, of which the one that is wanted may be any.
    const JobQuery query{.ids = {reference.id}, .limit = reference.task ? std::nullopt : std::optional(1)};
    m_session.readFinishedJobs(query, this, [this, reference](const std::vector<JobRecord>& records) {
        const auto& state = m_session.state();
        if (m_reference != reference || state.jobs.find(m_selection.job().value_or(0)) != nullptr)
            return;
        const auto record =
            reference.task ? std::ranges::find(records, reference, &JobRecord::reference) : records.begin();
        m_run->follow(record != records.end() ? std::optional(*record) : std::nullopt);
        if (const auto live = state.jobsNamed(reference); !live.empty())
            showJob(*live.front(), std::nullopt);
        else if (record == records.end())
            display(Details::ofAbsentJob(reference), {});
        else
            display(Details::ofRecord(*record, state), timeActions(record->started));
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
    showText(m_ui->advice, details.advice);
    displayLinks(details);
    displayFacts(details);

    // The buttons stay while their words do, or one could vanish under a click while the clock runs.
    const auto lookOf = [](const ClusterActions::Action& action) { return std::tie(action.text, action.obstacle); };
    const bool sameButtons = std::ranges::equal(actions, m_actions, {}, lookOf, lookOf);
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
        value->setFont(style::literalFont());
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

void Inspector::displayLinks(const Details& details)
{
    showText(m_ui->linksTitle, details.links.isEmpty() ? QString() : details.linksTitle);
    const bool same = std::ranges::equal(details.links, m_links, {}, &Details::Link::text, &Details::Link::text);
    m_links = details.links;
    if (same)
        return;
    empty(*m_ui->linkLayout, *this);
    for (const auto& link : std::as_const(m_links)) {
        const auto text = fontMetrics().elidedText(link.text, Qt::ElideRight, minimumWidth() - 40);
        auto* button = new QPushButton(QString(text).replace(u'&', QStringLiteral("&&")));
        button->setProperty("role", QStringLiteral("link"));
        button->setCursor(Qt::PointingHandCursor);
        connect(button, &QPushButton::clicked, this, [this, link] {
            if (link.job)
                m_selection.select(link.job);
            else
                m_selection.selectReservation(link.reservation);
        });
        m_ui->linkLayout->addWidget(button);
    }
}

void Inspector::displayActions()
{
    empty(*m_ui->actionLayout, *this);
    std::vector<QPushButton*> buttons;
    for (const auto index : std::views::iota(0U, m_actions.size())) {
        if (!isCommon(m_actions[index]))
            continue;
        buttons.push_back(new QPushButton(m_actions[index].text));
        style::setRole(buttons.back(), "tight");
        buttons.back()->setEnabled(m_actions[index].obstacle.isEmpty());
        buttons.back()->setToolTip(m_actions[index].obstacle);
        connect(buttons.back(), &QPushButton::clicked, this,
                [this, index] { std::function(m_actions[index].trigger)(); });
    }
    if (buttons.size() < m_actions.size()) {
        buttons.push_back(new QPushButton(tr("More")));
        auto* menu = new QMenu(buttons.back());
        buttons.back()->setMenu(menu);
        connect(menu, &QMenu::aboutToShow, this, [this, menu] {
            auto rest = m_actions;
            std::erase_if(rest, isCommon);
            menu->clear();
            ClusterActions::fill(*menu, rest);
        });
    }
    // Those that need a whole row come first, so that the others pair up.
    const auto narrow = std::ranges::stable_partition(buttons, [this](const QPushButton* button) {
        return button->sizeHint().width() > (minimumWidth() - roomAroundButtons) / 2;
    });
    const auto wide = narrow.begin() - buttons.begin();
    for (int index = 0, row = 0; index < std::ssize(buttons); ++row) {
        const bool isPair = index >= wide && index + 1 < std::ssize(buttons);
        m_ui->actionLayout->addWidget(buttons[index++], row, 0, 1, isPair ? 1 : 2);
        if (isPair)
            m_ui->actionLayout->addWidget(buttons[index++], row, 1);
    }
}

} // namespace toroid
