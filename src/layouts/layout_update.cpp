// SPDX-License-Identifier: GPL-3.0-only
#include "layouts/layout_update.h"

#include "layouts/layout_editor.h"
#include "slurmtext/host_list.h"

namespace toroid {
namespace {

Result<> applyAssignment(LayoutEditor& editor, const Layout& layout, const std::vector<int>& entities,
                         const Assignment& assignment, const LayoutUpdate& update)
{
    const int key = TRY(layout.requireKey(assignment.key));
    if (assignment.operation == Operation::Unset)
        return update.direction == Direction::None ? editor.unset(entities, key)
                                                   : fail("Unset= takes no Direction; name every entity instead");
    auto operandType = layout.keys()[key].type;
    if (assignment.operation == Operation::Multiply || assignment.operation == Operation::Divide)
        operandType = ValueType::Real;
    else if (assignment.operation != Operation::Set && operandType == ValueType::Natural)
        operandType = ValueType::Integer;

    std::vector<Value> operands;
    const auto& name = layout.keys()[key].name;
    for (const auto& text : TRY(withErrorContext(name, splitValueList(assignment.value, entities.size()))))
        operands.push_back(TRY(withErrorContext(name, parseValue(text, operandType))));
    return editor.setAndUpdate(entities, key, assignment.operation, operands, update.direction, update.consolidation);
}

} // namespace

Result<std::vector<LayoutChange>> changesFor(const LayoutUpdate& update, const Layout& layout)
{
    const auto entities = TRY(layout.list(update.entities, update.type));
    if (entities.empty())
        return fail("no entity {}is named",
                    update.type.empty() ? "" : fmt::format("of type '{}' ", excerpt(update.type)));

    LayoutEditor editor(layout);
    for (const auto& assignment : update.assignments)
        TRY(applyAssignment(editor, layout, entities, assignment, update));
    for (const auto& name : update.keys) {
        const int key = TRY(layout.requireKey(name));
        if (update.direction == Direction::None)
            TRY(editor.updateAndGet(entities, key, update.consolidation));
        else
            TRY(editor.update(entities, key, update.direction, update.consolidation));
    }
    auto changes = editor.changes();
    TRY(refuseReadOnlyKeys(changes, layout));
    return changes;
}

Result<> refuseReadOnlyKeys(const std::vector<LayoutChange>& changes, const Layout& layout)
{
    for (const auto& change : changes) {
        if (const auto& key = layout.keys()[change.key]; key.isReadOnly)
            return fail("{} is part of the configuration; change it in layouts.d/{}.conf, and reconfigure", key.name,
                        layout.name());
    }
    return {};
}

Result<Words> splitValueList(std::string_view text, std::size_t count)
{
    if (!text.starts_with('[') || !text.ends_with(']'))
        return Words{std::string(text)};
    auto items = expandHosts(text).value_or(listItems(text.substr(1, text.size() - 2)));
    if (items.size() != count && items.size() != 1)
        return fail("{} values are given for {} {}; give one for all, or one for each", items.size(), count,
                    count == 1 ? "entity" : "entities");
    return items;
}

} // namespace toroid
