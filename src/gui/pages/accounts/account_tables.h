// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "forecast/limit_use.h"
#include "gui/kit/cell_table.h"
#include "scheduler/priority/fair_share.h"

#include <QCoreApplication>

namespace toroid {

/// What the Accounts page shows of one state.
struct AccountTables {
    Q_DECLARE_TR_FUNCTIONS(AccountTables)

public:
    /// What someone's unfinished jobs add up to.
    struct Activity {
        int running = 0;
        int waiting = 0;
        std::int64_t units = 0;
        std::int64_t gpus = 0;
    };

    std::shared_ptr<const ClusterConfig> config;
    std::vector<Share> shares;
    /// For each of `shares`, with the accounts and users below it.
    std::vector<Activity> shareActivities;
    std::map<std::string, Activity> qosActivities;
    std::vector<LimitUse> limits;

    /// This reads every job, so don't call it on the GUI thread.
    static AccountTables of(const ClusterState& state);

    [[nodiscard]] std::vector<TableModel::Heading> shareHeadings() const;
    [[nodiscard]] CellTable::Row shareRow(std::size_t index) const;
    [[nodiscard]] std::vector<TableModel::Heading> qosHeadings() const;
    [[nodiscard]] CellTable::Row qosRow(const Qos& qos) const;
    static std::vector<TableModel::Heading> limitHeadings();
    static CellTable::Row limitRow(const LimitUse& limit);

    /// Returns whether the limit is set in this line of the tree, or counts its jobs.
    static bool concerns(const LimitUse& limit, const Share& share);

private:
    void addActivityHeadings(std::vector<TableModel::Heading>& headings) const;
};

} // namespace toroid
