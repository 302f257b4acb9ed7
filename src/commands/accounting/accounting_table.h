// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "commands/core/invocation.h"

namespace toroid {

/// A column of sacctmgr or sreport. A negative width aligns it left.
struct AccountingColumn {
    std::string header;
    int width = 0;
};

template <class Row>
struct AccountingField {
    /// As matchesSpelling() takes them.
    std::string_view spellings;
    AccountingColumn column;
    std::function<std::string(const Row&)> text;
};

/// Prints the cells as -n, -p and -P say.
void printAccountingCells(Invocation& invocation, const Options& options, const std::vector<AccountingColumn>& columns,
                          const std::vector<Words>& rows);

/// Finds the field that an item of `format=` names, and sets `width` if the item has one, as in `Account%-20`.
Result<std::size_t> parseFormatItem(std::string_view item, std::span<const std::string_view> spellings,
                                    std::optional<int>& width);

template <class Row>
Result<> printAccountingTable(Invocation& invocation, const Options& options,
                              const std::vector<AccountingField<Row>>& fields, const Words& format,
                              const std::vector<Row>& rows)
{
    std::vector<std::string_view> spellings;
    spellings.reserve(fields.size());
    for (const auto& field : fields)
        spellings.push_back(field.spellings);
    std::vector<AccountingColumn> columns;
    std::vector<Words> cells(rows.size());
    for (const auto& item : format) {
        std::optional<int> width;
        const auto& field = fields[TRY(parseFormatItem(item, spellings, width))];
        columns.push_back({field.column.header, width.value_or(field.column.width)});
        for (std::size_t row = 0; row < rows.size(); ++row)
            cells[row].push_back(field.text(rows[row]));
    }
    printAccountingCells(invocation, options, columns, cells);
    return {};
}

struct AssociationAtDepth {
    const Association* association = nullptr;
    int depth = 0;
};

/// Lists each account, then its users by name, and then its subaccounts by name.
std::vector<AssociationAtDepth> inTreeOrder(const std::vector<Association>& associations);

} // namespace toroid
