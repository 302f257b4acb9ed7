// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "hardware/features/mode_balance.h"

#include <QObject>
#include <QVariantList>
#include <QtQml/qqmlregistration.h>

namespace toroid {

/// Summarises the shown moment for the Features page: which mode has too few nodes (is "short"), how many nodes each
/// mode has and how many the queue wants, and the totals of boots and HBM.
class ModeSummary : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The window provides it")
    /// Each row is a map that describes one ModeBalance. A cluster without modes has none.
    Q_PROPERTY(QVariantList rows MEMBER m_rows NOTIFY changed)
    Q_PROPERTY(bool hasShortage MEMBER m_hasShortage NOTIFY changed)
    Q_PROPERTY(QString headline MEMBER m_headline NOTIFY changed)
    Q_PROPERTY(QString explanation MEMBER m_explanation NOTIFY changed)
    /// The text of the button that relieves the shortage, or an empty string if that isn't possible.
    Q_PROPERTY(QString remedyText MEMBER m_remedyText NOTIFY changed)
    /// Each total is a map with a `name` and a `value`.
    Q_PROPERTY(QVariantList totals MEMBER m_totals NOTIFY changed)
    /// The `name` of the row that filters the table, or an empty string.
    Q_PROPERTY(QString chosen READ chosen WRITE choose NOTIFY chosenChanged)

public:
    using QObject::QObject;

    void show(const ClusterState& state, bool mayAdminister);

    [[nodiscard]] QString chosen() const { return m_chosenName; }
    void choose(const QString& name);
    /// Chooses the row `distance` below the chosen one. Moving above the first row chooses none.
    Q_INVOKABLE void step(int distance);
    [[nodiscard]] std::optional<Bitset> chosenNodes() const;

    /// Returns the nodes to reboot and their new modes, to relieve the chosen row if it is short, or else the largest
    /// shortage.
    [[nodiscard]] const NodeModes& remedy() const { return m_remedy; }

signals:
    void changed();
    void chosenChanged();
    void remedyRequested();

private:
    /// `fullScale` is the number of nodes that a bar of full width stands for.
    [[nodiscard]] static QVariantMap rowOf(const ModeBalance& balance, double fullScale, const ClusterConfig& config);
    void describeShortages(const ClusterState& state, bool mayAdminister);
    /// Says why the remedy reboots this many nodes, which may be fewer than the jobs want.
    [[nodiscard]] static QString explainRemedy(const ModeBalance& shortage, int nodeCount);
    void countTotals(const ClusterState& state);
    [[nodiscard]] qsizetype chosenIndex() const;

    std::vector<ModeBalance> m_balances;
    QVariantList m_rows;
    bool m_hasShortage = false;
    QString m_headline;
    QString m_explanation;
    NodeModes m_remedy;
    QString m_remedyText;
    QVariantList m_totals;
    QString m_chosenName;
};

/// Formats nodes or node-hours, with one decimal if the amount is below 100 and not whole. No positive amount shows as
/// 0.
QString fractionalNumber(double amount);

} // namespace toroid
