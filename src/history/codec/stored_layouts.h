// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "history/codec/stored_fields.h"

/// The field numbers for layouts. See stored_fields.h for the rules.
namespace toroid::stored {

void alternatives(const auto& visit, std::type_identity<Value> /*variant*/)
{
    visit(1, typeTag<std::int64_t>);
    visit(2, typeTag<double>);
    visit(3, typeTag<std::string>);
}

void fields(auto& field, Is<Formula> auto& formula)
{
    field(1, formula.kind);
    field(2, formula.source);
}

void fields(auto& field, Is<LayoutKey> auto& key)
{
    field(1, key.name);
    field(2, key.type);
    field(3, key.formula);
    field(4, key.isReadOnly);
}

template <Is<KeyValue, LayoutChange> T>
void fields(auto& field, T& entry)
{
    field(1, entry.key);
    field(2, entry.value);
    if constexpr (Is<T, LayoutChange>) {
        field(3, entry.entity);
        field(4, entry.isUnset);
    }
}

void fields(auto& field, Is<LayoutEntity> auto& entity)
{
    field(1, entity.name);
    field(2, entity.type);
    field(3, entity.children);
    field(4, entity.values);
    field(5, entity.links);
}

void fields(auto& field, Is<LayoutDescription> auto& layout)
{
    field(1, layout.name);
    field(2, layout.variant);
    field(3, layout.priority);
    field(4, layout.keys);
    field(5, layout.entities);
}

void fields(auto& field, Is<LayoutEdits::Entity> auto& entity)
{
    field(1, entity.values);
    field(2, entity.unsetKeys);
}

void fields(auto& field, Is<LayoutEdits> auto& edits)
{
    field(1, edits.entities);
}

void fields(auto& field, Is<Assignment> auto& assignment)
{
    field(1, assignment.key);
    field(2, assignment.operation);
    field(3, assignment.value);
}

void fields(auto& field, Is<LayoutUpdate> auto& command)
{
    field(1, command.layout);
    field(2, command.entities);
    field(3, command.type);
    field(4, command.assignments);
    field(5, command.keys);
    field(6, command.direction);
    field(7, command.consolidation);
}

void fields(auto& field, Is<LayoutUndo::OldValue> auto& old)
{
    field(1, old.entity);
    field(2, old.key);
    field(3, old.value);
}

void fields(auto& field, Is<LayoutUndo> auto& command)
{
    field(1, command.layout);
    field(2, command.editTime);
    field(3, command.oldValues);
}

void fields(auto& field, Is<LayoutChanged> auto& fact)
{
    field(1, fact.layout);
    field(2, fact.changes);
}

} // namespace toroid::stored
