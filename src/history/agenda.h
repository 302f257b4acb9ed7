// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/command.h"
#include "history/sqlite.h"

#include <deque>

namespace toroid {

/// Inputs that are yet to arrive, in order of time: an example's workload, say.
using Agenda = std::deque<Input>;

Result<> writeAgenda(Database& database, const Agenda& agenda);

/// An input arrives when the clock reaches it, so those up to `now` are in the journal already.
Result<Agenda> readAgenda(Database& database, Time now);

} // namespace toroid
