// SPDX-License-Identifier: GPL-3.0-only
#include "history/import/machine_log.h"

#include "slurmtext/resource_values.h"

namespace toroid {
namespace {

/// Returns the headings of the first line that isn't blank or a message.
Words machineLogHeadings(std::string_view text)
{
    for (const auto line : firstLines(text)) {
        if (!trimmed(line).empty() && !line.starts_with("sacctmgr: "))
            return Dialect{.isPadded = true}.cellsOf(line).value_or(Words());
    }
    return {};
}

class MachineLogReader {
public:
    MachineLogReader(Words headings, const ReadingHints& hints, TimeZone zone, MachineLog& log)
        : m_headings(std::move(headings))
        , m_hints(hints)
        , m_zone(std::move(zone))
        , m_log(log)
    {
    }

    Result<> readLine(std::string_view line)
    {
        m_cells = Dialect{.isPadded = true}.cellsOf(line).value_or(Words());
        if (trimmed(line).empty() || m_cells == m_headings)
            return {};
        joinPiecesOfReason();
        if (m_cells.size() != m_headings.size())
            return fail("the row has {} fields where {} are expected", m_cells.size(), m_headings.size());
        if (!m_hints.cluster.empty() && cell("Cluster") != m_hints.cluster)
            return {};
        const auto from = timeIn("TimeStart");
        if (!from)
            return fail("TimeStart is '{}', not a time", excerpt(cell("TimeStart")));
        const TimeSpan span{*from, timeIn("TimeEnd").value_or(endOfTime)};
        if (span.until <= span.from)
            return {};
        return contains(m_headings, "Name") ? addReservation(span) : addNodeEvent(span);
    }

private:
    /// sacctmgr doesn't escape a `|` in a reason.
    void joinPiecesOfReason()
    {
        const auto reason = std::ranges::find(m_headings, "Reason") - m_headings.begin();
        while (reason < std::ssize(m_headings) && m_cells.size() > m_headings.size()) {
            m_cells[reason] += '|' + m_cells[reason + 1];
            m_cells.erase(m_cells.begin() + reason + 1);
        }
    }

    [[nodiscard]] std::string cell(std::string_view heading) const
    {
        const auto found = std::ranges::find(m_headings, heading);
        return found != m_headings.end() ? m_cells[found - m_headings.begin()] : "";
    }

    [[nodiscard]] std::optional<Time> timeIn(std::string_view heading) const
    {
        const auto written = WrittenTime::parse(cell(heading));
        const auto times = written ? m_zone.possibleTimes(*written, m_hints.dateOrder.value_or(DateOrder::MonthFirst))
                                   : std::vector<Time>();
        return times.empty() || times.front() == Time() ? std::nullopt : std::optional(times.front());
    }

    Result<> addNodeEvent(TimeSpan span)
    {
        const auto state = uppered(cell("State"));
        const auto has = [&](std::string_view word) { return state.find(word) != std::string::npos; };
        // A row without a node records a change of the cluster's size. A node that only saves power still takes jobs.
        const bool onlySavesPower = (has("~") || has("POWER")) && !state.starts_with("DOWN") && !has("DRAIN");
        if (cell("NodeName").empty() || onlySavesPower)
            return {};
        const auto user = cell("User");
        const bool isDown = state.starts_with("DOWN");
        m_log.nodeEvents.push_back({cell("NodeName"),
                                    span,
                                    {.down = isDown,
                                     .drain = !isDown && !has("FAIL"),
                                     .reason = cell("Reason"),
                                     .setBy = user.substr(0, user.find('(')),
                                     .since = span.from,
                                     .fail = !isDown && has("FAIL")}});
        return {};
    }

    Result<> addReservation(TimeSpan span)
    {
        if (!contains(m_headings, "NodeName"))
            return fail("it names no nodes; list them with format=Cluster,Name,Start,End,NodeNames,TRES,Flags");
        m_log.reservations.push_back({cell("Name"), span, cell("NodeName"), parseReportedTres(cell("TRES"))["cpu"],
                                      contains(listItems(cell("Flags")), "MAINT")});
        return {};
    }

    Words m_headings;
    const ReadingHints& m_hints;
    TimeZone m_zone;
    MachineLog& m_log;
    Words m_cells;
};

} // namespace

bool looksLikeMachineLog(std::string_view text)
{
    const auto headings = machineLogHeadings(text);
    const auto has = [&](std::string_view heading) { return contains(headings, heading); };
    return has("TimeStart") && has("TimeEnd") && !has("JobID")
           && (has("Name") ? !has("User") && !has("State") : has("NodeName") && has("State"));
}

Result<> readMachineLog(const JobListText& text, const ReadingHints& hints, MachineLog& log, Words& warnings)
{
    MachineLogReader reader(machineLogHeadings(text.start()), hints, TRY(TimeZone::named(hints.zone)), log);
    int number = 0;
    int unreadableCount = 0;
    TRY(text.forEachLine({}, [&](std::string_view line) {
        ++number;
        if (const auto read = reader.readLine(line); !read && ++unreadableCount == 1)
            warnings.push_back(fmt::format("{}:{}: {}", text.path(), number, read.error().message()));
        return Result<>();
    }));
    if (unreadableCount > 1)
        warnings.push_back(fmt::format("{}: and {} more rows can't be read", text.path(), unreadableCount - 1));
    return {};
}

} // namespace toroid
