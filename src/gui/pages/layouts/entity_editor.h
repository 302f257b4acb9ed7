// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/kit/stable_list_model.h"
#include "gui/pages/layouts/edit_review.h"

namespace toroid {

/// Lists the values of the tree's current entity, one row for each key, and proposes the command that changes one.
class EntityEditor : public StableListModel {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The window provides it")
    Q_PROPERTY(QString title READ title NOTIFY changed)
    Q_PROPERTY(QString subtitle READ subtitle NOTIFY changed)
    /// Why no value can be changed, or an empty string if editing is possible.
    Q_PROPERTY(QString readOnlyReason READ readOnlyReason NOTIFY changed)
    /// The values of scontrol's Direction= and Consolidation=, which spread a change to other entities.
    Q_PROPERTY(QString direction MEMBER m_direction NOTIFY spreadChanged)
    Q_PROPERTY(QString consolidation MEMBER m_consolidation NOTIFY spreadChanged)

public:
    enum Role : std::uint16_t { KeyRole = Qt::UserRole, ValueRole, EditableRole, FormulaRole };

    EntityEditor(Session& session, LayoutTree& tree, EditReview& review, QObject* parent = nullptr);

    [[nodiscard]] QString title() const;
    [[nodiscard]] QString subtitle() const;
    [[nodiscard]] QString readOnlyReason() const;

    /// Returns the `Key=value` arguments of `scontrol update layouts=NAME` for the row. `input` is a value, or one of
    /// `+=`, `-=`, `*=` and `/=` followed by a number. An empty one removes the value.
    [[nodiscard]] Words settingsFor(int row, const QString& input) const;
    Q_INVOKABLE [[nodiscard]] QString commandLine(int row, const QString& input) const;
    Q_INVOKABLE void propose(int row, const QString& input);

    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] QHash<int, QByteArray> roleNames() const override;

signals:
    void changed();
    void spreadChanged();
    /// Emitted when the typed text should be discarded, because it was applied or another entity is now current.
    void inputDiscarded();

private:
    void reload();
    [[nodiscard]] const LayoutEntity* entity() const;
    [[nodiscard]] QString describeFormula(const LayoutKey& key) const;

    Session& m_session;
    LayoutTree& m_tree;
    EditReview& m_review;
    /// The names of the current layout and entity.
    std::pair<std::string, std::string> m_layoutAndEntity;
    /// The key number of each row. Keys for which the entity has a value come first. The order is kept while the entity
    /// stays current, so that no row moves while it is edited.
    std::vector<int> m_keyByRow;
    std::size_t m_layoutKeyCount = 0;
    /// The row and the input of the edit that is under review.
    std::optional<std::pair<int, QString>> m_proposal;
    QString m_direction = QStringLiteral("None");
    QString m_consolidation = QStringLiteral("Sum");
};

} // namespace toroid
