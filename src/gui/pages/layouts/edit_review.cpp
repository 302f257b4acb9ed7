// SPDX-License-Identifier: GPL-3.0-only
#include "gui/pages/layouts/edit_review.h"

#include "base/shell_words.h"
#include "forecast/impact.h"
#include "gui/actions/impact_label.h"
#include "gui/session/wording.h"

#include <QDeadlineTimer>

namespace toroid {
namespace {

constexpr std::size_t maxUndoableEdits = 50;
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
    , m_previewTask(session.worker())
{
    const auto cancelIfReadOnly = [this] {
        if (m_previewer && !m_session.mayAdminister())
            cancel();
    };
    connect(&session, &Session::actorChanged, this, cancelIfReadOnly);
    connect(&session, &Session::snapshotChanged, this, cancelIfReadOnly);
    connect(&tree, &LayoutTree::structureChanged, this, &EditReview::cancel);
    connect(&session, &Session::clusterChanged, this, [this] {
        m_appliedEdits.clear();
        m_runningEdit.reset();
        cancel();
    });
}

void EditReview::propose(const Words& command, const std::string& key)
{
    if (m_isApplying || m_runningEdit || m_tree.layout() == nullptr)
        return;
    m_isUndo = m_wasOutdated = false;
    m_previewer = std::bind_front(previewEdit, command, m_tree.layout()->name(), key);
    computePreview(std::bind_front(&EditReview::open, this));
}

bool EditReview::canUndo() const
{
    const auto edits = m_tree.layout() != nullptr ? m_appliedEdits.find(m_tree.layout()->name()) : m_appliedEdits.end();
    return edits != m_appliedEdits.end() && !edits->second.empty();
}

void EditReview::proposeUndo()
{
    if (m_isApplying || m_runningEdit || !canUndo() || !m_session.mayAdminister())
        return;
    m_isUndo = true;
    m_wasOutdated = false;
    m_previewer = std::bind_front(previewUndo, m_appliedEdits[m_tree.layout()->name()].back());
    computePreview(std::bind_front(&EditReview::open, this));
}

void EditReview::computePreview(std::function<void(const EditPreviewPtr&)> done)
{
    m_previewTask.run([previewer = m_previewer, snapshot = m_session.snapshot(),
                       caller = m_session.caller()] { return previewer(snapshot->present, caller); },
                      [this, done = std::move(done)](const Result<EditPreviewPtr>& preview) {
                          if (!m_previewer)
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
    m_impactSummary = hasQueue ? tr("Working out the effect on the jobs that wait…") : tr("No job is waiting.");
    m_delaysJobs = false;
    emit impactChanged();
    if (!hasQueue) {
        m_impactTask.cancel();
        return;
    }
    m_impactTask.run(
        [preview = m_preview](const Progress& progress) {
            const QDeadlineTimer deadline(editImpactTimeout);
            return impactOf(preview->before, preview->after->state(),
                            [&] { return progress.report(0) && !deadline.hasExpired(); });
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

/// The values may have changed since the preview. Then the user gets a new preview, and nothing is applied.
void EditReview::apply()
{
    if (!isOpen() || std::exchange(m_isApplying, true))
        return;
    computePreview([this](const EditPreviewPtr& preview) {
        m_wasOutdated = preview->edit.changes != m_preview->edit.changes;
        if (m_wasOutdated) {
            open(preview);
        } else {
            m_runningEdit = preview;
            runCommands(preview, 0);
        }
    });
}

void EditReview::runCommands(const EditPreviewPtr& preview, std::size_t first)
{
    if (first == preview->commands.size()) {
        finish(preview);
        return;
    }
    m_session.run(preview->commands[first], this, [this, preview, first](const CommandResult& result) {
        // Another cluster has been opened, which must get neither the remaining commands nor the undo.
        if (preview != m_runningEdit)
            return;
        if (result.error) {
            m_runningEdit.reset();
            close(tr("Refused: %1").arg(toQString(result.error->message())));
        } else {
            runCommands(preview, first + 1);
        }
    });
}

void EditReview::finish(const EditPreviewPtr& preview)
{
    auto& edits = m_appliedEdits[preview->edit.layout.name()];
    if (m_isUndo && !edits.empty())
        edits.pop_back();
    else if (!m_isUndo && !preview->edit.changes.empty())
        edits.push_back(preview->edit);
    if (edits.size() > maxUndoableEdits)
        edits.erase(edits.begin());
    m_runningEdit.reset();
    cancel();
    emit applied();
}

QString EditReview::title() const
{
    if (!isOpen())
        return {};
    const auto count = static_cast<int>(m_preview->edit.changes.size());
    if (count == 0)
        return tr("No value will change");
    return (m_isUndo ? tr("%1 value(s) will be restored", nullptr, count)
                     : tr("%1 value(s) will change", nullptr, count))
        .arg(Wording::number(count));
}

QVariantList EditReview::changeRows() const
{
    QVariantList rows;
    if (!isOpen())
        return rows;
    int unlistedCount = 0;
    for (const auto& [change, hostList, count] : m_preview->groups) {
        if (std::cmp_less(rows.size(), maxListedGroups))
            rows.append(reviewRow(toQString(hostList), toQString(m_preview->edit.layout.keys()[change.key].name),
                                  change.text()));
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
    if (!isOpen() || !m_preview->before.power || !m_preview->after->state().power)
        return rows;
    const auto& before = m_preview->before;
    const auto& after = m_preview->after->state();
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
    const auto& after = m_preview->after->state();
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
    QString text;
    for (std::size_t index = 0; isOpen() && index < m_preview->commands.size(); ++index) {
        text += toQString(quotedLine(m_preview->commands[index])) + u'\n';
        if (text.size() > maxShownTextLength)
            return text.left(maxShownTextLength) + u'…';
    }
    return text.trimmed();
}

} // namespace toroid
