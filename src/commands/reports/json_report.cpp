// SPDX-License-Identifier: GPL-3.0-only
#include "commands/reports/json_report.h"

#include "commands/core/programs.h"
#include "slurmtext/signal_names.h"

#include <yaml-cpp/emitter.h>
#include <yaml-cpp/emittermanip.h>
#include <yaml-cpp/null.h>

#include <algorithm>

namespace toroid {
namespace {

/// Each release of Slurm brings a data parser. These are the releases' own, oldest first.
constexpr auto releasesWithDataParser = std::to_array<SlurmVersion>({{24, 11}, {25, 5}, {25, 11}, {26, 5}});
constexpr int firstDataParser = 42;
constexpr int lastDataParser = firstDataParser + static_cast<int>(releasesWithDataParser.size()) - 1;

std::string dataParserName(int number)
{
    return fmt::format("data_parser/v0.0.{}", number);
}

Result<int> chooseDataParser(const std::string& name, SlurmVersion version)
{
    if (name.empty() || name == "latest") {
        const auto newerCount =
            std::ranges::count_if(releasesWithDataParser, [&](auto release) { return release > version; });
        return std::max(firstDataParser, lastDataParser - static_cast<int>(newerCount));
    }
    for (int number = firstDataParser; number <= lastDataParser; ++number) {
        if (dataParserName(number) == name || dataParserName(number) == "data_parser/" + name)
            return number;
    }
    return failBecause("unable to find plugin", "'{}' is not a data parser from v0.0.{} to v0.0.{} without parameters",
                       excerpt(name), firstDataParser, lastDataParser);
}

/// Bytes that aren't UTF-8 become U+FFFD, because JSON can't hold them.
std::string jsonText(const ReportJson& value, bool isIndented)
{
    return value.dump(isIndented ? 2 : -1, ' ', /*ensure_ascii=*/false, ReportJson::error_handler_t::replace);
}

void emitAsYaml(YAML::Emitter& emitter, const ReportJson& value)
{
    if (value.is_object()) {
        emitter << YAML::BeginMap;
        for (const auto& member : value.items())
            emitAsYaml(emitter << YAML::Key << member.key() << YAML::Value, member.value());
        emitter << YAML::EndMap;
    } else if (value.is_array()) {
        emitter << (value.empty() ? YAML::Flow : YAML::Block) << YAML::BeginSeq;
        for (const auto& item : value)
            emitAsYaml(emitter, item);
        emitter << YAML::EndSeq;
    } else if (value.is_string()) {
        // Without quotes, a job named `no` or `1` would change its type.
        emitter << YAML::DoubleQuoted << value.get_ref<const std::string&>();
    } else if (value.is_boolean()) {
        emitter << value.get<bool>();
    } else if (value.is_null()) {
        emitter << YAML::Null;
    } else {
        emitter << value.get<std::int64_t>();
    }
}

std::string yamlText(const ReportJson& value)
{
    YAML::Emitter emitter;
    emitter.SetOutputCharset(YAML::EscapeNonAscii);
    // Going through JSON replaces the bytes that aren't UTF-8 in the same way as there.
    emitAsYaml(emitter, ReportJson::parse(jsonText(value, /*isIndented=*/false)));
    return emitter.c_str();
}

ReportJson metaObject(std::string_view command, int dataParser, const Invocation& invocation)
{
    const auto& config = *invocation.state().config;
    const auto version = config.slurmVersion;
    return {
        {"plugin", {{"type", ""}, {"name", ""}, {"data_parser", dataParserName(dataParser)}}},
        {"client", {{"source", ""}, {"user", invocation.caller.actor.name}}},
        {"command", ReportJson::array({command})},
        {"slurm",
         {{"version",
           {{"major", std::to_string(version.year)}, {"micro", "0"}, {"minor", fmt::format("{:02}", version.month)}}},
          {"release", formatRelease(version)},
          {"cluster", config.name}}},
    };
}

} // namespace

ReportJson numberObject(std::optional<std::int64_t> number)
{
    return {{"set", number.has_value()}, {"infinite", false}, {"number", number.value_or(0)}};
}

ReportJson infiniteObject()
{
    return {{"set", false}, {"infinite", true}, {"number", 0}};
}

ReportJson positiveNumberObject(std::int64_t number)
{
    return numberObject(number > 0 ? std::optional(number) : std::nullopt);
}

ReportJson minutesObject(std::optional<Seconds> limit)
{
    if (!limit)
        return numberObject(std::nullopt);
    return *limit >= unlimited ? infiniteObject()
                               : numberObject(std::chrono::ceil<std::chrono::minutes>(*limit).count());
}

std::int64_t unixSecondsOrZero(std::optional<Time> time)
{
    return unixSeconds(time.value_or(Time()));
}

ReportJson timeObject(std::optional<Time> time)
{
    return numberObject(unixSecondsOrZero(time));
}

ReportJson exitCodeObject(int exitCode, int signal)
{
    return {
        {"status", ReportJson::array({signal != 0     ? "SIGNALED"
                                      : exitCode != 0 ? "ERROR"
                                                      : "SUCCESS"})},
        {"return_code", signal != 0 ? numberObject(std::nullopt) : numberObject(exitCode)},
        {"signal", {{"id", positiveNumberObject(signal)}, {"name", signalName(signal)}}},
    };
}

Result<std::optional<JsonReport>> JsonReport::begin(Invocation& invocation, const Options& options,
                                                    std::string_view listName)
{
    const bool isYaml = options.isGivenAndNotOverridden("yaml", "json");
    const auto parserName = options.value(isYaml ? "yaml" : "json").value_or("");
    if (parserName == "list") {
        invocation.printLine("Possible data_parser plugins:");
        for (int number = firstDataParser; number <= lastDataParser; ++number)
            invocation.printLine(dataParserName(number));
        return std::nullopt;
    }
    const int parser = TRY(chooseDataParser(parserName, invocation.state().config->slurmVersion));
    const bool isCompact = invocation.caller.variable("SLURM_JSON") == "compact";
    invocation.output += isYaml      ? fmt::format("---\n{}:", listName)
                         : isCompact ? fmt::format(R"({{"{}":[)", listName)
                                     : fmt::format("{{\n  \"{}\": [", listName);
    return JsonReport(invocation,
                      isYaml      ? Syntax::Yaml
                      : isCompact ? Syntax::CompactJson
                                  : Syntax::IndentedJson,
                      parser);
}

Result<> JsonReport::add(const ReportJson& row)
{
    auto& output = m_invocation->output;
    if (std::exchange(m_hasRows, true) && m_syntax != Syntax::Yaml)
        output += ',';
    if (m_syntax == Syntax::Yaml) {
        output += '\n' + yamlText(ReportJson::array({row}));
    } else if (m_syntax == Syntax::CompactJson) {
        output += jsonText(row, /*isIndented=*/false);
    } else {
        const auto text = jsonText(row, /*isIndented=*/true);
        for (const auto line : split(text, '\n'))
            output.append("\n    ").append(line);
    }
    return m_invocation->flushLongOutput();
}

void JsonReport::finish(std::string_view command, ReportJson members)
{
    members["meta"] = metaObject(command, m_dataParser, *m_invocation);
    members["errors"] = ReportJson::array();
    members["warnings"] = ReportJson::array();
    for (const auto& warning : m_invocation->warnings)
        members["warnings"].push_back({{"description", warning}, {"source", command}});
    if (m_syntax == Syntax::Yaml) {
        m_invocation->printLine((m_hasRows ? "\n" : " []\n") + yamlText(members));
        return;
    }
    // The members continue the object that begin() opened, so their own opening brace is dropped.
    const bool isIndented = m_syntax == Syntax::IndentedJson;
    m_invocation->printLine((isIndented && m_hasRows ? "\n  ]," : "],") + jsonText(members, isIndented).substr(1));
}

} // namespace toroid
