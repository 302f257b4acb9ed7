// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/job_record.h"
#include "cluster/statistics.h"

#include <concepts>

/// The stored_*.h files give a field number to each member, and to each kind of command and fact. Each fields() calls
/// `field(number, member)` for every stored member of one type, where `field` writes, reads or anonymises it. These
/// numbers and the values of the enumerations are the file format, so never change or reuse one. A member that a file
/// lacks keeps its default, so adding a member needs no migration.
namespace toroid::stored {

/// Matches any of the `Stored` types with or without const, so that one fields() function serves both writing and
/// reading.
template <class T, class... Stored>
concept Is = (std::same_as<std::remove_const_t<T>, Stored> || ...);

/// Passes a type as an argument, for the alternatives() functions that number a variant's alternatives.
template <class T>
constexpr std::type_identity<T> typeTag;

/// The types that are stored as one integer.
template <class T>
concept Number = std::integral<T> || std::is_enum_v<T> || std::same_as<T, Seconds> || std::same_as<T, Time>;

void fields(auto& field, Is<Count> auto& count)
{
    field(1, count.name);
    field(2, count.amount);
}

void fields(auto& field, Is<Counts> auto& counts)
{
    field(1, counts.items);
}

void fields(auto& field, Is<TimeSpan> auto& span)
{
    field(1, span.from);
    field(2, span.until);
}

void fields(auto& field, Is<NodeShare> auto& share)
{
    field(1, share.node);
    field(2, share.cpus);
    field(3, share.oversubscribedCpus);
    field(4, share.memoryMb);
    field(5, share.gres);
    field(6, share.computeNodes);
    field(7, share.parts);
}

void fields(auto& field, Is<Resources> auto& resources)
{
    field(1, resources.nodes);
    field(2, resources.cables);
    field(3, resources.nodeCount);
    field(4, resources.shares);
    field(5, resources.licences);
    field(6, resources.watts);
}

void fields(auto& field, Is<JobSize> auto& size)
{
    field(1, size.nodes);
    field(2, size.computeNodes);
    field(3, size.cpus);
    field(4, size.memoryMb);
    field(5, size.gres);
}

void fields(auto& field, Is<Footprint> auto& footprint)
{
    field(1, footprint.midplanes);
    field(2, footprint.cables);
    field(3, footprint.computeNodes);
    field(4, footprint.connections);
}

void fields(auto& field, Is<Image> auto& image)
{
    field(1, image.kind);
    field(2, image.path);
}

void fields(auto& field, Is<Overhead> auto& overhead)
{
    field(1, overhead.before);
    field(2, overhead.after);
    field(3, overhead.isConfiguring);
}

void fields(auto& field, Is<Allocation> auto& allocation)
{
    field(1, allocation.resources);
    field(2, allocation.size);
    field(3, allocation.connections);
    field(4, allocation.block);
    field(5, allocation.frontEnd);
    field(6, allocation.overhead);
    field(7, allocation.footprint);
    field(8, allocation.reboots);
    field(9, allocation.power);
}

} // namespace toroid::stored
