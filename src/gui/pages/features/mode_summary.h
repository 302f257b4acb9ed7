// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/session/mode_census.h"

#include <QObject>
#include <QVariantList>
#include <QtQml/qqmlregistration.h>

namespace toroid {

/// The summary at the top of the Features page: nodes and waiting jobs by mode, and HBM in use. A KNL's MCDRAM and NUMA
/// modes form a matrix, and each other group of modes is one row below it. Features that exclude no others share rows.
class ModeSummary : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The window provides it")
    /// The matrix's column headings, which are the NUMA modes. The list is empty if there is no matrix.
    Q_PROPERTY(QStringList headings MEMBER m_headings NOTIFY changed)
    /// Each row is a map with a `title` and `cells`.
    Q_PROPERTY(QVariantList rows MEMBER m_rows NOTIFY changed)
    Q_PROPERTY(int columnCount MEMBER m_columnCount NOTIFY changed)
    /// Each total is a map with a `name` and a `value`.
    Q_PROPERTY(QVariantList totals MEMBER m_totals NOTIFY changed)
    Q_PROPERTY(QString hbmText MEMBER m_hbmText NOTIFY changed)
    Q_PROPERTY(double hbmShare MEMBER m_hbmShare NOTIFY changed)
    /// The `key` of the cell that filters the table, or an empty string.
    Q_PROPERTY(QString chosen READ chosen WRITE choose NOTIFY chosenChanged)

public:
    using QObject::QObject;

    void show(const ClusterState& state);

    [[nodiscard]] QString chosen() const { return m_chosenKey; }
    void choose(const QString& key);
    /// Chooses the next or previous cell. The arrow keys call this.
    Q_INVOKABLE void step(int distance);
    [[nodiscard]] std::optional<Bitset> chosenNodes() const;

signals:
    void changed();
    void chosenChanged();

private:
    void addMatrix(const ModeCensus& census, const ModeGroup& mcdram, const ModeGroup& numa);
    void addGroups(const ModeCensus& census, std::span<const ModeGroup> groups);
    void addRow(const QString& title, const QVariantList& cells);
    [[nodiscard]] QVariant makeCell(const ModeCensus& census, const std::vector<ModeCensus::Choice>& choices);
    void countNodes(const ClusterState& state);

    QStringList m_headings;
    QVariantList m_rows;
    int m_columnCount = 0;
    QVariantList m_totals;
    QString m_hbmText;
    double m_hbmShare = 0;
    QString m_chosenKey;
    int m_nodeCount = 0;
    /// The cells' keys in reading order.
    QStringList m_keys;
    std::map<QString, Bitset> m_nodesByCell;
};

} // namespace toroid
