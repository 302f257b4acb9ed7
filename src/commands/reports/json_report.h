// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "commands/core/invocation.h"

#include <nlohmann/json.hpp>

namespace toroid {

using ReportJson = nlohmann::ordered_json;

/// These make Slurm's objects of `set`, `infinite` and `number`.
ReportJson numberObject(std::optional<std::int64_t> number);
ReportJson infiniteObject();
/// For a count in which 0 means that the option wasn't given.
ReportJson positiveNumberObject(std::int64_t number);
ReportJson minutesObject(std::optional<Seconds> limit);
/// Slurm gives a missing time as 0.
ReportJson timeObject(std::optional<Time> time);
std::int64_t unixSecondsOrZero(std::optional<Time> time);

ReportJson exitCodeObject(int exitCode, int signal);

/// Prints the document of `--json` or `--yaml`: one list, and Slurm's `meta`, `errors` and `warnings`. Each row is
/// printed when it is added, so only one is in memory at a time.
class JsonReport {
public:
    /// Prints the beginning of the document. With `--json=list`, it prints the data parsers instead and returns
    /// nothing.
    static Result<std::optional<JsonReport>> begin(Invocation& invocation, const Options& options,
                                                   std::string_view listName);

    /// The 45 of `data_parser/v0.0.45`, which names the version of the document's shape.
    [[nodiscard]] int dataParser() const { return m_dataParser; }

    Result<> add(const ReportJson& row);
    /// `members` follow the list at the top level.
    void finish(std::string_view command, ReportJson members = ReportJson::object());

private:
    enum class Syntax : std::uint8_t { IndentedJson, CompactJson, Yaml };

    JsonReport(Invocation& invocation, Syntax syntax, int dataParser)
        : m_invocation(&invocation)
        , m_syntax(syntax)
        , m_dataParser(dataParser)
    {
    }

    Invocation* m_invocation;
    Syntax m_syntax;
    int m_dataParser;
    bool m_hasRows = false;
};

} // namespace toroid
