// SPDX-License-Identifier: GPL-3.0-only
#include "gui/session/wording.h"

#include "cluster/tracked_resources.h"
#include "slurmtext/time_text.h"
#include "slurmtext/units.h"

#include <QLocale>
#include <QRegularExpression>

#include <ranges>

namespace toroid {

using namespace std::chrono_literals;

namespace {

/// Formats three significant digits in the largest unit that fits. Each unit is 1,000 times the one before.
QString formatWithUnit(double amount, const QStringList& units)
{
    constexpr double roundsTo1000 = 999.5;
    qsizetype unit = 0;
    for (; amount >= roundsTo1000 && unit + 1 < units.size(); ++unit)
        amount /= 1000;
    return units[unit].arg(amount < roundsTo1000 ? QLocale().toString(amount, 'g', 3)
                                                 : Wording::number(std::llround(amount)));
}

} // namespace

QString Wording::number(std::int64_t value)
{
    // The C locale leaves out the separators that make 49,152 readable.
    static const QLocale locale = QLocale() == QLocale::c() ? QLocale(QLocale::English) : QLocale();
    return locale.toString(static_cast<qlonglong>(value));
}

QString Wording::percent(double fraction)
{
    return tr("%1%").arg(QLocale().toString(100 * fraction, 'f', 0));
}

QString Wording::duration(Seconds duration)
{
    if (duration >= unlimited)
        return tr("unlimited");
    if (duration < 1min)
        return tr("%1 s").arg(duration.count());
    if (duration < 1h)
        return tr("%1 min").arg(duration / 1min);
    if (duration < 24h) {
        const auto minutes = duration % 1h / 1min;
        return minutes == 0 ? tr("%1 h").arg(duration / 1h) : tr("%1 h %2 min").arg(duration / 1h).arg(minutes);
    }
    const auto hours = duration % 24h / 1h;
    return hours == 0 ? tr("%1 d").arg(duration / 24h) : tr("%1 d %2 h").arg(duration / 24h).arg(hours);
}

QString Wording::moment(Time time)
{
    return QLocale().toString(dateTime(time), tr("d MMM HH:mm"));
}

QString Wording::withMoments(const std::string& text)
{
    static const QRegularExpression isoTime(QStringLiteral(R"((?<![=\w])\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d)"));
    auto result = toQString(text);
    for (auto match = isoTime.match(result); match.hasMatch();
         match = isoTime.match(result, match.capturedStart() + 1)) {
        if (const auto time = parseIsoTime(match.captured().toStdString()))
            result.replace(match.capturedStart(), match.capturedLength(), moment(*time));
    }
    return result;
}

QString Wording::resource(std::string_view name, const ClusterConfig& config)
{
    const auto afterPrefix = [&](std::string_view prefix) {
        return toQString(std::string(name.substr(prefix.size())));
    };
    if (name.starts_with(licenceTresPrefix))
        return tr("%1 licences").arg(afterPrefix(licenceTresPrefix));
    if (constexpr std::string_view typedGpu = "gres/gpu:"; name.starts_with(typedGpu))
        return tr("%1 GPUs").arg(afterPrefix(typedGpu));
    return name == tres::gpus     ? tr("GPUs")
           : name == tres::cpus   ? tr("CPUs")
           : name == tres::memory ? tr("Memory")
           : name == tres::nodes  ? sizeUnit(config)
                                  : afterPrefix(gresTresPrefix);
}

QString Wording::resourceShare(std::string_view name, std::int64_t used, std::int64_t total)
{
    return name == tres::memory ? tr("%1 of %2").arg(memory(used), memory(total))
           : name == "gres/hbm" ? hbm(used, total)
                                : share(used, total);
}

QString Wording::fullMoment(Time time)
{
    return QLocale().toString(dateTime(time), tr("ddd d MMM yyyy  HH:mm:ss"));
}

QString Wording::size(std::int64_t computeNodes, const ClusterConfig& config)
{
    const auto count = static_cast<int>(std::min<std::int64_t>(computeNodes, anyNodeCount));
    return (config.traits().nodesHoldComputeNodes ? tr("%1 c-node(s)", nullptr, count)
                                                  : tr("%1 node(s)", nullptr, count))
        .arg(number(computeNodes));
}

QString Wording::units(std::int64_t count, const ClusterConfig& config)
{
    if (!config.select.sharesNodes())
        return size(count, config);
    return count == 1 ? tr("1 CPU") : tr("%1 CPUs").arg(number(count));
}

QString Wording::memory(std::int64_t megabytes)
{
    if (megabytes < 1024)
        return tr("%1 MB").arg(number(megabytes));
    const bool isTerabytes = megabytes >= std::int64_t{1024} * 1024;
    const double amount = static_cast<double>(megabytes) / (isTerabytes ? 1024 * 1024 : 1024);
    return (isTerabytes ? tr("%1 TB") : tr("%1 GB")).arg(QLocale().toString(amount, 'g', amount < 999 ? 3 : 4));
}

QString Wording::hbm(std::int64_t used, std::int64_t total)
{
    return tr("%1 of %2").arg(used > 0 ? memory(used / megabyte) : number(0), memory(total / megabyte));
}

QString Wording::watts(std::int64_t watts)
{
    return formatWithUnit(static_cast<double>(watts), {tr("%1 W"), tr("%1 kW"), tr("%1 MW")});
}

QString Wording::energy(std::int64_t joules)
{
    return formatWithUnit(static_cast<double>(joules) / 3600, {tr("%1 Wh"), tr("%1 kWh"), tr("%1 MWh")});
}

QString Wording::frequency(std::int64_t kilohertz)
{
    return formatWithUnit(static_cast<double>(kilohertz), {tr("%1 kHz"), tr("%1 MHz"), tr("%1 GHz")});
}

QString Wording::modeGroup(const ModeGroup& group)
{
    // A group from helpers.conf is named after its program, which may be a full path.
    return toQString(group.name).section(u'/', -1);
}

QString Wording::reserved(const Reservation& reservation, const ClusterConfig& config)
{
    auto nodes = size(reservation.places().size(config), config);
    if (!reservation.shares.empty())
        nodes = tr("%n core(s) on %1", nullptr, static_cast<int>(reservedTres(reservation, config.nodes)["cpu"]))
                    .arg(nodes);
    Counts others = reservation.licences;
    for (const auto& part : reservation.shares)
        others += part.gres;
    QStringList parts{reservation.nodes.empty() ? QString() : nodes, counts(others),
                      reservation.watts > 0 ? watts(reservation.watts) : QString()};
    parts.removeAll(QString());
    if (parts.size() < 2)
        return parts.value(0, nodes);
    const auto last = parts.takeLast();
    return tr("%1 and %2").arg(parts.join(QStringLiteral(", ")), last);
}

QString Wording::share(std::int64_t used, std::int64_t total)
{
    return tr("%1 of %2").arg(number(used), number(total));
}

QString Wording::counts(const Counts& counts)
{
    QStringList parts;
    for (const auto& [name, amount] : counts.items)
        parts.append((name == hbmGres ? memory(amount / megabyte) : number(amount)) + u' ' + toQString(name));
    return parts.join(QStringLiteral(", "));
}

QString Wording::counts(const Counts& used, const Counts& total)
{
    QStringList parts;
    for (const auto& [name, amount] : total.items)
        parts.append((name == hbmGres ? hbm(used[name], amount) : share(used[name], amount)) + u' ' + toQString(name));
    return parts.join(QStringLiteral(", "));
}

QString Wording::sentence(const std::string& message)
{
    const auto text = toQString(message);
    return text.isEmpty() ? text : text.left(1).toUpper() + text.mid(1) + u'.';
}

QString Wording::list(const Words& words)
{
    return toQString(joined(words, ", "));
}

QString Wording::jobs(const std::vector<JobId>& ids, const ClusterState& cluster)
{
    constexpr std::size_t maxListed = 10;
    QStringList lines;
    for (const JobId id : ids | std::views::take(maxListed)) {
        if (const auto* job = cluster.jobs.find(id)) {
            lines.append(tr("%1  %2, of %3 (%4)")
                             .arg(toQString(job->label()), toQString(job->request->name), toQString(job->request->user),
                                  state(job->state)));
        }
    }
    if (ids.size() > maxListed)
        lines.append(tr("and %n more", nullptr, static_cast<int>(ids.size() - maxListed)));
    return lines.join(u'\n');
}

QString Wording::jobLabels(const std::vector<const Job*>& jobs)
{
    constexpr std::size_t maxListed = 8;
    Words labels;
    for (const auto* job : jobs | std::views::take(maxListed))
        labels.push_back(job->label());
    const auto unlistedCount = static_cast<int>(jobs.size() - labels.size());
    return unlistedCount > 0 ? tr("%1 and %n more", nullptr, unlistedCount).arg(list(labels)) : list(labels);
}

QString Wording::sizeUnit(const ClusterConfig& config)
{
    return config.traits().nodesHoldComputeNodes ? tr("C-nodes") : tr("Nodes");
}

QString Wording::machine(const ClusterConfig& config)
{
    auto nodes = size(config.computeNodeCount(), config);
    if (config.select.sharesNodes())
        return tr("%1, %2").arg(nodes, units(config.unitCount(), config));
    if (!config.torus)
        return nodes;
    const auto& torus = *config.torus;
    // Only BlueGene/Q has four dimensions. BlueGene/P has four cores per c-node, and BlueGene/L has two.
    const auto generation = torus.dimensions == torusDimensions ? u'Q' : torus.coresPerComputeNode > 2 ? u'P' : u'L';
    return tr("BlueGene/%1, %2 midplanes, %3").arg(QChar(generation), geometry(torus.shape.size, config), nodes);
}

QString Wording::policy(const ClusterConfig& config)
{
    switch (config.scheduler.policy) {
    case Policy::Fcfs: return tr("First come, first served");
    case Policy::Easy: return tr("EASY backfilling");
    case Policy::Conservative: return tr("Conservative backfilling");
    case Policy::Slurm: break;
    }
    return config.scheduler.backfill ? tr("Slurm, with backfill") : tr("Slurm, without backfill");
}

QString Wording::geometry(const Coordinate& extent, const ClusterConfig& config)
{
    return toQString(config.blueGene().textOf(extent)).replace(u'x', u'×');
}

QString Wording::wiring(const Footprint& footprint)
{
    return footprint.isSmall() ? tr("small") : connections(footprint.connections);
}

QString Wording::connections(const Connections& connections)
{
    QStringList meshDimensions;
    for (int dimension = 0; dimension < torusDimensions; ++dimension) {
        if (connections[dimension] == Connection::Mesh)
            meshDimensions.append(QChar::fromLatin1(dimensionLetters[dimension]));
    }
    return meshDimensions.isEmpty() ? tr("torus") : tr("mesh in %1").arg(meshDimensions.join(QStringLiteral(", ")));
}

QString Wording::state(JobState state)
{
    switch (state) {
    case JobState::Pending: return tr("Waiting");
    case JobState::Running: return tr("Running");
    case JobState::Configuring: return tr("Booting");
    case JobState::Completed: return tr("Completed");
    case JobState::Failed: return tr("Failed");
    case JobState::Cancelled: return tr("Cancelled");
    case JobState::Timeout: return tr("Timed out");
    case JobState::NodeFail: return tr("Node failed");
    case JobState::Requeued: return tr("Requeued");
    case JobState::Suspended: return tr("Suspended");
    case JobState::Preempted: return tr("Preempted");
    case JobState::OutOfMemory: return tr("Out of memory");
    case JobState::Deadline: return tr("Missed its deadline");
    case JobState::BootFail: return tr("Boot failed");
    case JobState::Unknown: return tr("End not seen");
    }
    return {};
}

QString Wording::state(NodeState state)
{
    switch (state) {
    case NodeState::Idle: return tr("Idle");
    case NodeState::Allocated: return tr("Allocated");
    case NodeState::Draining: return tr("Draining");
    case NodeState::Drained: return tr("Drained");
    case NodeState::Down: return tr("Down");
    case NodeState::Future: return tr("Not installed");
    case NodeState::Mixed: return tr("Partly allocated");
    case NodeState::Invalid: return tr("Invalid");
    case NodeState::Error: return tr("Error");
    case NodeState::Fail: return tr("Failing, no jobs");
    case NodeState::Failing: return tr("Failing");
    case NodeState::Reserved: return tr("Reserved");
    case NodeState::Maintenance: return tr("Maintenance");
    }
    return {};
}

QString Wording::expectedRefusal(const QString& message)
{
    return tr("Slurm may refuse this, as Toroid's own scheduler would:\n%1").arg(message);
}

QString Wording::shortReason(const Job& job)
{
    switch (job.reason) {
    case WaitReason::Other: return toQString(job.slurmReasonName);
    case WaitReason::None: return tr("No reason recorded");
    case WaitReason::Resources: return tr("Next in line");
    case WaitReason::Priority: return tr("Behind other jobs");
    case WaitReason::HeldByUser: return tr("Held");
    case WaitReason::HeldByAdmin: return tr("Held by an administrator");
    case WaitReason::BeginTime: return tr("Before its begin time");
    case WaitReason::PartitionDown: return tr("Partition is down");
    case WaitReason::PartitionInactive: return tr("Partition is inactive");
    case WaitReason::PartitionTimeLimit: return tr("Over the partition's time limit");
    case WaitReason::PartitionNodeLimit: return tr("Outside the partition's sizes");
    case WaitReason::NodesUnavailable: return tr("Nodes are unavailable");
    case WaitReason::Dependency: return tr("Depends on other jobs");
    case WaitReason::DependencyNeverSatisfied: return tr("A dependency has failed");
    case WaitReason::Licences: return tr("Licences are in use");
    case WaitReason::Reservation: return tr("Before its reservation");
    case WaitReason::ReservedForMaintenance: return tr("Maintenance is in the way");
    case WaitReason::ReservedForOthers: return tr("A reservation is in the way");
    case WaitReason::ReservationDeleted: return tr("Its reservation is gone");
    case WaitReason::ArrayThrottle: return tr("Its array is at its limit");
    case WaitReason::Limit: return tr("Account or QOS limit");
    case WaitReason::AccountNotAllowed: return tr("Account not allowed here");
    case WaitReason::QosNotAllowed: return tr("QOS not allowed here");
    case WaitReason::FrontEndDown: return tr("No front end is up");
    case WaitReason::BadConstraints: return tr("No nodes would do");
    case WaitReason::PowerNotAvailable: return tr("Not enough power under the cap");
    case WaitReason::PowerReserved: return tr("The power is reserved");
    }
    return {};
}

QString Wording::state(PartitionState state)
{
    switch (state) {
    case PartitionState::Up: return tr("Up");
    case PartitionState::Down: return tr("Down");
    case PartitionState::Drain: return tr("Draining");
    case PartitionState::Inactive: return tr("Inactive");
    }
    return {};
}

} // namespace toroid
