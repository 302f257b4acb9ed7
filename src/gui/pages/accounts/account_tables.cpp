// SPDX-License-Identifier: GPL-3.0-only
#include "gui/pages/accounts/account_tables.h"

#include "cluster/tracked_resources.h"
#include "gui/session/theme.h"
#include "gui/session/wording.h"

#include <QLocale>

namespace toroid {
namespace {

using TableCell = CellTable::Cell;

constexpr double nearlyFull = 0.9;
constexpr QChar emSpace(0x2003);

TableCell countOrBlank(std::int64_t count)
{
    return {count != 0 ? Wording::number(count) : QString(), count};
}

void addJob(AccountTables::Activity& activity, const Job& job, const ClusterConfig& config)
{
    ++(job.isPending() ? activity.waiting : activity.running);
    if (job.isRunning()) {
        activity.units += config.unitsOf(job.size());
        activity.gpus += gpuCountIn(job.size().gres);
    }
}

void addActivityCells(CellTable::Row& row, const AccountTables::Activity& activity)
{
    row.cells.insert(row.cells.end(), {countOrBlank(activity.running), countOrBlank(activity.waiting),
                                       countOrBlank(activity.units), countOrBlank(activity.gpus)});
}

QString limitAmount(const LimitUse& limit, std::int64_t amount)
{
    return limit.unit == LimitUse::Unit::Minutes     ? Wording::duration(std::chrono::minutes(amount))
           : limit.unit == LimitUse::Unit::Megabytes ? Wording::memory(amount)
                                                     : Wording::number(amount);
}

} // namespace

AccountTables AccountTables::of(const ClusterState& state)
{
    AccountTables tables{.config = state.config, .shares = fairShares(state), .limits = limitUses(state)};
    const auto& shares = tables.shares;
    std::map<std::tuple<std::string_view, std::string_view, std::string_view>, std::size_t> positions;
    std::vector<std::size_t> parents;
    for (std::vector<std::size_t> path; const auto& share : shares) {
        path.resize(share.depth);
        positions.emplace(std::tuple<std::string_view, std::string_view, std::string_view>(share.account, share.user,
                                                                                           share.partition),
                          parents.size());
        const auto parent = path.empty() ? shares.size() : path.back();
        path.push_back(parents.size());
        parents.push_back(parent);
    }
    tables.shareActivities.resize(shares.size());
    for (const auto* job : state.jobs.all()) {
        if (job->isFinished())
            continue;
        addJob(tables.qosActivities[job->terms.firstQos()], *job, *state.config);
        const auto account = shareAccountOf(job->terms.account);
        auto found = positions.find({account, job->request->user, job->terms.partition});
        found = found != positions.end() ? found : positions.find({account, job->request->user, ""});
        for (auto index = found != positions.end() ? found->second : shares.size(); index < shares.size();
             index = parents[index])
            addJob(tables.shareActivities[index], *job, *state.config);
    }
    return tables;
}

void AccountTables::addActivityHeadings(std::vector<TableModel::Heading>& headings) const
{
    using enum TableModel::Heading::Kind;
    headings.insert(headings.end(),
                    {{"running", tr("Running"), 7, Number},
                     {"waiting", tr("Waiting"), 7, Number},
                     {"units", Wording::resource(trackedResourcesOf(*config).front().name, *config), 7, Number},
                     {"gpus", tr("GPUs"), 6, Number, contains(config->gresTypes, "gpu")}});
}

std::vector<TableModel::Heading> AccountTables::shareHeadings() const
{
    using enum TableModel::Heading::Kind;
    const bool hasUsage = config->priority.multifactor;
    std::vector<TableModel::Heading> headings{{"name", tr("Account or user"), 20},
                                              {"shares", tr("Shares"), 7, Number},
                                              {"normalised", tr("Entitled to"), 12, Number},
                                              {"usage", tr("Has used"), 12, Number, hasUsage},
                                              {"factor", tr("Fair-share"), 12, Number, hasUsage}};
    addActivityHeadings(headings);
    headings.push_back({"qos", tr("QOS"), 12});
    return headings;
}

CellTable::Row AccountTables::shareRow(std::size_t index) const
{
    const auto& share = shares[index];
    const bool isUser = !share.user.empty();
    auto name = toQString(isUser ? share.user : share.account);
    if (!share.partition.empty())
        name = tr("%1 on %2").arg(name, toQString(share.partition));
    const auto part = [](double fraction) { return TableCell{Wording::percent(fraction), fraction, fraction}; };
    const auto* association = config->accounting.findForJob(share.account, share.user, share.partition);
    CellTable::Row row{toQString(fmt::format("{}\n{}\n{}", share.account, share.user, share.partition)),
                       {{QString(share.depth, emSpace) + name},
                        {share.depth == 0  ? QString()
                         : share.rawShares ? Wording::number(*share.rawShares)
                                           : tr("parent's")},
                        share.depth == 0 ? TableCell() : part(share.normalisedShares),
                        share.depth == 0 ? TableCell() : part(share.effectiveUsage),
                        isUser ? TableCell{QLocale().toString(share.factor, 'f', 2), share.factor, share.factor,
                                           Theme::instance().success()}
                               : TableCell()}};
    addActivityCells(row, shareActivities[index]);
    row.cells.push_back({association != nullptr ? Wording::list(association->qos) : QString()});
    return row;
}

std::vector<TableModel::Heading> AccountTables::qosHeadings() const
{
    using enum TableModel::Heading::Kind;
    std::vector<TableModel::Heading> headings{
        {"name", tr("QOS"), 20}, {"priority", tr("Priority"), 8, Number}, {"factor", tr("Usage factor"), 11, Number}};
    addActivityHeadings(headings);
    headings.push_back({"preempts", tr("Preempts"), 12});
    return headings;
}

CellTable::Row AccountTables::qosRow(const Qos& qos) const
{
    CellTable::Row row{toQString(qos.name),
                       {{toQString(qos.name)}, {Wording::number(qos.priority)}, {QLocale().toString(qos.usageFactor)}}};
    const auto activity = qosActivities.find(qos.name);
    addActivityCells(row, activity != qosActivities.end() ? activity->second : Activity());
    row.cells.push_back({Wording::list(qos.preempts)});
    return row;
}

std::vector<TableModel::Heading> AccountTables::limitHeadings()
{
    using enum TableModel::Heading::Kind;
    return {{"subject", tr("Whose jobs"), 16},
            {"limit", tr("Limit"), 26},
            {"use", tr("In use"), 24, Number},
            {"stopped", tr("Jobs held back"), 11, Number},
            {"owner", tr("Set in"), 16}};
}

CellTable::Row AccountTables::limitRow(const LimitUse& limit)
{
    const auto& theme = Theme::instance();
    const auto bound = limitAmount(limit, limit.bound);
    const auto fraction = limit.usedFraction();
    const auto colour = !limit.stoppedJobs.empty() ? theme.danger()
                        : fraction >= nearlyFull   ? theme.warning()
                                                   : theme.accent();
    return {toQString(fmt::format("{}\n{}\n{}", limit.owner.name(), limit.title(), limit.subject())),
            {{limit.used ? toQString(limit.subject()) : tr("Each job")},
             {toQString(limit.title())},
             limit.used
                 ? TableCell{tr("%1 of %2").arg(limitAmount(limit, *limit.used), bound), fraction, fraction, colour}
                 : TableCell{bound, -1},
             countOrBlank(std::ssize(limit.stoppedJobs)),
             {toQString(limit.owner.name())}}};
}

bool AccountTables::concerns(const LimitUse& limit, const Share& share)
{
    const auto& owner = limit.owner;
    if (share.depth == 0
        || (owner.account == share.account && (owner.user.empty() || share.user.empty() || owner.user == share.user)))
        return true;
    return limit.account == share.account || (!share.user.empty() && limit.user == share.user);
}

} // namespace toroid
