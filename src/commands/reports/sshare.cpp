// SPDX-License-Identifier: GPL-3.0-only
#include "commands/core/programs.h"
#include "commands/core/report.h"
#include "scheduler/priority/fair_share.h"

namespace toroid {
namespace {

constexpr auto sshareOptions = std::to_array<OptionSpec>({
    {"accounts", 'A', "NAMES", "only these accounts"},
    {"users", 'u', "NAMES", "these users rather than yourself"},
    {"all", 'a', "", "all users"},
    {"Users", 'U', "", "only users' lines"},
    {"long", 'l', "", "more columns"},
    {"format", 'o', "FIELDS", "columns by name, as in Account%30,User,FairShare"},
    {"parsable", 'p', "", "a | after each column"},
    {"parsable2", 'P', "", "a | between columns"},
    {"noheader", 'n', "", "no header"},
});

struct SshareColumn {
    std::string_view name;
    /// A negative width aligns the column to the left.
    int width = 0;
    std::string (*text)(const Share&, const ClusterConfig&) = nullptr;
};

std::string formatShareValue(double value, bool hasValue = true)
{
    return hasValue ? fmt::format("{:.6f}", value) : std::string();
}

std::string rawShares(const Share& share, const ClusterConfig& /*config*/)
{
    const bool isRootAccount = share.depth == 0;
    if (isRootAccount)
        return {};
    return share.rawShares ? std::to_string(*share.rawShares) : "parent";
}

// clang-format off
constexpr auto sshareColumns = std::to_array<SshareColumn>({
    {"Account", -20, [](const Share& s, const ClusterConfig&) { return std::string(s.depth, ' ') + s.account; }},
    {"User", 10, [](const Share& s, const ClusterConfig&) { return s.user; }},
    {"RawShares", 10, rawShares},
    {"NormShares", 11, [](const Share& s, const ClusterConfig&) { return formatShareValue(s.normalisedShares); }},
    {"RawUsage", 11, [](const Share& s, const ClusterConfig&) { return fmt::format("{:.0f}", s.rawUsage); }},
    {"NormUsage", 11, [](const Share& s, const ClusterConfig&) { return formatShareValue(s.normalisedUsage, s.depth > 0); }},
    {"EffectvUsage", 13, [](const Share& s, const ClusterConfig&) { return formatShareValue(s.effectiveUsage); }},
    {"FairShare", 10, [](const Share& s, const ClusterConfig&) { return formatShareValue(s.factor, !s.user.empty()); }},
    {"LevelFS", 10, [](const Share& s, const ClusterConfig& c) { return formatShareValue(s.levelFairShare, s.depth > 0 && c.priority.fairTree); }},
    {"Cluster", 10, [](const Share&, const ClusterConfig& c) { return c.name; }},
});
// clang-format on

Result<SshareColumn> parseSshareColumn(std::string_view item)
{
    constexpr int maxWidth = 1000;
    const auto name = item.substr(0, item.find('%'));
    const auto* matchingColumn =
        std::ranges::find_if(sshareColumns, [&](const SshareColumn& column) { return abbreviates(name, column.name); });
    if (matchingColumn == sshareColumns.end()) {
        Words names;
        for (const auto& column : sshareColumns)
            names.emplace_back(column.name);
        return failBecause("Invalid field requested", "\"{}\"; choose from {}", excerpt(name), joined(names, ", "));
    }
    auto column = *matchingColumn;
    if (name.size() < item.size()) {
        const auto width = parseInteger(item.substr(name.size() + 1));
        if (!width || *width == 0 || *width < -maxWidth || *width > maxWidth)
            return failBecause("Invalid field requested", "\"{}\" needs a width from 1 to {} after the %",
                               excerpt(item), maxWidth);
        column.width = static_cast<int>(*width);
    }
    return column;
}

std::string defaultSshareFormat(const Options& options, const PriorityConfig& config)
{
    const bool isLongFormat = options.has("long");
    return fmt::format("Account,User,RawShares,NormShares,RawUsage,{}EffectvUsage,FairShare{}",
                       isLongFormat ? "NormUsage," : "", isLongFormat && config.fairTree ? ",LevelFS" : "");
}

std::string formatSshareLine(const std::vector<SshareColumn>& columns, const Options& options,
                             const auto& textForColumn)
{
    const bool parsable = options.has("parsable") || options.has("parsable2");
    std::string line;
    for (const auto& column : columns) {
        auto text = textForColumn(column);
        const int width = std::abs(column.width);
        if (!parsable && std::ssize(text) > width)
            text = fmt::format("{:.{}}+", text, width - 1);
        line += parsable ? text + '|' : LineFormat::fitToWidth(std::move(text), width, column.width > 0) + ' ';
    }
    if (options.has("parsable2") && !line.empty())
        line.pop_back();
    return line;
}

bool isShareShown(const Share& share, const Options& options, const Actor& actor)
{
    if (!options.allows("accounts", share.account))
        return false;
    if (share.user.empty())
        return !options.has("Users");
    return options.has("users") ? options.allows("users", share.user) : options.has("all") || share.user == actor.name;
}

Result<> sshare(Invocation& invocation, const Options& options)
{
    TRY(options.refuseOperands());
    const auto& config = *invocation.state().config;
    if (!config.priority.multifactor)
        return failBecause("You are not running a supported priority plugin (priority/basic)",
                           "set PriorityType=priority/multifactor");
    std::vector<SshareColumn> columns;
    for (const auto& item : listItems(options.value("format").value_or(defaultSshareFormat(options, config.priority))))
        columns.push_back(TRY(parseSshareColumn(item)));

    if (!options.has("noheader")) {
        invocation.printLine(
            formatSshareLine(columns, options, [](const SshareColumn& column) { return std::string(column.name); }));
        if (!options.has("parsable") && !options.has("parsable2"))
            invocation.printLine(formatSshareLine(
                columns, options, [](const SshareColumn& column) { return std::string(std::abs(column.width), '-'); }));
    }
    for (const auto& share : fairShares(invocation.state())) {
        if (isShareShown(share, options, invocation.caller.actor))
            invocation.printLine(formatSshareLine(
                columns, options, [&](const SshareColumn& column) { return column.text(share, config); }));
    }
    return {};
}

} // namespace

Program sshareProgram()
{
    return {.name = "sshare",
            .synopsis = "[OPTION]...",
            .summary = "Show the shares and usage of accounts and users",
            .options = sshareOptions,
            .run = sshare};
}

} // namespace toroid
