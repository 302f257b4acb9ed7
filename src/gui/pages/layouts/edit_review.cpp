// SPDX-License-Identifier: GPL-3.0-only
#include "gui/pages/layouts/edit_review.h"

#include "base/shell_words.h"
#include "commands/scontrol/scontrol.h"
#include "forecast/impact.h"
#include "gui/actions/impact_label.h"
#include "gui/session/wording.h"
#include "history/queries/layout_edits.h"

#include <QDeadlineTimer>

namespace toroid {
namespace {

constexpr std::size_t maxListedGroups = 100;
constexpr qsizetype maxShownTextLength = 400;
constexpr std::chrono::seconds editImpactTimeout{3};

QVariant reviewRow(const QString& label, const QString& detail, const QString& change)
{
    return QVariantMap{{"label", label.left(maxShownTextLength)}, {"detail", detail}, {"change", change}};
}

} // namespace

EditReview::EditReview(Session& session, LayoutTree& tree, QObject* parent)
    : QObject(parent)
    , m_session(session)
    , m_tree(tree)
    , m_undoStatusTask(session.worker())
    , m_previewTask(session.worker())
{
    const auto cancelIfReadOnly = [this] {
        if (m_previewer && !m_session.mayAdminister())
            cancel();
    };
    connect(&session, &Session::actorChanged, this, cancelIfReadOnly);
    connect(&session, &Session::snapshotChanged, this, cancelIfReadOnly);
    connect(&tree, &LayoutTree::structureChanged, this, &EditReview::cancel);
    connect(&tree, &LayoutTree::structureChanged, this, &EditReview::canUndoChanged);
    for (const auto change : {&LayoutTree::structureChanged, &LayoutTree::changed})
        connect(&tree, change, this, &EditReview::updateUndoStatus);
    connect(&session, &Session::clusterChanged, this, [this] {
        m_undoStatus.reset();
        emit canUndoChanged();
        m_runningEdit.reset();
        cancel();
    });
}

Words EditReview::updateCommand(const std::string& layoutName, const Words& settings)
{
    Words words{"scontrol", "update", "layouts=" + layoutName};
    words.insert(words.end(), settings.begin(), settings.end());
    return words;
}

void EditReview::propose(const std::string& layoutName, const Words& settings)
{
    if (m_isApplying || m_runningEdit || m_tree.layout() == nullptr)
        return;
    m_isUndo = m_wasOutdated = false;
    m_commandLine = updateCommand(layoutName, settings);
    m_previewer = [layoutName, settings](Database& /*history*/, const ClusterState& state, const Actor& actor) {
        return previewLayoutUpdate(layoutName, settings, state, actor);
    };
    computePreview(std::bind_front(&EditReview::open, this));
}

bool EditReview::canUndo() const
{
    return m_undoStatus && m_undoStatus->hasEdit && m_tree.layout() != nullptr
           && m_tree.layout()->name() == m_undoStatus->layout.name();
}

void EditReview::updateUndoStatus()
{
    if (m_tree.layout() == nullptr || m_tree.layout()->isLive())
        return;
    const auto read = [knownStatus = m_undoStatus, name = m_tree.layout()->name(),
                       snapshot = m_session.snapshot()](Database& history) -> Result<UndoStatus> {
        const auto& layout = *TRY(findEditableLayout(name, snapshot->present));
        if (knownStatus && &knownStatus->layout.shape() == &layout.shape()
            && valueChangesBetween(knownStatus->layout, layout).empty())
            return *knownStatus;
        // If the history can't be read, the undo is offered, so that trying it shows the error.
        const auto edit = latestLayoutEdit(history, name, snapshot->present.now);
        return UndoStatus{.layout = layout, .hasEdit = !edit || edit->has_value()};
    };
    m_undoStatusTask.run(m_session.reading<UndoStatus>(read), [this](const Result<UndoStatus>& status) {
        m_undoStatus = status ? std::optional(*status) : std::nullopt;
        emit canUndoChanged();
    });
}

void EditReview::proposeUndo()
{
    if (m_isApplying || m_runningEdit || m_tree.layout() == nullptr || !m_session.mayAdminister())
        return;
    m_isUndo = true;
    m_wasOutdated = false;
    m_commandLine = {"layout", "undo", m_tree.layout()->name()};
    m_previewer = std::bind_front(previewLayoutUndo, m_tree.layout()->name());
    computePreview(std::bind_front(&EditReview::open, this));
}

void EditReview::computePreview(std::function<void(const EditPreviewPtr&)> done)
{
    const auto compute = [previewer = m_previewer, line = m_commandLine, snapshot = m_session.snapshot(),
                          actor = m_session.caller().actor](Database& history) -> Result<EditPreviewPtr> {
        return std::make_shared<const EditPreview>(TRY(previewer(history, snapshot->present, actor)), line);
    };
    m_previewTask.run(m_session.reading<EditPreviewPtr>(compute),
                      [this, done = std::move(done)](const Result<EditPreviewPtr>& preview) {
                          const bool wasCancelled = !m_previewer;
                          if (wasCancelled)
                              return;
                          if (preview)
                              done(*preview);
                          else
                              close(tr("Refused: %1").arg(toQString(preview.error().message())));
                      });
}

void EditReview::open(const EditPreviewPtr& preview)
{
    m_preview = preview;
    m_isApplying = false;
    m_errorText.clear();
    m_tree.showPreview(preview);
    predictImpact();
    emit changed();
}

void EditReview::cancel()
{
    close({});
}

void EditReview::close(const QString& errorText)
{
    m_previewer = {};
    m_preview.reset();
    m_isApplying = false;
    m_errorText = errorText;
    m_impactTask.cancel();
    m_tree.showPreview(nullptr);
    emit changed();
}

void EditReview::predictImpact()
{
    const bool hasQueue = !m_preview->before.index.queue.empty();
    m_impactDetails.clear();
    m_impactSummary = !m_preview->affectsJobs() ? tr("No job depends on these values.")
                      : hasQueue                ? tr("Working out the effect on the jobs that wait…")
                                                : tr("No job is waiting.");
    m_delaysJobs = false;
    emit impactChanged();
    if (!hasQueue || !m_preview->affectsJobs()) {
        m_impactTask.cancel();
        return;
    }
    m_impactTask.run(
        [preview = m_preview](const Progress& progress) {
            const QDeadlineTimer deadline(editImpactTimeout);
            // The progress is reported only to learn whether the task has been cancelled.
            const auto shouldContinue = [&] { return progress.report(0) && !deadline.hasExpired(); };
            return impactOf(preview->before, preview->after, shouldContinue);
        },
        [this, preview = m_preview](const Impact& impact) {
            if (preview != m_preview)
                return;
            m_delaysJobs = !impact.delays.empty();
            m_impactSummary = ImpactLabel::describeImpact(impact, ImpactLabel::maxShiftsInLabel, preview->before);
            if (m_delaysJobs) {
                m_impactDetails = std::exchange(m_impactSummary, tr("%Ln waiting job(s) would start later.", nullptr,
                                                                    static_cast<int>(impact.delays.size())));
            }
            emit impactChanged();
        });
}

/// Previews the edit once more. If the values have changed since the preview that the user saw, the new preview is
/// shown and nothing is applied.
void EditReview::apply()
{
    if (!isOpen() || std::exchange(m_isApplying, true))
        return;
    computePreview([this](const EditPreviewPtr& preview) {
        const auto* undo = preview->undo();
        m_wasOutdated = preview->changes != m_preview->changes
                        || (undo != nullptr && (m_preview->undo() == nullptr || *undo != *m_preview->undo()));
        if (m_wasOutdated)
            open(preview);
        else
            run(preview);
    });
}

void EditReview::run(const EditPreviewPtr& preview)
{
    m_runningEdit = preview;
    m_session.run(preview->commandLine, this, [this, preview](const CommandResult& result) {
        // Ignore the result if another cluster has been opened meanwhile.
        if (preview != m_runningEdit)
            return;
        m_runningEdit.reset();
        if (result.error) {
            close(tr("Refused: %1").arg(toQString(result.error->message())));
            return;
        }
        // An undo uses up its edit even if it changes no value, and updateUndoStatus() wouldn't notice that by itself.
        m_undoStatus.reset();
        updateUndoStatus();
        cancel();
        emit applied();
    });
}

QString EditReview::title() const
{
    if (!isOpen())
        return {};
    const auto count = static_cast<int>(m_preview->changes.size());
    if (count == 0)
        return tr("No value will change");
    return (m_isUndo ? tr("%1 value(s) will be restored", nullptr, count)
                     : tr("%1 value(s) will change", nullptr, count))
        .arg(Wording::number(count));
}

QString EditReview::editOrigin() const
{
    const auto* undo = isOpen() ? m_preview->undo() : nullptr;
    if (undo == nullptr)
        return {};
    return tr("This undoes the edit that %1 made on %2.")
        .arg(toQString(m_preview->editingUser), Wording::moment(undo->editTime));
}

QVariantList EditReview::changeRows() const
{
    QVariantList rows;
    if (!isOpen())
        return rows;
    int unlistedCount = 0;
    for (const auto& [change, hostList, count] : m_preview->groups) {
        if (std::cmp_less(rows.size(), maxListedGroups))
            rows.append(reviewRow(toQString(hostList), toQString(m_preview->layout.keys()[change.key].name),
                                  textOfChange(change)));
        else
            unlistedCount += count;
    }
    if (unlistedCount > 0)
        rows.append(reviewRow(tr("And %1 more.").arg(Wording::number(unlistedCount)), {}, {}));
    return rows;
}

QVariantList EditReview::powerRows() const
{
    QVariantList rows;
    if (!isOpen() || !m_preview->before.power || !m_preview->after.power)
        return rows;
    const auto& before = m_preview->before;
    const auto& after = m_preview->after;
    const auto addRow = [&](const QString& label, std::int64_t oldWatts, std::int64_t newWatts) {
        if (oldWatts != newWatts)
            rows.append(
                reviewRow({}, label, tr("%1 → %2 W").arg(Wording::number(oldWatts), Wording::number(newWatts))));
    };
    addRow(tr("Draw"), before.index.load.watts, after.index.load.watts);
    if (before.powerCap > 0)
        addRow(tr("Cap left"), before.powerCap - before.index.load.watts, after.powerCap - after.index.load.watts);
    addRow(tr("All idle"), before.power->floorWatts, after.power->floorWatts);
    addRow(tr("All busy"), before.power->maxWatts, after.power->maxWatts);
    if (rows.isEmpty())
        rows.append(reviewRow({}, tr("The draw stays the same."), {}));
    return rows;
}

QString EditReview::warning() const
{
    if (!isOpen())
        return {};
    QStringList lines;
    if (m_wasOutdated)
        lines.append(tr("The values changed in the meantime, so nothing was applied. Check them again."));
    if (const int count = m_preview->overwrittenCount; count > 0)
        lines.append(tr("This overwrites %Ln later change(s).", nullptr, count));
    const auto& after = m_preview->after;
    if (after.power && after.powerCap > 0 && after.index.load.watts > after.powerCap) {
        lines.append((after.power->floorWatts > after.powerCap
                          ? tr("The idle nodes alone would exceed the cap of %1.")
                          : tr("The draw would exceed the cap of %1. Running jobs go on."))
                         .arg(Wording::watts(after.powerCap)));
    }
    return lines.join(u'\n');
}

QString EditReview::commandText() const
{
    const auto text = isOpen() ? toQString(quotedLine(m_preview->commandLine)) : QString();
    return text.size() > maxShownTextLength ? text.left(maxShownTextLength) + u'…' : text;
}

} // namespace toroid
