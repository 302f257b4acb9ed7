// SPDX-License-Identifier: GPL-3.0-only
#include "history/queries/layout_edits.h"

#include "history/file/command_text.h"
#include "history/file/event_log.h"
#include "history/file/replay.h"

#include <algorithm>
#include <ranges>
#include <set>

namespace toroid {
namespace {

using EditOrUndo = std::variant<RecordedLayoutEdit, LayoutUndo>;

RecordedLayoutEdit recordOfEdit(const std::vector<LayoutChange>& changes, const Layout& layout, Time time,
                                const std::string& user)
{
    RecordedLayoutEdit edit{user, LayoutUndo::of(changes, layout, time)};
    auto edited = layout;
    for (const auto& change : changes)
        edited.write(change);
    for (const auto& old : edit.undo.oldValues)
        edit.newValues.push_back(edited.copyOf(old.entity, old.key));
    return edit;
}

/// Replays up to `time`, and returns the edits of the layout and all undos in that span, oldest first.
Result<std::vector<EditOrUndo>> playLayoutCommands(Replay& replay, Time time, const std::string& layoutName)
{
    std::vector<EditOrUndo> commands;
    // A LayoutChanged is an edit only if the latest CommandAccepted holds a LayoutUpdate, as a reconfiguration or an
    // undo causes one too. `editingUser` is set only then.
    std::optional<std::string> editingUser;
    TRY(replay.playUntil(time, [&](const Event& event, const ClusterState& before) {
        if (const auto* accepted = std::get_if<CommandAccepted>(&event.fact)) {
            editingUser.reset();
            if (std::holds_alternative<LayoutUpdate>(accepted->command))
                editingUser = accepted->actor.name;
            else if (const auto* undo = std::get_if<LayoutUndo>(&accepted->command))
                commands.emplace_back(*undo);
        }
        const auto* changed = std::get_if<LayoutChanged>(&event.fact);
        if (changed == nullptr || !editingUser || changed->layout < 0 || changed->layout >= std::ssize(before.layouts))
            return;
        if (const auto& layout = before.layouts[changed->layout];
            layout.hasName(layoutName) && !changed->changes.empty())
            commands.emplace_back(recordOfEdit(changed->changes, layout, event.time, *editingUser));
    }));
    return commands;
}

} // namespace

Result<std::optional<RecordedLayoutEdit>> latestLayoutEdit(Database& database, const std::string& layoutName,
                                                           Time until)
{
    const auto beginning = TRY(recordedSpan(database)).from;
    // The audit log only says which seconds to replay, so a row that matches the search by chance does no harm.
    std::set<Time, std::greater<>> times;
    for (const auto& entry : TRY(readAuditEntries(database, {{beginning, until}, layoutInAuditLog(layoutName)})))
        times.insert(entry.time);

    Replay replay(database);
    // Undos are matched with their edits and not just counted, because a fork may have an undo without its edit.
    std::vector<LayoutUndo> laterUndos;
    for (const Time time : times) {
        TRY(time > beginning ? replay.seek(time - Seconds(1)) : replay.rewind());
        auto commands = TRY(playLayoutCommands(replay, time, layoutName));
        for (auto& command : std::views::reverse(commands)) {
            auto* edit = std::get_if<RecordedLayoutEdit>(&command);
            if (edit == nullptr)
                laterUndos.push_back(std::get<LayoutUndo>(std::move(command)));
            else if (const auto undo = std::ranges::find(laterUndos, edit->undo); undo != laterUndos.end())
                laterUndos.erase(undo);
            else
                return std::move(*edit);
        }
    }
    return std::nullopt;
}

} // namespace toroid
