// SPDX-License-Identifier: GPL-3.0-only
// This file builds the actions on the blocks, node boards and cables of a BlueGene.
#include "commands/dry_run.h"
#include "gui/actions/cluster_actions.h"
#include "gui/kit/page_ids.h"
#include "gui/session/wording.h"

#include <algorithm>

namespace toroid {

ClusterActions::Actions ClusterActions::forBlocks(const Words& names)
{
    const auto& state = m_session.state();
    std::vector<const Block*> blocks;
    Bitset midplanes;
    for (const auto& block : state.blocks) {
        if (contains(names, block.name)) {
            blocks.push_back(&block);
            midplanes |= block.footprint.midplanes;
        }
    }
    Actions actions;
    if (m_session.mayAdminister() && !blocks.empty())
        addBlockChanges(actions, blocks);
    actions.push_back(jumpAction(tr("Go to Jobs"), pageId::jobs,
                                 {tr("Jobs on %1").arg(toQString(state.config->nodes.format(midplanes))), midplanes}));
    actions.push_back(jumpAction(tr("Go to Midplanes"), pageId::nodes,
                                 {tr("The midplanes of %1").arg(Wording::list(names)), midplanes}));
    return actions;
}

void ClusterActions::addBlockChanges(Actions& actions, const std::vector<const Block*>& blocks)
{
    const auto& state = m_session.state();
    const auto addAction = [&](const QString& verb, const QString& effect, const char* setting,
                               const auto& appliesToBlock) {
        std::vector<Words> commands;
        std::vector<JobId> stopped;
        for (const auto* block : blocks) {
            if (!appliesToBlock(*block))
                continue;
            commands.push_back({"scontrol", "update", "BlockName=" + block->name, setting});
            // One block gets a form, whose verdict lists the stopped jobs. Several get a message box, which needs this
            // list.
            if (blocks.size() > 1)
                std::ranges::copy(dryRun(commands.back(), state, m_session.caller()).stopped,
                                  std::back_inserter(stopped));
        }
        const auto text = tr("%1…").arg(verb);
        if (commands.size() == 1)
            actions.push_back(formAction(text, {tr("%1: a Block").arg(verb), effect, verb, commands.front()}));
        else if (!commands.empty())
            actions.push_back(
                confirmAction(text, effect + QStringLiteral("\n\n") + Wording::jobs(stopped, state), verb, commands));
    };
    const auto anyBlock = [](const Block& /*block*/) { return true; };
    addAction(tr("Resume"), tr("The error is cleared, and the block takes jobs again as it is."), "State=RESUME",
              [](const Block& block) { return block.error; });
    addAction(tr("Set to Error"), tr("Its jobs stop, and none runs there until it is resumed."), "State=ERROR",
              [](const Block& block) { return !block.error; });
    addAction(tr("Free"), tr("Its jobs stop, any error is cleared, and the next job boots it anew."), "State=FREE",
              [](const Block& block) { return block.error || block.isActive(); });
    addAction(tr("Recreate"), tr("Its jobs stop, and it is made again under a new name."), "State=RECREATE", anyBlock);
    if (state.config->blueGene().layout == LayoutMode::Dynamic)
        addAction(tr("Remove"),
                  tr("Its jobs stop, and it is dismantled. Removing a small block also removes the midplane's other "
                     "small blocks."),
                  "State=REMOVE", anyBlock);
}

ClusterActions::Actions ClusterActions::forArea(const Places& area)
{
    if (area.computeNodes.empty())
        return forNodes(area.nodes);
    Actions actions;
    if (!m_session.mayAdminister())
        return actions;
    const auto& state = m_session.state();
    const auto& config = *state.config;
    const auto& torus = config.blueGene();
    actions.push_back({tr("Reserve…"), [this, area] { createReservation(area); }});

    const auto addAction = [&](const QString& text, const QString& effect, const std::string& targetArgument,
                               const char* setting, Action::Kind kind) {
        const auto verb = QString(text).remove(u'…');
        actions.push_back(
            formAction(text, {verb, effect, verb, {"scontrol", "update", targetArgument, setting}}, kind));
    };
    const auto boards = "NodeBoard=" + formatMidplaneParts(area.computeNodes, boardsPerMidplane, config);
    const auto ioNodes = "SubMPName=" + formatMidplaneParts(area.computeNodes, torus.ioNodesPerMidplane, config);
    if (area.computeNodes.intersects(computeNodesOfBoards(state.faults.boards)))
        addAction(tr("Repair Boards…"), tr("Blocks can use them again."), boards, "State=RESUME", Action::Kind::Common);
    else
        addAction(tr("Fail Boards…"),
                  tr("No block can use them, or pass through their midplane, until they are repaired."), boards,
                  "State=FAIL", Action::Kind::Common);
    addAction(tr("Fail C-nodes…"), tr("They stay out of use until their block is booted again."),
              "ComputeNodes=" + formatPlaces(area, config), "State=FAIL", Action::Kind::Rare);
    if (torus.layout == LayoutMode::Dynamic) {
        addAction(tr("Set I/O Nodes to Error…"),
                  tr("Their c-nodes become a block in error, and the rest of the midplane stays usable."), ioNodes,
                  "State=ERROR", Action::Kind::Rare);
        addAction(tr("Free I/O Nodes…"), tr("Their blocks are freed, and any error is cleared."), ioNodes, "State=FREE",
                  Action::Kind::Rare);
    }
    return actions;
}

void ClusterActions::addTorusActions(Actions& actions, const Bitset& midplanes)
{
    const auto& state = m_session.state();
    const auto& config = *state.config;
    actions.push_back(jumpAction(tr("Go to Blocks"), pageId::blocks,
                                 {tr("Blocks on %1").arg(toQString(config.nodes.format(midplanes))), midplanes}));
    if (!m_session.mayAdminister() || midplanes.count() != 1)
        return;
    const auto cables = config.blueGene().shape.cablesAt(*midplanes.begin());
    const auto addAction = [&](const QString& text, const QString& effect, const Bitset& choices, const char* setting) {
        QStringList names;
        for (const int cable : choices)
            names.append(toQString(formatCables({cable}, config)));
        const auto verb = QString(text).remove(u'…');
        if (!names.isEmpty())
            actions.push_back(formAction(
                text,
                {verb,
                 effect,
                 verb,
                 {"scontrol", "update", setting},
                 {{.key = "Cable=", .label = tr("Cable"), .value = names.front(), .choices = names, .required = true}}},
                Action::Kind::Rare));
    };
    addAction(tr("Fail a Cable…"), tr("A cable is named by the midplane that it leaves, and its dimension."),
              cables - state.faults.cables, "State=FAIL");
    addAction(tr("Repair a Cable…"), tr("Blocks can use it again."), cables & state.faults.cables, "State=RESUME");
}

} // namespace toroid
