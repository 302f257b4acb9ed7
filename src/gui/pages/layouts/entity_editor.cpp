// SPDX-License-Identifier: GPL-3.0-only
#include "gui/pages/layouts/entity_editor.h"

#include "base/shell_words.h"
#include "gui/session/wording.h"

#include <numeric>

namespace toroid {

EntityEditor::EntityEditor(Session& session, LayoutTree& tree, EditReview& review, QObject* parent)
    : StableListModel(parent)
    , m_session(session)
    , m_tree(tree)
    , m_review(review)
{
    for (const auto change : {&LayoutTree::changed, &LayoutTree::currentChanged})
        connect(&tree, change, this, &EntityEditor::reload);
    connect(&session, &Session::actorChanged, this, &EntityEditor::reload);
    connect(&review, &EditReview::applied, this, &EntityEditor::inputDiscarded);
    // The editor keeps its entity during a review, and catches up afterwards.
    connect(&review, &EditReview::changed, this, &EntityEditor::reload);
    connect(this, &EntityEditor::spreadChanged, this, [this] {
        if (m_proposal && m_review.isOpen())
            propose(m_proposal->first, m_proposal->second);
    });
    reload();
}

const LayoutEntity* EntityEditor::entity() const
{
    return m_tree.layout() != nullptr ? &m_tree.layout()->entities()[m_tree.current()] : nullptr;
}

void EntityEditor::reload()
{
    const auto* layout = m_tree.layout();
    if (layout == nullptr || m_review.isOpen())
        return;
    const std::pair layoutAndEntity(layout->name(), entity()->name);
    if (std::exchange(m_layoutAndEntity, layoutAndEntity) != layoutAndEntity
        || m_layoutKeyCount != layout->keys().size()) {
        m_layoutKeyCount = layout->keys().size();
        std::vector<int> keys(layout->keys().size());
        std::iota(keys.begin(), keys.end(), 0);
        const auto keysWithoutValue =
            std::ranges::stable_partition(keys, [&](int key) { return layout->get(m_tree.current(), key) != nullptr; });
        // Keep a row for a missing value only if the user could fill it in.
        keys.erase(std::remove_if(keysWithoutValue.begin(), keys.end(),
                                  [&](int key) { return layout->isLive() || layout->keys()[key].formula; }),
                   keys.end());
        replaceRows(static_cast<int>(keys.size()), [&] { m_keyByRow = std::move(keys); });
        m_proposal.reset();
        m_review.cancel();
        emit inputDiscarded();
    } else {
        emitAllRowsChanged();
    }
    emit changed();
}

QString EntityEditor::title() const
{
    return entity() != nullptr ? toQString(entity()->name) : QString();
}

QString EntityEditor::subtitle() const
{
    if (entity() == nullptr)
        return {};
    Words parents;
    for (const int parent : m_tree.layout()->parentsOf(m_tree.current()))
        parents.push_back(m_tree.layout()->entities()[parent].name);
    const auto type = entity()->type.empty() ? tr("Entity") : toQString(entity()->type);
    return parents.empty() ? (m_tree.layout()->roots().size() > 1 ? tr("%1, a root") : tr("%1, the root")).arg(type)
                           : tr("%1 in %2").arg(type, Wording::list(parents));
}

QString EntityEditor::readOnlyReason() const
{
    if (m_tree.layout() == nullptr || m_tree.layout()->isLive())
        return tr("A live layout follows the cluster, so its values can't be set.");
    if (m_tree.layout()->keys().empty())
        return tr("This layout has no values. Its file can give it some.");
    if (m_session.snapshot()->isReplay)
        return tr("The past can't be changed. Now returns to the present.");
    return m_session.mayAdminister() ? QString() : tr("Only an administrator can change these values.");
}

QString EntityEditor::describeFormula(const LayoutKey& key) const
{
    if (!key.formula)
        return {};
    const auto sourceKey = key.formula->source;
    const auto source = sourceKey ? toQString(m_tree.layout()->keys()[*sourceKey].name) : QString();
    switch (key.formula->kind) {
    case Formula::Kind::Sum: return tr("the sum of %1 below").arg(source);
    case Formula::Kind::Mean: return tr("the mean of %1 below").arg(source);
    case Formula::Kind::Min: return tr("the least %1 below").arg(source);
    case Formula::Kind::Max: return tr("the most %1 below").arg(source);
    case Formula::Kind::Count: return tr("the number of entities below");
    case Formula::Kind::ParentSum: return tr("the sum of its parents' %1").arg(source);
    case Formula::Kind::Share: return tr("its share of its parents' %1").arg(source);
    }
    return {};
}

QVariant EntityEditor::data(const QModelIndex& index, int role) const
{
    // Check the range, because the tree switches layouts before these rows are updated.
    const auto* layout = m_tree.layout();
    const int keyIndex = index.isValid() && index.row() < std::ssize(m_keyByRow) ? m_keyByRow[index.row()] : -1;
    if (layout == nullptr || keyIndex < 0 || keyIndex >= std::ssize(layout->keys()))
        return {};
    const auto& key = layout->keys()[keyIndex];
    const auto* value = layout->get(m_tree.current(), keyIndex);
    switch (role) {
    case KeyRole: return toQString(key.name);
    case ValueRole: return value != nullptr ? toQString(formatValue(*value)) : QString();
    case EditableRole: return !key.formula && !key.isReadOnly && readOnlyReason().isEmpty();
    case FormulaRole: return describeFormula(key);
    default: return {};
    }
}

QHash<int, QByteArray> EntityEditor::roleNames() const
{
    return {{KeyRole, "key"}, {ValueRole, "value"}, {EditableRole, "isEditable"}, {FormulaRole, "formula"}};
}

Words EntityEditor::settingsFor(int row, const QString& input) const
{
    const auto text = input.trimmed();
    const auto key = data(index(row), KeyRole).toString();
    const bool hasOperator = text.size() >= 2 && text[1] == u'=' && QStringLiteral("+-*/").contains(text[0]);
    const auto assignment = hasOperator ? text.first(2) + text.sliced(2).trimmed() : QString(u'=' + text);
    Words words{"entity=" + m_layoutAndEntity.second,
                (text.isEmpty() ? QStringLiteral("Unset=") + key : key + assignment).toStdString()};
    if (m_direction != u"None") {
        words.push_back("Direction=" + m_direction.toStdString());
        words.push_back("Consolidation=" + m_consolidation.toStdString());
    }
    return words;
}

QString EntityEditor::commandLine(int row, const QString& input) const
{
    return toQString(quotedLine(EditReview::updateCommand(m_layoutAndEntity.first, settingsFor(row, input))));
}

void EntityEditor::propose(int row, const QString& input)
{
    m_review.propose(m_layoutAndEntity.first, settingsFor(row, input));
    m_proposal = {row, input};
}

} // namespace toroid
