// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "history/queries/run_statistics.h"
#include "studies/comparison.h"

#include <QCoreApplication>
#include <QStringList>

namespace toroid {

/// The data of one chart, for the screen or for an exported file.
struct Figure {
    Q_DECLARE_TR_FUNCTIONS(Figure)

public:
    enum class Kind : std::uint8_t {
        /// Lines plot values over `span`.
        Lines,
        /// Columns and Bars have a label for each value.
        Columns,
        Bars,
        /// Scatter plots one duration against another.
        Scatter,
    };
    /// How the values are labelled: a Fraction as a percentage, and a Duration from a number of seconds.
    enum class Unit : std::uint8_t { Fraction, Count, Duration };

    struct Series {
        QString name;
        /// Where each value is plotted: at a time in Unix seconds, at the index of its label, or for Scatter at a
        /// duration in seconds.
        QList<double> keys;
        QList<double> values;
    };

    QString title;
    Kind kind = Kind::Lines;
    Unit unit = Unit::Count;
    TimeSpan span;
    QStringList labels;
    QList<Series> series;

    /// Has a line each for the unit of load, memory and GPUs, as far as the cluster tracks them.
    static Figure ofUtilisation(const LoadSeries& load, const ClusterConfig& config);
    static Figure ofQueue(const LoadSeries& load);
    static Figure ofQueues(const Comparison& comparison);
    static Figure ofWaitBySize(const RunStatistics& statistics, bool countsCpus);
    static Figure ofTimeLimitUse(const RunStatistics& statistics);
    static Figure ofUsage(const QString& title, const std::vector<RunStatistics::Share>& shares);
};

/// The History page's charts, and a sentence that summarises the same jobs.
struct HistoryFigures {
    Q_DECLARE_TR_FUNCTIONS(HistoryFigures)

public:
    /// The charts are in reading order, three to a row.
    QList<Figure> figures;
    QString summary;

    static Result<HistoryFigures> read(Database& history, const JobSearch& search, const ClusterConfig& config);
};

} // namespace toroid
