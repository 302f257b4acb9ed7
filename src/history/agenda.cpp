// SPDX-License-Identifier: GPL-3.0-only
#include "history/agenda.h"

#include "history/codec.h"

namespace toroid {

Result<> writeAgenda(Database& database, const Agenda& agenda)
{
    auto insert = TRY(database.prepare("INSERT INTO agenda VALUES (NULL, ?, ?)"));
    for (const auto& input : agenda) {
        const auto bytes = codec::encode(input);
        TRY(insert.with(input.time, Blob{bytes}).run());
    }
    return {};
}

Result<Agenda> readAgenda(Database& database, Time now)
{
    auto rows = TRY(database.prepare("SELECT input FROM agenda WHERE time > ? ORDER BY time, id"));
    rows.with(now);
    Agenda agenda;
    const auto context = database.name() + ": the file is damaged: its agenda";
    while (TRY(rows.step()))
        agenda.push_back(TRY(within(context, codec::decodeInput(rows.bytes(0)))));
    return agenda;
}

} // namespace toroid
