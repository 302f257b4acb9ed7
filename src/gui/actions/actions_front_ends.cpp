// SPDX-License-Identifier: GPL-3.0-only
// This file builds the actions on front ends.
#include "gui/actions/cluster_actions.h"
#include "gui/kit/page_ids.h"
#include "gui/session/wording.h"
#include "slurmtext/host_list.h"

namespace toroid {

ClusterActions::Actions ClusterActions::forFrontEnds(const Words& names)
{
    Words inService;
    Words outOfService;
    Words notDown;
    for (const auto& name : names) {
        const auto& status = m_session.state().statusOfFrontEnd(name);
        (status.takesJobs() ? inService : outOfService).push_back(name);
        if (!status.down)
            notDown.push_back(name);
    }
    const auto updateCommand = [](const Words& targets, const char* setting) {
        return Words{"scontrol", "update", "FrontendName=" + foldHosts(targets), setting};
    };
    Actions actions;
    if (m_session.offersAdministration()) {
        if (!inService.empty())
            actions.push_back(
                formAction(tr("Drain…"), {tr("Drain Front Ends"),
                                          tr("Their jobs will finish, and new jobs go to the other front ends."),
                                          tr("Drain"),
                                          updateCommand(inService, "State=DRAIN"),
                                          {CommandForm::reasonField()}}));
        if (!outOfService.empty())
            actions.push_back(commandAction(tr("Resume"), {updateCommand(outOfService, "State=RESUME")}));
        if (!notDown.empty())
            actions.push_back(
                formAction(tr("Set Down…"), {tr("Set Front Ends Down"),
                                             tr("Their jobs stop at once, and are requeued if they allow it."),
                                             tr("Set Down"),
                                             updateCommand(notDown, "State=DOWN"),
                                             {CommandForm::reasonField()}}));
    }
    actions.push_back(jumpAction(tr("Go to Jobs"), pageId::jobs,
                                 {.title = tr("Jobs on %1").arg(toQString(foldHosts(names))), .frontEnds = names}));
    return actions;
}

} // namespace toroid
