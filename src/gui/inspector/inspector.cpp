// SPDX-License-Identifier: GPL-3.0-only
#include "gui/inspector/inspector.h"

#include "gui/inspector/run_panel.h"
#include "gui/kit/style.h"
#include "gui/session/theme.h"
#include "gui/session/wording.h"
#include "ui_inspector.h"

#include <QMenu>
#include <QPushButton>
#include <QTextDocument>

namespace toroid {
namespace {

/// The width of both margins plus the gap between two buttons.
constexpr int buttonRowSpacing = 34;

QLabel* factLabel(const char* role)
{
    auto* label = style::plainLabel(role);
    label->setAlignment(Qt::AlignLeft | Qt::AlignTop);
    return label;
}

/// Deletes a layout's widgets. If one has the focus, `focusTarget` gets the focus. Otherwise Qt would pick any control,
/// where the next key press might do harm.
void clearLayout(QLayout& layout, QWidget& focusTarget)
{
    while (auto* item = layout.takeAt(0)) {
        if (item->widget()->hasFocus())
            focusTarget.setFocus();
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
    , m_runPanel(new RunPanel(session))
    , m_explainTask(session.worker())
    , m_explainThrottle(std::chrono::milliseconds(500), [this] { requestExplanation(); })
    , m_topologyTask(session.worker())
{
    m_ui->setupUi(this);
    m_ui->facts->setHorizontalSpacing(14);
    m_ui->closeButton->setIcon(style::icon("close"));
    connect(m_ui->closeButton, &QToolButton::clicked, &selection, &Selection::clear);
    m_ui->contentLayout->insertWidget(m_ui->contentLayout->indexOf(m_ui->facts), m_runPanel);
    connect(&session, &Session::snapshotChanged, this, &Inspector::refresh);
    connect(&session, &Session::actorChanged, this, &Inspector::refresh);
    connect(&selection, &Selection::changed, this, [this] {
        m_jobReference.reset();
        refresh();
    });
    connect(&session, &Session::clusterChanged, this, [this] { m_explanation.reset(); });
    connect(m_runPanel, &RunPanel::inspected, this, &Inspector::refresh);
    connect(&Theme::instance(), &Theme::changed, this, &Inspector::refresh);
    refresh();
}

Inspector::~Inspector() = default;

void Inspector::refresh()
{
    const auto& state = m_session.state();
    if (const auto reference = m_selection.reference(state))
        m_jobReference = reference;
    // The selection may be left over from a configuration with more nodes.
    const auto node = m_selection.node() < state.config->nodes.count() ? m_selection.node() : std::nullopt;
    const auto& area = m_selection.area();
    const bool areaIsInCluster = area.nodes.next(state.config->nodes.count()) == Bitset::none;
    const auto* job = state.jobs.find(m_selection.job().value_or(0));
    const auto* partition = state.findPartition(m_selection.partition().value_or(""));
    const auto* reservation = state.findReservation(m_selection.reservation().value_or(""));
    const auto nodes = m_selection.severalNodes() & Bitset::filled(state.config->nodes.count());
    const bool isSeveral = m_selection.severalJobs().size() > 1 || nodes.count() > 1;
    showNodeTopology(job == nullptr && !m_jobReference && !isSeveral ? node : std::nullopt);
    if (isSeveral || (job == nullptr && !m_jobReference))
        m_runPanel->follow(std::nullopt);
    if (nodes.count() > 1)
        display(Details::ofNodes(nodes, state), m_clusterActions.forNodes(nodes));
    else if (isSeveral)
        display(Details::ofJobs(m_selection.severalJobs(), state), m_clusterActions.forJobs(m_selection.severalJobs()));
    else if (job != nullptr)
        showJob(*job, node);
    else if (m_jobReference)
        showJobFromHistory(*m_jobReference);
    else if (node)
        display(Details::ofNode(*node, state), m_clusterActions.forNodes({*node}));
    else if (partition != nullptr)
        display(Details::ofPartition(*partition, state), m_clusterActions.forPartitions({partition->name}));
    else if (reservation != nullptr)
        display(Details::ofReservation(*reservation, state), m_clusterActions.forReservation(*reservation));
    else if (const auto frontEnd = m_selection.frontEnd(); frontEnd && contains(state.config->frontEnds, *frontEnd))
        display(Details::ofFrontEnd(*frontEnd, state), m_clusterActions.forFrontEnds({*frontEnd}));
    else if (const auto* block = state.findBlock(m_selection.block().value_or("")))
        display(Details::ofBlock(*block, state), m_clusterActions.forBlocks({block->name}));
    else if (!area.nodes.empty() && areaIsInCluster)
        display(Details::ofArea(area, state), m_clusterActions.forArea(area));
    else
        display({}, {});
}

void Inspector::showJob(const Job& job, std::optional<int> node)
{
    const auto& state = m_session.state();
    auto details = Details::ofJob(job, state);
    if (job.isPending() && m_explanation && m_explanation->first == job.id)
        details.addExplanation(m_explanation->second, state);
    if (job.isPending() && m_lastExplainRequest != std::pair(m_session.snapshot(), job.id))
        m_explainThrottle.request();

    auto actions = job.isFinished() || m_session.snapshot()->isReadOnly() ? goToStartActions(job.started) : Actions();
    std::ranges::move(m_clusterActions.forJobs({job.id}), std::back_inserter(actions));
    if (node) {
        actions.push_back({tr("Show %1").arg(toQString(state.config->nodes[*node].name)),
                           [this, node] { m_selection.select(std::nullopt, node); }});
    }
    displayRun(recordOf(job, state), std::move(details), std::move(actions));
}

void Inspector::displayRun(const JobRecord& record, Details details, Actions actions)
{
    m_runPanel->follow(record);
    if (const auto* inspection = m_runPanel->inspection(); inspection != nullptr && record.ended) {
        if (inspection->run.details.steps != record.details.steps)
            details.facts = Details::ofRecord(inspection->run, m_session.state()).facts;
        if (!details.note.isEmpty())
            details.note = toQString(inspection->ending);
        std::ranges::move(m_clusterActions.forInspection(*inspection), std::inserter(actions, actions.begin()));
    }
    display(details, std::move(actions));
}

void Inspector::showNodeTopology(std::optional<int> node)
{
    const auto source = node ? NodeTopologySource::of(*node, m_session.state()) : std::nullopt;
    if (!source)
        m_ui->inside->hide();
    else if (source != m_topologySource)
        m_topologyTask.runAfterCurrent([source = *source] { return source.topology(); },
                                       [this](const NodeTopology& topology) {
                                           m_ui->inside->setTopology(topology);
                                           m_ui->inside->setVisible(m_topologySource.has_value());
                                       });
    m_topologySource = source;
}

void Inspector::requestExplanation()
{
    const auto* job = m_session.state().jobs.find(m_selection.job().value_or(0));
    if (job == nullptr || !job->isPending())
        return;
    m_lastExplainRequest = {m_session.snapshot(), job->id};
    m_explainTask.runAfterCurrent(
        [snapshot = m_session.snapshot(), job] { return JobExplanation(job->id, explain(*job, snapshot->state)); },
        [this](const JobExplanation& explanation) {
            m_explanation = explanation;
            refresh();
        });
}

void Inspector::showJobFromHistory(const JobReference& reference)
{
    // An array's id matches all its tasks, so a search for one task can't stop at the first row.
    const JobQuery query{.ids = {reference.id}, .limit = reference.arrayIndex ? std::nullopt : std::optional(1)};
    m_session.readFinishedJobs(query, this, [this, reference](const std::vector<JobRecord>& records) {
        const auto& state = m_session.state();
        if (m_jobReference != reference || m_selection.severalJobs().size() > 1
            || state.jobs.find(m_selection.job().value_or(0)) != nullptr)
            return;
        const auto record =
            reference.arrayIndex ? std::ranges::find(records, reference, &JobRecord::userFacingId) : records.begin();
        if (record == records.end())
            m_runPanel->follow(std::nullopt);
        if (const auto jobsInState = state.jobsNamed(reference); !jobsInState.empty())
            showJob(*jobsInState.front(), std::nullopt);
        else if (record == records.end())
            display(Details::ofJobWithoutRecord(reference, state, m_session.snapshot()->present), {});
        else
            displayRun(*record, Details::ofRecord(*record, state), goToStartActions(record->started));
    });
}

Inspector::Actions Inspector::goToStartActions(std::optional<Time> started)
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
    if (std::exchange(m_isEmpty, details.title.isEmpty()) != details.title.isEmpty())
        emit emptinessChanged();
    m_ui->title->setText(details.title);
    m_ui->stateBadge->display(details.state, details.stateColour);
    style::setTextOrHide(m_ui->subtitle, details.subtitle);
    style::setTextOrHide(m_ui->note, details.note);
    m_ui->progress->setVisible(details.progress.has_value());
    m_ui->progress->setValue(static_cast<int>(details.progress.value_or(0) * m_ui->progress->maximum()));
    style::setTextOrHide(m_ui->advice, details.advice);
    displayLinks(details);
    displayFacts(details);

    // Rebuild the buttons only if their texts changed. Otherwise one could vanish during a click while the clock runs.
    const auto appearanceOf = [](const ClusterActions::Action& action) {
        return std::tie(action.text, action.obstacle);
    };
    const bool sameButtons = std::ranges::equal(actions, m_actions, {}, appearanceOf, appearanceOf);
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
        auto* value = factLabel("value");
        value->setFont(style::literalFont());
        value->setWordWrap(true);
        value->setTextInteractionFlags(Qt::TextSelectableByMouse);
        value->setMinimumWidth(1);
        form->addRow(factLabel("muted"), value);
    }
    for (int row = 0; row < form->rowCount(); ++row) {
        qobject_cast<QLabel*>(form->itemAt(row, QFormLayout::LabelRole)->widget())->setText(details.facts[row].first);
        qobject_cast<QLabel*>(form->itemAt(row, QFormLayout::FieldRole)->widget())->setText(details.facts[row].second);
    }
}

void Inspector::displayLinks(const Details& details)
{
    style::setTextOrHide(m_ui->linksTitle, details.links.isEmpty() ? QString() : details.linksTitle);
    const bool sameLinks = std::ranges::equal(details.links, m_links, {}, &Details::Link::text, &Details::Link::text);
    m_links = details.links;
    if (sameLinks)
        return;
    clearLayout(*m_ui->linkLayout, *this);
    for (const auto& link : std::as_const(m_links)) {
        const auto text = fontMetrics().elidedText(link.text, Qt::ElideRight, minimumWidth() - 40);
        auto* button = new QPushButton(QString(text).replace(u'&', QStringLiteral("&&")));
        button->setProperty("role", QStringLiteral("link"));
        button->setCursor(Qt::PointingHandCursor);
        connect(button, &QPushButton::clicked, this, [this, link] {
            if (link.job)
                m_selection.select(link.job);
            else if (!link.frontEnd.empty())
                m_selection.selectFrontEnd(link.frontEnd);
            else
                m_selection.selectReservation(link.reservation);
        });
        m_ui->linkLayout->addWidget(button);
    }
}

void Inspector::displayActions()
{
    clearLayout(*m_ui->actionLayout, *this);
    std::vector<QPushButton*> buttons;
    // NOLINTNEXTLINE(modernize-loop-convert): each button keeps its index
    for (std::size_t index = 0; index < m_actions.size(); ++index) {
        if (!isCommon(m_actions[index]))
            continue;
        auto* button = buttons.emplace_back(new QPushButton(m_actions[index].text));
        style::setRole(button, "tight");
        button->setEnabled(m_actions[index].obstacle.isEmpty());
        const auto& obstacle = m_actions[index].obstacle;
        button->setToolTip(obstacle.isEmpty() ? QString() : Qt::convertFromPlainText(obstacle, Qt::WhiteSpaceNormal));
        // The trigger is copied, because running it may replace m_actions.
        connect(button, &QPushButton::clicked, this, [this, index] { std::function(m_actions[index].trigger)(); });
    }
    if (buttons.size() < m_actions.size()) {
        buttons.push_back(new QPushButton(tr("More")));
        auto* menu = new QMenu(buttons.back());
        buttons.back()->setMenu(menu);
        connect(menu, &QMenu::aboutToShow, this, [this, menu] {
            auto menuActions = m_actions;
            std::erase_if(menuActions, isCommon);
            menu->clear();
            ClusterActions::fill(*menu, menuActions);
        });
    }
    // Put the buttons that need a whole row first, so that the rest can go two to a row.
    const auto narrowButtons = std::ranges::stable_partition(buttons, [this](const QPushButton* button) {
        return button->sizeHint().width() > (minimumWidth() - buttonRowSpacing) / 2;
    });
    const auto wideButtonCount = narrowButtons.begin() - buttons.begin();
    for (int index = 0, row = 0; index < std::ssize(buttons); ++row) {
        const bool isPair = index >= wideButtonCount && index + 1 < std::ssize(buttons);
        m_ui->actionLayout->addWidget(buttons[index++], row, 0, 1, isPair ? 1 : 2);
        if (isPair)
            m_ui->actionLayout->addWidget(buttons[index++], row, 1);
    }
}

} // namespace toroid
