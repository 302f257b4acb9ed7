// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "commands/core/invocation.h"

namespace toroid {

/// What the words and options of an sreport line ask for, and the runs that the report is made from.
struct SreportRequest {
    Invocation& invocation;
    const Options& options;
    /// Whole hours.
    TimeSpan period;
    Words tres{"cpu"};
    Words format;
    Words accounts;
    Words users;
    Words partitions;
    std::vector<std::int64_t> sizeBounds{50, 250, 500, 1000};
    int topCount = 10;
    bool isTree = false;
    bool groupsAccounts = false;
    bool isFlat = false;
    bool listsSubaccounts = false;
    bool countsJobs = false;
    /// For `-t`. The unit is 0 for percentages alone.
    int secondsPerUnit = 60;
    bool showsPercent = false;
    std::string unitName = "Minutes";
    /// The runs that waited or ran within the period. Each has an account.
    std::vector<JobRecord> runs;

    /// The part of the period that the history covers.
    [[nodiscard]] TimeSpan recordedPeriod() const;
    /// Returns the amount of a TRES times the seconds that the run had it within `span`.
    [[nodiscard]] double usedBy(const JobRecord& run, const std::string& name, TimeSpan span) const;
    /// The amount of a TRES that the cluster has.
    [[nodiscard]] std::int64_t capacityOf(const std::string& name) const;
    [[nodiscard]] std::string formatUsage(double seconds, double total) const;
    [[nodiscard]] int usageWidth() const;
    void printTitle(std::string_view title, std::string_view unitLine, bool withLength = true) const;
    [[nodiscard]] std::string usageUnitLine() const;
};

std::int64_t tresOfRun(const JobRecord& run, const std::string& name);
std::int64_t tresOfNode(const NodeConfig& node, const std::string& name, const ClusterConfig& config);

Result<> reportAccountsByUser(const SreportRequest& request);
Result<> reportUsersByAccount(const SreportRequest& request);
Result<> reportTopUsers(const SreportRequest& request);
Result<> reportJobSizes(const SreportRequest& request);
Result<> reportUtilization(const SreportRequest& request);

} // namespace toroid
