// SPDX-License-Identifier: GPL-3.0-only
#include "config/front_end_lines.h"

#include "cluster/front_ends.h"
#include "config/known_keys.h"
#include "config/node_lines.h"
#include "slurmtext/host_list.h"

#include <unordered_set>

namespace toroid {
namespace {

Result<bool> readFrontEndSetting(const Setting& setting, FrontEndSettings& settings)
{
    if (const auto list = parseKeyword(frontEndAccessLists, setting.key)) {
        settings.*(*list) = equalsIgnoringCase(setting.value, "ALL") && lowered(setting.key).starts_with("allow")
                                ? Words()
                                : listItems(setting.value);
        return true;
    }
    if (setting.is("State") && equalsIgnoringCase(setting.value, "FUTURE"))
        return fail("a front end can't be FUTURE; make it DOWN");
    return readStatusSetting(setting, settings.initialStatus, FutureState::Refused);
}

class FrontEndReader {
public:
    FrontEndReader(ClusterConfig& config, Diagnostics& diagnostics)
        : m_config(config)
        , m_diagnostics(diagnostics)
    {
    }

    Result<> read(const ConfigLine& line)
    {
        auto settings = m_defaults;
        for (const auto& setting : line.settingsAfterFirst())
            reportReadResult(KeyPlace::FrontEnd, line.where, setting.key, readFrontEndSetting(setting, settings),
                             m_diagnostics);
        const auto& list = line.settings.front().value;
        if (equalsIgnoringCase(list, "DEFAULT")) {
            m_defaults = settings;
            return {};
        }
        if (!settings.allowUsers.empty() && !settings.denyUsers.empty())
            return fail("a front end can't have both AllowUsers and DenyUsers; keep one");
        if (!settings.allowGroups.empty() && !settings.denyGroups.empty())
            return fail("a front end can't have both AllowGroups and DenyGroups; keep one");
        const auto names = TRY(expandHosts(list));
        if (m_config.frontEnds.size() + names.size() > maxHosts)
            return fail("a cluster may have {} front ends at most", maxHosts);
        add(line.where, names, std::move(settings));
        return {};
    }

private:
    void add(const Location& where, const Words& names, FrontEndSettings settings)
    {
        if (settings.initialStatus.takesJobs())
            settings.initialStatus = {};
        const bool hasDefaultSettings = settings == FrontEndSettings();
        Words repeatedNames;
        for (const auto& name : names) {
            const bool isNew = m_names.insert(name).second;
            (isNew ? m_config.frontEnds : repeatedNames).push_back(name);
            settings.name = name;
            if (isNew && !hasDefaultSettings)
                m_config.frontEndSettings.push_back(settings);
        }
        if (!repeatedNames.empty())
            m_diagnostics.warning(where, fmt::format("front end {} is already defined, and keeps its first settings; "
                                                     "remove one of the two",
                                                     excerpt(foldHosts(repeatedNames))));
    }

    ClusterConfig& m_config;
    Diagnostics& m_diagnostics;
    FrontEndSettings m_defaults;
    std::unordered_set<std::string> m_names;
};

} // namespace

void readFrontEndLines(const std::vector<ConfigLine>& lines, ClusterConfig& config, Diagnostics& diagnostics)
{
    FrontEndReader reader(config, diagnostics);
    for (const auto& line : lines) {
        if (line.beginsWith("FrontendName"))
            diagnostics.reportIfFailed(line.where, reader.read(line));
    }
}

} // namespace toroid
