// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/pages/layouts/layout_tree.h"
#include "gui/session/session.h"

namespace toroid {

/// The values of the tree's current entity, a row for each key of the layout, and the command that changes one.
class EntityEditor : public StableListModel {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The window provides it")
    Q_PROPERTY(QString title READ title NOTIFY changed)
    Q_PROPERTY(QString subtitle READ subtitle NOTIFY changed)
    /// Why no value can be changed; empty if some can.
    Q_PROPERTY(QString lock READ lock NOTIFY changed)
    /// Why the last change was refused.
    Q_PROPERTY(QString refusal MEMBER m_refusal NOTIFY refusalChanged)
    /// Both as scontrol spells them.
    Q_PROPERTY(QString direction MEMBER m_direction NOTIFY spreadChanged)
    Q_PROPERTY(QString consolidation MEMBER m_consolidation NOTIFY spreadChanged)

public:
    enum Role : std::uint16_t { KeyRole = Qt::UserRole, ValueRole, EditableRole, FormulaRole };

    EntityEditor(Session& session, LayoutTree& tree, QObject* parent = nullptr);

    [[nodiscard]] QString title() const;
    [[nodiscard]] QString subtitle() const;
    [[nodiscard]] QString lock() const;

    /// `input` is a value, or `+=`, `-=`, `*=` or `/=` and a number.
    [[nodiscard]] Words commandFor(int row, const QString& input) const;
    Q_INVOKABLE [[nodiscard]] QString commandLine(int row, const QString& input) const;
    Q_INVOKABLE void send(int row, const QString& input);
    Q_INVOKABLE void dismissRefusal() { refuse({}); }

    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] QHash<int, QByteArray> roleNames() const override;

signals:
    void changed();
    void refusalChanged();
    void spreadChanged();
    /// What was typed has been taken, or was meant for another entity.
    void inputSpent();

private:
    void follow();
    void refuse(const QString& message);
    [[nodiscard]] const LayoutEntity* entity() const;
    [[nodiscard]] QString formulaOf(const LayoutKey& key) const;

    Session& m_session;
    LayoutTree& m_tree;
    /// The layout's name and the entity's.
    std::pair<std::string, std::string> m_subject;
    /// The keys that the entity has come first. The order stands while the entity does, so no row moves under an edit.
    std::vector<int> m_keys;
    std::size_t m_keyCount = 0;
    QString m_refusal;
    QString m_direction = QStringLiteral("None");
    QString m_consolidation = QStringLiteral("Sum");
};

} // namespace toroid
